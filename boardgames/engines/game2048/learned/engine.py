"""Expectimax over the learned network. Its ratings are Forecasts."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from functools import cache, cached_property, lru_cache, partial
from itertools import count
from typing import cast

from boardgames.engines.base import MASTER, Analysis, Limits, Rating, Report, Stop
from boardgames.engines.game2048._budget import DEEPEST
from boardgames.engines.game2048._rows import SLIDES
from boardgames.engines.game2048.deepening import MASTER_LEVEL, DeepeningEngine, Iteration, Level
from boardgames.engines.game2048.learned import network, stages
from boardgames.engines.game2048.learned._board import LARGEST, pack
from boardgames.engines.game2048.learned._search import CERTAIN, NetworkSearch
from boardgames.engines.game2048.learned.forecast import Forecast
from boardgames.engines.game2048.learned.outlook import Fit, Outlook, next_large_tile
from boardgames.games.game2048 import Move2048, State2048
from boardgames.games.tiles import MAX_EXPONENT, tile
from boardgames.language import _

_MOST_DEALT = 4 * (DEEPEST + 1)  # what the new tiles of one search can add up to
_MARGINS = 50, 5  # see NetworkSearch
_CORRECTED_MARGINS = 200, 1  # the corrections have seen the boards that matter, so less is left to find
_ROOT_MARGIN = 0.4  # a slide whose odds are short of the best one's by this share is not searched further
_FULL_DEPTH = 3  # every slide is searched so deep: on a muddled board a shallow verdict is often wrong
_TIDY, _MANY_TILES, _MOST_HALVINGS = 0.6, 6, 4  # see _deserves_more
_INACCURACY = 0.05  # the share of the further score lost; the other marks follow at 12% and 24%


class LearnedEngine(DeepeningEngine):
    """Ask `can_search` before `analyse`."""

    levels: Mapping[int, Level] = {
        1: Level(2, 0.3),
        2: Level(2, 0.12),
        3: Level(2, 0.04),
        4: Level(2, 0.001),
        5: MASTER_LEVEL,
    }
    growth = 2.5
    _loading: Future[network.Network] | None = None
    _has_warned = False
    _is_loaded = False
    _is_corrected = False

    def prepare(self) -> None:
        self._load()

    def _load(self) -> Future[network.Network]:
        if not self._loading:
            self._path = network.chosen_path()
            self._loading = network.loading(self._path)
        return self._loading

    @property
    def failure(self) -> BaseException | None:
        """Why the weights can't be used, once that is known."""
        if self._is_loaded or not self._loading or not self._loading.done():
            return None
        return self._loading.exception()

    def notices(self) -> list[str]:
        if self._has_warned or not self.failure:
            return []
        self._has_warned = True
        return [
            _(
                "The 2048 weights in {path} can't be used: {cause}. "
                "The computer plays on the written evaluation, which is weaker.",
                path=self._path,
                cause=self.failure,
            )
        ]

    def can_search(self, state: State2048, limits: Limits, stop: Stop) -> bool:
        """Whether a slide is due on a board that the network can hold. It may wait for the weights."""
        if self.game.outcome(state):
            return False
        if not self._is_loaded:
            loading = self._load()
            while limits.patient and not loading.done() and not stop.is_set():
                wait([loading], timeout=0.005)
            self._is_loaded = loading.done() and not loading.exception()
        if state.due or not self._is_loaded:
            return False
        return fitted(state.cells, self._network.shape.ranked_from) is not None

    @cached_property
    def _network(self) -> network.Network:
        return self._load().result()

    def _new_search(self, corrections: network.Corrections | None) -> NetworkSearch:
        learned = self._network
        margins = _CORRECTED_MARGINS if corrections else _MARGINS
        return NetworkSearch(learned.slide_table, learned.weights, learned.shape, *margins, corrections)

    @cached_property
    def _plain_search(self) -> NetworkSearch:
        return self._new_search(None)

    @cached_property
    def _corrected_search(self) -> NetworkSearch:
        return self._new_search(self._network.corrections)

    @property
    def search(self) -> NetworkSearch:
        return self._corrected_search if self._is_corrected else self._plain_search

    def analyse(
        self,
        state: State2048,
        limits: Limits,
        stop: Stop | None = None,
        report: Report[Move2048] | None = None,
    ) -> Analysis[Move2048]:
        """Only Master has the corrections, and only on the boards that they were learned for."""
        is_crowded = stages.is_crowded(stages.stage_of(_total(state.cells))) and stages.has_walls(state.cells)
        self._is_corrected = is_crowded and limits.level == MASTER and self._network.corrections is not None
        _outlook()  # its tables are filled before the clock starts, or the first move would go unsearched
        return super().analyse(state, limits, stop, report)

    def _iterations(self, state: State2048, limits: Limits) -> Iterator[Iteration]:
        board = pack(fitted(state.cells, self._network.shape.ranked_from) or b"")
        slid = self._network.slide_table.slides(board)[0]
        slides: dict[Move2048, int] = {move: number for number, move in enumerate(SLIDES) if slid[number]}
        # With a clock or a count of nodes to spend, none is spent on a slide that is far behind.
        is_selective = limits.depth is None and not limits.candidates
        worths, risks = dict.fromkeys(slides, 0), dict.fromkeys(slides, 0)
        for depth in count(1):
            best = searched = 0
            odds = (3 if self._is_corrected else 4) ** depth
            for move in sorted(slides, key=lambda move: (worths[move], risks[move]), reverse=True):
                if is_selective and depth > _FULL_DEPTH and _is_behind(worths[move], best):
                    break
                if (line := self.search.worth_and_risk(board, slides[move], depth, odds)) is None:
                    return
                worths[move], risks[move] = line
                best, searched = max(best, worths[move]), searched + 1
            yield Iteration(depth, dict(worths), partial(self._forecast, state, depth, dict(risks)))
            if is_selective and depth >= _FULL_DEPTH and not self._deserves_more(state, best):
                return
            if is_selective and depth > _FULL_DEPTH and searched == 1:
                return

    def _deserves_more(self, state: State2048, worth: int) -> bool:
        """A tidy board with few large tiles gets only a share of the limits: games are seldom lost there."""
        large_tiles = stages.stage_of(_total(state.cells)).bit_count()
        halvings = (
            0 if self._health(worth) < _TIDY else min(max(_MANY_TILES - large_tiles, 0), _MOST_HALVINGS)
        )
        return self.search.can_afford(self.growth * 2**halvings)

    def _health(self, worth: int) -> float:
        return worth / self.search.open_worth

    def _forecast(
        self, state: State2048, depth: int, risks: dict[Move2048, int], move: Move2048, worth: int
    ) -> Forecast:
        total, health, goal = _total(state.cells), self._health(worth), next_large_tile(state.cells)
        # The outlook was fitted to Master with corrections, so weights without them keep their own points.
        if self._network.corrections:
            points, chance = _outlook().further_score(total, health), _outlook().chance(total, goal, health)
        else:
            points, chance = self._network.further_score(total, worth / CERTAIN), None
        risk = risks[move] / CERTAIN if depth > 1 else None
        return Forecast(round(points), risk=risk, health=health, slides=depth - 1, goal=goal, chance=chance)

    def label(self, state: State2048, rating: Rating) -> str:
        return cast(Forecast, rating).label

    def label_moves(
        self, state: State2048, candidates: Sequence[tuple[Move2048, Rating]]
    ) -> list[tuple[Move2048, str]]:
        """On an open board every health rounds alike, so the others are set against the best."""
        best, *others = (cast(Forecast, rating) for move, rating in candidates)
        labels = [best.label, *(other.label_beside(best) for other in others)]
        return [(move, label) for (move, rating), label in zip(candidates, labels, strict=True)]

    def describe(self, state: State2048, rating: Rating) -> str:
        return cast(Forecast, rating).words

    def prospects(self, state: State2048, rating: Rating) -> float:
        return min(cast(Forecast, rating).health, 1)

    def regret(self, state: State2048, best: Rating, chosen: Rating) -> float:
        """The share of the further score that is lost, on the scale of the review's thresholds."""
        share_lost = cast(Forecast, chosen).shortfall(cast(Forecast, best))
        return self.review_thresholds[0] * share_lost / _INACCURACY


