"""Negamax with alpha-beta on two sets of marks. Square n is bit n - 1."""

import cython

COMPILED: bool = cython.compiled
WIN = 10
"""A win in n plies is worth WIN - n, so that the quickest win and the slowest loss come first."""


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_line(marks: cython.int) -> cython.bint:
    # In octal, each digit is one row of the board.
    row: cython.int = marks & (marks >> 1) & (marks >> 2) & 0o111
    column: cython.int = marks & (marks >> 3) & (marks >> 6)
    return row != 0 or column != 0 or marks & 0o421 == 0o421 or marks & 0o124 == 0o124


@cython.cclass
class Search:
    nodes = cython.declare(cython.longlong, visibility="readonly")
    _win: cython.int

    def __init__(self) -> None:
        self.nodes = 0
        self._win = WIN

    def rate(self, mine: cython.int, theirs: cython.int, square: cython.int, depth: cython.int) -> int:
        """The worth of marking an empty square, looking `depth` plies ahead. 0 is a draw, or unknown."""
        with cython.nogil:
            value: cython.int = self._rate(mine | 1 << (square - 1), theirs, 1, depth, -self._win, self._win)
        return int(value)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _rate(
        self,
        mine: cython.int,
        theirs: cython.int,
        ply: cython.int,
        depth: cython.int,
        alpha: cython.int,
        beta: cython.int,
    ) -> cython.int:
        """The worth to the side that has just moved: the least that any reply leaves it."""
        self.nodes += 1
        if _has_line(mine):
            return self._win - ply
        empty: cython.int = 0o777 & ~(mine | theirs)
        if ply == depth or not empty:
            return 0
        while empty and alpha < beta:
            reply: cython.int = empty & -empty
            empty ^= reply
            beta = min(beta, -self._rate(theirs | reply, mine, ply + 1, depth, -beta, -alpha))
        return beta
