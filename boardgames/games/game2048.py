"""2048, classic and as a duel.

In the classic game chance places the tiles. A duel has two rounds: Player 1 slides while Player 2 places
the tiles, then they swap, and the higher score wins.
"""

from bisect import bisect
from fractions import Fraction
from itertools import accumulate
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from boardgames.games.base import BoardGame, Outcome, Traits, Turn, Value
from boardgames.games.errors import IllegalError, MalformedError
from boardgames.games.notation import after_the_end
from boardgames.games.text import listed, plain, quoted
from boardgames.games.tiles import (
    CELL_NAMES,
    DIRECTIONS,
    EMPTY,
    format_board,
    open_slides,
    read_board,
    slide,
    tile,
)
from boardgames.language import N_, _, ngettext

WINNING_EXPONENT = 11
TILE_ODDS = {1: Fraction(9, 10), 2: Fraction(1, 10)}
EMPTY_CELL_WORTH = 4  # points, in the textbook evaluation


class Placement(NamedTuple):
    cell: int
    exponent: int


Move2048 = str | Placement
"""A direction, or a new tile."""


class State2048(NamedTuple):
    cells: bytes
    score: int = 0
    due: int = 0
    """How many tiles must be placed before the next slide."""
    target: int | None = None
    """In the second round of a duel, the score that Player 1 made."""


_PLACEMENTS = [Placement(cell, exponent) for cell in range(16) for exponent in TILE_ODDS]
_ODDS = {empty: {e: chance / empty for e, chance in TILE_ODDS.items()} for empty in range(1, 17)}
_RUNNING_ODDS = {empty: [*accumulate(map(float, [*odds.values()] * empty))] for empty, odds in _ODDS.items()}
_SPELLING: dict[Move2048, str] = {p: f"{tile(p.exponent)}@{CELL_NAMES[p.cell]}" for p in _PLACEMENTS}
_SPELLING |= {direction: direction for direction in DIRECTIONS}
_MOVES = {text: move for move, text in _SPELLING.items()}
_ARROWS = dict(zip(DIRECTIONS, "↑↓←→", strict=True))
_MOVES |= {short: name for name, arrow in _ARROWS.items() for short in (name[0], arrow)}


def _is_stuck(cells: bytes) -> bool:
    return 0 not in cells and not open_slides(cells)


def _margin(high: int, low: int) -> str:
    return ngettext("{count:,} point against {low:,}", "{count:,} points against {low:,}", high, low=low)