@cache
def _outlook() -> Outlook:
    return Outlook(Fit())


@lru_cache(maxsize=8)  # one move asks several times
def _total(cells: bytes) -> int:
    return sum(1 << exponent for exponent in cells) - cells.count(0)


def fitted(cells: bytes, ranked_from: int) -> bytes | None:
    """A board that plays as this one does throughout a search, in four bits a tile.

    A size that is not on the board, and that the smaller tiles cannot make, is left out of the scale: the
    tiles above it all move down one. With no such size, one 32768 may stay: if the search makes a second and
    merges them, the 65536 just leaves its board. Otherwise the result is None.
    """
    if _total(cells) >= 2 << MAX_EXPONENT:
        return None  # no game comes so far, and two tiles of the last size must not merge
    while _total(cells) + _MOST_DEALT >= 2 << LARGEST:
        for gap in range(ranked_from, min(max(cells), MAX_EXPONENT)):
            if gap not in cells and sum(tile(e) for e in cells if e < gap) + _MOST_DEALT < 1 << gap:
                cells = bytes(e - (e > gap) for e in cells)
                break
        else:
            return cells if sum(tile(e) for e in cells if e >= LARGEST) <= tile(LARGEST) else None
    return cells


def _is_behind(worth: int, best: int) -> bool:
    return worth * (CERTAIN - best) * (1 + _ROOT_MARGIN) < best * (CERTAIN - worth)
