cimport cython

from boardgames.engines.game2048._nibbles cimport Mover, locate, transposed
from boardgames.engines.native cimport (
    Bytes, Int, Ints, Long, Shorts, Word, Words, as_bytes, as_ints, as_shorts, as_words, now, scramble
)

@cython.final
cdef class Lookahead:
    cdef readonly Long nodes, open_worth
    cdef object _memory, _flag
    cdef Mover _mover
    cdef Shorts _weights
    cdef Ints _curve, _places
    cdef Words _sums, _means, _after
    cdef Bytes _stop
    cdef Word _reach, _stamp
    cdef Long _horizon, _doubt, _hope, _open_sum, _most_nodes, _next_poll
    cdef double _deadline
    cdef bint _aborted
    cdef void _weigh_slides(self, Word board, Int at) noexcept nogil
    cdef inline Long _worth(self, Long total) noexcept nogil
    @cython.locals(worth=Long, risk=Long)
    cdef (Long, Long) _best_slide(self, Word board, Int depth, Long reach) noexcept nogil
    @cython.locals(two_worth=Long, two_risk=Long, four_worth=Long, four_risk=Long)
    cdef (Long, Long) _mean_tile(self, Word board, Int depth, Long reach) noexcept nogil
    cdef inline bint _must_stop(self) noexcept nogil
