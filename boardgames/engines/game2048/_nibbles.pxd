cimport cython

from boardgames.engines.native cimport Bytes, Int, Ints, Word, Words, as_bytes, as_words

cdef Word transposed(Word board) noexcept nogil
cdef Word _narrowed(Word row) noexcept nogil
cdef void locate(Word board, Word reach, Ints places, Int first) noexcept nogil

@cython.final
cdef class Mover:
    cdef object _memory
    cdef Words _rows
    cdef Bytes _ranks
    cdef inline Word _ranked(self, Word board, Word sizes) noexcept nogil
    cdef void slide(self, Word board, Words after, Int at) noexcept nogil
