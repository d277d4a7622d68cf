"""Learns Master's corrections to a finished network. docs/algorithms.md explains the method.

The network was taught by the one new tile that came. Here a board is taught by the mean over every tile that
could come, as an endgame table is filled, so that no luck gets into the lesson.
"""

from array import array
from typing import Any

import cython

from boardgames.engines.game2048.checks import in_range, pinned

if not cython.compiled:
    from boardgames.engines.game2048.learned._board import (
        exponent_in,
        locate,
        logistic,
        one_tile,
        rolled,
        tile_sum,
        weight_count,
        with_new_tile,
    )
    from boardgames.engines.game2048.learned._patterns import Patterns, entry_for
    from boardgames.engines.native import (
        Float,
        Floats,
        Int,
        Ints,
        Shorts,
        Word,
        as_bytes,
        as_floats,
        as_ints,
        as_shorts,
        as_words,
        ensure,
        fabs,
        prefetch,
    )

_LONGEST_LEG = 512  # moves
_SLIDES = 4 * 32  # four slides after each of two tiles in each cell
_TRACE = 0.65  # the share of its unlearned error that a move passes to the one before
_LEAST_SLOPE = 0.04  # of the logistic, by which an error in worth becomes one in the sum
_MOST_ERROR = 2  # one wild target must not spoil weights that many boards share
_MEMORY = 0.999  # the sums of errors fade, so that a weight can wake up when play has changed
_OWN_SHARE = 0.5  # of the error that the other patterns leave, the whole board's own slot learns so much
_CHALLENGE = 0.25  # see _claim


