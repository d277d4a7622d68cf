"""Expectimax over the written evaluation. A rating's score is the percentage chance of staying alive."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import count

from boardgames.engines.base import Limits, Rating
from boardgames.engines.game2048._rows import SLIDES
from boardgames.engines.game2048.deepening import MASTER_LEVEL, DeepeningEngine, Iteration, Level
from boardgames.engines.game2048.heuristic import safety
from boardgames.engines.game2048.heuristic._search import ILLEGAL, HeuristicSearch
from boardgames.engines.game2048.heuristic.weights import Weights
from boardgames.engines.game2048.jam import must_jam
from boardgames.engines.game2048.wording import percent
from boardgames.games.game2048 import TILE_ODDS, Move2048, Placement, State2048
from boardgames.language import N_, _, number

_PLACEMENTS = [Placement(cell, exponent) for cell in range(16) for exponent in TILE_ODDS]
_SMALL_RISK = 0.1
_LONGEST_PROOF = 10  # tiles; certain jams come much sooner, and a longer look would hold up a stop
_OUTLOOKS = (
    N_("The board looks safe: {chance} to last {moves} more moves"),
    N_("The board is in good shape: {chance} to last {moves} more moves"),
    N_("The board is getting tight: {chance} to last {moves} more moves"),
    N_("The board is in danger: {chance} to last {moves} more moves"),
)


def mood_of(chance: float) -> int:
    """Which of an engine's four outlooks fits a chance of lasting, from 0 for the best."""
    return sum(chance < least for least in (0.98, 0.9, 0.7))


class HeuristicEngine(DeepeningEngine):
    levels: Mapping[int, Level] = {
        1: Level(1),
        2: Level(2, 0.04),
        3: Level(2, 0.005),
        4: Level(nodes=300_000),
        5: MASTER_LEVEL,
    }
    growth = 3
    weights = Weights()
    fit = safety.CLASSIC
    survival_bonus = 0
    """What the search adds to the value of every line that lasts."""

    @cached_property
    def search(self) -> HeuristicSearch:
        return HeuristicSearch(self.weights, hostile=False)

    def _iterations(self, state: State2048, limits: Limits) -> Iterator[Iteration]:
        search = self.search
        search.set_board(state.cells, self.weights.stake(max(state.cells)))
        self._spotless_value = max(search.ceiling - self.weights.least_cost(state.cells), 1)
        moves: Sequence[Move2048] = _PLACEMENTS if state.due else SLIDES
        values_of = search.tile_values if state.due else search.slide_values
        for depth in count(1):
            if (values := values_of(depth, odds=4 ** (depth + 1))) is None:
                return
            legal = {move: value for move, value in zip(moves, values, strict=True) if value != ILLEGAL}
            yield Iteration(depth, legal, partial(self._rating, state, depth))

    def tidiness(self, value: int) -> float:
        """A value from the latest search as a share of a spotless board's: 0 is stuck."""
        return max(value - self.survival_bonus, 0) / self._spotless_value

    def _chance(self, state: State2048, depth: int, move: Move2048, value: int) -> float:
        """Of staying alive. It is 0 only if a jam is proven."""
        if value < self.survival_bonus or must_jam(state.cells, move, min(depth + 1, _LONGEST_PROOF)):
            return 0.0
        return self.fit.chance(state.cells, self.tidiness(value))

    def _rating(self, state: State2048, depth: int, move: Move2048, value: int) -> Rating:
        return Rating(100 * self._chance(state, depth, move, value))

    def _chance_to_last(self, state: State2048, rating: Rating) -> float:
        return rating.score / 100

    def label(self, state: State2048, rating: Rating) -> str:
        return _("Over") if rating.outcome else _("{chance} safe", chance=percent(rating.score / 100))

    def label_moves(
        self, state: State2048, candidates: Sequence[tuple[Move2048, Rating]]
    ) -> list[tuple[Move2048, str]]:
        """On a safe board all chances round alike, so a risk is given as a multiple of the best move's."""
        labels = super().label_moves(state, candidates)
        risks = [1 - self._chance_to_last(state, rating) for _move, rating in candidates]
        for index, (move, rating) in enumerate(candidates):
            if index and not rating.outcome and 0 < risks[0] < _SMALL_RISK and risks[index] < _SMALL_RISK:
                multiple = risks[index] / risks[0]
                times = number(multiple, ".2f" if multiple < 10 else ".0f")
                labels[index] = move, _("Risk ×{times}", times=times)
        return labels

    def describe(self, state: State2048, rating: Rating) -> str:
        if rating.outcome:
            return _("No move is left")
        if (chance := self._chance_to_last(state, rating)) <= 0:
            return _("The board is about to jam")
        return _(_OUTLOOKS[mood_of(chance)], chance=percent(chance), moves=self.fit.horizon)

    def prospects(self, state: State2048, rating: Rating) -> float:
        return self._chance_to_last(state, rating)

    def regret(self, state: State2048, best: Rating, chosen: Rating) -> float:
        """The fall in the log-odds of staying alive."""
        at_best, as_played = (safety.log_odds(self._chance_to_last(state, r)) for r in (best, chosen))
        return at_best - as_played
