"""What the three 2048 engines share: levels, iterative deepening, and the choice among the rated moves."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from random import Random
from time import perf_counter
from typing import NamedTuple

from boardgames.engines.base import Analysis, Engine, Limits, Proof, Rating, Report, Stop
from boardgames.engines.game2048._budget import COMPILED, DEEPEST, BudgetedSearch
from boardgames.games.base import Turn
from boardgames.games.game2048 import Game2048, Move2048, State2048


class Level(NamedTuple):
    depth: int | None = None
    slips: float = 0.0
    """How often it moves without looking."""
    nodes: int | None = None
    time_ms: float | None = None


MASTER_LEVEL = Level(time_ms=50)


@cache  # a weak level's whole search takes no longer than checking a Limits
def _limits_of(level: Level, candidates: bool) -> Limits:
    return Limits(depth=level.depth, nodes=level.nodes, time_ms=level.time_ms, candidates=candidates)


class Iteration(NamedTuple):
    """A search that has been completed to some depth."""

    depth: int
    values: Mapping[Move2048, int]
    """Each legal move with its value to the slider, in the search's own units."""
    rate: Callable[[Move2048, int], Rating]
    """Turns a move and its value into a rating."""


class DeepeningEngine(Engine[State2048, Move2048]):
    game: Game2048
    compiled = COMPILED
    # The odds of staying alive fall by a quarter, by half, and by three quarters.
    review_thresholds = (0.29, 0.69, 1.39)
    levels: Mapping[int, Level]
    growth: float
    """One more slide multiplies the work by at least this, so a depth that cannot fit is not begun."""

    @property
    @abstractmethod
    def search(self) -> BudgetedSearch:
        """Made on first use, as its tables take a moment to fill."""

    @abstractmethod
    def _iterations(self, state: State2048, limits: Limits) -> Iterator[Iteration]:
        """Depth 1, 2 and so on, until the search is cut short. Depth 1 never is."""

    def _is_placing(self, state: State2048) -> bool:
        """Whether the seat to move plays against the slider."""
        return False

    def deepen(self, state: State2048, limits: Limits, stop: Stop) -> Iterator[Iteration]:
        seconds = None if limits.time_ms is None else limits.time_ms / 1000
        self.search.set_limits(stop.flag, seconds, limits.nodes)
        for iteration in self._iterations(state, limits):
            yield iteration
            if iteration.depth in (limits.depth, DEEPEST) or not self.search.can_afford(self.growth):
                return

    def analyse(
        self,
        state: State2048,
        limits: Limits,
        stop: Stop | None = None,
        report: Report[Move2048] | None = None,
    ) -> Analysis[Move2048]:
        if outcome := self.game.outcome(state):
            won = outcome.winner is self.game.turn(state)
            drawn = outcome.winner is None and self.game.traits.draws
            return Analysis(None, Rating(0, Proof.WIN if won else Proof.DRAW if drawn else Proof.LOSS, 0))
        search, level, started = self.search, self.levels[limits.level], perf_counter()
        seed, moves, unsearched = limits.seed, self.game.moves(state), None
        if limits.by_level:
            limits = _limits_of(level, limits.candidates)

        def shuffled() -> tuple[list[Move2048], Random]:
            """Seeding the dice takes as long as a shallow search, so it waits until they are needed."""
            dice, order = Random(f"{seed} {state.cells.hex()}"), list(moves)
            dice.shuffle(order)
            return order, dice

        if level.slips or state.due:
            order, dice = shuffled()
            unsearched = order[0] if dice.random() < level.slips else None
            if self.game.turn(state) is Turn.CHANCE:
                tiles, odds = zip(*self.game.chances(state), strict=True)
                unsearched = dice.choices(tiles, odds)[0]

        def conclude(iteration: Iteration) -> Analysis[Move2048]:
            depth, values, rate = iteration
            order = moves if len(set(values.values())) == len(moves) else shuffled()[0]  # to break ties
            ranked = sorted(order, key=values.__getitem__, reverse=not self._is_placing(state))
            move = unsearched or ranked[0]
            candidates = tuple((m, rate(m, values[m])) for m in ranked) if limits.candidates else ()
            rating, seconds = rate(move, values[move]), perf_counter() - started
            return Analysis(
                move, rating, (move,), depth, search.nodes, seconds, candidates, rating.evaluation
            )

        for iteration in self.deepen(state, limits, stop or Stop()):
            if report:
                report(conclude(iteration))
        return conclude(iteration)
