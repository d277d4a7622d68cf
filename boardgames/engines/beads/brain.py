"""What an engine keeps between searches, and what one search may spend."""

from typing import NamedTuple

from boardgames.engines.beads import codes
from boardgames.engines.beads._network import Network
from boardgames.engines.beads._search import Search
from boardgames.engines.beads._tables import Tables
from boardgames.engines.beads.proof import ForcedWin

MAX_DEPTH = 100
_CACHE_BITS = 21  # 16 bytes an entry: 32 MB


class Budget(NamedTuple):
    depth: int | None = None
    nodes: int | None = None
    deadline: float | None = None
    """On the clock of `time.monotonic`."""

    @property
    def last_depth(self) -> int:
        return min(self.depth or MAX_DEPTH, MAX_DEPTH)


class Brain:
    """What lasts from one search to the next."""

    def __init__(self, rules: int, network: Network, tables: Tables, forced_win: ForcedWin | None) -> None:
        self.rules = rules
        self.network = network
        self.tables = tables
        self.forced_win = forced_win
        self.search = self.new_search()
        self.age = 0
        self._cache = codes.zeroed(16 << _CACHE_BITS)

    def new_search(self) -> Search:
        return Search(self.rules, self.network, self.tables)

    def cache_for(self, budget: Budget, *, lasting: bool) -> memoryview:
        """A search against the clock builds on earlier ones. Any other starts afresh, so that it repeats."""
        self.age += 1
        if lasting:
            return memoryview(self._cache)
        bits = min(_CACHE_BITS, (budget.nodes // 4).bit_length() + 1) if budget.nodes else _CACHE_BITS
        return memoryview(codes.zeroed(16 << bits))
