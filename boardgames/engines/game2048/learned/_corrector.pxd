cimport cython

from boardgames.engines.game2048.learned._board cimport (
    SlideTable, exponent_in, locate, logistic, one_tile, rolled, tile_sum, weight_count, with_new_tile
)
from boardgames.engines.game2048.learned._patterns cimport Patterns, entry_for
from boardgames.engines.native cimport (
    Bytes, Float, Floats, Int, Ints, Shorts, Word, Words, as_bytes, as_floats, as_ints, as_shorts, as_words,
    ensure, fabs, prefetch
)

cdef Int _LONGEST_LEG, _SLIDES
cdef Float _TRACE, _LEAST_SLOPE, _MOST_ERROR, _MEMORY, _OWN_SHARE, _CHALLENGE

@cython.final
cdef class Corrector:
    cdef object _buffers
    cdef SlideTable _table
    cdef Patterns _patterns
    cdef Shorts _weights
    cdef Floats _values
    cdef Ints _places
    cdef Bytes _dared
    cdef Words _slid, _ranked, _leg
    cdef Word _tuple_size, _dice
    cdef Int _count, _lift
    cdef Float _scale, _step
    cdef Word _with_tile(self, Word board) noexcept nogil
    cdef void _locate(self, Word board, Word ranked, Int at) noexcept nogil
    cdef void _locate_slides(self, Word board, Int first) noexcept nogil
    cdef inline Float _sum(self, Int at) noexcept nogil
    cdef (Int, Float) _best_slide(self, Int first, Float daring) noexcept nogil
    @cython.locals(best=Int, total=Float)
    cdef Float _expected(self, Word board) noexcept nogil
    cdef Float _teach(self, Word board, Float target, Float rate) noexcept nogil
    cdef inline bint _claim(self, Int place, Int tag, Float need) noexcept nogil
