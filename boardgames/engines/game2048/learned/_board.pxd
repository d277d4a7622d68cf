cimport cython

from boardgames.engines.game2048._rows cimport slid_left, slid_right
from boardgames.engines.native cimport Bytes, Float, Int, Ints, Word, Words, as_bytes, as_words, exp, scramble

cdef Word transposed(Word board) noexcept nogil
cdef Word _row(Word board, Int number) noexcept nogil
cdef Word _joined(Word first, Word second, Word third, Word fourth) noexcept nogil
cdef Word upside_down(Word board) noexcept nogil
cdef Int exponent_in(Word board, Int cell) noexcept nogil
cdef Word one_tile(Word cell, Word exponent) noexcept nogil
cdef Int tile_sum(Word board) noexcept nogil
cdef Word rolled(Word dice) noexcept nogil
cdef Word with_new_tile(Word board, Word dice) noexcept nogil
cdef Float logistic(Float total) noexcept nogil
cdef Word _narrowed(Word row) noexcept nogil
cdef Int weight_count(Int cells) except -1
cdef void locate(Word board, Word tuple_size, Ints places, Int first) noexcept nogil

@cython.final
cdef class SlideTable:
    cdef readonly Int ranked_from
    cdef object _buffers
    cdef Words _rows
    cdef Bytes _ranks
    cdef inline Word _ranked(self, Word board, Word sizes) noexcept nogil
    cdef inline Word _sizes(self, Word board) noexcept nogil
    cdef Word ranked(self, Word board) noexcept nogil
    cdef Word ranked_beyond_gap(self, Word board, Int first) noexcept nogil
    cdef void slide(self, Word board, Words slid, Words ranked, Int at) noexcept nogil
