cimport cython

from boardgames.engines.beads._search cimport Search
from boardgames.engines.native cimport Int, Ints, Points, Word, Words, as_ints, as_words

@cython.final
cdef class Root:
    cdef readonly Search search
    cdef readonly object moves, scores
    cdef Points _us, _them
    cdef Int _clock, _count
    cdef Words _moves
    cdef Ints _scores
    cdef Int _score(self, Int index, Int depth, Int alpha, Int beta) noexcept nogil
    cdef Int _exact(self, Int index, Int depth) noexcept nogil
    cdef void _promote(self, Int index) noexcept nogil
