"""Temporal-difference learning of the network by self-play. docs/algorithms.md explains the method.

The network rates the board after a slide. Its *worth*, from 0 to 1, is the logistic function of the sum of
its 32 weights, and is taught to be the share of the horizon that the game will last.
"""

from array import array
from typing import Any

import cython

if not cython.compiled:
    from boardgames.engines.game2048._nibbles import Mover, locate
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
        exp,
        fabs,
        prefetch,
        scramble,
    )

COMPILED: bool = cython.compiled
_RUN = cython.declare(cython.int, 64)  # moves between rounds of updates; their weights stay in the cache
_TRAIL = cython.declare(cython.int, 8192)  # how many moves can be taken back
_FULL = cython.declare(cython.int, 65532)  # one tile more could make a 65536, which four bits do not hold
_GRAIN = cython.declare(cython.int, 16)  # a weight in average use is rounded to a multiple of this
_COARSEST = cython.declare(cython.int, 512)


def _logistic(total: Float) -> Float:
    return 1 / (1 + exp(-max(total, -60)))


def _total(board: Word) -> Int:
    """The sum of the tiles."""
    total: Int = 0
    while board:
        total += 1 << (board & 15) & ~1
        board >>= 4
    return total


class Learner:
    """One thread's games. Learners share the weights without locks: a lost update is rare and harmless."""

    def __init__(self, mover: Mover, values: Any, errors: Any, shape: Any, recipe: Any, seed: Word) -> None:
        places, trail = array("i", bytes(4 * 32 * (_RUN + 4))), array("Q", bytes(8 * _TRAIL))
        after = array("Q", bytes(64))
        self._memory = values, errors, places, trail, after
        self._mover = mover
        self._values = as_floats(values)
        self._errors = as_floats(errors)
        self._places = as_ints(places)
        self._trail = as_words(trail)
        self._after = as_words(after)
        self._reach = 16**shape.cells - 1
        self._ranked_from = shape.ranked_from
        self._step = 1 / shape.horizon
        self._trace = recipe.trace
        self._retries = recipe.retries
        self._rewind = recipe.rewind
        self._skips = round(recipe.skips * 1024)
        self._crowd = recipe.crowd
        self._finish = recipe.finish
        self._dice = seed
        self._start()

    # Play.

    def _below(self, limit: Word) -> Word:
        self._dice = scramble(self._dice ^ self._dice >> 32) ^ 1
        return (self._dice >> 32) * limit >> 32

    def _with_tile(self, board: Word) -> Word:
        empty: Word = 0
        cell: Word
        cells: Word = 0  # the empty ones, a nibble each
        for cell in range(16):
            is_empty: Word = board >> 4 * cell & 15 == 0
            cells |= cell * is_empty << 4 * empty
            empty += is_empty
        roll: Word = self._below(10 * empty)
        exponent: Word = 2 if roll % 10 == 0 else 1
        return board | exponent << 4 * (cells >> 4 * (roll // 10) & 15)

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
        after: Words = self._after
        places: Ints = self._places
        self._mover.slide(board, after, 0)
        best: Int = -1
        best_sum: Float = 0
        side: Int
        i: Int
        for side in range(4):
            if after[side]:
                first: Int = 32 * (move + side)
                locate(after[4 + side], self._reach, places, first)
                for i in range(first, first + 32):
                    prefetch(self._values, places[i])
        for side in range(4):
            if after[side]:
                total: Float = self._sum(32 * (move + side))
                if best < 0 or total > best_sum:
                    best, best_sum = side, total
        if best < 0:
            return 0
        for i in range(32 * move, 32 * move + 32):
            places[i] = places[i + 32 * best]
        return after[best]

    def play(self, stride: Int) -> tuple[int, int, list[tuple[int, float]]]:
        """A whole game at depth 1, with no learning: the score, the last board, and marks on the way.

        A mark is the score and the worth when the sum of the tiles passes a multiple of `stride`.
        """
        marks: list[tuple[int, float]] = []
        board: Word = self._with_tile(self._with_tile(0))
        dealt: Int = _total(board)
        fours: Int = (dealt - 4) // 2
        while True:
            slid: Word = self._best_slide(board, 0)
            if not slid or dealt >= _FULL:
                return _merged(board) - 4 * fours, board, marks
            if dealt >= stride * len(marks):
                marks.append((_merged(board) - 4 * fours, _logistic(self._sum(0))))
            board = self._with_tile(slid)
            fours += _total(board ^ slid) == 4
            dealt += _total(board ^ slid)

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
        self._ply = earliest + self._below(self._ply - earliest)
        self._board = self._trail[self._ply % _TRAIL]

    def _go_on(self) -> None:
        """Skips ahead on a roomy board, by doubling a large tile whose double is not there."""
        board: Word = self._board
        if _total(board) > self._finish:
            self._start()
            return
        sizes: Int = 0
        large: Int = 0
        shift: Int
        for shift in range(0, 64, 4):
            size: Int = board >> shift & 15
            sizes |= 1 << size
            large += size >= self._ranked_from
        if large >= self._crowd or self._below(1024) >= self._skips:
            return
        size = 13
        while size >= self._ranked_from and sizes >> size & 3 != 1:
            size -= 1
        if size >= self._ranked_from:
            for shift in range(0, 64, 4):
                if (board >> shift ^ size) & 15 == 0:
                    self._board += cython.cast(cython.ulonglong, 1) << shift
                    return

    # Learning.

    def learn(self, moves: Long, rate: Float) -> int:
        """Plays and learns from at least so many moves, and says how many."""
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
                target = self._step + (1 - self._step) * _logistic(self._sum(32 * moves))
                self._go_on()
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
        worth: Float = _logistic(self._sum(first))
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


def _merged(board: Word) -> Int:
    """The points that these tiles score, if every one was made from 2s."""
    points: Int = 0
    while board:
        if board & 15:
            points += (board & 15) - 1 << (board & 15)
        board >>= 4
    return points


def round_off(values: Any, errors: Any, weights: Any, size: Int, unit: Int) -> None:
    """Writes floats as 16-bit whole numbers, in which `unit` stands for 1.0.

    The rarer a weight's use, which the sum of its errors shows, the more coarsely it is rounded. Most
    weights are rare, so the file packs far smaller, while the boards of real games hardly change in worth.
    """
    source: Floats = as_floats(values)
    sums: Floats = as_floats(errors)
    target: Shorts = as_shorts(weights)
    all_use: cython.double = 0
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
            steps: Float = min(max(source[i] * unit, _COARSEST - 32767), 32767 - _COARSEST) / step
            target[i] = step * cython.cast(cython.int, steps + (0.5 if steps > 0 else -0.5))
