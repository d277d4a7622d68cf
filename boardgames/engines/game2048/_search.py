# cython: infer_types=True
"""Expectimax against chance, and alpha-beta against a hostile placer, on a packed board.

A board is two 64-bit words: `top` holds rows 1 and 2 and `bottom` rows 3 and 4, a row to each half word.
A value is the points scored on the way plus the evaluation of the board after the last slide; a game that
is over adds nothing. All arithmetic is on whole numbers, so every machine chooses the same move.
"""

from array import array
from typing import Any

import cython

if cython.compiled:
    from cython.cimports.cpython.time import perf_counter
else:
    from time import perf_counter

COMPILED: bool = cython.compiled
SLIDES = ("left", "right", "up", "down")
"""The order in which the search numbers the directions."""
ILLEGAL = -1
SURVIVAL = 1 << 24
"""In a duel, a slider who lasts through the search gets this: more than any points scored on the way."""

_INFINITY = cython.declare(cython.longlong, 1 << 60)
_WORD = cython.declare(cython.ulonglong, (1 << 64) - 1)
_ROW = cython.declare(cython.ulonglong, (1 << 20) - 1)
# For transposing: the second and fourth cells of a word's first row; the left two cells of both its rows.
_ODD_CELLS = cython.declare(cython.ulonglong, 31 << 5 | 31 << 15)
_LEFT_CELLS = cython.declare(cython.ulonglong, 1023 | 1023 << 32)
# Odd multipliers that scatter boards over the cache: the fractions of the golden ratio and of root 3.
_SCATTER_TOP = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
_SCATTER_BOTTOM = cython.declare(cython.ulonglong, 0xBB67AE8584CAA73B)
_CACHE_BITS = cython.declare(cython.int, 16)
# Nodes between looks at the clock and the stop flag: well under a millisecond either way.
_POLL_NODES = cython.declare(cython.longlong, 2048 if cython.compiled else 32)
# A line is followed while its probability, scaled by the root's reach, is at least this.
_LEAST_REACH = cython.declare(cython.longlong, 1024)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _transposed(top: cython.ulonglong, bottom: cython.ulonglong) -> tuple[cython.ulonglong, cython.ulonglong]:
    """Transposes each 2x2 block, then swaps the two blocks that lie off the diagonal."""
    swap: cython.ulonglong = (top ^ top >> 27) & _ODD_CELLS
    top ^= swap | swap << 27
    swap = (bottom ^ bottom >> 27) & _ODD_CELLS
    bottom ^= swap | swap << 27
    swap = (top >> 10 ^ bottom) & _LEFT_CELLS
    return top ^ swap << 10, bottom ^ swap


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _tile(cell: cython.int, exponent: cython.ulonglong) -> tuple[cython.ulonglong, cython.ulonglong]:
    """A board that holds one tile. With 31 for the exponent, it is the cell's mask."""
    word: cython.ulonglong = exponent << ((cell & 3) * 5 + (cell & 4) * 8)
    if cell < 8:
        return word, 0
    return 0, word


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_empty(top: cython.ulonglong, bottom: cython.ulonglong, cell: cython.int) -> cython.bint:
    in_top, in_bottom = _tile(cell, 31)
    return (top & in_top | bottom & in_bottom) == 0


