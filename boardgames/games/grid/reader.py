"""Runs the steps that read a board, and says what is wrong with a text that holds none."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from boardgames.games.errors import AmbiguousError, LimitError, MalformedError
from boardgames.games.grid.captions import (
    SIDE,
    UNCLEAR,
    both_to_move,
    may_give_the_turn,
    side_in_comments,
    take_captions,
    take_lone_side,
    take_prose,
    turn_captions,
)
from boardgames.games.grid.cells import EMPTY_CELL, Cutter, Table
from boardgames.games.grid.literals import without_brackets, without_code, without_quotes
from boardgames.games.grid.markup import with_signs_as_cells, without_leaders, without_markup
from boardgames.games.grid.rows import Layout, has_marks, layouts, lines_of
from boardgames.games.text import folded, quoted
from boardgames.games.wrapping import unwrap
from boardgames.language import _, ngettext

MAX_BOARD_TEXT = 5_000  # characters, not counting comments and long runs of spaces

_DRAWING = str.maketrans(
    {
        **{chr(box): "+" for box in range(0x2500, 0x25A0)},
        **dict.fromkeys("─━═┄┅┈┉╌╍▀▄▁▔", "="),
        **dict.fromkeys("│┃║┆┇┊┋╎╏¦█▌▐∣", "|"),
        **dict.fromkeys("╱╲╳", "\\"),
        **dict.fromkeys("·•∙⋅□▢◻◽⬜⬛", EMPTY_CELL),
        "\ufe0f": None,  # follows an emoji
    }
)

_ENDS_IN_A_HASH = re.compile(r"^ *+[^#\s][^#\n]*+#[# ]*+\r?$", re.MULTILINE)  # neither frame nor comment

Reading = tuple[list[str], dict[str, str]]


@dataclass(frozen=True)
class Grid:
    """What a game's board is made of."""

    size: int
    marks: Mapping[str, str]
    """Each spelling of a cell, in lower case, with what the game calls it. Empty cells need no entry."""
    bad_cell: str
    """The message, marked with `N_`, for a `text` in a `row` that is no cell. It also gives the `example`."""
    example: str
    sides: Mapping[str, str] = field(default_factory=dict)
    """Each spelling of a side, with its mark. Where there are sides, cells may touch, as in XOX."""
    captions: Mapping[str, str] = field(default_factory=dict)
    """What else may be said beside the board: a name, and a pattern whose last group is the value."""
    follows_margins: bool = False
    """Whether a board whose margins put a1 in another corner is turned to match them."""

    def read(self, text: str) -> Reading:
        """The cells row by row from the top, and what the captions say, with the side to move under SIDE."""
        if reading := self._read_own_notation(text):
            return reading
        cells, said = self._read_among_signs(text)
        if SIDE not in said and (side := side_in_comments(folded(text), self.sides)):
            said[SIDE] = side
        return cells, said

    def _read_among_signs(self, text: str) -> Reading:
        """A # may be an empty cell, a wall, the start of a comment, or what leads each row."""
        if (dotted := with_signs_as_cells(text, self._cutter.spellings)) != text:
            try:
                return self._read_any_layout(dotted)
            except MalformedError:
                if _ENDS_IN_A_HASH.search(text):
                    raise
        try:
            return self._read_any_layout(text)
        except MalformedError:
            if (bare := without_leaders(text, self.size)) != text:
                with suppress(MalformedError):
                    return self._read_any_layout(bare)
            raise

    def _read_own_notation(self, text: str) -> Reading | None:
        """A short cut, as programs send positions by the thousand. The steps would give the same."""
        board, _space, last = text.lower().partition(" ")
        rows = [list(row) if self.sides else row.split(",") for row in board.split("/")]
        if list(map(len, rows)) != [self.size] * self.size or (last and last not in self.sides):
            return None
        cells = [self._cutter.spellings.get(cell, "") for row in rows for cell in row]
        return (cells, {SIDE: self.sides[last]} if last else {}) if all(cells) else None

    def _read_any_layout(self, text: str) -> Reading:
        captions = [*turn_captions(self.sides), *self.captions.items()]
        body, said = take_captions(self._plain(text), captions, self.sides)
        body, prose = take_prose(without_code(body), self._cutter.spellings)
        if unclear := [line for line in prose if may_give_the_turn(line, self.sides)]:
            said[UNCLEAR] = unclear[0]
        body = without_quotes(body, (self.size, self.size**2) if self.sides else ())
        if cells := self._cells(body):
            return cells, said
        board, side = take_lone_side(body, self.sides)
        if not side or not (cells := self._cells(board, may_end_with_side=False)):
            is_apart = re.search(r"\S{2}\s+\w+$", body.strip())  # as in XOX/OX./.. x, unlike O X X
            raise self._fault(board if is_apart else body, text)
        if said.setdefault(SIDE, side) != side:
            raise both_to_move()
        return cells, said

    @cached_property
    def _cutter(self) -> Cutter:
        return Cutter(self.marks, touching=bool(self.sides))

    def _plain(self, text: str) -> str:
        """In lower case and ASCII, with no wrapping."""
        symbols = {ord(spelling): mark for spelling, mark in self.marks.items() if not spelling.isascii()}
        body = folded(unwrap(text)).translate(_DRAWING | symbols)
        body = re.sub(r"\s{200,}+", lambda run: "\n" if "\n" in run[0] else " ", body)
        if len(body) > MAX_BOARD_TEXT:
            raise LimitError(
                _(
                    "{text} is too long for a board, such as {example}",
                    text=quoted(text),
                    example=self.example,
                )
            )
        return without_markup(body)

    def _lines(self, body: str) -> list[str]:
        return lines_of(without_brackets(body, self.size), self.size)

    def _cells(self, body: str, *, may_end_with_side: bool = True) -> list[str] | None:
        for layout in layouts(self._lines(body), self.size, self._cutter):
            if table := self._cutter.cut(layout.rows, self.size, layout.header, may_end_with_side):
                return [cell for row in self._turned(table, layout) for cell in row]
        return None

    def _turned(self, table: Table, layout: Layout) -> Table:
        is_mirrored, counts_down = layout.files.endswith("a"), layout.ranks.startswith("1")
        if not self.follows_margins:
            if is_mirrored:
                raise AmbiguousError(
                    # Translators: a file is a column of the board, and a rank is a row.
                    _("file a is on the right, so the board may be turned; drop the letters")
                )
            return table
        if counts_down and not layout.files:
            raise AmbiguousError(
                _(
                    "rank 1 is at the top, so the board may be upside down; letter the files as well, "
                    "or leave the numbers out"
                )
            )
        table = table[::-1] if counts_down and layout.files.isalpha() else table
        return [row[::-1] for row in table] if is_mirrored else table

    def _fault(self, body: str, text: str) -> MalformedError:
        """Blames a word that is no cell, or else a row, or else the whole."""
        size, cutter, lines = self.size, self._cutter, self._lines(body)
        rows = next(layouts(lines, size, cutter), Layout(lines)).rows
        for row in filter(has_marks, rows):
            for word in cutter.words(row):
                if cutter.mark(word) is None and (word.isalnum() or len(rows) <= size):
                    before, found, _after = folded(text).partition(row.strip())
                    cause = _(self.bad_cell, text=quoted(word), row=quoted(row), example=self.example)
                    line = before.count("\n") + 1 if found else None
                    return MalformedError(cause, line)
        for number, row in enumerate(rows if len(rows) == size else [], start=1):
            if (count := len(cutter.words(row))) != size:
                cause = ngettext(
                    "row {number}, {text}, has {count} cell and needs {size}, as in {example}",
                    "row {number}, {text}, has {count} cells and needs {size}, as in {example}",
                    count,
                    number=number,
                    text=quoted(row),
                    size=size,
                    example=self.example,
                )
                return MalformedError(cause)
        return MalformedError(
            _(
                "{text} is not {size} rows of {size} cells, as in {example}",
                text=quoted(text),
                size=size,
                example=self.example,
            )
        )
