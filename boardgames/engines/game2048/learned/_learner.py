"""Temporal-difference learning of the network by self-play. docs/algorithms.md explains the method.

The network rates the board after a slide. Its *worth*, from 0 to 1, is the logistic function of the sum of
its 32 weights, and is taught to be the share of the horizon that the game will last.
"""

from array import array
from typing import Any

import cython

from boardgames.engines.game2048.checks import in_range, pinned

if not cython.compiled:
    from boardgames.engines.game2048.learned._board import (
        SlideTable,
        exponent_in,
        locate,
        logistic,
        one_tile,
        rolled,
        tile_sum,
        weight_count,
        with_new_tile,
    )
    from boardgames.engines.native import (
        Float,
        Floats,
        Int,
        Ints,
        Long,
        Shorts,
        Word,
        Words,
        as_floats,
        as_ints,
        as_shorts,
        as_words,
        ensure,
        fabs,
        prefetch,
    )  # fmt: skip

_RUN = 64  # moves between rounds of updates; their weights stay in the cache
_TRAIL = 8192  # how many moves can be taken back
_FULL = 65532  # one tile more could make a 65536, which four bits do not hold
_GRAIN = 16  # a weight in average use is rounded to a multiple of this
_COARSEST = 512


class Learner:
    """One thread's games. Learners share the weights without locks: a lost update is rare and harmless."""

    def __init__(
        self, table: SlideTable, values: Any, errors: Any, shape: Any, recipe: Any, seed: Word
    ) -> None:
        self._buffers: object = None
        size: Int = weight_count(shape.cells)
        values = pinned("the values", values, 4 * size, writable=True)
        errors = pinned("the errors", errors, 8 * size, writable=True)
        places, trail = array("i", [0]) * (32 * (_RUN + 4)), array("Q", [0]) * _TRAIL
        slid, ranked = array("Q", [0] * 4), array("Q", [0] * 4)
        self._table = table
        self._values = as_floats(values)
        self._errors = as_floats(errors)  # for each weight, the sum of its errors and the sum of their sizes
        self._places = as_ints(places)  # for each move of a run, where its board's 32 weights are
        self._trail = as_words(trail)  # the latest boards of the game
        self._slid = as_words(slid)
        self._ranked = as_words(ranked)
        self._tuple_size = size // 4
        self._ranked_from = in_range("the table's ranked_from", table.ranked_from, 7, shape.ranked_from)
        self._step = 1 / shape.horizon
        self._trace = recipe.trace
        self._retries = in_range("retries", recipe.retries, 0, _TRAIL)
        self._rewind = in_range("rewind", recipe.rewind, 0, _TRAIL)
        self._skips = round(recipe.skips * 1024)
        self._crowd = recipe.crowd
        self._finish = recipe.finish
        self._dice = seed
        self._start()
        self._buffers = values, errors, places, trail, slid, ranked

    def _require_buffers(self) -> None:
        if self._buffers is None:
            raise ValueError("the learner was never initialised")

    # Play.

    def _roll_below(self, limit: Word) -> Word:
        self._dice = rolled(self._dice)
        return (self._dice >> 32) * limit >> 32

    def _with_tile(self, board: Word) -> Word:
        self._dice = rolled(self._dice)
        return with_new_tile(board, self._dice)

    def _sum(self, first: Int) -> Float:
        places: Ints = self._places
        values: Floats = self._values
        even: Float = 0
        odd: Float = 0
        i: Int
        for i in range(first, first + 32, 2):
            even += values[places[i]]
            odd += values[places[i + 1]]
        return even + odd

    def _best_slide(self, board: Word, move: Int) -> Word:
        """The best board after a slide, or 0. The places of its weights are kept under the number `move`."""
        slid: Words = self._slid
        places: Ints = self._places
        self._table.slide(board, slid, self._ranked, 0)
        best: Int = -1
        best_sum: Float = 0
        side: Int
        i: Int
        for side in range(4):
            if slid[side]:
                first: Int = 32 * (move + side)
                locate(self._ranked[side], self._tuple_size, places, first)
                for i in range(first, first + 32):
                    prefetch(self._values, places[i])
        for side in range(4):
            if slid[side]:
                total: Float = self._sum(32 * (move + side))
                if best < 0 or total > best_sum:
                    best, best_sum = side, total
        if best < 0:
            return 0
        for i in range(32 * move, 32 * move + 32):
            places[i] = places[i + 32 * best]
        return slid[best]

    def play(self, stride: Int) -> tuple[int, int, list[tuple[int, float]]]:
        """A whole game at depth 1, with no learning: the score, the last board, and marks on the way.

        A mark is the score and the worth when the sum of the tiles passes a multiple of `stride`.
        """
        self._require_buffers()
        marks: list[tuple[int, float]] = []
        board: Word = self._with_tile(self._with_tile(0))
        dealt: Int = tile_sum(board)
        fours: Int = (dealt - 4) // 2
        while True:
            slid: Word = self._best_slide(board, 0)
            if not slid or dealt >= _FULL:
                return _merge_points(board) - 4 * fours, board, marks
            if dealt >= stride * len(marks):
                marks.append((_merge_points(board) - 4 * fours, logistic(self._sum(0))))
            board = self._with_tile(slid)
            fours += tile_sum(board ^ slid) == 4
            dealt += tile_sum(board ^ slid)

    # Which boards to learn from: the crowded ones, which decide a game but are few in it.

    def _start(self) -> None:
        self._board = self._with_tile(self._with_tile(0))
        self._ply = self._furthest = self._tries = 0

    def _retry(self) -> None:
        """After a loss, takes moves back: the more tries have failed, the more of them."""
        if self._ply > self._furthest + self._rewind:
            self._tries = 0
        self._tries += 1
        self._furthest = max(self._furthest, self._ply)
        if self._tries > self._retries:
            self._start()
            return
        earliest: Int = max(self._furthest - min(self._rewind * self._tries, _TRAIL - 1), 0)
        earliest = min(earliest, self._ply - 1)
        self._ply = earliest + self._roll_below(self._ply - earliest)
        ensure(self._ply >= 0)
        self._board = self._trail[self._ply % _TRAIL]

    def _skip_ahead(self) -> None:
        """Skips ahead on a roomy board, by doubling a large tile whose double is not there."""
        board: Word = self._board
        if tile_sum(board) > self._finish:
            self._start()
            return
        sizes: Int = 0
        large: Int = 0
        cell: Int
        for cell in range(16):
            size: Int = exponent_in(board, cell)
            sizes |= 1 << size
            large += size >= self._ranked_from
        if large >= self._crowd or self._roll_below(1024) >= self._skips:
            return
        size = 13
        while size >= self._ranked_from and sizes >> size & 3 != 1:
            size -= 1
        if size >= self._ranked_from:
            for cell in range(16):
                if exponent_in(board, cell) == size:
                    self._board += one_tile(cell, 1)
                    return

    # Learning.

    def learn(self, moves: Long, rate: Float) -> int:
        """Plays and learns from at least so many moves, and says how many."""
        self._require_buffers()
        self._rate = rate / 32
        played: Long = 0
        with cython.nogil:
            while played < moves:
                played += self._learn_run()
        return played

    def _learn_run(self) -> Int:
        moves: Int = 0
        target: Float = 0
        i: Int
        while True:
            slid: Word = self._best_slide(self._board, moves)
            if not slid:
                self._retry()
                break
            if moves == _RUN:
                target = self._step + (1 - self._step) * logistic(self._sum(32 * moves))
                self._skip_ahead()
                break
            for i in range(32 * moves, 32 * moves + 32):
                prefetch(self._errors, 2 * self._places[i])
            self._trail[self._ply % _TRAIL] = self._board
            self._ply += 1
            self._board = self._with_tile(slid)
            moves += 1
        # Last move first, so that what the end showed reaches the whole run at once.
        for i in range(moves - 1, -1, -1):
            worth: Float = self._teach(32 * i, target)
            target = self._step + (1 - self._step) * (worth + self._trace * (target - worth))
        return moves

    def _teach(self, first: Int, target: Float) -> Float:
        """Temporal coherence: a weight moves fast while its errors agree, and slowly once they cancel."""
        values: Floats = self._values
        errors: Floats = self._errors
        worth: Float = logistic(self._sum(first))
        error: Float = target - worth
        size: Float = fabs(error)
        step: Float = self._rate * error
        i: Int
        for i in range(first, first + 32):
            place: Int = self._places[i]
            net_error: Float = errors[2 * place]
            gross_error: Float = errors[2 * place + 1]
            values[place] += step * fabs(net_error) / gross_error if gross_error > 0 else step
            errors[2 * place] = net_error + error
            errors[2 * place + 1] = gross_error + size
        return worth


