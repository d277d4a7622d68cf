"""Says why a move is good or bad, as a line to play out. A game's own module adds its ideas."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple

from boardgames.coach.survey import ERRORS, Survey
from boardgames.coach.wording import result_change, sentences
from boardgames.engines.base import Engine, Evaluation, Rating, Stop, Verdict
from boardgames.games.base import Move, State, Turn
from boardgames.games.text import with_stop
from boardgames.language import _

_MOST_SEARCHES = 4  # for one line, since a principal variation can stop short


@dataclass(frozen=True)
class Line(Generic[State, Move]):
    """`states[n]` stands before `moves[n]`."""

    states: tuple[State, ...]
    moves: tuple[Move, ...]

    def cut(self, plies: int) -> "Line[State, Move]":
        return Line(self.states[: plies + 1], self.moves[:plies])


class Reason(NamedTuple):
    """Why a move is good or bad, as its line shows."""

    words: str
    spots: tuple[str, ...] = ()
    """The places that the words are about, such as 'c1', on the board after the first move."""


@dataclass(frozen=True)
class Story(Generic[State, Move]):
    line: Line[State, Move]
    reason: Reason
    captions: tuple[str, ...]
    """A sentence for each move of the line."""
    outlook: str
    """How the game stands after the first move."""


@dataclass(frozen=True)
class Explanation(Generic[State, Move]):
    verdict: Verdict
    played: Story[State, Move]
    better: Story[State, Move] | None
    """Only for an error."""


class Explainer(Generic[State, Move]):
    """As it stands it suits any game. Every sentence must be true of the line that it comes with."""

    plies = 6
    """How far a line is followed."""

    def __init__(self, engine: Engine[State, Move]) -> None:
        self.engine, self.game = engine, engine.game

    # What a game may add

    def name(self, state: State, move: Move) -> str:
        """A move as the subject of a sentence."""
        return self.game.format_move(state, move)

    def caption(self, state: State, move: Move) -> str:
        return _("{side} plays {move}.", side=self.mover(state), move=self.game.format_move(state, move))

    def trim(self, line: Line[State, Move]) -> Line[State, Move]:
        """Ends a line once it has made its point."""
        return line

    def merit(self, line: Line[State, Move]) -> Reason:
        """What a good move achieves. It may have nothing to add to the outlook."""
        return Reason("")

    def fault(
        self, line: Line[State, Move], better: Line[State, Move], survey: Survey[Move]
    ) -> tuple[Reason, Line[State, Move]]:
        """What is wrong with a move, and the line that shows it."""
        if len(line.moves) < 2:
            return Reason(""), line
        reply = self.game.format_move(line.states[1], line.moves[1])
        return Reason(_("The best answer to it is {move}.", move=reply)), line

    def gist(self, line: Line[State, Move]) -> str:
        """What follows the first move, in a row of the best lines."""
        return "  ".join(map(self.game.show_move, line.states[1:], line.moves[1:]))

    def rebuild_rating(self, *fields: Any) -> Rating:
        """A rating from its fields in order, as a kept review holds them."""
        return Rating(*fields)

    # What all games share

    def mover(self, state: State) -> str:
        return _(self.game.sides[self.game.turn(state)])

    def line_of(self, state: State, moves: Sequence[Move]) -> Line[State, Move]:
        states = [state]
        for move in moves:
            states.append(self.game.play(states[-1], move))
        return Line(tuple(states), tuple(moves))

    def follow(self, state: State, move: Move, evaluation: Evaluation, stop: Stop) -> Line[State, Move]:
        """A move and the best play after it, as far as chance's next turn."""
        game, line = self.game, self.line_of(state, [move])
        limits = replace(self.engine.review_limits, candidates=False, evaluation=evaluation)
        for _search in range(_MOST_SEARCHES):
            end = line.states[-1]
            if len(line.moves) >= self.plies or game.outcome(end) or game.turn(end) is Turn.CHANCE:
                break
            line = self.line_of(state, line.moves + self.engine.analyse(end, limits, stop).line)
        chance_plies = (ply for ply, each in enumerate(line.states) if game.turn(each) is Turn.CHANCE)
        return line.cut(min(next(chance_plies, self.plies), self.plies))

    def explain(self, state: State, move: Move, survey: Survey[Move], stop: Stop) -> Explanation[State, Move]:
        verdict, evaluation = survey.verdict(self.engine, state, move), survey.best_rating.evaluation
        line = self.trim(self.follow(state, move, evaluation, stop))
        if verdict not in ERRORS:
            return Explanation(verdict, self._story(line, self.merit(line), survey), None)
        better = self.trim(self.follow(state, survey.best, evaluation, stop))
        reason, line = self.fault(line, better, survey)
        change = result_change(survey.best_rating.outcome, survey.rating(move).outcome)
        played = self._story(line, reason._replace(words=sentences(reason.words, change)), survey)
        return Explanation(verdict, played, self._story(better, self.merit(better), survey))

    def _story(self, line: Line[State, Move], reason: Reason, survey: Survey[Move]) -> Story[State, Move]:
        captions = list(map(self.caption, line.states, line.moves))
        if outcome := self.game.outcome(line.states[-1]):
            captions[-1] = sentences(captions[-1], with_stop(outcome.reason))
        outlook = self.engine.describe(line.states[0], survey.rating(line.moves[0]))
        return Story(line, reason, tuple(captions), with_stop(outlook))
