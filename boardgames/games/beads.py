"""Twelve Beads (Baro Guti) in its three rule sets."""

import re
from collections.abc import Hashable, Iterator
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from boardgames.games.base import BoardGame, Outcome, Traits, Turn, Value
from boardgames.games.beads_board import JUMPS, NAMES, NEIGHBOURS, SIZE, points_in
from boardgames.games.errors import AmbiguousError, IllegalError, MalformedError
from boardgames.games.grid.captions import SIDE, UNCLEAR
from boardgames.games.grid.reader import Grid
from boardgames.games.notation import after_the_end
from boardgames.games.text import listed, plain, quoted
from boardgames.language import N_, _

START = "bbbbb/bbbbb/bb.ww/wwwww/wwwww w"
MAX_BEADS = 12
QUIET_PLY_LIMIT = 100
WIN = 100  # more than any lead in beads

_SIDES = {"white": "w", "black": "b", "w": "w", "b": "b"}
_MARKS = _SIDES | {"○": "w", "⚪": "w", "●": "b", "⚫": "b", "+": ".", "0": "."}
_GRID = Grid(
    SIZE,
    _MARKS,
    N_("{text} in {row} is not w, b or a dot; a position looks like {example}"),
    START,
    _SIDES,
    follows_margins=True,
)
# What `moves`, `analyse` and `replay` print below a diagram: a move of the side to move, or the position.
_REPORTED = re.compile(
    r"\bMove  ++(?:Position\s++[─-]++\s++)?(?P<origin>[a-e][1-5])[-x]"
    r"|\bPosition  ++[wb./]{29} (?P<side>[wb])\b"
)

_BLOCKED = {Turn.MAX: N_("White has no legal move"), Turn.MIN: N_("Black has no legal move")}
_WIPED_OUT = {Turn.MAX: N_("White has no beads left"), Turn.MIN: N_("Black has no beads left")}

BeadsMove = tuple[int, ...]
"""A move: the points that one bead stands on, from first to last."""


class BeadsState(NamedTuple):
    white: int
    black: int
    white_to_move: bool
    earlier: tuple[tuple[int, int, bool], ...] = ()
    """The positions since the last capture, oldest first, without this one: all that the draw rules need."""

    @property
    def position(self) -> tuple[int, int, bool]:
        return self.white, self.black, self.white_to_move

    @property
    def mover(self) -> int:
        return self.white if self.white_to_move else self.black

    @property
    def other(self) -> int:
        return self.black if self.white_to_move else self.white


def _implied_side(points: list[str], text: str, *, in_doubt: bool) -> str | None:
    """Who is to move, under a diagram that does not say."""
    if beaten := [mark for mark in "wb" if mark not in points]:
        return beaten[0]  # the game ends with that side to move
    if reported := _REPORTED.search(text):
        return reported["side"] or points[NAMES.index(reported["origin"])]
    return "w" if "".join(points) == "w" * 10 + "bb.ww" + "b" * 10 and not in_doubt else None


def is_capture(move: BeadsMove) -> bool:
    return move[1] not in NEIGHBOURS[move[0]]


