"""Explains tic-tac-toe moves by lines, blocks and forks."""

from boardgames.coach.explanation import Explainer, Line, Reason
from boardgames.coach.survey import Survey
from boardgames.games.tictactoe import LINES, TicTacToeState
from boardgames.language import _

TicTacToeLine = Line[TicTacToeState, int]


def _winning_squares(state: TicTacToeState, mark: str) -> list[int]:
    """The empty squares on which a side would have three in a row."""
    squares = set()
    for line in LINES:
        marks = [state.cells[square - 1] for square in line]
        if marks.count(mark) == 2 and "." in marks:
            squares.add(line[marks.index(".")])
    return sorted(squares)


def _spots(*squares: int) -> tuple[str, ...]:
    return tuple(f"{'abc'[(square - 1) % 3]}{3 - (square - 1) // 3}" for square in squares)


class TicTacToeExplainer(Explainer[TicTacToeState, int]):
    plies = 9

    def name(self, state: TicTacToeState, move: int) -> str:
        return _("Square {square}", square=str(move))

    def caption(self, state: TicTacToeState, move: int) -> str:
        side, after = state.mover, self.game.play(state, move)
        threats = _winning_squares(after, side)
        if move in _winning_squares(state, side):
            return _("{side} plays {square}, and wins.", side=side, square=str(move))
        if len(threats) > 1 and not _winning_squares(after, after.mover):
            # Translators: {side} is X or O, and the other placeholders are squares, numbered 1 to 9.
            return _(
                "{side} plays {square}: a fork, which threatens both {threat} and {other}.",
                side=side,
                square=str(move),
                threat=str(threats[0]),
                other=str(threats[1]),
            )
        if move in _winning_squares(state, after.mover):
            return _("{side} blocks at {square}.", side=side, square=str(move))
        if threats:
            return _(
                "{side} plays {square}, and threatens {threat}.",
                side=side,
                square=str(move),
                threat=str(threats[0]),
            )
        return super().caption(state, move)

    def merit(self, line: TicTacToeLine) -> Reason:
        (state, after), move = line.states[:2], line.moves[0]
        if move in _winning_squares(state, state.mover):
            return Reason(_("It makes three in a row."))
        if self._fork(line, state.mover) == 0:
            threats = _winning_squares(after, state.mover)
            return Reason(
                _("It makes a fork, and {side} can block only one line.", side=after.mover), _spots(*threats)
            )
        if move in _winning_squares(state, after.mover):
            return Reason(_("It blocks {side}'s line.", side=after.mover), _spots(move))
        if (ply := self._fork(line, state.mover)) is not None:
            return Reason(
                _("It leads to a fork at {square}.", square=str(line.moves[ply])), _spots(line.moves[ply])
            )
        return Reason("")

    def fault(
        self, line: TicTacToeLine, better: TicTacToeLine, survey: Survey[int]
    ) -> tuple[Reason, TicTacToeLine]:
        (state, after), best = line.states[:2], better.moves[0]
        side, foe = state.mover, after.mover
        if best in _winning_squares(state, side):
            return Reason(_("It misses three in a row at {square}.", square=str(best)), _spots(best)), line
        if len(line.moves) > 1 and (reply := line.moves[1]) in _winning_squares(after, foe):
            words = _(
                "Square {square} is left open, and {side} makes three in a row.", square=str(reply), side=foe
            )
            return Reason(words, _spots(reply)), line
        if (ply := self._fork(line, foe)) is not None:
            square = line.moves[ply]
            words = _(
                "It allows a fork at {square}, and {side} can block only one line.",
                square=str(square),
                side=side,
            )
            return Reason(words, _spots(square)), line
        if (ply := self._fork(better, side)) is not None:
            words = (
                _("It misses {square}, which leads to a fork.", square=str(best))
                if ply
                else _("It misses a fork at {square}.", square=str(best))
            )
            return Reason(words, _spots(best)), line
        return super().fault(line, better, survey)

    def _fork(self, line: TicTacToeLine, side: str) -> int | None:
        """The ply at which a side makes two threats that win."""
        for ply, after in enumerate(line.states[1:]):
            answerable = _winning_squares(after, after.mover) or self.game.outcome(after)
            if after.mover != side and len(_winning_squares(after, side)) > 1 and not answerable:
                return ply
        return None


EXPLAINER = TicTacToeExplainer
