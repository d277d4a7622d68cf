"""Expectimax over the learned network.

A line has a *worth*, as the network has, and a *risk*: the chance that the game ends within the search.
Both are whole numbers, so every machine chooses the same move.
"""

import math
from array import array
from typing import Any

import cython

from boardgames.engines.game2048._budget import DEEPEST
from boardgames.engines.game2048.checks import in_range, pinned

if not cython.compiled:
    from boardgames.engines.game2048._budget import LEAST_REACH, BudgetedSearch
    from boardgames.engines.game2048.learned._board import SlideTable, locate, transposed, weight_count
    from boardgames.engines.game2048.learned._patterns import Patterns
    from boardgames.engines.native import (
        Int,
        Ints,
        Long,
        Word,
        Words,
        as_ints,
        as_shorts,
        as_words,
        ensure,
        prefetch,
        scramble,
    )  # fmt: skip

CERTAIN = _CERTAIN = 1 << 30
"""The worth of a game that never ends, and the risk of one that must. The second name is C's."""
UNIT = 1 << 12
"""The weight that stands for 1.0."""
_SUM_BITS, _MEAN_BITS = 15, 14  # the sizes of the two caches


def _is_empty(board: Word, cell: Int) -> bool:
    return board >> 4 * cell & 15 == 0


def _slot(key: Word, bits: Int) -> Word:
    """Where an entry starts in a cache. Its two words are a key and what is known of it."""
    return 2 * (scramble(key) >> 64 - bits)