def captured(move: BeadsMove) -> list[int]:
    """The points that a move jumps over, in order."""
    return [(a + b) // 2 for a, b in pairwise(move)] if is_capture(move) else []


class Beads(BoardGame[BeadsState, BeadsMove]):
    name = "beads"
    title = N_("Twelve Beads")
    rule_sets = MappingProxyType(
        {
            "traditional": N_("Capturing is up to you, and you may stop a chain after any jump."),
            "compulsory": N_("You must capture if you can, and keep jumping until no jump is left."),
            "single": N_("Capturing is up to you, and a turn is one jump at most."),
        }
    )
    rule_titles = MappingProxyType(
        # Translators: the rule sets of Twelve Beads. Under "Single" a turn is one jump at most.
        {"traditional": N_("Traditional"), "compulsory": N_("Compulsory"), "single": N_("Single")}
    )
    sides = MappingProxyType({Turn.MAX: N_("White"), Turn.MIN: N_("Black")})
    traits = Traits(draws=True)

    def start(self) -> BeadsState:
        return self.parse_position(START)

    def turn(self, state: BeadsState) -> Turn:
        return Turn.MAX if state.white_to_move else Turn.MIN

    def moves(self, state: BeadsState) -> list[BeadsMove]:
        return [] if self._draw_reason(state) else list(self.board_moves(state))

    def board_moves(self, state: BeadsState) -> Iterator[BeadsMove]:
        """The moves that the board allows, whatever the draw rules say: captures, then slides."""
        occupied = state.white | state.black
        beads = points_in(state.mover)
        can_capture = False
        for bead in beads:
            for chain in self._chains((bead,), state.mover ^ 1 << bead, state.other):
                can_capture = True
                yield chain
        if not (can_capture and self.rules == "compulsory"):
            yield from ((b, near) for b in beads for near in NEIGHBOURS[b] if not occupied >> near & 1)

    def _chains(self, path: BeadsMove, friends: int, enemies: int) -> Iterator[BeadsMove]:
        """Every legal capture that goes on from a path."""
        for over, landing in JUMPS[path[-1]]:
            if enemies >> over & 1 and not (friends | enemies) >> landing & 1:
                jump = (*path, landing)
                longer = self._chains(jump, friends, enemies ^ 1 << over)
                if self.rules == "compulsory":
                    yield next(longer, jump)  # it may end here only if it cannot go on
                else:
                    yield jump
                if self.rules != "single":
                    yield from longer

    def play(self, state: BeadsState, move: BeadsMove) -> BeadsState:
        mover = state.mover ^ 1 << move[0] ^ 1 << move[-1]
        other = state.other - sum(1 << point for point in captured(move))
        earlier = (*state.earlier, state.position) if other == state.other else ()
        if state.white_to_move:
            return BeadsState(mover, other, False, earlier)
        return BeadsState(other, mover, True, earlier)

    def outcome(self, state: BeadsState) -> Outcome | None:
        turn = self.turn(state)
        if next(self.board_moves(state), None) is None:
            return Outcome(turn.opponent, _(_BLOCKED[turn] if state.mover else _WIPED_OUT[turn]))
        reason = self._draw_reason(state)
        return Outcome(None, _(reason)) if reason else None

    @staticmethod
    def _draw_reason(state: BeadsState) -> str | None:
        if state.earlier.count(state.position) >= 2:
            return N_("The same position stood three times")
        if len(state.earlier) >= QUIET_PLY_LIMIT:
            return N_("Fifty moves each without a capture")
        return None

    def value(self, state: BeadsState) -> Value:
        """White's lead in beads."""
        outcome = self.outcome(state)
        if outcome is None:
            return state.white.bit_count() - state.black.bit_count()
        return {Turn.MAX: WIN, Turn.MIN: -WIN, None: 0}[outcome.winner]

    def value_range(self, state: BeadsState, depth: int | None) -> tuple[Value, Value]:
        return -WIN, WIN

    def key(self, state: BeadsState) -> Hashable:
        """The draw rules count the earlier positions but ignore their order."""
        return state.position, tuple(sorted(state.earlier))

    def gain(self, state: BeadsState, move: BeadsMove) -> int:
        return len(captured(move))

    def threatened(self, state: BeadsState) -> set[int]:
        """The mover's beads that the other side could take if it were their turn."""
        passed = BeadsState(state.white, state.black, not state.white_to_move)
        return {point for move in self.board_moves(passed) for point in captured(move)}

    def parse_position(self, text: str) -> BeadsState:
        cells, said = _GRID.read(text)
        bottom_up = [cell for row in reversed(range(SIZE)) for cell in cells[row * SIZE : (row + 1) * SIZE]]
        side = said.get(SIDE) or _implied_side(bottom_up, text, in_doubt=UNCLEAR in said)
        if side not in _SIDES:
            raise MalformedError(
                _("{text} does not say who is to move: end it with w or b", text=quoted(text))
            )
        white, black = (sum(1 << p for p, cell in enumerate(bottom_up) if cell == mark) for mark in "wb")
        state = BeadsState(white, black, side == "w")
        for turn, count in ((Turn.MAX, white.bit_count()), (Turn.MIN, black.bit_count())):
            if count > MAX_BEADS:
                cause = _(
                    "{side} has {count} beads; a side has at most {most}",
                    side=_(self.sides[turn]),
                    count=count,
                    most=MAX_BEADS,
                )
                raise IllegalError(cause)
        if not state.other:
            side = _(self.sides[self.turn(state).opponent])
            raise IllegalError(
                _("{side} has no beads; the side that is not to move needs at least one", side=side)
            )
        return state

    def format_position(self, state: BeadsState) -> str:
        return "/".join(self._rows(state)) + (" w" if state.white_to_move else " b")

    @staticmethod
    def _rows(state: BeadsState) -> list[str]:
        marks = ["w" if state.white >> p & 1 else "b" if state.black >> p & 1 else "." for p in range(25)]
        return ["".join(marks[rank * SIZE : (rank + 1) * SIZE]) for rank in reversed(range(SIZE))]

    def format_move(self, state: BeadsState, move: BeadsMove) -> str:
        return ("x" if is_capture(move) else "-").join(NAMES[point] for point in move)

    def parse_move(self, state: BeadsState, text: str) -> BeadsMove:
        written = "".join(plain(text).split())
        if not re.fullmatch(r"[a-e][1-5](?:(?:-+>?|[x:→])?[a-e][1-5])+", written):
            raise MalformedError(
                _("{text} is not a move; write a slide as d3-c3 and a jump as b3xd3", text=quoted(text))
            )
        path = tuple(NAMES.index(name) for name in re.findall("[a-e][1-5]", written))
        legal = self.moves(state)
        if not legal:
            raise after_the_end(text)
        # An x tells a chain from a slide between the same two points.
        fitting = [move for move in legal if is_capture(move)] if re.search("[x:]", written) else legal
        if path in fitting:
            return path
        routes = [move for move in fitting if (move[0], move[-1]) == path]
        if len(routes) == 1:
            return routes[0]
        choices = listed(self.format_move(state, move) for move in routes or legal)
        if routes:
            raise AmbiguousError(
                _("{text} fits more than one route; write {choices}", text=quoted(text), choices=choices)
            )
        side = _(self.sides[self.turn(state)])
        raise IllegalError(
            _(
                "{text} is not legal here; {side} can play {choices}",
                text=quoted(text),
                side=side,
                choices=choices,
            )
        )

    def diagram(self, state: BeadsState) -> str:
        lines = []
        for index, row in enumerate(self._rows(state)):
            if index:
                lines.append("   | \\ | / | \\ | / |" if index % 2 else "   | / | \\ | / | \\ |")
            lines.append(f"{SIZE - index}  " + " - ".join(row))
        return "\n".join([*lines, "   a   b   c   d   e", f"{self.sides[self.turn(state)]} to move"])