class Game2048(BoardGame[State2048, Move2048]):
    name = "2048"
    title = "2048"
    rule_sets = MappingProxyType(
        {
            "classic": N_("New tiles appear by chance. Reach 2048, then go as far as you can."),
            "duel": N_("One slides while the other places the tiles, then you swap. The higher score wins."),
        }
    )

    # Translators: the rule sets of 2048.
    rule_titles = MappingProxyType({"classic": N_("Classic"), "duel": N_("Duel")})

    def __init__(self, rules: str = "") -> None:
        BoardGame.__init__(self, rules)
        self.duel = self.rules == "duel"
        self.sides = (
            {Turn.MAX: N_("Player 1"), Turn.MIN: N_("Player 2")} if self.duel else {Turn.MAX: N_("Player")}
        )
        self.traits = Traits(solo=not self.duel, chance=not self.duel, points=True, draws=self.duel)

    def start(self) -> State2048:
        return State2048(EMPTY, due=2)

    def slider(self, state: State2048) -> Turn:
        return Turn.MAX if state.target is None else Turn.MIN

    def turn(self, state: State2048) -> Turn:
        if not state.due:
            return self.slider(state)
        return self.slider(state).opponent if self.duel else Turn.CHANCE

    def moves(self, state: State2048) -> list[Move2048]:
        if state.due:
            return [placement for placement in _PLACEMENTS if not state.cells[placement.cell]]
        return list(open_slides(state.cells))

    def chances(self, state: State2048) -> list[tuple[Move2048, Fraction]]:
        odds = _ODDS[state.cells.count(0)]
        return [(p, odds[p.exponent]) for p in _PLACEMENTS if not state.cells[p.cell]]

    def deal(self, state: State2048, luck: Random) -> Move2048:
        """The very tile that the default deals, without listing the others."""
        running = _RUNNING_ODDS[state.cells.count(0)]
        drawn = bisect(running, luck.random() * running[-1], 0, len(running) - 1)
        cell = state.cells.index(0)
        for _skipped in range(drawn // 2):
            cell = state.cells.index(0, cell + 1)
        return _PLACEMENTS[2 * cell + drawn % 2]

    def play(self, state: State2048, move: Move2048) -> State2048:
        cells, score, due, target = state
        if isinstance(move, str):
            cells, gain = slide(cells, move)
            return State2048(cells, score + gain, 1, target)
        cells = cells[: move.cell] + bytes((move.exponent,)) + cells[move.cell + 1 :]
        if self.duel and target is None and _is_stuck(cells):
            return State2048(EMPTY, 0, 2, target=score)
        return State2048(cells, score, due - 1, target)

    def outcome(self, state: State2048) -> Outcome | None:
        if not _is_stuck(state.cells):
            return None
        if state.target is None:
            won = max(state.cells) >= WINNING_EXPONENT
            return Outcome(Turn.MAX if won else None, _("No move is left"))
        if state.target == state.score:
            return Outcome(None, _("Both scored {score:,}", score=state.score))
        low, high = sorted((state.target, state.score))
        return Outcome(Turn.MAX if high == state.target else Turn.MIN, _margin(high, low))

    def decided(self, state: State2048) -> Outcome | None:
        if state.target is None or state.score <= state.target:
            return None
        return Outcome(Turn.MIN, _margin(state.score, state.target))

    def value(self, state: State2048) -> Value:
        """The points scored, and a little for each empty cell. In a duel, Player 1's lead."""
        worth = state.score + EMPTY_CELL_WORTH * state.cells.count(0)
        return worth if state.target is None else state.target - worth

    def value_range(self, state: State2048, depth: int | None) -> tuple[Value, Value] | None:
        if depth is None or self.duel:
            return None
        # A slide scores at most the sum of the tiles, which grows by at most 4 a ply.
        total = sum(map(tile, state.cells)) + 4 * depth
        slides = (depth + 1 - state.due) // 2
        return state.score, state.score + max(slides, 0) * total + 16 * EMPTY_CELL_WORTH

    def plies(self, state: State2048, depth: int) -> int:
        """Depth counts slides, and a search stops straight after the last."""
        return max(state.due + 2 * depth - 1, 0) if depth else 0

    def gain(self, state: State2048, move: Move2048) -> int:
        return slide(state.cells, move)[1] if isinstance(move, str) else 0

    def points(self, state: State2048) -> int:
        return state.score

    def parse_position(self, text: str) -> State2048:
        cells, said = read_board(text)
        place = "place" in said
        score, target = (said.get(name, "").replace(",", "") for name in ("score", "target"))
        if place and 0 not in cells:
            # Translators: 'place', 'duel', up, down, left and right are typed in English.
            raise IllegalError(_("a tile is due, but the board is full; leave out 'place' or empty a cell"))
        if target and not self.duel:
            raise IllegalError(_("only a duel has a target; choose the rules 'duel' or leave it out"))
        if self.duel and not target and _is_stuck(cells):
            return State2048(EMPTY, 0, 2, target=int(score or 0))
        due = 2 if cells == EMPTY else int(place)
        return State2048(cells, int(score or 0), due, int(target) if target else None)

    def format_position(self, state: State2048) -> str:
        return format_board(state.cells) + self._caption(state)

    def _caption(self, state: State2048) -> str:
        text = " place" if state.due else ""
        if self.duel and state.score:
            text += f" score {state.score}"
        return text if state.target is None else f"{text} target {state.target}"

    def format_move(self, state: State2048, move: Move2048) -> str:
        return _SPELLING[move]

    def shown(self, word: str) -> str:
        return _ARROWS.get(word, word)

    def parse_move(self, state: State2048, text: str) -> Move2048:
        move = _MOVES.get(text) or _MOVES.get("".join(plain(text).split()))
        if move is None:
            raise MalformedError(
                _("{text} is not a move; write up, down, left, right or a tile as 2@b3", text=quoted(text))
            )
        if isinstance(move, str):
            if not state.due and slide(state.cells, move)[0] != state.cells:
                return move
        elif state.due and not state.cells[move.cell]:
            return move
        legal = self.moves(state)
        if not legal:
            raise after_the_end(text)
        choices = listed(_SPELLING[each] for each in legal)
        if state.due:
            raise IllegalError(
                _("{text} is not legal here; a tile is due: {choices}", text=quoted(text), choices=choices)
            )
        raise IllegalError(
            _("{text} is not legal here; the slides are {choices}", text=quoted(text), choices=choices)
        )

    def diagram(self, state: State2048) -> str:
        width = len(str(tile(max(state.cells)))) + 2
        rows = [state.cells[first : first + 4] for first in range(0, 16, 4)]
        lines = [
            f"{4 - n} " + "".join(f"{tile(e) or '.':>{width}}" for e in row) for n, row in enumerate(rows)
        ]
        files = "  " + "".join(f"{file:>{width}}" for file in "abcd")
        return "\n".join([*lines, files, self._caption(state).strip()]).rstrip()