@cython.final
@cython.cclass
class Search:
    """Call `set_board` and `set_limits`, then rate the moves at one depth after another."""

    nodes = cython.declare(cython.longlong, visibility="readonly")
    ceiling = cython.declare(cython.longlong, visibility="readonly")
    _slides: cython.longlong[::1]
    _costs: cython.int[::1]
    _cache: cython.ulonglong[::1]  # four words to an entry: top, bottom, tag, value
    _stamp: cython.ulonglong  # in each tag, so that a new board need not clear the cache
    _top: cython.ulonglong
    _bottom: cython.ulonglong
    _hostile: cython.bint
    _floor: cython.longlong
    _stop: cython.uchar[::1]
    _deadline: cython.double
    _most_nodes: cython.longlong
    _next_poll: cython.longlong
    _aborted: cython.bint

    def __init__(self, tables: tuple[Any, Any], hostile: cython.bint) -> None:
        self._slides, self._costs = tables
        self._cache = array("Q", [0]) * (4 << _CACHE_BITS)
        self._stamp = 0
        self._hostile = hostile
        self._floor = SURVIVAL if hostile else 1
        self.set_limits(bytearray(1), None, None)

    def set_board(self, cells: bytes, stake: cython.longlong) -> None:
        """A board as good as this one will be worth `stake` more than a lost game."""
        self._top = self._bottom = 0
        cell: cython.int
        for cell in range(16):
            in_top, in_bottom = _tile(cell, cells[cell])
            self._top |= in_top
            self._bottom |= in_bottom
        self.ceiling = self._cost(self._top, self._bottom) + stake
        self._stamp += 1

    def set_limits(self, stop: bytearray, seconds: float | None, nodes: int | None) -> None:
        self._stop = stop
        self._deadline = float("inf") if seconds is None else perf_counter() + seconds
        self._most_nodes = _INFINITY if nodes is None else min(nodes, int(_INFINITY))
        self.nodes = self._next_poll = 0
        self._aborted = False

    def rate_slides(self, depth: cython.int, odds: cython.longlong) -> list[int] | None:
        """The value of each of SLIDES, or None if cut short. Lines rarer than 1 in `odds` end early."""
        values = cython.declare(cython.longlong[4], [ILLEGAL] * 4)
        direction: cython.int
        with cython.nogil:
            top, bottom = self._top, self._bottom
            for direction in range(4):
                if direction == 2:
                    top, bottom = _transposed(top, bottom)
                new_top, new_bottom, gain = self._slide(top, bottom, direction & 1)
                if new_top == top and new_bottom == bottom:
                    continue
                if self._hostile:
                    values[direction] = gain + self._worst_tile(new_top, new_bottom, depth - 1, -1, _INFINITY)
                else:
                    values[direction] = gain + self._mean_tile(
                        new_top, new_bottom, depth - 1, odds * _LEAST_REACH
                    )
        return None if self._aborted and depth > 1 else list(values)

    def rate_tiles(self, depth: cython.int, odds: cython.longlong) -> list[int] | None:
        """The value to the slider of a 2 and of a 4 on each cell in turn, or None if cut short."""
        values = cython.declare(cython.longlong[32], [ILLEGAL] * 32)
        choice: cython.int
        with cython.nogil:
            for choice in range(32):
                if not _is_empty(self._top, self._bottom, choice >> 1):
                    continue
                top, bottom = _tile(choice >> 1, 1 + (choice & 1))
                top |= self._top
                bottom |= self._bottom
                if self._hostile:
                    values[choice] = self._best_reply(top, bottom, depth, -1, _INFINITY)
                else:
                    values[choice] = self._best_slide(top, bottom, depth, odds * _LEAST_REACH)
        return None if self._aborted and depth > 1 else list(values)

    # The board and its evaluation. Up and down are left and right on the transposed board. Nothing below
    # tells a board from its transpose, so it is never turned back.

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _slide(
        self, top: cython.ulonglong, bottom: cython.ulonglong, right: cython.int
    ) -> tuple[cython.ulonglong, cython.ulonglong, cython.longlong]:
        a: cython.ulonglong = self._slides[top & _ROW]
        b: cython.ulonglong = self._slides[top >> 32]
        c: cython.ulonglong = self._slides[bottom & _ROW]
        d: cython.ulonglong = self._slides[bottom >> 32]
        shift: cython.int = 20 * right
        gain: cython.longlong = (a >> 40) + (b >> 40) + (c >> 40) + (d >> 40)
        return (
            a >> shift & _ROW | (b >> shift & _ROW) << 32,
            c >> shift & _ROW | (d >> shift & _ROW) << 32,
            gain,
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _cost(self, top: cython.ulonglong, bottom: cython.ulonglong) -> cython.longlong:
        left, right = _transposed(top, bottom)
        cost: cython.longlong = self._costs[top & _ROW] + self._costs[top >> 32]
        cost += self._costs[bottom & _ROW] + self._costs[bottom >> 32]
        cost += self._costs[left & _ROW] + self._costs[left >> 32]
        return cost + self._costs[right & _ROW] + self._costs[right >> 32]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _evaluate(self, top: cython.ulonglong, bottom: cython.ulonglong) -> cython.longlong:
        """The worth of a board just after a slide. The search knows nothing else of good play."""
        self.nodes += 1
        return self._floor + max(self.ceiling - self._cost(top, bottom), 0)

    # Expectimax.

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _best_slide(
        self, top: cython.ulonglong, bottom: cython.ulonglong, depth: cython.int, reach: cython.longlong
    ) -> cython.longlong:
        best: cython.longlong = 0
        is_last: cython.bint = depth == 1 or reach < _LEAST_REACH
        direction: cython.int
        for direction in range(4):
            if direction == 2:
                top, bottom = _transposed(top, bottom)
            new_top, new_bottom, gain = self._slide(top, bottom, direction & 1)
            if new_top == top and new_bottom == bottom:
                continue
            if is_last:
                best = max(best, gain + self._evaluate(new_top, new_bottom))
            else:
                best = max(best, gain + self._mean_tile(new_top, new_bottom, depth - 1, reach))
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _mean_tile(
        self, top: cython.ulonglong, bottom: cython.ulonglong, depth: cython.int, reach: cython.longlong
    ) -> cython.longlong:
        if depth == 0:
            return self._evaluate(top, bottom)
        if self._must_stop():
            return 0
        left, right = _transposed(top, bottom)
        if left < top:
            top, bottom = left, right
        slot: cython.int = self._slot(top, bottom)
        if self._recalls(slot, top, bottom, depth):
            return self._cache[slot + 3]

        empty: cython.int = 0
        cell: cython.int
        for cell in range(16):
            empty += _is_empty(top, bottom, cell)
        reach //= 10 * empty
        total: cython.longlong = 0
        for cell in range(16):
            if _is_empty(top, bottom, cell):
                in_top, in_bottom = _tile(cell, 1)
                total += 9 * self._best_slide(top | in_top, bottom | in_bottom, depth, 9 * reach)
                total += self._best_slide(top | in_top << 1, bottom | in_bottom << 1, depth, reach)
        return self._remember(slot, top, bottom, depth, 3, total // (10 * empty))

    # Alpha-beta. Points scored on the way shift the window.

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _best_reply(
        self,
        top: cython.ulonglong,
        bottom: cython.ulonglong,
        depth: cython.int,
        alpha: cython.longlong,
        beta: cython.longlong,
    ) -> cython.longlong:
        best: cython.longlong = 0
        direction: cython.int
        for direction in range(4):
            if best >= beta:
                break
            if direction == 2:
                top, bottom = _transposed(top, bottom)
            new_top, new_bottom, gain = self._slide(top, bottom, direction & 1)
            if new_top != top or new_bottom != bottom:
                least: cython.longlong = max(alpha, best) - gain
                best = max(best, gain + self._worst_tile(new_top, new_bottom, depth - 1, least, beta - gain))
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _worst_tile(
        self,
        top: cython.ulonglong,
        bottom: cython.ulonglong,
        depth: cython.int,
        alpha: cython.longlong,
        beta: cython.longlong,
    ) -> cython.longlong:
        if depth == 0:
            return self._evaluate(top, bottom)
        if self._must_stop():
            return 0
        left, right = _transposed(top, bottom)
        if left < top:
            top, bottom = left, right
        slot: cython.int = self._slot(top, bottom)
        worst: cython.longlong = self._cache[slot + 3]
        bounds: cython.int = self._recalls(slot, top, bottom, depth)
        if bounds == 3 or (bounds == 1 and worst >= beta) or (bounds == 2 and worst <= alpha):
            return worst

        worst = _INFINITY
        choice: cython.int
        for choice in range(32):
            if _is_empty(top, bottom, choice >> 1):
                in_top, in_bottom = _tile(choice >> 1, 1 + (choice & 1))
                worst = min(
                    worst, self._best_reply(top | in_top, bottom | in_bottom, depth, alpha, min(beta, worst))
                )
                if worst <= alpha:
                    break
        return self._remember(slot, top, bottom, depth, (worst > alpha) + 2 * (worst < beta), worst)

    # The cache. In an entry's bounds, 1 says "at least this value" and 2 "at most", so 3 is exact.

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _slot(self, top: cython.ulonglong, bottom: cython.ulonglong) -> cython.int:
        return ((top * _SCATTER_TOP + bottom * _SCATTER_BOTTOM & _WORD) >> (64 - _CACHE_BITS)) * 4

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _recalls(
        self, slot: cython.int, top: cython.ulonglong, bottom: cython.ulonglong, depth: cython.int
    ) -> cython.int:
        """The entry's bounds, or 0 if it is for another board or depth."""
        tag: cython.ulonglong = self._cache[slot + 2]
        if (
            self._cache[slot] == top
            and self._cache[slot + 1] == bottom
            and tag >> 2 == self._stamp << 8 | depth
        ):
            return tag & 3
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _remember(
        self,
        slot: cython.int,
        top: cython.ulonglong,
        bottom: cython.ulonglong,
        depth: cython.int,
        bounds: cython.int,
        value: cython.longlong,
    ) -> cython.longlong:
        self._cache[slot] = top
        self._cache[slot + 1] = bottom
        self._cache[slot + 2] = (self._stamp << 8 | depth) << 2 | bounds
        self._cache[slot + 3] = value
        return value

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _must_stop(self) -> cython.bint:
        self.nodes += 1
        if self.nodes >= self._next_poll:
            self._next_poll = self.nodes + _POLL_NODES
            if self._stop[0] or perf_counter() >= self._deadline:
                self._aborted = True
        if self.nodes > self._most_nodes:
            self._aborted = True
        return self._aborted
