"""The five levels of tic-tac-toe, and its ratings in words."""

from dataclasses import replace
from random import Random
from time import perf_counter
from typing import NamedTuple

from boardgames.engines.base import Analysis, Engine, Limits, Proof, Rating, Report, Stop
from boardgames.engines.tictactoe._search import COMPILED, WIN, Negamax
from boardgames.engines.wording import describe_win, result_label, winners_moves
from boardgames.games.errors import IllegalError
from boardgames.games.tictactoe import TicTacToeState
from boardgames.language import _


class _Level(NamedTuple):
    depth: int
    slips: float
    """How often it marks a square without looking."""


_LEVELS = {
    1: _Level(1, 0.6),  # sometimes sees its own win, never a threat
    2: _Level(2, 0.3),  # mostly blocks
    3: _Level(2, 0.0),  # always blocks, but walks into forks
    4: _Level(4, 0.0),  # sees a fork coming, but not one that is forced on it
    5: _Level(9, 0.0),
}
_COST_OF_A_MOVE = 0.02  # in prospects, so that a quicker win or a slower loss stands a little better


class TicTacToeEngine(Engine[TicTacToeState, int]):
    compiled = COMPILED
    # A slower win or a quicker loss is an inaccuracy; a change of result is a blunder.
    review_thresholds = (_COST_OF_A_MOVE / 2, 0.2, 0.3)

    def analyse(
        self,
        state: TicTacToeState,
        limits: Limits,
        stop: Stop | None = None,
        report: Report[int] | None = None,
    ) -> Analysis[int]:
        if len(state.cells) != 9:
            raise IllegalError(f"a tic-tac-toe board has 9 squares, not {len(state.cells)}")
        started = perf_counter()
        squares = list(self.game.moves(state))
        if not squares:
            return Analysis(None, self._final_rating(state))
        level = _LEVELS[limits.level]
        dice = Random(f"{limits.seed} {state.cells}")
        dice.shuffle(squares)
        slips = dice.random() < level.slips
        deepest = min(level.depth if limits.by_level else limits.depth or 9, len(squares))

        search = Negamax()
        for depth in range(1, deepest + 1):
            values = _values(search, state, squares, depth)
            ranked = sorted(squares, key=values.__getitem__, reverse=True)
            move = squares[0] if slips else ranked[0]
            ratings = {square: _rating(values[square], exact=depth == len(squares)) for square in ranked}
            seconds = perf_counter() - started
            candidates = tuple(ratings.items()) if limits.candidates else ()
            analysis = Analysis(move, ratings[move], (move,), depth, search.nodes, seconds, candidates)
            if report:
                report(analysis)
            out_of_time = limits.time_ms is not None and seconds * 1000 >= limits.time_ms
            out_of_nodes = limits.nodes is not None and search.nodes >= limits.nodes
            if out_of_time or out_of_nodes or (stop and stop.is_set()):
                break
        if limits.by_level and depth < len(squares) and not (stop and stop.is_set()):
            analysis = self._rated_to_the_end(state, analysis)
        return replace(analysis, line=self._line(state, move, depth), seconds=perf_counter() - started)

    def _rated_to_the_end(self, state: TicTacToeState, analysis: Analysis[int]) -> Analysis[int]:
        """A weak level chooses by what it sees, but the player is told the truth about its move."""
        assert analysis.move
        squares = [square for square, _score in analysis.candidates] or [analysis.move]
        values = _values(Negamax(), state, squares, state.cells.count("."))
        ranked = sorted(squares, key=values.__getitem__, reverse=True)
        ratings = {square: _rating(values[square], exact=True) for square in ranked}
        candidates = tuple(ratings.items()) if analysis.candidates else ()
        return replace(analysis, rating=ratings[analysis.move], candidates=candidates)

    def _line(self, state: TicTacToeState, first: int, depth: int) -> tuple[int, ...]:
        line = [first]
        state = self.game.play(state, first)
        while len(line) < depth and (squares := list(self.game.moves(state))):
            values = _values(Negamax(), state, squares, depth - len(line))
            line.append(max(squares, key=values.__getitem__))
            state = self.game.play(state, line[-1])
        return tuple(line)

    def _final_rating(self, state: TicTacToeState) -> Rating:
        value = self.game.value(state) * (1 if state.mover == "X" else -1)
        return _rating(int(value) * WIN, exact=True)

    def label(self, state: TicTacToeState, rating: Rating) -> str:
        if rating.outcome is None:
            return _("No win seen")
        return result_label(rating.outcome, rating.plies)

    def describe(self, state: TicTacToeState, rating: Rating) -> str:
        if rating.outcome is None:
            return _("No win in sight for either side")
        if rating.outcome is Proof.DRAW:
            return _("A draw with best play") if self.game.moves(state) else _("A draw")
        winner = "X" if (state.mover == "X") == (rating.outcome is Proof.WIN) else "O"
        return describe_win(winner, rating.plies)

    def prospects(self, state: TicTacToeState, rating: Rating) -> float:
        if rating.outcome in (None, Proof.DRAW):
            return 0.5
        delay = _COST_OF_A_MOVE * max(winners_moves(rating.plies or 0) - 1, 0)
        return 1 - delay if rating.outcome is Proof.WIN else delay


def _values(search: Negamax, state: TicTacToeState, squares: list[int], depth: int) -> dict[int, int]:
    mine = sum(1 << bit for bit, mark in enumerate(state.cells) if mark == state.mover)
    theirs = sum(1 << bit for bit, mark in enumerate(state.cells) if mark not in (".", state.mover))
    return {square: search.value(mine, theirs, square, depth) for square in squares}


def _rating(value: int, *, exact: bool) -> Rating:
    """The score is the textbook's +1, 0 or -1; the distance to the end is given beside it."""
    if value:
        return Rating(1 if value > 0 else -1, Proof.WIN if value > 0 else Proof.LOSS, WIN - abs(value))
    return Rating(0, Proof.DRAW if exact else None)


ENGINE = TicTacToeEngine
