"""Iterative deepening over the compiled search, in the rules' own moves."""

from collections.abc import Iterator, Sequence
from functools import cache
from time import perf_counter
from typing import Any

from boardgames.engines.base import Limits, Stop
from boardgames.engines.game2048._rows import make_tables
from boardgames.engines.game2048._search import ILLEGAL, SLIDES, SURVIVAL, Search
from boardgames.engines.game2048.weights import Weights
from boardgames.games.game2048 import TILE_ODDS, Move2048, Placement, State2048

Values = dict[Move2048, int]
"""Each legal move with its value to the slider."""

_DEEPEST = 24  # slides; only a board that is all but stuck gets so far
_GROWTH = 3  # one more slide costs at least this many times the work so far, so it is not begun in vain
_PLACEMENTS = [Placement(cell, exponent) for cell in range(16) for exponent in TILE_ODDS]
_WEIGHTS = Weights()


@cache
def _tables() -> tuple[Any, Any]:
    return make_tables(_WEIGHTS)


def _odds(depth: int) -> int:
    """The probability cut-off: a line rarer than 1 in this many ends early. It loosens with depth."""
    return 4 << 2 * depth


class Deepening:
    def __init__(self, *, hostile: bool) -> None:
        self._search = Search(_tables(), hostile)
        self._floor = SURVIVAL if hostile else 0
        self._spotless = 1.0

    @property
    def nodes(self) -> int:
        return int(self._search.nodes)

    def run(self, state: State2048, limits: Limits, stop: Stop) -> Iterator[tuple[int, Values]]:
        """Each depth that is completed, with its values. Depth 1 always is."""
        search, started = self._search, perf_counter()
        seconds = None if limits.time_ms is None else limits.time_ms / 1000
        search.set_board(state.cells, _WEIGHTS.stake(max(state.cells)))
        search.set_limits(stop.flag, seconds, limits.nodes)
        self._spotless = max(search.ceiling - _WEIGHTS.least_cost(state.cells), 1)
        moves: Sequence[Move2048] = _PLACEMENTS if state.due else SLIDES
        rate = search.rate_tiles if state.due else search.rate_slides
        for depth in range(1, min(max(limits.depth or _DEEPEST, 1), _DEEPEST) + 1):
            values = rate(depth, _odds(depth))
            if values is None:
                return
            yield depth, {move: value for move, value in zip(moves, values, strict=True) if value != ILLEGAL}
            if seconds is not None and (perf_counter() - started) * _GROWTH > seconds:
                return
            if limits.nodes is not None and search.nodes * _GROWTH > limits.nodes:
                return

    def order(self, value: int) -> float:
        """A value of the latest run as a share of a spotless board's: 0 is stuck."""
        return max(value - self._floor, 0) / self._spotless
