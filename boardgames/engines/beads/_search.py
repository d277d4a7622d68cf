"""Principal variation search below the root.

`clock` counts the plies since the last capture, `ply` those since the root. Moves lie on one stack, each
node's from index `first` on, with their rank for ordering in the bits above the packed move.
"""

from math import log
from typing import Any

import cython

from boardgames.engines.beads import codes
from boardgames.games.beads import QUIET_PLY_LIMIT

if not cython.compiled:
    from boardgames.engines.beads._moves import add_captures, add_moves, add_slides, reach
    from boardgames.engines.beads._network import Network
    from boardgames.engines.beads._tables import Tables
    from boardgames.engines.native import (
        Int,
        Points,
        Word,
        Words,
        as_bytes,
        as_ints,
        as_words,
        count,
        now,
        prefetch,
        scramble,
    )

BOARD = cython.declare(cython.uint, (1 << 25) - 1)
COMPULSORY = cython.declare(cython.int, codes.RULES.index("compulsory"))
BEAD = cython.declare(cython.int, codes.BEAD)
WIN = cython.declare(cython.int, codes.WIN)
TABLE_WIN = cython.declare(cython.int, codes.TABLE_WIN)
PROVEN = cython.declare(cython.int, codes.PROVEN)
LIKELY_WIN = cython.declare(cython.int, codes.LIKELY_WIN)
INFINITE = cython.declare(cython.int, codes.INFINITE)
UNKNOWN = cython.declare(cython.int, codes.UNKNOWN)
MAX_PLY = cython.declare(cython.int, codes.MAX_PLY)
CLOCK_LIMIT = cython.declare(cython.int, QUIET_PLY_LIMIT)
LATE_CLOCK = cython.declare(cython.int, 76)  # from here on the limit is in sight, and part of the position
STACK_FULL = cython.declare(cython.int, 3 * codes.MOVE_ROOM)
MOVE = cython.declare(cython.ulonglong, (1 << 35) - 1)
POLL_NODES = cython.declare(cython.int, 1024 if cython.compiled else 8)  # well under a millisecond's work
TRUSTED_DEPTH = cython.declare(cython.int, 4)
MARGIN = cython.declare(cython.int, 28)  # how far a ply of slides is expected to move a score, at most
LOWER = cython.declare(cython.int, 1)  # the kinds of bound; an exact score is both
UPPER = cython.declare(cython.int, 2)