def _merge_points(board: Word) -> Int:
    """The points that these tiles score, if every one was made from 2s."""
    points: Int = 0
    while board:
        if board & 15:
            points += (board & 15) - 1 << (board & 15)
        board >>= 4
    return points


def round_off(values: Any, errors: Any, weights: Any, cells: Int, unit: Int) -> None:
    """Writes floats as 16-bit whole numbers, in which `unit` stands for 1.0.

    The rarer a weight's use, which the sum of its errors shows, the more coarsely it is rounded. Most
    weights are rare, so the file packs far smaller, while the boards of real games hardly change in worth.
    """
    size: Int = weight_count(cells)
    source: Floats = as_floats(pinned("the values", values, 4 * size))
    sums: Floats = as_floats(pinned("the errors", errors, 8 * size))
    target: Shorts = as_shorts(pinned("the weights", weights, 2 * size, writable=True))
    all_use: float = 0
    used: Int = 0
    i: Int
    for i in range(size):
        all_use += sums[2 * i + 1]
        used += sums[2 * i + 1] > 0
    limit: Float = _GRAIN * _GRAIN * all_use / max(used, 1)
    for i in range(size):
        if source[i]:
            step: Int = 1
            while step < _COARSEST and 4 * step * step * sums[2 * i + 1] <= limit:
                step *= 2
            steps: Float = min(max(_COARSEST - 32767, source[i] * unit), 32767 - _COARSEST) / step
            target[i] = step * cython.cast(Int, steps + (0.5 if steps > 0 else -0.5))
