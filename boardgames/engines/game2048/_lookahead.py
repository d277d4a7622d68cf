"""Expectimax over the learned network.

A line has a *worth*, as the network has, and a *risk*: the chance that the game ends within the search.
Both are whole numbers, so every machine chooses the same move.
"""

import math
from array import array
from typing import Any

import cython

if not cython.compiled:
    from boardgames.engines.game2048._nibbles import Mover, locate, transposed
    from boardgames.engines.native import (
        Int,
        Ints,
        Long,
        Word,
        Words,
        as_bytes,
        as_ints,
        as_shorts,
        as_words,
        now,
        scramble,
    )

CERTAIN = 1 << 30
"""The worth of a game that never ends, and the risk of one that must."""
UNIT = 1 << 12
"""The weight that stands for 1.0."""
DEEPEST = 24

_ONE = cython.declare(cython.longlong, CERTAIN)
_NEVER = cython.declare(cython.longlong, 1 << 60)
_LEAST_REACH = cython.declare(cython.longlong, 1024)  # as in _search.py
_POLL_NODES = cython.declare(cython.longlong, 256 if cython.compiled else 16)
_SUM_BITS = cython.declare(cython.int, 15)
_MEAN_BITS = cython.declare(cython.int, 14)


class Lookahead:
    """Call `set_limits`, then rate a slide at one depth after another.

    A deeper look is expected to raise a slide's sum of weights by at most `doubt`, and `hope` sixteenths of
    what it lacks of an open board's sum: the network has seen few bad boards, and underrates many of them.
    """

    def __init__(self, mover: Mover, weights: Any, shape: Any, doubt: Int = 0, hope: Int = 0) -> None:
        # The logistic function from -16 to 16, at every 128th sum.
        curve = array("i", [round(CERTAIN / (1 + math.exp(16 - 128 * i / UNIT))) for i in range(1025)])
        sums, means = array("Q", bytes(16 << _SUM_BITS)), array("Q", bytes(16 << _MEAN_BITS))
        after, places = array("Q", bytes(8 * 12 * (DEEPEST + 1))), array("i", bytes(4 * 32 * 4))
        self._memory = weights, curve, sums, means, after, places
        self._mover = mover
        self._weights = as_shorts(weights)
        self._curve = as_ints(curve)
        self._sums = as_words(sums)
        self._means = as_words(means)
        self._after = as_words(after)
        self._places = as_ints(places)
        self._reach = 16**shape.cells - 1
        self._horizon = shape.horizon
        self._doubt = doubt
        self._hope = hope
        self._stamp = 0
        self.set_limits(bytearray(1), None, None)
        self._weigh_slides(0x11, 0)
        self._open_sum = self._after[8]
        self.open_worth = self._worth(self._open_sum)

    def set_limits(self, stop: bytearray, seconds: float | None, nodes: int | None) -> None:
        self._flag = stop
        self._stop = as_bytes(stop)
        self._deadline = math.inf if seconds is None else now() + seconds
        self._most_nodes = _NEVER if nodes is None else min(nodes, int(_NEVER))
        self.nodes = self._next_poll = 0
        self._aborted = False
        self._stamp += 1

    def rate(self, board: Word, slide: Int, depth: Int, odds: Long) -> tuple[int, int] | None:
        """A legal slide's worth and risk, or None if cut short. Lines rarer than 1 in `odds` end early."""
        with cython.nogil:
            self._weigh_slides(board, 0)
            worth: Long = self._worth(self._after[8 + slide])
            risk: Long = 0
            if depth > 1:
                worth, risk = self._mean_tile(self._after[slide], depth - 1, odds * _LEAST_REACH)
        return None if self._aborted and depth > 1 else (worth, risk)

    # The network.

    def _weigh_slides(self, board: Word, at: Int) -> None:
        """From `at` on, writes the four slides' boards, the same ranked, and their sums counted from -16."""
        after: Words = self._after
        places: Ints = self._places
        self._mover.slide(board, after, at)
        unknown: Int = 0
        side: Int
        i: Int
        # All the weights are asked for before any is read, so that the waits for memory overlap.
        for side in range(4):
            ranked: Word = after[at + 4 + side]
            after[at + 8 + side] = 0
            if ranked:
                self.nodes += 1
                ranked = min(ranked, transposed(ranked))
                after[at + 4 + side] = ranked
                slot: Word = scramble(ranked) >> 64 - _SUM_BITS << 1
                if self._sums[slot] == ranked:
                    after[at + 8 + side] = self._sums[slot + 1]
                else:
                    unknown |= 1 << side
                    locate(ranked, self._reach, places, 32 * side)
        for side in range(4):
            if unknown >> side & 1:
                total: Int = 16 << 12
                for i in range(32 * side, 32 * side + 32):
                    total += self._weights[places[i]]
                slot = scramble(after[at + 4 + side]) >> 64 - _SUM_BITS << 1
                self._sums[slot] = after[at + 4 + side]
                self._sums[slot + 1] = after[at + 8 + side] = max(total, 1)

    def _worth(self, total: Long) -> Long:
        total = min(total, (32 << 12) - 1)
        low: Long = self._curve[total >> 7]
        return low + ((self._curve[(total >> 7) + 1] - low) * (total & 127) >> 7)

    # Expectimax.

    def _best_slide(self, board: Word, depth: Int, reach: Long) -> tuple[Long, Long]:
        """Tries the slides in the network's order, and leaves out those too far behind to catch up."""
        after: Words = self._after
        at: Int = 12 * depth
        self._weigh_slides(board, at)
        best: Long = 0
        best_risk: Long = _ONE
        side: Int
        while True:
            pick: Int = 0
            for side in range(1, 4):
                if after[at + 8 + side] > after[at + 8 + pick]:
                    pick = side
            total: Long = after[at + 8 + pick]
            if total == 0:
                break
            if depth == 1 or reach < _LEAST_REACH:
                return self._worth(total), 0
            if self._worth(total + self._doubt + (max(self._open_sum - total, 0) * self._hope >> 4)) <= best:
                break
            after[at + 8 + pick] = 0
            worth, risk = self._mean_tile(after[at + pick], depth - 1, reach)
            if worth >= best:
                best, best_risk = max(worth, 1), risk  # 0 is kept for a board with no slide
        return best, best_risk

    def _mean_tile(self, board: Word, depth: Int, reach: Long) -> tuple[Long, Long]:
        if self._must_stop():
            return 0, 0
        board = min(board, transposed(board))
        key: Word = board ^ scramble(self._stamp << 5 | depth)
        # Not by the stamp, so that a search is the same whatever searches came before it.
        slot: Word = scramble(board ^ board >> 32 ^ depth) >> 64 - _MEAN_BITS << 1
        if self._means[slot] == key:
            return self._means[slot + 1] >> 32, self._means[slot + 1] & 0x7FFFFFFF

        empty: Int = 0
        shift: Int
        for shift in range(0, 64, 4):
            empty += board >> shift & 15 == 0
        reach //= 10 * empty
        worth: Long = 0
        risk: Long = 0
        lasting: Long = 0
        for shift in range(0, 64, 4):
            if board >> shift & 15 == 0:
                two: Word = 1
                two_worth, two_risk = self._best_slide(board | two << shift, depth, 9 * reach)
                four_worth, four_risk = self._best_slide(board | two << shift + 1, depth, reach)
                worth += 9 * two_worth + four_worth
                risk += 9 * two_risk + four_risk
                lasting += 9 * (two_worth > 0) + (four_worth > 0)
        worth += (lasting * _ONE - worth) // self._horizon  # a move lasted counts, as in learning
        worth //= 10 * empty
        risk //= 10 * empty
        self._means[slot] = key
        self._means[slot + 1] = worth << 32 | risk
        return worth, risk

    def _must_stop(self) -> cython.bint:
        if self.nodes >= self._next_poll:
            self._next_poll = self.nodes + _POLL_NODES
            if self._stop[0] or now() >= self._deadline:
                self._aborted = True
        if self.nodes > self._most_nodes:
            self._aborted = True
        return self._aborted
