cimport cython

from boardgames.engines.beads._moves cimport add_captures, add_moves, add_slides, reach
from boardgames.engines.beads._network cimport Network
from boardgames.engines.beads._tables cimport Tables
from boardgames.engines.native cimport (
    Bytes, Int, Ints, Points, Word, Words, as_bytes, as_ints, as_words, count, now, prefetch, scramble,
)

cdef Word _position(Points us, Points them, Int ply) noexcept nogil
cdef Word _key(Points us, Points them, Int ply, Int clock) noexcept nogil
cdef Word _take_best(Words moves, Int index, Int end) noexcept nogil

@cython.final
cdef class Search:
    cdef public Word nodes, node_limit, salt
    cdef public double deadline
    cdef public Int contempt, noise, blindness, chain_blindness, table_beads
    cdef public bint stopped, counts_only
    cdef Int _rules, _barred_count, _barred_plies
    cdef Word _next_poll, _mask, _age
    cdef Network _network
    cdef Tables _tables
    cdef object _memory, _borrowed
    cdef Bytes _stop
    cdef Words _moves, _cache, _path, _barred
    cdef Ints _history, _replies, _played

    cdef bint _must_stop(self) noexcept nogil
    cdef Int _draw(self, Int ply) noexcept nogil
    cdef bint _repeats(self, Word position, Int ply, Int clock) noexcept nogil
    cdef Word _barred_slot(self, Word position) noexcept nogil
    cdef Int _table_score(self, Points us, Points them, Int depth, Int ply, Int clock) noexcept nogil
    cdef Int _evaluate(self, Points us, Points them, Int clock) noexcept nogil
    cdef Int _add_captures(self, Points us, Points them, Int first) noexcept nogil
    cdef Int _add_slides(self, Points us, Points them, Int ply, Int first, Word tried) noexcept nogil
    cdef Word _recall(self, Word key) noexcept nogil
    cdef void _remember(self, Word key, Word move, Int score, Int depth, Int bound) noexcept nogil
    cdef void _learn(self, Int ply, Int depth, Int first, Int index) noexcept nogil
    cdef Int _quiesce(self, Points us, Points them, Int ply, Int clock, Int alpha, Int beta, Int first) noexcept nogil
    cdef Int _search(
        self, Points us, Points them, Int depth, Int ply, Int clock, Int alpha, Int beta, Int first
    ) noexcept nogil
    cdef Int score_move(
        self, Points us, Points them, Word move, Int depth, Int ply, Int clock, Int alpha, Int beta, Int first
    ) noexcept nogil
