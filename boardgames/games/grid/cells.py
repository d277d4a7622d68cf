"""Cuts the rows of a board into cells: at walls, into words, at joining lines, or by their columns."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from boardgames.games.errors import AmbiguousError
from boardgames.games.text import quoted
from boardgames.language import _

EMPTY_CELL = "."
_EMPTY_WORDS = ("empty", "none", "null", "nil", "blank", "nan", "na", "undefined", "false")
_LAST_THREE = r"(?:0[2-9]\d|192|384|536|768)\b"  # of the tiles from 1,024 up; none of these is itself a tile
_THOUSANDS = rf"\d{{1,3}},{_LAST_THREE}"
_GROUPED = re.compile(rf"(\d{{1,3}})[,. ]({_LAST_THREE})")
_NUMBER = re.compile(r"\d{1,6}(?:\.\d{0,18})?(?:e\+0\d)?")  # NumPy prints 2. and 2.048e+03

Table = list[list[str]]


class Cutter:
    """A way of cutting gives None if it does not suit the rows. Cells may be `touching`, as in XOX."""

    def __init__(self, marks: Mapping[str, str], *, touching: bool) -> None:
        self.spellings = {**marks, **dict.fromkeys(_EMPTY_WORDS, EMPTY_CELL), EMPTY_CELL: EMPTY_CELL}
        self._touching = touching
        long = "|".join(spelling for spelling in self.spellings if len(spelling) > 1)
        self._word = re.compile(rf"{long}|[^\s|,;]" if touching else rf"{_THOUSANDS}|[^\s|,;]+")

    def cut(self, rows: list[str], size: int, header: str, may_end_with_side: bool) -> Table | None:
        """The marks of a whole board, row by row. The header, if any, stands over the columns."""
        rows, width = (rows, size) if len(rows) == size else ([" ".join(rows)], size * size)
        for table in self._tables(rows, width, header, may_end_with_side):
            if table and all(len(row) == width for row in table):
                marks = [mark for row in table for cell in row if (mark := self.mark(cell))]
                if len(marks) == size * size:
                    return [marks[first : first + size] for first in range(0, len(marks), size)]
        return None

    def _tables(
        self, rows: list[str], width: int, header: str, may_end_with_side: bool
    ) -> Iterator[Table | None]:
        yield self._at_walls(rows, width)
        if not (may_end_with_side and self._ends_with_lone_letter(rows[-1])):
            yield [self.words(row) for row in rows]
        if len(rows) == width:
            yield _at_joins(rows, width)
            yield self._by_columns(rows, width, header)

    def words(self, row: str) -> list[str]:
        return self._word.findall(row)

    def mark(self, cell: str) -> str | None:
        cell = cell.strip().strip("_")
        if not cell.strip("-."):
            return EMPTY_CELL
        if not self._touching and (grouped := _GROUPED.fullmatch(cell)):
            cell = grouped[1] + grouped[2]
        if not self._touching and _NUMBER.fullmatch(cell):
            cell = str(float(cell)).removesuffix(".0")
        return self.spellings.get(cell)

    def _spells_out_empty(self, rows: list[str]) -> bool:
        """If so, a missing cell is a slip and not an empty one."""
        return any(self.mark(word) == EMPTY_CELL for row in rows for word in self.words(row))

    def _at_walls(self, rows: list[str], width: int) -> Table | None:
        inner = "".join(row.rstrip(",;") for row in rows)
        wall = next((wall for text in (inner, rows[0]) for wall in "|,;\t" if wall in text), "|")
        table = [row.split(wall) for row in rows]
        is_full = all(len(row) == width and all(map(str.strip, row)) for row in table)
        if wall != "|" and (self._touching or not is_full) and self._spells_out_empty(rows):
            return None
        if wall == "\t" and (len(table[0]) == width or not table[0][0]):  # editors trim the tabs at the end
            table = [row + [""] * (width - len(row)) for row in table]
        if len(set(map(len, table))) > 1 or len(table[0]) < width:
            return None
        columns = list(zip(*table, strict=True))
        has_blanks = any(not cell.strip() for column in columns[1:-1] for cell in column)
        if has_blanks and any(re.fullmatch(r"[ |]*+-[- |]*+", row) for row in rows):
            return None  # where empty cells are blank, a line of dashes is a rule
        if wall == "|" and list(map(_is_blank, columns)) == [True, False, True]:
            return None  # two walls may be just a frame
        if len(columns) == width and self._may_end_with_side(columns):
            raise AmbiguousError(
                _(
                    "the end of {text} could be a cell or the side to move; use dots for blanks",
                    text=quoted(rows[-1]),
                )
            )
        return [list(row) for row in zip(*_inside_frame(columns, width), strict=True)]

    def _may_end_with_side(self, columns: list[tuple[str, ...]]) -> bool:
        """As in 'O| | x', where the last cell is wider than its neighbours."""
        inner, last = [cell for column in columns[1:-1] for cell in column], columns[-1][-1].rstrip()
        is_letter = re.fullmatch(" +[a-z]", last) is not None
        return is_letter and all(len(cell) < len(last) and self.mark(cell) for cell in inner)

    def _ends_with_lone_letter(self, row: str) -> bool:
        """In XOX/OX./.. x a cell is missing, and the x is the side to move."""
        before, last = ["", "", *re.findall(r"[^\s|,;]+", row)][-2:]
        return len(self.words(before)) > 1 and len(last) == 1 and last.isalpha()

    def _by_columns(self, rows: list[str], width: int, header: str) -> Table | None:
        """Where an empty cell is only a gap, a mark's place on its line tells its column."""
        if self._spells_out_empty(rows):
            return None
        framed = all(re.fullmatch(r" *\|[^|]*\| *", row) for row in rows)
        rows = [row.strip()[1:-1] for row in rows] if framed else rows
        if any(re.search(r"[|,;\t]", row) for row in rows):
            return None
        words = [list(self._word.finditer(row)) for row in rows]
        spans = {word.span() for row in words for word in row}
        guides = set() if framed else {label.span() for label in re.finditer(r"\w", header)}
        length = len(rows[0]) if len(set(map(len, rows))) == 1 else 0
        column = _aligned(spans | guides, width)
        if column is None and (length in (width, 2 * width - 1) or (framed and length)):
            column = {span: sum(span) * width // (2 * length) for span in spans}
            if len({(column[span], span[1]) for span in spans}) > len(set(column.values())):
                return None
        if column is None:
            return None
        table = [[{column[w.span()]: w[0] for w in row}.get(n, "") for n in range(width)] for row in words]
        has_gap = any(not left and right for row in table for left, right in pairwise(row))
        return table if has_gap or length else None  # rows that merely stop short may have lost a cell


def _at_joins(rows: list[str], width: int) -> Table | None:
    """As in b - b - . - w - w. A row that is any shorter has dashes for its empty cells."""
    if any(len(row) < 2 * width - 1 or re.search(r"^-|-$", row) for row in rows):
        return None
    return [re.split("[-=]+", row.strip("| ")) for row in rows]


def _is_blank(cells: tuple[str, ...]) -> bool:
    return not "".join(cells).strip()


def _inside_frame(columns: list[tuple[str, ...]], width: int) -> list[tuple[str, ...]]:
    """Without the columns that lie outside the outer walls, or between double ones."""
    if len(columns) > width + 2:
        columns = columns[:1] + [column for column in columns[1:-1] if any(column)] + columns[-1:]
    left, right = _is_blank(columns[0]), _is_blank(columns[-1])
    if len(columns) == width + 2 and left and right:
        return columns[1:-1]
    if len(columns) == width + 1 and left and right:  # one of the two is a column of empty cells
        is_narrow = max(map(len, columns[0])) < min(map(len, columns[1]))
        return columns[1:] if is_narrow and all(columns[-1]) else columns
    if len(columns) == width + 1 and (left or right):
        return columns[1:] if left else columns[:-1]
    return columns


def _aligned(spans: set[tuple[int, int]], width: int) -> dict[tuple[int, int], int] | None:
    """The column of each word, if they are set right, left or centred in evenly spaced columns."""
    for start_share, end_share in ((0, 2), (2, 0), (1, 1)):
        place = {span: (start_share * span[0] + end_share * span[1]) // 2 for span in spans}
        stops = sorted(set(place.values()))
        if len(stops) == width and len({b - a for a, b in pairwise(stops)}) == 1:
            return {span: stops.index(place[span]) for span in spans}
    return None
