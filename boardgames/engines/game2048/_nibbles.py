"""The board of the learned player: one 64-bit word, four bits to a tile, the first cell lowest.

The network sees a board *ranked*: from 128 up, the smallest size on the board counts as 128, the next as
256, and so on. A board of 16384, 2048 and 512 is played just as one of 512, 256 and 128 is, so what is
learned in one part of the game serves in all the others.
"""

from array import array

import cython

from boardgames.engines.game2048._rows import slide_row

if not cython.compiled:
    from boardgames.engines.native import Bytes, Int, Ints, Word, Words, as_bytes, as_words

LARGEST = 15
"""The largest exponent that four bits hold."""
# For transposing: the second and fourth cells of rows 1 and 3; the right two cells of rows 1 and 2.
_ODD_CELLS = cython.declare(cython.ulonglong, 0x0000F0F00000F0F0)
_RIGHT_CELLS = cython.declare(cython.ulonglong, 0x00000000FF00FF00)


def pack(cells: bytes) -> int:
    return sum(exponent << 4 * cell for cell, exponent in enumerate(cells))


def unpack(board: int) -> bytes:
    return bytes(board >> 4 * cell & 15 for cell in range(16))


def transposed(board: Word) -> Word:
    """Transposes each 2x2 block, then swaps the two blocks that lie off the diagonal."""
    swap: Word = (board ^ board >> 12) & _ODD_CELLS
    board ^= swap | swap << 12
    swap = (board ^ board >> 24) & _RIGHT_CELLS
    return board ^ (swap | swap << 24)


def _narrowed(row: Word) -> Word:
    """A row of five-bit tiles as one of four-bit tiles."""
    return row & 15 | row >> 1 & 15 << 4 | row >> 2 & 15 << 8 | row >> 3 & 15 << 12


class Mover:
    """Slides and ranks boards. It holds only tables, so threads may share one."""

    def __init__(self, ranked_from: Int) -> None:
        rows, ranks = array("Q", bytes(8 << 16)), bytearray(256 << 16 - ranked_from)
        self._memory = rows, ranks
        self._rows = as_words(rows)
        self._ranks = as_bytes(ranks)

        # A row's entry: slid left, slid right, and a bit for each large size that the slide leaves.
        row: Int
        cell: Int
        for row in range(1 << 16):
            both: Word = slide_row(row & 15 | (row & 0xF0) << 1 | (row & 0xF00) << 2 | (row & 0xF000) << 3)
            left: Word = _narrowed(both)
            sizes: Word = 0
            for cell in range(4):
                sizes |= 1 << (left >> 4 * cell & 15) >> ranked_from
            self._rows[row] = left | _narrowed(both >> 20) << 16 | sizes << 32

        # For each set of large sizes, what each pair of tiles becomes.
        pair: Int
        for present in range(len(ranks) >> 8):
            gaps = [(~present & (1 << max(e - ranked_from, 0)) - 1).bit_count() for e in range(16)]
            rank: bytes = bytes([exponent - gaps[exponent] for exponent in range(16)])
            first: Int = present << 8
            for pair in range(256):
                self._ranks[first + pair] = rank[pair & 15] | rank[pair >> 4] << 4

    def _ranked(self, board: Word, sizes: Word) -> Word:
        if sizes & sizes + 1 == 0:  # no size is missing
            return board
        ranks: Bytes = self._ranks
        ranked: Word = 0
        shift: Int
        for shift in range(0, 64, 8):
            ranked |= cython.cast(cython.ulonglong, ranks[sizes << 8 | board >> shift & 255]) << shift
        return ranked

    def slide(self, board: Word, after: Words, at: Int) -> None:
        """From `at` on, writes the boards after left, right, up and down (0 if illegal), then those ranked.

        Up and down come out transposed. Nothing that uses them tells a board from its transpose.
        """
        axis: Int
        for axis in range(at, at + 4, 2):
            a: Word = self._rows[board & 0xFFFF]
            b: Word = self._rows[board >> 16 & 0xFFFF]
            c: Word = self._rows[board >> 32 & 0xFFFF]
            d: Word = self._rows[board >> 48]
            side: Int
            for side in range(2):
                shift: Int = 16 * side
                slid: Word = a >> shift & 0xFFFF | (b >> shift & 0xFFFF) << 16
                slid |= (c >> shift & 0xFFFF) << 32 | (d >> shift & 0xFFFF) << 48
                if slid == board:
                    after[axis + side] = after[4 + axis + side] = 0
                else:
                    after[axis + side] = slid
                    after[4 + axis + side] = self._ranked(slid, (a | b | c | d) >> 32)
            board = transposed(board)

    def slides(self, board: Word) -> list[int]:
        after = array("Q", bytes(64))
        self.slide(board, as_words(after), 0)
        return list(after)


def locate(board: Word, reach: Word, places: Ints, first: Int) -> None:
    """Writes where the board's 32 weights are: one for each of four tuples in each of eight symmetries.

    A tuple is the first cells of one of these, as many as `reach` has nibbles:

        1 2 3 4    . . . .    1 2 3 .    . . . .
        5 6 . .    1 2 3 4    4 5 6 .    1 2 3 .
        . . . .    5 6 . .    . . . .    4 5 6 .
    """
    size: Word = reach + 1
    view: Int
    for view in range(8):
        at: Int = first + 4 * view
        places[at] = board & reach
        places[at + 1] = size + (board >> 16 & reach)
        places[at + 2] = 2 * size + ((board & 0xFFF | board >> 4 & 0xFFF000) & reach)
        places[at + 3] = 3 * size + ((board >> 16 & 0xFFF | board >> 20 & 0xFFF000) & reach)
        if view & 1:
            board = transposed(board)
        else:  # upside down
            board = (
                board >> 48
                | (board >> 32 & 0xFFFF) << 16
                | (board >> 16 & 0xFFFF) << 32
                | (board & 0xFFFF) << 48
            )
