cimport cython

from boardgames.engines.game2048._budget cimport LEAST_REACH, BudgetedSearch
from boardgames.engines.game2048.learned._board cimport SlideTable, locate, transposed, weight_count
from boardgames.engines.game2048.learned._patterns cimport Patterns
from boardgames.engines.native cimport (
    Int, Ints, Long, Shorts, Word, Words, as_ints, as_shorts, as_words, ensure, prefetch, scramble
)

cdef Long _CERTAIN
cdef Int _SUM_BITS, _MEAN_BITS

cdef bint _is_empty(Word board, Int cell) noexcept nogil
cdef Word _slot(Word key, Int bits) noexcept nogil

@cython.final
cdef class NetworkSearch(BudgetedSearch):
    cdef readonly Long open_worth
    cdef SlideTable _table
    cdef Patterns _patterns
    cdef Int _pattern_count
    cdef Shorts _weights, _corrections
    cdef Ints _logistic, _places
    cdef Words _sum_cache, _mean_cache, _slid, _ranked, _sums
    cdef Word _tuple_size
    cdef Long _horizon, _margin, _margin_slope, _open_sum
    cdef void _weigh_slides(self, Word board, Int at) noexcept nogil
    cdef inline Long _worth(self, Long total) noexcept nogil
    @cython.locals(worth=Long, risk=Long)
    cdef (Long, Long) _best_slide(self, Word board, Int depth, Long reach) noexcept nogil
    @cython.locals(two_worth=Long, two_risk=Long, four_worth=Long, four_risk=Long)
    cdef (Long, Long) _mean_tile(self, Word board, Int depth, Long reach) noexcept nogil
