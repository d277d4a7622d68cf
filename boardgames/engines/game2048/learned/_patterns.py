"""The patterns of Master's corrections: large parts of the board, hashed into one table.

The network's six-cell tuples cannot see all the free cells of a crowded board at once, as an endgame table
does. These can. The board is first turned so that its large tiles lie top left, so each is read only once.
"""

from array import array

import cython

from boardgames.engines.game2048.checks import in_range

if not cython.compiled:
    from boardgames.engines.game2048.learned._board import SlideTable, exponent_in, transposed, upside_down
    from boardgames.engines.native import Bytes, Int, Ints, Word, as_bytes, as_words, scramble

FEWEST_BITS, MOST_BITS = 8, 26
"""In an index of the table."""
_SEEN = {
    # Every tile from 512 up is a wall, so these serve wherever the walls stand alike.
    "walls": (
        "####/####/####/####",
        "..../..../####/####",
        "..##/..##/..##/..##",
        "..../.###/.###/.###",
        "...#/...#/####/####",
        "..../..../.###/.###",
        "..../..##/..##/..##",
    ),
    # The large tiles in their order.
    "order": ("####/####/..../....", "..../####/####/....", "###./###./###./...."),
    # The same, without the tiles under 64.
    "outline": ("####/####/####/####", "####/####/..../...."),
}
_LOW_BITS = 0x1111111111111111  # one in each cell


def _mask(picture: str) -> int:
    return sum(15 << 4 * cell for cell, mark in enumerate(picture.replace("/", "")) if mark == "#")


class Patterns:
    """It holds only tables, so threads may share one."""

    def __init__(self, table: SlideTable, bits: Int) -> None:
        in_range("the table's ranked_from", table.ranked_from, 7, 9)
        masks = array("Q", [_mask(picture) for pictures in _SEEN.values() for picture in pictures])
        masses = bytearray(1 << 16)
        self._buffers = masks, masses
        self._masks = as_words(masks)
        self._masses = as_bytes(masses)  # how heavy the large tiles of each row are
        row: Int
        cell: Int
        for row in range(1 << 16):
            for cell in range(4):
                if exponent_in(row, cell) >= 7:
                    self._masses[row] += exponent_in(row, cell) - 5
        self._table = table
        self._first_order = len(_SEEN["walls"])
        self._first_outline = self._first_order + len(_SEEN["order"])
        self.count = len(masks)
        self.bits = in_range("bits", bits, FEWEST_BITS, MOST_BITS)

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
        """Writes where the board's corrections are, one for each pattern."""
        board = self._turned(board, ranked)
        from_512: Word = board >> 3 & (board >> 2 | board >> 1 | board) & _LOW_BITS
        from_64: Word = (board >> 3 | board >> 2 & board >> 1) & _LOW_BITS
        seen: Word = board & ~(6 * from_512) | from_512
        number: Int
        for number in range(self.count):
            if number == self._first_order:
                seen = self._table.ranked_beyond_gap(board, 9)
            elif number == self._first_outline:
                seen &= 15 * from_64
            mixed: Word = scramble(seen & self._masks[number] ^ scramble(number + 1))
            places[first + number] = scramble(mixed ^ mixed >> 32) >> 64 - self.bits