class Corrector:
    """One thread's share of the work. As in `Learner`, the threads share the weights without locks."""

    def __init__(self, network: Any, patterns: Patterns, values: Any, unit: Int, seed: Word) -> None:
        self._buffers: object = None
        size: Int = weight_count(network.shape.cells)
        weights = pinned("the weights", network.weights, 2 * size)
        values = pinned("the values", values, 16 << in_range("bits", patterns.bits, 1, 26), writable=True)
        slid, ranked, leg = (array("Q", [0]) * length for length in (_SLIDES, _SLIDES, _LONGEST_LEG))
        places, dared = array("i", [0]) * (64 * _SLIDES), bytearray(_LONGEST_LEG)
        self._table = network.slide_table
        in_range("the table's ranked_from", self._table.ranked_from, 7, 9)
        self._patterns = patterns
        self._weights = as_shorts(weights)
        # Four floats share a cache line: a correction, the sums of its errors and of their sizes, a tag.
        self._values = as_floats(values)
        self._slid = as_words(slid)
        self._ranked = as_words(ranked)
        self._places = as_ints(places)  # for each slide, where its 32 weights are, then its corrections
        self._leg = as_words(leg)
        self._dared = as_bytes(dared)  # whether each move of the leg was other than the best
        self._tuple_size = size // 4
        self._scale = 1.0 / in_range("unit", unit, 1, 1 << 15)
        self._step = 1 / network.shape.horizon
        self._dice = seed
        self._buffers = weights, values, slid, ranked, places, leg, dared

    def run(self, board: Word, until: Int, rate: Float, daring: Float, hands_back: bool) -> tuple[int, int]:
        """Plays a leg, from a board or from 0 for a new game, until the tiles add up to so much. Then learns.

        At a rate of 0 it plays on the network alone. Each slide's sum gets a random bonus of up to `daring`,
        so that underrated moves are tried. If the leg `hands_back` to a stage with no corrections, only the
        network judges its end: nothing checks the corrections there, so they would learn to flatter it.
        Returns the board reached, or 0 if it jammed, and the moves made.
        """
        self._require_buffers()
        moves: Int = 0
        self._count = self._patterns.count if rate else 0
        self._lift = self._patterns.lift if rate else 0
        with cython.nogil:
            if not board:
                board = self._with_tile(self._with_tile(0))
            while board and moves < _LONGEST_LEG and tile_sum(board) < until:
                self._locate_slides(board, 0)
                best: Int = self._best_slide(0, daring)[0]
                board = 0
                if best >= 0:
                    self._leg[moves] = self._slid[best]
                    self._dared[moves] = best != self._best_slide(0, 0)[0]
                    board = self._with_tile(self._slid[best])
                    moves += 1
            surprise: Float = 0
            move: Int
            for move in range(moves - 1 if rate else -1, -1, -1):
                self._count = 0 if hands_back and board and move == moves - 1 else self._patterns.count
                target: Float = min(max(self._expected(self._leg[move]) + _TRACE * surprise, 0), 1)
                self._count = self._patterns.count
                surprise = target - self._teach(self._leg[move], target, rate)
                if self._dared[move]:
                    surprise = 0
        return board, moves

    def worth(self, board: Word) -> float:
        """Of the best slide."""
        self._require_buffers()
        self._count, self._lift = self._patterns.count, self._patterns.lift
        self._locate_slides(board, 0)
        best, total = self._best_slide(0, 0)
        return logistic(total) if best >= 0 else 0.0

    def _require_buffers(self) -> None:
        if self._buffers is None:
            raise ValueError("the corrector was never initialised")

    def _with_tile(self, board: Word) -> Word:
        self._dice = rolled(self._dice)
        return with_new_tile(board, self._dice)

    def _locate(self, board: Word, ranked: Word, at: Int) -> None:
        """All the corrections are asked for before any is read, so that the waits for memory overlap."""
        ensure(at < _SLIDES)
        places: Ints = self._places
        i: Int
        if self._count and self._patterns.cover(board):
            self._patterns.locate(board, ranked, places, 64 * at + 32)
            for i in range(64 * at + 32, 64 * at + 32 + self._count):
                prefetch(self._values, 4 * places[i])
        locate(ranked, self._tuple_size, places, 64 * at)

    def _locate_slides(self, board: Word, first: Int) -> None:
        self._table.slide(board, self._slid, self._ranked, first)
        at: Int
        for at in range(first, first + 4):
            if self._slid[at]:
                self._locate(self._slid[at], self._ranked[at], at)

    def _sum(self, at: Int) -> Float:
        places: Ints = self._places
        weights: Int = 0
        corrections: Float = 0
        i: Int
        for i in range(64 * at, 64 * at + 32):
            weights += self._weights[places[i]]
        if not self._patterns.cover(self._slid[at]):
            return (weights + self._lift) * self._scale
        for i in range(64 * at + 32, 64 * at + 32 + self._count):
            corrections += self._values[4 * places[i]] * (self._values[4 * places[i] + 3] == places[i + 16])
        return weights * self._scale + corrections

    def _best_slide(self, first: Int, daring: Float) -> tuple[Int, Float]:
        """Among four that have been located: which it is, or -1 if there is none, and its sum."""
        best: Int = -1
        best_sum: Float = 0
        at: Int
        for at in range(first, first + 4):
            if self._slid[at]:
                total: Float = self._sum(at)
                if daring:
                    self._dice = rolled(self._dice)
                    luck: Float = (self._dice >> 48) / 65536.0
                    total += daring * luck * luck * luck
                if best < 0 or total > best_sum:
                    best, best_sum = at, total
        return best, best_sum

    def _expected(self, board: Word) -> Float:
        """The worth of a board after a slide, from the best answer to each new tile."""
        tiles: Int = 0
        cell: Int
        for cell in range(16):
            if not exponent_in(board, cell):
                self._locate_slides(board | one_tile(cell, 1), 4 * tiles)
                self._locate_slides(board | one_tile(cell, 2), 4 * tiles + 4)
                tiles += 2
        ensure(tiles > 0)
        worth: Float = 0
        number: Int
        for number in range(tiles):
            best, total = self._best_slide(4 * number, 0)
            if best >= 0:
                worth += (1 if number & 1 else 9) * (self._step + (1 - self._step) * logistic(total))
        return worth / (5 * tiles)

    def _teach(self, board: Word, target: Float, rate: Float) -> Float:
        """With temporal coherence, as in `Learner`. Returns the board's new worth."""
        if not self._patterns.cover(board):
            return target  # the network's word stands, so no error passes to the moves before
        values: Floats = self._values
        self._slid[0] = board
        self._locate(board, self._table.ranked(board), 0)
        worth: Float = logistic(self._sum(0))
        error: Float = (target - worth) / max(worth * (1 - worth), _LEAST_SLOPE)
        error = min(max(error, -_MOST_ERROR), _MOST_ERROR)
        unlearned: Float = error
        number: Int
        for number in range(self._count - 1, -1, -1):
            place: Int = 4 * self._places[32 + number]
            if self._claim(place, self._places[48 + number], fabs(error)):
                net_error: Float = values[place + 1]
                gross_error: Float = values[place + 2]
                coherence: Float = min(fabs(net_error) / gross_error, 1) if gross_error > 0 else 1
                step: Float = rate * coherence * error / self._count if number else _OWN_SHARE * unlearned
                values[place] = min(max(values[place] + step, -2), 2)  # all that can be stored
                values[place + 1] = _MEMORY * net_error + error
                values[place + 2] = _MEMORY * gross_error + fabs(error)
                unlearned -= step
        return logistic(self._sum(0))

    def _claim(self, place: Int, tag: Int, need: Float) -> bool:
        """A rival wears down the sum of a slot's errors, and takes the slot when nothing is left of it."""
        values: Floats = self._values
        if values[place + 3] != tag:
            values[place + 2] -= _CHALLENGE * need
            if values[place + 2] > 0:
                return False
            values[place] = values[place + 1] = values[place + 2] = 0
            values[place + 3] = tag
        return True


def round_off(values: Any, entries: Any, bits: Int, unit: Int, least: Float) -> None:
    """Writes the corrections as they are stored, but for those under `least`. `unit` stands for 1.0."""
    size: Int = 1 << in_range("bits", bits, 1, 26)
    source: Floats = as_floats(pinned("the values", values, 16 * size))
    target: Shorts = as_shorts(pinned("the entries", entries, 2 * size, writable=True))
    i: Int
    for i in range(size):
        tag: Int = cython.cast(Int, source[4 * i + 3])
        target[i] = entry_for(source[4 * i] * unit, tag) if fabs(source[4 * i]) >= least else 0
