"""Retrograde analysis: the passes over one slice that build it, count it and verify it.

A capture leads to a smaller slice, which is finished. A slide leads to the *opposite* slice, where the bead
counts are swapped, so the two are built together, one ply further from the next capture in each round.
Each pass takes a range of blocks, so threads can share it: within a pass they all write the same values.
"""

from array import array
from math import comb
from typing import Any

import cython

from boardgames.engines.beads import _tables, codes
from boardgames.games.beads import QUIET_PLY_LIMIT

if not cython.compiled:
    from boardgames.engines.beads._moves import add_captures, add_moves, add_slides, reach
    from boardgames.engines.beads._tables import Tables, index_of, lead_of, next_set, turned
    from boardgames.engines.native import (
        Int,
        Points,
        Word,
        Words,
        as_bytes,
        as_ints,
        as_words,
        count,
        find,
    )

COMPULSORY = cython.declare(cython.int, codes.RULES.index("compulsory"))
UNKNOWN = cython.declare(cython.int, codes.UNKNOWN)
CLOCK_LIMIT = cython.declare(cython.int, QUIET_PLY_LIMIT)
LOST_NOW = cython.declare(cython.int, 1)
LOST_IN_ONE = cython.declare(cython.int, 3)
WON_IN_ONE = cython.declare(cython.int, 4)
# While a slice is built, an entry of 0 is still open, and these mark the others that have no result yet.
SUSPECT = cython.declare(cython.int, 252)  # one more of its slides has been found to lose
SAFE = cython.declare(cython.int, 253)  # a capture draws, so it can't be lost
FORCED_DRAW = cython.declare(cython.int, 254)  # it must capture, and that draws

COMPILED: bool = cython.compiled
MARKS_TO_DRAWS = bytes([0 if entry >= SUSPECT else entry for entry in range(256)])
"""For `bytes.translate`, once a slice is finished."""


def _spread(packed: Points, lead: Points) -> Points:
    """Opens a gap at each lead point: the reverse of what `place_of` does."""
    while lead:
        below: Points = lead - 1 & ~lead
        packed = packed & below | (packed & ~below) << 1
        lead &= lead - 1
    return packed


def _twins(lead: Points) -> Int:
    """The symmetries that leave a lead as it is, a bit for each. They put one position in several places."""
    found: Int = 0
    symmetry: Int
    for symmetry in range(8):
        if turned(lead, symmetry) == lead:
            found |= 1 << symmetry
    return found


