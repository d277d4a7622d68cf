"""Iterative deepening over the learned network, in the rules' own moves."""

from collections.abc import Iterator
from time import perf_counter

from boardgames.engines.base import Limits, Stop
from boardgames.engines.game2048._lookahead import CERTAIN, DEEPEST, Lookahead
from boardgames.engines.game2048._nibbles import LARGEST, pack
from boardgames.engines.game2048._search import SLIDES
from boardgames.engines.game2048.deepening import Values
from boardgames.engines.game2048.forecast import Forecast
from boardgames.engines.game2048.network import Network
from boardgames.games.game2048 import Move2048, State2048
from boardgames.games.tiles import MAX_EXPONENT, tile

_MOST_DEALT = 4 * (DEEPEST + 1)  # what the new tiles of one search can add up to
_GROWTH = 2.5  # a depth is not begun unless this much of the work so far is still in the budget
_DOUBT, _HOPE = 50, 5  # see Lookahead
_ROOT_DOUBT = 0.4  # a slide whose odds are short of the best one's by this share is not searched further
_FULL_DEPTH = 3  # every slide is searched so deep: on a muddled board a shallow verdict is often wrong


def _odds(depth: int) -> int:
    """Lines rarer than 1 in so many end early."""
    return 1 << 2 * depth


def fitted(cells: bytes, ranked_from: int) -> bytes | None:
    """A board that plays as this one does throughout a search, in four bits a tile.

    A size that is not on the board, and that the smaller tiles cannot make, is left out of the scale: the
    tiles above it all move down one. With no such size, one 32768 may stay: if the search makes a second and
    merges them, the 65536 just leaves its board. Otherwise the result is None.
    """
    if sum(map(tile, cells)) >= 2 << MAX_EXPONENT:
        return None  # no game comes so far, and two tiles of the last size must not merge
    while sum(map(tile, cells)) + _MOST_DEALT >= 2 << LARGEST:
        for gap in range(ranked_from, min(max(cells), MAX_EXPONENT)):
            if gap not in cells and sum(tile(e) for e in cells if e < gap) + _MOST_DEALT < 1 << gap:
                cells = bytes(e - (e > gap) for e in cells)
                break
        else:
            return cells if sum(tile(e) for e in cells if e >= LARGEST) <= tile(LARGEST) else None
    return cells


def _is_behind(worth: int, best: int) -> bool:
    return worth * (CERTAIN - best) * (1 + _ROOT_DOUBT) < best * (CERTAIN - worth)


class Foresight:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._search = Lookahead(network.mover, network.weights, network.shape, _DOUBT, _HOPE)
        self._risks: dict[Move2048, int] = {}
        self._depth = 0

    @property
    def nodes(self) -> int:
        return int(self._search.nodes)

    def can_search(self, state: State2048) -> bool:
        return not state.due and fitted(state.cells, self._network.shape.ranked_from) is not None

    def run(self, state: State2048, limits: Limits, stop: Stop) -> Iterator[tuple[int, Values]]:
        """Each depth that is completed, with its worths. Depth 1 always is."""
        search, started = self._search, perf_counter()
        seconds = None if limits.time_ms is None else limits.time_ms / 1000
        search.set_limits(stop.flag, seconds, limits.nodes)
        board = pack(fitted(state.cells, self._network.shape.ranked_from) or b"")
        after = self._network.mover.slides(board)
        slides: dict[Move2048, int] = {move: number for number, move in enumerate(SLIDES) if after[number]}
        # With a clock or a count of nodes to spend, none is spent on a slide that is far behind.
        is_selective = limits.depth is None and not limits.candidates
        lines = dict.fromkeys(slides, (0, 0))
        for depth in range(1, min(max(limits.depth or DEEPEST, 1), DEEPEST) + 1):
            best = rivals = 0
            for move in sorted(lines, key=lines.__getitem__, reverse=True):
                if is_selective and depth > _FULL_DEPTH and _is_behind(lines[move][0], best):
                    break
                if (line := search.rate(board, slides[move], depth, _odds(depth))) is None:
                    return
                lines[move], best, rivals = line, max(best, line[0]), rivals + 1
            self._depth, self._risks = depth, {move: risk for move, (_, risk) in lines.items()}
            yield depth, {move: worth for move, (worth, _) in lines.items()}
            if is_selective and rivals == 1 and depth > _FULL_DEPTH:
                return
            if seconds is not None and (perf_counter() - started) * _GROWTH > seconds:
                return
            if limits.nodes is not None and search.nodes * _GROWTH > limits.nodes:
                return

    def rating(self, state: State2048, move: Move2048, value: int) -> Forecast:
        """For a value of the latest depth."""
        points = self._network.further_score(sum(map(tile, state.cells)), value / CERTAIN)
        health = value / self._search.open_worth
        risk = self._risks[move] / CERTAIN if self._depth > 1 else None
        return Forecast(round(points), risk=risk, health=health, slides=self._depth - 1)
