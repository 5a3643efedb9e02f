cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.general.lookahead.windows cimport Windows
from tttlang.engine.search cimport i64

cdef int _FREE, _GOING_ON, _DEAD, _MOST_WINDOWS_TO_FILL
cdef i64 _THREATS, _FORCINGS, _CAPTURES, _CAPTURE


cdef class Tallies:
    cdef readonly Board board
    cdef Windows windows
    cdef int seat, winning_pairs, winning_cell
    cdef bint tells_rivals_apart
    cdef int[::1] codes, states, threats, forcings, captures, legal
    cdef i64[::1] tallies, worths, marks
    cdef i64 mark

    @cython.final
    @cython.locals(code=int)
    cdef void count_stones(self) noexcept nogil
    @cython.final
    @cython.locals(side=int)
    cdef int play(self, int cell) noexcept nogil
    @cython.final
    cdef void take_back(self, int cell) noexcept nogil
    @cython.final
    cdef void change(self, int cell, int side, int sign) noexcept nogil
    @cython.final
    @cython.locals(side=int)
    cdef inline void reprice(self, int window, int group) noexcept nogil
    @cython.final
    @cython.locals(rival=int)
    cdef bint has_two_rivals(self, int window) noexcept nogil
    @cython.final
    @cython.locals(most=int)
    cdef int pairs_of(self, int side) noexcept nogil
    @cython.final
    cdef bint may_threaten(self, int side) noexcept nogil
    @cython.final
    cdef bint is_threat(self, int cell, int side) noexcept nogil
    @cython.final
    cdef bint is_threatened(self, int side) noexcept nogil
    @cython.locals(fewest=int, tries=int)
    @cython.final
    cdef int choices_to_win(self, int side) noexcept nogil
    @cython.locals(is_won=bint)
    @cython.final
    cdef int choices_to_fill(self, int window, int cell) noexcept nogil
    @cython.final
    cdef void mark_sequels(self, int side) noexcept nogil
