"""The board of the learned player: one 64-bit word, four bits to a tile, the first cell lowest.

The network sees a board *ranked*: from 128 up, the smallest size on the board counts as 128, the next as
256, and so on. A board of 16384, 2048 and 512 is played just as one of 512, 256 and 128 is, so what is
learned in one part of the game serves in all the others.
"""

from array import array

import cython

from boardgames.engines.game2048.checks import in_range

if not cython.compiled:
    from boardgames.engines.game2048._rows import slid_left, slid_right
    from boardgames.engines.native import (
        Bytes,
        Float,
        Int,
        Ints,
        Word,
        Words,
        as_bytes,
        as_words,
        exp,
        scramble,
    )

LARGEST = 15
"""The largest exponent that four bits hold."""
FEWEST_CELLS, MOST_CELLS = 3, 6
"""In each of the network's tuples."""


def pack(cells: bytes) -> int:
    return int(cells[::-1].hex()[1::2], 16)


def unpack(board: int) -> bytes:
    return bytes(board >> 4 * cell & 15 for cell in range(16))


def transposed(board: Word) -> Word:
    """Transposes each 2x2 block, then swaps the two blocks that lie off the diagonal."""
    odd_cells: Word = 0xF0F00000F0F0  # the second and fourth of rows 1 and 3
    right_cells: Word = 0xFF00FF00  # the right two of rows 1 and 2
    swap: Word = (board ^ board >> 12) & odd_cells
    board ^= swap | swap << 12
    swap = (board ^ board >> 24) & right_cells
    return board ^ (swap | swap << 24)


def _row(board: Word, number: Int) -> Word:
    return board >> 16 * number & 0xFFFF


def _joined(first: Word, second: Word, third: Word, fourth: Word) -> Word:
    return first | second << 16 | third << 32 | fourth << 48


def upside_down(board: Word) -> Word:
    return _joined(_row(board, 3), _row(board, 2), _row(board, 1), _row(board, 0))


def exponent_in(board: Word, cell: Int) -> Int:
    return board >> 4 * cell & 15


def one_tile(cell: Word, exponent: Word) -> Word:
    """A board that holds nothing else."""
    return exponent << 4 * cell


def tile_sum(board: Word) -> Int:
    total: Int = 0
    while board:
        total += 1 << (board & 15) & ~1
        board >>= 4
    return total


def rolled(dice: Word) -> Word:
    """The next state of training's random numbers."""
    return scramble(dice ^ dice >> 32) ^ 1


