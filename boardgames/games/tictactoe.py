"""Tic-tac-toe. A move is a square, 1 to 9, row by row from the top left."""

from string import digits
from types import MappingProxyType
from typing import NamedTuple

from boardgames.games.base import BoardGame, Outcome, Traits, Turn, Value
from boardgames.games.errors import AmbiguousError, IllegalError, MalformedError
from boardgames.games.grid.captions import SIDE, UNCLEAR, unclear_turn
from boardgames.games.grid.reader import Grid
from boardgames.games.notation import after_the_end
from boardgames.games.text import listed, plain, quoted
from boardgames.language import N_, _

SQUARES = range(1, 10)
LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))

_SIDES = {"x": "x", "o": "o", "crosses": "x", "noughts": "o"}
_MARKS = (
    _SIDES | dict.fromkeys("✗✘❌\u0445", "x") | dict.fromkeys("○◯⭕〇\u043e", "o") | dict.fromkeys("e?", ".")
)
_GRID = Grid(
    3,
    _MARKS | {digit: digit for digit in digits},
    N_("{text} in {row} is not x, o or a dot; a position looks like {example}"),
    "XOX/OX./..O x",
    _SIDES,
)
_NUMBERINGS = ("123456789", "012345678", "789456123")  # the last is a keypad's


class TicTacToeState(NamedTuple):
    cells: str
    """Nine of X, O and a dot."""
    mover: str


def line_of(cells: str, mark: str) -> tuple[int, int, int] | None:
    """Three squares in a row that hold the mark, if there are any."""
    for a, b, c in LINES:
        if mark == cells[a - 1] == cells[b - 1] == cells[c - 1]:
            return a, b, c
    return None


def _side_by_count(cells: str) -> str | None:
    return {-1: "x", 0: "x", 1: "o"}.get(cells.count("X") - cells.count("O"))


def _without_digits(cells: str) -> str:
    """An empty square may show its number, and a zero may be an O or an empty square."""
    numbers = {square: cell for square, cell in enumerate(cells) if cell in digits}
    if "." not in cells and any(all(n[square] == numbers[square] for square in numbers) for n in _NUMBERINGS):
        return "".join("." if cell in digits else cell for cell in cells)
    if "0" in cells:
        as_noughts = cells.replace("0", "O")
        is_even = abs(as_noughts.count("X") - as_noughts.count("O")) <= 1
        if is_even and "O" not in cells:
            return _without_digits(as_noughts)
        if set(cells) <= set("XO0") and ("O" in cells or cells.count("X") <= 1):
            return cells.replace("0", ".")
    if set(cells) == set(_NUMBERINGS[0]):
        # Translators: 'start moves' is typed in English.
        raise MalformedError(
            _("{text} is a list of moves; write 'start moves' before it", text=quoted(cells))
        )
    if numbers:
        raise AmbiguousError(
            _(
                "the digits in {text} are not the numbers of its empty squares, and could stand for "
                "either side; write x, o and dots",
                text=quoted(cells),
            )
        )
    return cells


class TicTacToe(BoardGame[TicTacToeState, int]):
    name = "tictactoe"
    title = N_("Tic-tac-toe")
    sides = MappingProxyType({Turn.MAX: "X", Turn.MIN: "O"})
    traits = Traits(draws=True)

    def start(self) -> TicTacToeState:
        return TicTacToeState("." * 9, "X")

    def turn(self, state: TicTacToeState) -> Turn:
        return Turn.MAX if state.mover == "X" else Turn.MIN

    def moves(self, state: TicTacToeState) -> list[int]:
        return [] if self.value(state) else [square for square in SQUARES if state.cells[square - 1] == "."]

    def play(self, state: TicTacToeState, move: int) -> TicTacToeState:
        cells = state.cells[: move - 1] + state.mover + state.cells[move:]
        return TicTacToeState(cells, "O" if state.mover == "X" else "X")

    def value(self, state: TicTacToeState) -> Value:
        return 1 if line_of(state.cells, "X") else -1 if line_of(state.cells, "O") else 0

    def value_range(self, state: TicTacToeState, depth: int | None) -> tuple[Value, Value]:
        return -1, 1

    def outcome(self, state: TicTacToeState) -> Outcome | None:
        for turn, mark in self.sides.items():
            if line_of(state.cells, mark):
                return Outcome(turn, _("{side} has three in a row", side=mark))
        return None if "." in state.cells else Outcome(None, _("The board is full"))

    def gain(self, state: TicTacToeState, move: int) -> int:
        return 1 if line_of(self.play(state, move).cells, state.mover) else 0

    def notice(self, state: TicTacToeState) -> str | None:
        crosses, noughts = state.cells.count("X"), state.cells.count("O")
        if crosses - noughts != (state.mover == "O"):
            return _(
                "This position cannot arise in play: {crosses} X and {noughts} O with {side} to move.",
                crosses=crosses,
                noughts=noughts,
                side=state.mover,
            )
        if line_of(state.cells, state.mover):
            return _("This position cannot arise in play: it went on after {side} had won.", side=state.mover)
        return None

    def parse_position(self, text: str) -> TicTacToeState:
        marks, said = _GRID.read(text)
        cells = _without_digits("".join(marks).upper())
        if line_of(cells, "X") and line_of(cells, "O"):
            raise IllegalError(_("both sides have three in a row; at most one may"))
        if UNCLEAR in said and SIDE not in said and cells.count("X") == cells.count("O"):
            raise unclear_turn(said[UNCLEAR], _SIDES)  # either could have started
        side = said.get(SIDE) or _side_by_count(cells)
        if side is None:
            raise MalformedError(
                _("{text} does not say who is to move: end it with x or o", text=quoted(text))
            )
        return TicTacToeState(cells, side.upper())

    def format_position(self, state: TicTacToeState) -> str:
        return f"{state.cells[:3]}/{state.cells[3:6]}/{state.cells[6:]} {state.mover.lower()}"

    def parse_move(self, state: TicTacToeState, text: str) -> int:
        written = plain(text)
        if written not in map(str, SQUARES):
            raise MalformedError(_("{text} is not a move; write a square from 1 to 9", text=quoted(text)))
        legal = self.moves(state)
        if not legal:
            raise after_the_end(text)
        if int(written) not in legal:
            raise IllegalError(
                _(
                    "square {square} is taken; {side} can play {choices}",
                    square=written,
                    side=state.mover,
                    choices=listed(map(str, legal)),
                )
            )
        return int(written)

    def diagram(self, state: TicTacToeState) -> str:
        rows = (" " + " | ".join(state.cells[first : first + 3]) for first in (0, 3, 6))
        return "\n---+---+---\n".join(rows) + (f"\n{state.mover} to move" if self.notice(state) else "")