# Late moves seldom matter, the less so the deeper the search: plies less, by depth and move number.
REDUCTIONS = cython.declare(cython.int[32 * 32])
for _cell in range(32 * 32):
    REDUCTIONS[_cell] = int(0.75 * log(max(1, _cell // 32)) * log(1 + _cell % 32))


def _position(us: Points, them: Points, ply: Int) -> Word:
    word: Word = us
    return (word << 25 | them) << 1 | ply & 1


def _key(us: Points, them: Points, ply: Int, clock: Int) -> Word:
    """A different number for each position, so the cache never mistakes one for another."""
    return scramble(_position(us, them, ply) << 7 | (clock if clock >= LATE_CLOCK else 0))


def _take_best(moves: Words, index: Int, end: Int) -> Word:
    """Swaps the highest-ranked move that is left into place."""
    best: Word = moves[index]
    at: Int = index
    other: Int
    for other in range(index + 1, end):
        move: Word = moves[other]
        at += (other - at) * (move > best)  # no branch for the processor to guess at
        best = max(best, move)
    moves[at] = moves[index]
    moves[index] = best
    return best & MOVE


class Search:
    """One thread's search. Threads help each other by sharing a cache (the transposition table)."""

    def __init__(self, rules: Int, network: Network, tables: Tables) -> None:
        self._rules = rules
        self._network = network
        self._tables = tables
        self._memory = [codes.zeroed(size) for size in (32 * codes.MOVE_ROOM, 2048, 8192, 8192, 8192, 2048)]
        self._moves = as_words(self._memory[0])
        self._path = as_words(self._memory[1])
        self._barred = as_words(self._memory[2])  # a hash table of 1,024 slots
        self._history = as_ints(self._memory[3])  # how well each slide has done, for each side
        self._replies = as_ints(self._memory[4])  # the slide that last refuted each move
        self._played = as_ints(self._memory[5])

    def begin(
        self, us: Points, them: Points, barred: list[tuple[int, int, int]], cache: Any, age: int, stop: Any
    ) -> None:
        """Readies a search with no limits. To reach a `barred` position (us, them, ply) is to draw."""
        self._borrowed = cache, stop
        self._cache = as_words(cache)
        self._mask = len(cache) // 8 - 4
        self._age = age % 32
        self._stop = as_bytes(stop)
        self._path[0] = _position(us, them, 0)
        self._barred_count = len(barred)
        self._barred_plies = CLOCK_LIMIT
        slot: Int
        for slot in range(2048):
            self._history[slot] = self._replies[slot] = 0
            self._barred[slot >> 1] = 0
        for mover, other, ply in barred:
            self._barred[self._barred_slot(_position(mover, other, ply))] = _position(mover, other, ply)
            entry = self._tables.probe(mover, other)
            if entry:
                self._barred_plies = min(self._barred_plies, (entry - 1) // 2)
        self.nodes = self._next_poll = self.salt = 0
        self.node_limit = 0x7FFFFFFFFFFFFFFF
        self.deadline = float("inf")
        self.contempt = self.noise = self.blindness = self.chain_blindness = self.table_beads = 0
        self.stopped = self.counts_only = False

    def _must_stop(self) -> bool:
        self.nodes += 1
        if self.nodes >= self._next_poll:
            self._next_poll = self.nodes + POLL_NODES
            if self._stop[0] or (self.nodes > 1 and now() >= self.deadline):  # always take a first look
                self.stopped = True
        if self.nodes >= self.node_limit:
            self.stopped = True
        return self.stopped

    def _draw(self, ply: Int) -> Int:
        return self.contempt if ply & 1 else -self.contempt

    def _repeats(self, position: Word, ply: Int, clock: Int) -> bool:
        """A position that comes twice within the search can be made to come a third time."""
        back: Int = 4
        while back <= ply and back <= clock:
            if self._path[ply - back] == position:
                return True
            back += 2
        return self._barred_count != 0 and self._barred[self._barred_slot(position)] == position

    def _barred_slot(self, position: Word) -> Word:
        slot: Word = scramble(position) >> 54
        while self._barred[slot] and self._barred[slot] != position:
            slot = slot + 1 & 1023
        return slot

    def _table_score(self, us: Points, them: Points, depth: Int, ply: Int, clock: Int) -> Int:
        """The score that the tables give, or INFINITE."""
        entry: Int = self._tables.probe(us, them)
        if entry == UNKNOWN:
            return INFINITE
        plies: Int = entry - 1 >> 1
        if not entry or clock + plies > CLOCK_LIMIT:
            return self._draw(ply) + 2 * (count(us) - count(them))  # a lead still gives the other side work
        score: Int = WIN - ply if not plies else TABLE_WIN - ply - (plies if clock else 0)
        if clock >= ply and plies > self._barred_plies:  # the tables' way may lead through a third repetition
            if depth > 0:
                return INFINITE
            score = LIKELY_WIN - plies
        return -score if entry & 1 else score

    def _evaluate(self, us: Points, them: Points, clock: Int) -> Int:
        if self.counts_only:
            return BEAD * (count(us) - count(them))
        score: Int = self._network.evaluate(us, them)
        if self.noise:
            chance: Int = scramble(scramble(_position(us, them, 0)) >> 20 ^ self.salt) >> 56
            score += (chance - 128) * self.noise >> 7
        # An edge fades as the draw nears, which makes the stronger side get on with it.
        return score * (16384 - clock * clock) >> 14

    def _add_captures(self, us: Points, them: Points, first: Int) -> Int:
        """Ranks the longest chains first. A weak level overlooks some, the same ones all through a search."""
        end: Int = first
        index: Int
        for index in range(first, add_captures(self._rules, us, them, self._moves, first)):
            move: Word = self._moves[index]
            taken: Int = count(move >> 10)
            if self.blindness or self.chain_blindness:
                chance: Int = scramble(scramble(move) >> 20 ^ self.salt) >> 56
                if chance < self.blindness + (taken - 1) * self.chain_blindness:
                    continue
            rank: Word = 0x100000 + taken
            self._moves[end] = rank << 35 | move
            end += 1
        return end

    def _add_slides(self, us: Points, them: Points, ply: Int, first: Int, tried: Word) -> Int:
        """Ranks the usual reply to the last move first, and the others by their history."""
        side: Int = (ply & 1) << 10
        reply: Word = self._replies[side | self._played[ply - 1]]
        end: Int = first
        index: Int
        for index in range(first, add_slides(us, them, self._moves, first)):
            slide: Word = self._moves[index]
            rank: Word = 0x8000 + self._history[side | slide] + 0x10000 * (slide == reply)
            self._moves[end] = rank << 35 | slide
            end += slide != tried
        return end

    # The cache has buckets of two entries. An entry is two words: key ^ data, which exposes an entry torn by
    # another thread, and data: the move (35 bits), score (15), depth (7), kind of bound (2) and age (5).

    def _recall(self, key: Word) -> Word:
        slot: Word = key >> 36 & self._mask
        data: Word = self._cache[slot + 1]
        if self._cache[slot] ^ data == key:
            return data
        data = self._cache[slot + 3]
        return data if self._cache[slot + 2] ^ data == key else 0

    def _remember(self, key: Word, move: Word, score: Int, depth: Int, bound: Int) -> None:
        slot: Word = key >> 36 & self._mask
        old: Word = self._cache[slot + 1]
        old_depth: Int = old >> 50 & 127
        if self._cache[slot] ^ old != key and old >> 59 == self._age and old_depth > depth:
            slot += 2  # the first entry keeps the deepest result of this search, the second the latest
        data: Word = (((self._age << 2 | bound) << 7 | depth) << 15 | score + 16384) << 35 | move
        self._cache[slot] = key ^ data
        self._cache[slot + 1] = data

    def cached_move(self, us: Points, them: Points, ply: Int, clock: Int) -> int:
        """The best move known for a position, or 0."""
        return self._recall(_key(us, them, ply, clock)) & MOVE

    def _learn(self, ply: Int, depth: Int, first: Int, index: Int) -> None:
        """Raises the slide at `index`, which caused a cut-off, and lowers those tried before it."""
        side: Int = (ply & 1) << 10
        self._replies[side | self._played[ply - 1]] = self._moves[index] & 1023
        step: Int = min(16 * depth * depth, 2048)
        tried: Int
        for tried in range(first, index + 1):
            slide: Word = self._moves[tried] & MOVE
            if slide < 1024:
                old: Int = self._history[side | slide]
                self._history[side | slide] += (step if tried == index else -step) - (old * step >> 14)

    def _quiesce(
        self, us: Points, them: Points, ply: Int, clock: Int, alpha: Int, beta: Int, first: Int
    ) -> Int:
        """Plays out the captures, so that no position is judged in the middle of an exchange."""
        if first > STACK_FULL:
            return self._evaluate(us, them, clock)
        empty: Points = BOARD & ~(us | them)
        end: Int = self._add_captures(us, them, first)
        best: Int = ply - WIN
        if reach(us) & empty and (end == first or self._rules != COMPULSORY):
            best = self._evaluate(us, them, clock)
        index: Int
        for index in range(first, end):
            if best >= beta:
                break
            move: Word = _take_best(self._moves, index, end)
            best = max(best, self.score_move(us, them, move, 0, ply, clock, max(alpha, best), beta, end))
            if self.stopped:
                break
        return best

    def _search(
        self, us: Points, them: Points, depth: Int, ply: Int, clock: Int, alpha: Int, beta: Int, first: Int
    ) -> Int:
        # 1. See if the game ends here, or the tables know how it will.
        if self._must_stop():
            return 0
        if not us:
            return ply - WIN
        position: Word = _position(us, them, ply)
        if clock >= CLOCK_LIMIT:
            blocked: cython.bint = add_moves(self._rules, us, them, self._moves, first) == first
            return ply - WIN if blocked else self._draw(ply)
        if clock and self._repeats(position, ply, clock):
            return self._draw(ply)
        score: Int
        if (not clock or clock >= ply) and count(us | them) <= self.table_beads:
            score = self._table_score(us, them, depth, ply, clock)
            if score != INFINITE:
                return score
        if depth <= 0 or ply >= MAX_PLY or first > STACK_FULL:
            return self._quiesce(us, them, ply, clock, alpha, beta, first)
        if alpha >= WIN - ply - 1:
            return alpha  # a quicker win is known

        # 2. Ask the cache. A forced result holds only if the draw rules leave time and room for it.
        key: Word = _key(us, them, ply, clock)
        data: Word = self._recall(key)
        hint: Word = data & MOVE
        scouting: cython.bint = beta - alpha == 1
        cached_depth: Int = data >> 50 & 127
        if scouting and cached_depth >= depth:
            score = data >> 35 & 32767
            score -= 16384
            usable: cython.bint = True
            if score > PROVEN or score < -PROVEN:
                plies: Int = max(score, -score)
                plies = (WIN if plies > TABLE_WIN else TABLE_WIN) - plies
                usable = clock + plies <= CLOCK_LIMIT and not (self._barred_count and clock >= ply)
                score += -ply if score > 0 else ply
            if usable and data >> 57 & (LOWER if score >= beta else UPPER):
                return score

        # 3. Near the leaves, trust the network where it is far from the window: if above, stop here; if
        #    below, only a capture can help.
        end: Int = self._add_captures(us, them, first)
        empty: Points = BOARD & ~(us | them)
        may_slide: cython.bint = reach(us) & empty != 0 and (end == first or self._rules != COMPULSORY)
        if not may_slide and end == first:
            return ply - WIN
        best: Int = -INFINITE
        if scouting and may_slide and depth <= TRUSTED_DEPTH and -PROVEN < beta < PROVEN:
            score = self._evaluate(us, them, clock)
            if score - MARGIN * depth >= beta:
                return score
            if depth < TRUSTED_DEPTH and score + MARGIN * depth <= alpha:
                best = score + MARGIN * depth
                may_slide = False
        only_move: cython.bint = end == first + 1 and best == -INFINITE and not may_slide
        depth += only_move  # it costs nothing

        # 4. Try the cached move, then the captures. Only if none is enough, list the slides.
        index: Int
        if 0 < hint < 1024 and may_slide:
            self._moves[end] = hint
            end += 1
        for index in range(first, end):
            if self._moves[index] & MOVE == hint:
                self._moves[index] |= (MOVE + 1) << 24
        self._path[ply] = position
        bound: Int = UPPER
        best_move: Word = hint
        index = first
        while True:
            if index == end and may_slide:
                end = self._add_slides(us, them, ply, end, hint)
                may_slide = False
            if index == end:
                break
            move: Word = _take_best(self._moves, index, end)
            if scouting and move < 1024 and best > -PROVEN and index - first >= 3 + depth * depth:
                break  # this near the leaves, the slides that are left would hardly do better

            # 5. Search the first move in full. Scout the others, late slides less deeply, and look again
            #    at any that surprise.
            if index == first:
                score = self.score_move(us, them, move, depth - 1, ply, clock, alpha, beta, end)
            else:
                less: Int = 0
                if move < 1024 and depth > 1:
                    less = min(REDUCTIONS[32 * min(depth, 31) + min(index - first, 31)], depth - 1)
                score = self.score_move(us, them, move, depth - 1 - less, ply, clock, alpha, alpha + 1, end)
                if score > alpha and less:
                    score = self.score_move(us, them, move, depth - 1, ply, clock, alpha, alpha + 1, end)
                if alpha < score < beta:
                    score = self.score_move(us, them, move, depth - 1, ply, clock, alpha, beta, end)
            if self.stopped:
                return 0
            best = max(best, score)
            if score > alpha:
                alpha = score
                best_move = move
                bound = LOWER | UPPER
            if score >= beta:
                bound = LOWER
                if move < 1024:
                    self._learn(ply, depth, first, index)
                break
            index += 1

        # 6. Cache the result, with a forced one counted from here and not from the root.
        score = best + ply if best > PROVEN else best - ply if best < -PROVEN else best
        self._remember(key, best_move, score, depth - only_move, bound)
        return best

    def score_move(
        self,
        us: Points,
        them: Points,
        move: Word,
        depth: Int,
        ply: Int,
        clock: Int,
        alpha: Int,
        beta: Int,
        first: Int,
    ) -> Int:
        """What a move is worth to its maker, searching `depth` plies beyond it."""
        us ^= 1 << (move >> 5 & 31) ^ 1 << (move & 31)
        them ^= move >> 10
        clock = clock + 1 if move < 1024 else 0
        self._played[ply] = move & 1023
        if depth > 0:
            prefetch(self._cache, _key(them, us, ply + 1, clock) >> 36 & self._mask)
        return -self._search(them, us, depth, ply + 1, clock, -beta, -alpha, first)
