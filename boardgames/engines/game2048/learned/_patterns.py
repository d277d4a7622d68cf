"""The patterns of Master's corrections: large parts of the board, hashed into one table.

The network's six-cell tuples cannot see all the free cells of a crowded board at once, as an endgame table
does. These can. The board is first turned so that its large tiles lie top left, so each is read only once.
"""

from array import array

import cython

from boardgames.engines.game2048.checks import in_range

if not cython.compiled:
    from boardgames.engines.game2048.learned._board import SlideTable, exponent_in, transposed, upside_down
    from boardgames.engines.native import Bytes, Float, Int, Ints, Shorts, Word, as_bytes, as_words, scramble

FEWEST_BITS, MOST_BITS = 8, 26
"""In an index of the table."""
_TAG_BITS = 6  # more of a pattern's hash, kept in its slot, so that it seldom takes another's correction
_STEP = 16  # of a stored correction, in the units of a weight
# Added in place of corrections to a board that they don't cover, in the units of a weight. The network
# learned from weaker play, so without this the merge that ends the crowding would look like a loss.
_LIFT = 5120
_FROM_1024, _FROM_512, _ORDER = 0, 1, 2
# A pattern's cells, how it sees large tiles, and the least exponent that it sees at all. Large tiles are
# *walls* from some size up, so that a lesson serves wherever the walls stand alike, or keep their order.
_PATTERNS = (
    ("####/####/####/####", _FROM_1024, 0),
    ("..../..../####/####", _FROM_512, 0),
    ("..../####/####/....", _FROM_512, 0),
    ("..../###./###./###.", _FROM_512, 0),
    ("..../.###/.###/.###", _FROM_512, 0),
    ("..../####/####/##..", _FROM_512, 0),
    ("..../####/####/..##", _FROM_512, 0),
    ("####/####/####/####", _FROM_512, 3),
    ("####/####/####/####", _FROM_512, 4),
    ("####/####/..../....", _ORDER, 0),
    ("####/####/####/....", _ORDER, 0),
    ("####/####/####/####", _ORDER, 6),
)
_LOW_BITS = 0x1111111111111111  # one in each cell


def _mask(picture: str) -> int:
    return sum(15 << 4 * cell for cell, mark in enumerate(picture.replace("/", "")) if mark == "#")


def _cells_from(board: Word, least: Word) -> Word:
    """All four bits of each cell whose exponent is at least this."""
    low_three: Word = board & 7 * _LOW_BITS
    if least > 8:
        return 15 * ((low_three + (16 - least) * _LOW_BITS & board) >> 3 & _LOW_BITS)
    return 15 * ((low_three + (8 - least) * _LOW_BITS | board) >> 3 & _LOW_BITS)


class Patterns:
    """It holds only tables, so threads may share one."""

    def __init__(self, table: SlideTable, bits: Int) -> None:
        in_range("the table's ranked_from", table.ranked_from, 7, 9)
        patterns = array("Q", [word for picture, *sight in _PATTERNS for word in (_mask(picture), *sight)])
        masses = bytearray(1 << 16)
        self._buffers = patterns, masses
        self._patterns = as_words(patterns)
        self._masses = as_bytes(masses)  # how heavy the large tiles of each row are
        row: Int
        cell: Int
        for row in range(1 << 16):
            for cell in range(4):
                if exponent_in(row, cell) >= 7:
                    self._masses[row] += exponent_in(row, cell) - 5
        self._table = table
        self.count = len(_PATTERNS)
        self.lift = _LIFT
        self.bits = in_range("bits", bits, FEWEST_BITS, MOST_BITS)

    def cover(self, board: Word) -> bool:
        """Whether the board has four or more tiles from 512 up."""
        walls: Word = _cells_from(board, 9) & _LOW_BITS
        return walls * _LOW_BITS >> 60 >= 4

    def _lean(self, board: Word) -> Int:
        """Above 0 if the large tiles lie toward the top."""
        masses: Bytes = self._masses
        outer: Int = masses[board & 0xFFFF] - masses[board >> 48]
        return 3 * outer + masses[board >> 16 & 0xFFFF] - masses[board >> 32 & 0xFFFF]

    def _turned(self, board: Word, ranked: Word) -> Word:
        """With the large tiles leaning to the top, and less so to the left."""
        up: Int = self._lean(ranked)
        left: Int = self._lean(transposed(ranked))
        board = transposed(upside_down(board) if up < 0 else board)
        board = upside_down(board) if left < 0 else board
        if up * up == left * left:
            return min(board, transposed(board))
        return transposed(board) if up * up > left * left else board

    def locate(self, board: Word, ranked: Word, places: Ints, first: Int) -> None:
        """Writes the index of each pattern's slot, and 16 places further on its tag."""
        board = self._turned(board, ranked)
        from_1024: Word = board | _cells_from(board, 10)
        from_512: Word = board | _cells_from(board, 9)
        order: Word = self._table.ranked_beyond_gap(board, 9)
        number: Int
        for number in range(self.count):
            sight: Word = self._patterns[3 * number + 1]
            seen: Word = from_512 if sight == _FROM_512 else order if sight == _ORDER else from_1024
            seen &= self._patterns[3 * number] & _cells_from(seen, self._patterns[3 * number + 2])
            mixed: Word = scramble(seen ^ scramble(number + 1))
            mixed = scramble(mixed ^ mixed >> 32) >> 64 - self.bits - _TAG_BITS
            places[first + number] = mixed >> _TAG_BITS
            places[first + 16 + number] = mixed & (1 << _TAG_BITS) - 1

    def stored_sum(self, entries: Shorts, places: Ints, first: Int) -> Int:
        """Of the corrections that have been located, in the units of a weight."""
        steps: Int = 0
        i: Int
        for i in range(first, first + self.count):
            entry: Int = entries[places[i]]
            steps += (entry >> _TAG_BITS) * (entry & (1 << _TAG_BITS) - 1 == places[i + 16])
        return _STEP * steps


def entry_for(weight: Float, tag: Int) -> Int:
    """A stored correction is 16 bits: a signed count of steps, and then the tag."""
    steps: Float = min(max(-511, weight / _STEP), 511)
    rounded: Int = cython.cast(Int, steps + (0.5 if steps > 0 else -0.5))
    return rounded * (1 << _TAG_BITS) + tag
