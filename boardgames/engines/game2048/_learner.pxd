cimport cython

from boardgames.engines.game2048._nibbles cimport Mover, locate
from boardgames.engines.native cimport (
    Float, Floats, Int, Ints, Long, Shorts, Word, Words,
    as_floats, as_ints, as_shorts, as_words, exp, fabs, prefetch, scramble,
)

cdef Float _logistic(Float total) noexcept nogil
cdef Int _total(Word board) noexcept nogil
cdef Int _merged(Word board) noexcept nogil

@cython.final
cdef class Learner:
    cdef object _memory
    cdef Mover _mover
    cdef Floats _values, _errors
    cdef Ints _places
    cdef Words _trail, _after
    cdef Word _reach, _dice, _board, _skips
    cdef Float _step, _rate, _trace
    cdef Int _ranked_from, _retries, _rewind, _crowd, _finish, _ply, _furthest, _tries
    cdef Word _below(self, Word limit) noexcept nogil
    cdef Word _with_tile(self, Word board) noexcept nogil
    cdef Float _sum(self, Int first) noexcept nogil
    cdef Word _best_slide(self, Word board, Int move) noexcept nogil
    cdef Int _learn_run(self) noexcept nogil
    cdef Float _teach(self, Int first, Float target) noexcept nogil
    cdef void _start(self) noexcept nogil
    cdef void _retry(self) noexcept nogil
    cdef void _go_on(self) noexcept nogil
