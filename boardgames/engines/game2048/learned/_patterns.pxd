cimport cython

from boardgames.engines.game2048.learned._board cimport SlideTable, exponent_in, transposed, upside_down
from boardgames.engines.native cimport Bytes, Float, Int, Ints, Shorts, Word, Words, as_bytes, as_words, scramble

cdef Word _LOW_BITS, _FROM_1024, _FROM_512, _ORDER
cdef Int _TAG_BITS, _STEP

cdef Word _cells_from(Word board, Word least) noexcept nogil
cdef Int entry_for(Float weight, Int tag) noexcept nogil

@cython.final
cdef class Patterns:
    cdef readonly Int count, bits, lift
    cdef object _buffers
    cdef SlideTable _table
    cdef Words _patterns
    cdef Bytes _masses
    cdef bint cover(self, Word board) noexcept nogil
    cdef inline Int _lean(self, Word board) noexcept nogil
    cdef inline Word _turned(self, Word board, Word ranked) noexcept nogil
    cdef void locate(self, Word board, Word ranked, Ints places, Int first) noexcept nogil
    cdef Int stored_sum(self, Shorts entries, Ints places, Int first) noexcept nogil