class NetworkSearch(BudgetedSearch):
    """A deeper look is expected to raise a slide's sum of weights by at most `margin`, and `slope` sixteenths
    of what it lacks of an open board's sum: the network has seen few bad boards, and underrates many of them.
    """

    def __init__(
        self,
        table: SlideTable,
        weights: Any,
        shape: Any,
        margin: Int = 0,
        slope: Int = 0,
        corrections: Any = None,
    ) -> None:
        BudgetedSearch.__init__(self, 256)
        size: Int = weight_count(shape.cells)
        weights = pinned("the weights", weights, 2 * size)
        in_range("the table's ranked_from", table.ranked_from, 7, shape.ranked_from)
        logistic = array("i", [round(CERTAIN / (1 + math.exp(16 - 128 * i / UNIT))) for i in range(1025)])
        sum_cache, mean_cache = array("Q", [0]) * (2 << _SUM_BITS), array("Q", [0]) * (2 << _MEAN_BITS)
        slid, ranked, sums = [array("Q", [0]) * (4 * DEEPEST) for _ in range(3)]
        places = array("i", [0]) * (4 * 64)
        self._pattern_count = 0
        if corrections is not None:
            self._patterns = Patterns(table, corrections.bits)
            corrections = pinned("the corrections", corrections.weights, 2 << self._patterns.bits)
            self._corrections = as_shorts(corrections)
            self._pattern_count = self._patterns.count
        self._table = table
        self._weights = as_shorts(weights)
        self._logistic = as_ints(logistic)  # from -16 to 16, at every 128th sum
        self._sum_cache = as_words(sum_cache)
        self._mean_cache = as_words(mean_cache)
        # For each depth, and each of its four slides: the board, its cache key, and its sum of weights.
        self._slid = as_words(slid)
        self._ranked = as_words(ranked)
        self._sums = as_words(sums)
        self._places = as_ints(places)  # for each slide, where its 32 weights are, then its corrections
        self._tuple_size = size // 4
        self._horizon = in_range("horizon", shape.horizon, 1, CERTAIN)
        self._margin = in_range("margin", margin, 0, CERTAIN)
        self._margin_slope = in_range("slope", slope, 0, 16)
        self.buffers = weights, corrections, logistic, sum_cache, mean_cache, slid, ranked, sums, places
        self._weigh_slides(0x11, 0)  # a board with two 2s
        self._open_sum = self._sums[0]
        self.open_worth = self._worth(self._open_sum)

    def worth_and_risk(self, board: Word, slide: Int, depth: Int, odds: Long) -> tuple[int, int] | None:
        """Those of a legal slide, or None if cut short. Lines rarer than 1 in `odds` end early."""
        reach: Long = self.root_reach(depth, odds)
        in_range("slide", slide, 0, 3)
        with cython.nogil:
            self._weigh_slides(board, 0)
            worth: Long = self._worth(self._sums[slide])
            risk: Long = 0
            if depth > 1:
                worth, risk = self._mean_tile(self._slid[slide], depth - 1, reach)
        return None if self.aborted and depth > 1 else (worth, risk)

    def _weigh_slides(self, board: Word, at: Int) -> None:
        """Fills the four slides' buffers from `at` on. A sum counts from -16, and is 0 only if illegal."""
        ranked: Words = self._ranked
        sums: Words = self._sums
        places: Ints = self._places
        self._table.slide(board, self._slid, ranked, at)
        uncached: Int = 0
        side: Int
        i: Int
        # All the weights are asked for before any is read, so that the waits for memory overlap.
        for side in range(4):
            rank: Word = ranked[at + side]
            sums[at + side] = 0
            if rank:
                self.nodes += 1
                key: Word = self._slid[at + side] if self._pattern_count else rank
                key = min(key, transposed(key))
                ranked[at + side] = key
                slot: Word = _slot(key, _SUM_BITS)
                if self._sum_cache[slot] == key:
                    sums[at + side] = self._sum_cache[slot + 1]
                else:
                    uncached |= 1 << side
                    locate(rank, self._tuple_size, places, 64 * side)
                    if self._pattern_count and self._patterns.cover(key):
                        self._patterns.locate(self._slid[at + side], rank, places, 64 * side + 32)
                        for i in range(64 * side + 32, 64 * side + 32 + self._pattern_count):
                            prefetch(self._corrections, places[i])
        for side in range(4):
            if uncached >> side & 1:
                total: Int = 16 << 12
                for i in range(64 * side, 64 * side + 32):
                    total += self._weights[places[i]]
                if self._pattern_count and self._patterns.cover(ranked[at + side]):
                    total += self._patterns.stored_sum(self._corrections, places, 64 * side + 32)
                elif self._pattern_count:
                    total += self._patterns.lift
                slot = _slot(ranked[at + side], _SUM_BITS)
                self._sum_cache[slot] = ranked[at + side]
                self._sum_cache[slot + 1] = sums[at + side] = max(total, 1)

    def _worth(self, total: Long) -> Long:
        ensure(total >= 0)
        total = min(total, (32 << 12) - 1)
        low: Long = self._logistic[total >> 7]
        return low + ((self._logistic[(total >> 7) + 1] - low) * (total & 127) >> 7)

    def _best_slide(self, board: Word, depth: Int, reach: Long) -> tuple[Long, Long]:
        """Tries the slides in the network's order, and leaves out those too far behind to catch up."""
        sums: Words = self._sums
        at: Int = 4 * depth
        self._weigh_slides(board, at)
        best: Long = 0
        best_risk: Long = _CERTAIN
        side: Int
        while True:
            pick: Int = 0
            for side in range(1, 4):
                if sums[at + side] > sums[at + pick]:
                    pick = side
            total: Long = sums[at + pick]
            if total == 0:
                break
            if depth == 1 or reach < LEAST_REACH:
                return self._worth(total), 0
            margin: Long = self._margin + (max(self._open_sum - total, 0) * self._margin_slope >> 4)
            if self._worth(total + margin) <= best:
                break
            sums[at + pick] = 0
            worth, risk = self._mean_tile(self._slid[at + pick], depth - 1, reach)
            if worth >= best:
                best, best_risk = max(worth, 1), risk  # 0 is kept for a board with no slide
        return best, best_risk

    def _mean_tile(self, board: Word, depth: Int, reach: Long) -> tuple[Long, Long]:
        """The means over the new tiles."""
        if self.nodes >= self.next_poll and self.must_stop():
            return 0, 0
        board = min(board, transposed(board))
        key: Word = board ^ scramble(self.generation << 5 | depth)
        # The slot ignores the generation, so that a search is the same whatever searches came before it.
        slot: Word = _slot(board ^ board >> 32 ^ depth, _MEAN_BITS)
        if self._mean_cache[slot] == key:
            return self._mean_cache[slot + 1] >> 32, self._mean_cache[slot + 1] & 0x7FFFFFFF

        empty: Int = 0
        cell: Int
        for cell in range(16):
            empty += _is_empty(board, cell)
        ensure(empty > 0)
        reach //= 10 * empty
        worth: Long = 0
        risk: Long = 0
        lasting: Long = 0
        for cell in range(16):
            if _is_empty(board, cell):
                two: Word = cython.cast(Word, 1) << 4 * cell
                two_worth, two_risk = self._best_slide(board | two, depth, 9 * reach)
                four_worth, four_risk = self._best_slide(board | two << 1, depth, reach)
                worth += 9 * two_worth + four_worth
                risk += 9 * two_risk + four_risk
                lasting += 9 * (two_worth > 0) + (four_worth > 0)
        worth += (lasting * _CERTAIN - worth) // self._horizon  # a move lasted counts, as in learning
        worth //= 10 * empty
        risk //= 10 * empty
        self._mean_cache[slot] = key
        self._mean_cache[slot + 1] = worth << 32 | risk
        return worth, risk
