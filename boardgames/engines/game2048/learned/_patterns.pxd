cimport cython

from boardgames.engines.game2048.learned._board cimport SlideTable, exponent_in, transposed, upside_down
from boardgames.engines.native cimport Bytes, Int, Ints, Word, Words, as_bytes, as_words, scramble

cdef Word _LOW_BITS

@cython.final
cdef class Patterns:
    cdef readonly Int count, bits
    cdef object _buffers
    cdef SlideTable _table
    cdef Words _masks
    cdef Bytes _masses
    cdef Int _first_order, _first_outline
    cdef inline Int _lean(self, Word board) noexcept nogil
    cdef inline Word _turned(self, Word board, Word ranked) noexcept nogil
    cdef void locate(self, Word board, Word ranked, Ints places, Int first) noexcept nogil
