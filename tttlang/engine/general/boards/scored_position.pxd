cimport cython

from tttlang.engine.general.boards.position cimport Position
from tttlang.engine.search cimport i64

cdef i64 _NEEDS_TWO, _NEEDS_ONE


cdef class ScoredPosition(Position):
    cdef i64[::1] tally_of, total, tally_at

    cdef bint count_stone(self, int cell, int seat, int change) noexcept nogil
    @cython.final
    cdef void tally_around(self, int cell, int sign) noexcept nogil
    @cython.final
    @cython.locals(amount=i64)
    cdef void tally(self, int window, int sign) noexcept nogil
    cdef int worth(self, int seat) noexcept nogil
    cdef bint threatens_at(self, int seat, int cell) noexcept nogil
    cdef int winning_cell(self, int seat) noexcept nogil
    @cython.locals(crowded=bint)
    cdef int fork_cell(self, int seat) noexcept nogil
    cdef bint is_fork(self, int seat, int cell) noexcept nogil
