cimport cython

from tttlang.engine.general.lookahead.tallies cimport Tallies
from tttlang.engine.search cimport SplitMix, i64

cdef int _FREE, _URGENCY_SHIFT, _THREAT_WORTH, _A_PAIR, _LAST_PAIR
cdef int _TEMPO, _GOOD_ODD_THREAT, _GOOD_EVEN_THREAT, _BAD_THREAT, _ROWS_IN_SIGHT
cdef int _SURE, _SURE_LINE, _DOUBT, _FREE_CHOICE_PERCENT
cdef i64 _THREATS, _FORCINGS


cdef class Evaluation(Tallies):
    cdef int[::1] biases

    @cython.locals(rng=SplitMix, cell=int)
    cdef choose_biases(self, seed)
    cdef i64 score(self, int side) noexcept nogil
    @cython.final
    @cython.locals(lead=int)
    cdef int lead_in_pairs(self, int side) noexcept nogil
    cdef i64 urgency(self, int cell, int side) noexcept nogil


cdef class GravityEvaluation(Evaluation):
    @cython.locals(lead=i64)
    cdef i64 score(self, int side) noexcept nogil
    @cython.final
    @cython.locals(lead=int, cell=int, above=int, highest=int, sign=int, heirs=i64, others=i64)
    cdef int column_lead(self, int lowest, int side) noexcept nogil
    cdef i64 urgency(self, int cell, int side) noexcept nogil


cdef class UltimateEvaluation(Evaluation):
    cdef int size
    cdef i64[::1] chances

    @cython.locals(own=i64, rivals=i64, lead=i64)
    cdef i64 score(self, int side) noexcept nogil
    @cython.final
    cdef int chance(self, int own, int rivals) noexcept nogil
    @cython.final
    cdef i64 line_chances(self, int side) noexcept nogil
    @cython.final
    @cython.locals(chance=i64)
    cdef i64 line_chance(self, int side, int first, int step) noexcept nogil