class Sweep:
    """One thread's passes over one slice."""

    def __init__(
        self, rules: Int, tables: Tables, mover: Int, other: Int, entries: Any, opposite: Any
    ) -> None:
        self._rules = rules
        self._tables = tables
        self._leads, self._rests = min(mover, other), max(mover, other)
        self._lead_moves = mover <= other
        self.blocks = _tables.blocks(self._leads)
        self._places = comb(25 - self._leads, self._rests)
        self._memory = entries, opposite, codes.zeroed(8 * codes.MOVE_ROOM), codes.zeroed(4 * self._places)
        self._entries = as_bytes(entries)
        self._opposite = as_bytes(opposite)
        self._moves = as_words(self._memory[2])
        self._sets = as_ints(self._memory[3])  # the rest at each place, before the gaps are opened
        packed: Points = (1 << self._rests) - 1
        place: Word
        for place in range(self._places):
            self._sets[place] = packed
            packed = next_set(packed)

    def _first_look(self, us: Points, them: Points) -> Int:
        """What the captures, or a lack of moves, say about a position."""
        captures: Int = add_captures(self._rules, us, them, self._moves, 0)
        drawn: cython.bint = False
        index: Int
        for index in range(captures):
            move: Word = self._moves[index]
            entry: Int = self._tables.probe(them ^ move >> 10, us ^ 1 << (move >> 5 & 31) ^ 1 << (move & 31))
            if entry & 1:
                return WON_IN_ONE
            drawn = drawn or not entry
        if (captures and self._rules == COMPULSORY) or not reach(us) & ~(us | them):
            return FORCED_DRAW if drawn else LOST_IN_ONE if captures else LOST_NOW
        return SAFE if drawn else 0

    def start(self, first: Int, end: Int) -> None:
        block: Int
        place: Word
        with cython.nogil:
            for block in range(first, end):
                lead: Points = lead_of(self._leads, block)
                for place in range(self._places):
                    rest: Points = _spread(self._sets[place], lead)
                    entry: Int = (
                        self._first_look(lead, rest) if self._lead_moves else self._first_look(rest, lead)
                    )
                    self._entries[block * self._places + place] = entry

    def _opposite_index(self, us: Points, them: Points) -> Word:
        if self._lead_moves and self._leads != self._rests:
            return index_of(them, self._leads, us, self._rests)
        return index_of(us, self._leads, them, self._rests)

    def _mark_before(self, us: Points, them: Points, mark: Int) -> None:
        """Marks the open positions from which they could have slid here. A slide undone is a slide."""
        index: Int
        symmetry: Int
        for index in range(add_slides(them, us, self._moves, 0)):
            move: Word = self._moves[index]
            before: Points = them ^ 1 << (move >> 5) ^ 1 << (move & 31)
            at: Word = self._opposite_index(before, us)
            old: Int = self._opposite[at]
            if old == 0 or (old == SAFE and mark != SUSPECT):
                self._opposite[at] = mark
                # A symmetric lead has the same position in other places too.
                if _twins(us if self._lead_moves and self._leads != self._rests else before) > 1:
                    for symmetry in range(1, 8):
                        self._opposite[
                            self._opposite_index(turned(before, symmetry), turned(us, symmetry))
                        ] = mark

    def step_back(self, first: Int, end: Int, entry: Int) -> int:
        """A slide to a position with this entry wins if it is a loss, and is suspect if it is a win."""
        mark: Int = entry + 3 if entry & 1 else SUSPECT
        found: Word = 0
        block: Int
        with cython.nogil:
            for block in range(first, end):
                lead: Points = lead_of(self._leads, block)
                start: Word = block * self._places
                place: Word = find(self._entries, entry, start, start + self._places) - start
                while place < self._places:
                    found += 1
                    rest: Points = _spread(self._sets[place], lead)
                    if self._lead_moves:
                        self._mark_before(lead, rest, mark)
                    else:
                        self._mark_before(rest, lead, mark)
                    place = find(self._entries, entry, start + place + 1, start + self._places) - start
        return found

    def _all_slides_lose(self, us: Points, them: Points, plies: Int) -> bool:
        index: Int
        for index in range(add_slides(us, them, self._moves, 0)):
            move: Word = self._moves[index]
            entry: Int = self._opposite[self._opposite_index(them, us ^ 1 << (move >> 5) ^ 1 << (move & 31))]
            if not entry or entry & 1 or entry > 2 * plies:
                return False
        return True

    def try_suspects(self, first: Int, end: Int, plies: Int) -> None:
        """A suspect is lost in `plies` if every slide is now known to lose sooner."""
        block: Int
        with cython.nogil:
            for block in range(first, end):
                lead: Points = lead_of(self._leads, block)
                start: Word = block * self._places
                at: Word = find(self._entries, SUSPECT, start, start + self._places)
                while at < start + self._places:
                    rest: Points = _spread(self._sets[at - start], lead)
                    us: Points = lead if self._lead_moves else rest
                    self._entries[at] = (
                        2 * plies + 1 if self._all_slides_lose(us, us ^ lead ^ rest, plies) else 0
                    )
                    at = find(self._entries, SUSPECT, at + 1, start + self._places)

    def _from_successors(self, us: Points, them: Points) -> Int:
        """The entry that a position should have, by one ply of plain minimax."""
        quickest_win: Int = UNKNOWN
        slowest_loss: Int = 0
        drawn: cython.bint = False
        index: Int
        for index in range(add_moves(self._rules, us, them, self._moves, 0)):
            move: Word = self._moves[index]
            entry: Int = self._tables.probe(them ^ move >> 10, us ^ 1 << (move >> 5 & 31) ^ 1 << (move & 31))
            if entry == UNKNOWN:
                return UNKNOWN
            plies: Int = 1 if move >> 10 else entry + 1 >> 1
            if not entry or plies > CLOCK_LIMIT:
                drawn = True
            elif entry & 1:
                quickest_win = min(quickest_win, plies)
            else:
                slowest_loss = max(slowest_loss, plies)
        return 2 * quickest_win + 2 if quickest_win != UNKNOWN else 0 if drawn else 2 * slowest_loss + 1

    def verify(self, first: Int, end: Int) -> int:
        """How many entries disagree with their successors."""
        wrong: Word = 0
        block: Int
        place: Word
        with cython.nogil:
            for block in range(first, end):
                lead: Points = lead_of(self._leads, block)
                for place in range(self._places):
                    rest: Points = _spread(self._sets[place], lead)
                    us: Points = lead if self._lead_moves else rest
                    if self._entries[block * self._places + place] != self._from_successors(
                        us, us ^ lead ^ rest
                    ):
                        wrong += 1
        return wrong

    def tally(self) -> list[int]:
        """For each entry, the positions that have it, with no symmetry removed."""
        totals = array("Q", bytes(8 * 256))
        cells: Words = as_words(totals)
        block: Int
        place: Word
        with cython.nogil:
            for block in range(self.blocks):
                images: Int = 8 // count(_twins(lead_of(self._leads, block)))
                for place in range(self._places):
                    cells[self._entries[block * self._places + place]] += images
        return totals.tolist()