def with_new_tile(board: Word, dice: Word) -> Word:
    empty: Word = 0
    cell: Int
    cells: Word = 0  # the empty ones, a nibble each
    for cell in range(16):
        is_empty: Word = exponent_in(board, cell) == 0
        cells |= one_tile(empty, cell * is_empty)
        empty += is_empty
    roll: Word = (dice >> 32) * 10 * empty >> 32
    exponent: Word = 2 if roll % 10 == 0 else 1
    return board | one_tile(exponent_in(cells, roll // 10), exponent)


def logistic(total: Float) -> Float:
    return 1 / (1 + exp(-max(total, -60)))


def _narrowed(row: Word) -> Word:
    """A row of five-bit tiles as one of four-bit tiles."""
    return row & 15 | row >> 1 & 15 << 4 | row >> 2 & 15 << 8 | row >> 3 & 15 << 12


class SlideTable:
    """Slides and ranks boards. It holds only tables, so threads may share one."""

    def __init__(self, ranked_from: Int) -> None:
        in_range("ranked_from", ranked_from, 7, LARGEST)
        rows, ranks = array("Q", bytes(8 << 16)), bytearray(256 << 16 - ranked_from)
        self._buffers = rows, ranks
        self._rows = as_words(rows)
        self._ranks = as_bytes(ranks)

        # An entry is laid out as the rows of a board: slid left, slid right, a bit for each large size
        # after a slide, and a bit for each size as the row stands.
        row: Int
        cell: Int
        for row in range(1 << 16):
            wide: Word = row & 15 | (row & 0xF0) << 1 | (row & 0xF00) << 2 | (row & 0xF000) << 3
            left: Word = _narrowed(slid_left(wide)[0])
            sizes: Word = 0
            standing: Word = 0
            for cell in range(4):
                sizes |= 1 << (left >> 4 * cell & 15) >> ranked_from
                standing |= 1 << exponent_in(row, cell)
            self._rows[row] = _joined(left, _narrowed(slid_right(wide)), sizes, standing)

        # For each set of large sizes, what each pair of tiles becomes.
        pair: Int
        for present in range(len(ranks) >> 8):
            gaps = [(~present & (1 << max(e - ranked_from, 0)) - 1).bit_count() for e in range(16)]
            rank: bytes = bytes([exponent - gaps[exponent] for exponent in range(16)])
            first: Int = present << 8
            for pair in range(256):
                self._ranks[first + pair] = rank[pair & 15] | rank[pair >> 4] << 4
        self.ranked_from = ranked_from

    def _ranked(self, board: Word, sizes: Word) -> Word:
        if sizes & sizes + 1 == 0:  # no size is missing
            return board
        ranks: Bytes = self._ranks
        ranked: Word = 0
        shift: Int
        for shift in range(0, 64, 8):
            ranked |= cython.cast(cython.ulonglong, ranks[sizes << 8 | board >> shift & 255]) << shift
        return ranked

    def _sizes(self, board: Word) -> Word:
        """A bit for each exponent on the board."""
        rows: Words = self._rows
        return _row(
            rows[_row(board, 0)] | rows[_row(board, 1)] | rows[_row(board, 2)] | rows[_row(board, 3)], 3
        )

    def ranked(self, board: Word) -> Word:
        return self._ranked(board, self._sizes(board) >> self.ranked_from)

    def ranked_beyond_gap(self, board: Word, first: Int) -> Word:
        """Keeps the first size from `first` up that is missing, as the next merges stop there."""
        sizes: Word = self._sizes(board) | (1 << first) - 1
        return self._ranked(board, (sizes | sizes + 1) >> self.ranked_from)

    def slide(self, board: Word, slid: Words, ranked: Words, at: Int) -> None:
        """From `at` on, writes the boards after left, right, up and down (0 if illegal), plain and ranked.

        Up and down come out transposed. Nothing that uses them tells a board from its transpose.
        """
        axis: Int
        for axis in range(at, at + 4, 2):
            a: Word = self._rows[_row(board, 0)]
            b: Word = self._rows[_row(board, 1)]
            c: Word = self._rows[_row(board, 2)]
            d: Word = self._rows[_row(board, 3)]
            side: Int
            for side in range(2):
                after: Word = _joined(_row(a, side), _row(b, side), _row(c, side), _row(d, side))
                if after == board:
                    slid[axis + side] = ranked[axis + side] = 0
                else:
                    slid[axis + side] = after
                    ranked[axis + side] = self._ranked(after, _row(a | b | c | d, 2))
            board = transposed(board)

    def slides(self, board: Word) -> tuple[list[int], list[int]]:
        """What `slide` writes, for a caller in Python."""
        if not self.ranked_from:
            raise ValueError("the table was never initialised")
        slid, ranked = array("Q", [0] * 4), array("Q", [0] * 4)
        self.slide(board, as_words(slid), as_words(ranked), 0)
        return list(slid), list(ranked)


def weight_count(cells: Int) -> Int:
    """The size of a network whose four tuples have so many cells."""
    return 4 << 4 * in_range("cells", cells, FEWEST_CELLS, MOST_CELLS)


def locate(board: Word, tuple_size: Word, places: Ints, first: Int) -> None:
    """Writes where the board's 32 weights are: one for each of four tuples in each of eight symmetries.

    A tuple is the first cells of one of these, as many as tell `tuple_size` weights apart:

        1 2 3 4    . . . .    1 2 3 .    . . . .
        5 6 . .    1 2 3 4    4 5 6 .    1 2 3 .
        . . . .    5 6 . .    . . . .    4 5 6 .
    """
    mask: Word = tuple_size - 1
    view: Int
    for view in range(8):
        at: Int = first + 4 * view
        places[at] = board & mask
        places[at + 1] = tuple_size + (board >> 16 & mask)
        places[at + 2] = 2 * tuple_size + ((board & 0xFFF | board >> 4 & 0xFFF000) & mask)
        places[at + 3] = 3 * tuple_size + ((board >> 16 & 0xFFF | board >> 20 & 0xFFF000) & mask)
        board = transposed(board) if view & 1 else upside_down(board)
