"""Alpha-beta over the written evaluation, for either seat of a duel.

A rating's score is a percentage: the slider's chance of staying alive, or the placer's of jamming the board.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from time import perf_counter

from boardgames.engines.base import Analysis, Limits, Proof, Rating, Report, Stop
from boardgames.engines.game2048.deepening import MASTER_LEVEL, Level
from boardgames.engines.game2048.heuristic import safety
from boardgames.engines.game2048.heuristic._search import SURVIVAL, HeuristicSearch
from boardgames.engines.game2048.heuristic.engine import HeuristicEngine, mood_of
from boardgames.engines.game2048.wording import percent
from boardgames.games.game2048 import Move2048, State2048
from boardgames.language import N_, _, pgettext

_LINE_PLIES = 6  # how much of the expected play is shown
_LINE_LIMITS = Limits(depth=2)  # for each of those plies after the first
_PAR = 3000  # about what a round scores between equal players
_OUTLOOKS = (
    N_("{player}'s board looks safe: {chance} to last {moves} more moves"),
    N_("{player}'s board is in good shape: {chance} to last {moves} more moves"),
    N_("{player}'s board is getting tight: {chance} to last {moves} more moves"),
    N_("{player}'s board is in danger: {chance} to last {moves} more moves"),
)


class DuelEngine(HeuristicEngine):
    levels: Mapping[int, Level] = {
        1: Level(1, 0.5),
        2: Level(1, 0.1),
        3: Level(2),
        4: Level(4),
        5: MASTER_LEVEL,
    }
    fit = safety.DUEL
    survival_bonus = SURVIVAL

    @cached_property
    def search(self) -> HeuristicSearch:
        return HeuristicSearch(self.weights, hostile=True)

    def _is_placing(self, state: State2048) -> bool:
        return state.due > 0

    def analyse(
        self,
        state: State2048,
        limits: Limits,
        stop: Stop | None = None,
        report: Report[Move2048] | None = None,
    ) -> Analysis[Move2048]:
        """Also finds the expected play, which ends with the round: the search knows nothing of the next."""
        analysis, started = super().analyse(state, limits, stop, report), perf_counter()
        if analysis.move is None:
            return analysis
        line, plies = [analysis.move], min(self.game.plies(state, analysis.depth), _LINE_PLIES)
        after = self.game.play(state, analysis.move)
        while len(line) < plies and after.target == state.target and not self.game.outcome(after):
            values = [*self.deepen(after, _LINE_LIMITS, stop or Stop())][-1].values
            line.append((min if after.due else max)(values, key=values.__getitem__))
            after = self.game.play(after, line[-1])
        return replace(analysis, line=tuple(line), seconds=analysis.seconds + perf_counter() - started)

    def _rating(self, state: State2048, depth: int, move: Move2048, value: int) -> Rating:
        chance, placing = self._chance(state, depth, move, value), self._is_placing(state)
        outcome = None
        if state.target is not None:
            # Points in hand are certain. Points to come are a proven most only if the end is forced.
            in_hand = state.score + self.game.gain(state, move)
            most = state.score + value if value < SURVIVAL else None
            if in_hand > state.target:
                outcome = Proof.LOSS if placing else Proof.WIN
            elif most is not None and most < state.target:
                outcome = Proof.WIN if placing else Proof.LOSS
            elif most == in_hand == state.target:
                outcome = Proof.DRAW
        return Rating(100 * (1 - chance if placing else chance), outcome)

    def _chance_to_last(self, state: State2048, rating: Rating) -> float:
        return 1 - rating.score / 100 if self._is_placing(state) else rating.score / 100

    def label(self, state: State2048, rating: Rating) -> str:
        if rating.outcome:
            words = {
                Proof.WIN: pgettext("result", "Win"),
                Proof.DRAW: pgettext("result", "Draw"),
                Proof.LOSS: pgettext("result", "Loss"),
            }
            return words[rating.outcome]
        if state.due:
            return _("{chance} to jam", chance=percent(rating.score / 100))
        return super().label(state, rating)

    def describe(self, state: State2048, rating: Rating) -> str:
        if rating.outcome is None:
            slider, chance = _(self.game.sides[self.game.slider(state)]), self._chance_to_last(state, rating)
            if chance <= 0:  # proven against the best placing, which the other side may yet miss
                return _("{player}'s board can be forced to jam", player=slider)
            return _(
                _OUTLOOKS[mood_of(chance)], player=slider, chance=percent(chance), moves=self.fit.horizon
            )
        if rating.outcome is Proof.DRAW:
            return _("The scores end level")
        mover = self.game.turn(state)
        winner = mover if rating.outcome is Proof.WIN else mover.opponent
        return _("{player} wins the duel", player=_(self.game.sides[winner]))

    def prospects(self, state: State2048, rating: Rating) -> float:
        """A rough projection of the round's score, set against the score to beat."""
        if rating.outcome:
            return {Proof.WIN: 1.0, Proof.DRAW: 0.5, Proof.LOSS: 0.0}[rating.outcome]
        to_come = _PAR * self._chance_to_last(state, rating) ** 2
        if state.target is None:
            slider = (state.score + to_come) / (state.score + to_come + _PAR)
        else:
            slider = to_come / (to_come + max(state.target - state.score, 0) + 1)
        return 1 - slider if self._is_placing(state) else slider

    def regret(self, state: State2048, best: Rating, chosen: Rating) -> float:
        if best.outcome or chosen.outcome:
            lost = self.prospects(state, best) - self.prospects(state, chosen)
            return max(2 * lost * self.review_thresholds[-1], 0)
        fall = super().regret(state, best, chosen)
        return -fall if self._is_placing(state) else fall
