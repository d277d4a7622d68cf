cimport cython

from boardgames.engines.game2048.learned._board cimport (
    SlideTable, exponent_in, locate, logistic, one_tile, rolled, tile_sum, weight_count, with_new_tile
)
from boardgames.engines.native cimport (
    Float, Floats, Int, Ints, Long, Shorts, Word, Words,
    as_floats, as_ints, as_shorts, as_words, ensure, fabs, prefetch,
)

cdef Int _RUN, _TRAIL, _FULL, _GRAIN, _COARSEST

cdef Int _merge_points(Word board) noexcept nogil

@cython.final
cdef class Learner:
    cdef object _buffers
    cdef SlideTable _table
    cdef Floats _values, _errors
    cdef Ints _places
    cdef Words _trail, _slid, _ranked
    cdef Word _tuple_size, _dice, _board, _skips
    cdef Float _step, _rate, _trace
    cdef Int _ranked_from, _retries, _rewind, _crowd, _finish, _ply, _furthest, _tries
    cdef _require_buffers(self)
    cdef Word _roll_below(self, Word limit) noexcept nogil
    cdef Word _with_tile(self, Word board) noexcept nogil
    cdef Float _sum(self, Int first) noexcept nogil
    cdef Word _best_slide(self, Word board, Int move) noexcept nogil
    cdef Int _learn_run(self) noexcept nogil
    cdef Float _teach(self, Int first, Float target) noexcept nogil
    cdef void _start(self) noexcept nogil
    cdef void _retry(self) noexcept nogil
    cdef void _skip_ahead(self) noexcept nogil
