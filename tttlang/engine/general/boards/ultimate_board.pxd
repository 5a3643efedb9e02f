cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.general.boards.layout cimport Layout
from tttlang.engine.search cimport SplitMix, u64

cdef int _GOING_ON, _DRAW, _FREE, _FULL
cdef u64 _ONE, _TOP_BITS


cdef class UltimateBoard(Board):
    cdef Layout layout
    cdef int area, open_squares
    cdef u64[::1] counts, saved_counts, additions
    cdef unsigned char[::1] squares, places
    cdef short[::1] cell_at
    cdef int[::1] filled, list_sizes

    @cython.locals(outcome=int)
    cdef int play(self, int cell) noexcept nogil
    @cython.locals(square=int)
    cdef void take_back(self) noexcept nogil
    @cython.locals(square=int)
    cdef bint is_legal(self, int cell) noexcept nogil
    @cython.locals(end=int, square=int, index=int, cell=int)
    cdef int legal_cells(self, int[::1] out, int start) noexcept nogil
    @cython.locals(square=int)
    cdef bint would_win(self, int cell, int seat) noexcept nogil
    cdef u64 turned_key(self, u64 stones_key, int symmetry) noexcept nogil
    @cython.locals(
        left=int, moves_left=int, seat=int, square=int, outcome=int, bits=u64, index=int, first=int,
        size=int, place=int
    )
    cdef int playout(self, SplitMix rng) noexcept nogil

    @cython.final
    @cython.locals(total=int, first=int, size=int, place=int)
    cdef int list_free_places(self) noexcept nogil
    @cython.final
    @cython.locals(square=int)
    cdef bint put(self, int cell, int seat) noexcept nogil
    @cython.final
    cdef void name_next(self, int cell) noexcept nogil
    @cython.final
    @cython.locals(rows=u64, columns=u64)
    cdef bint completes(self, int square, int place, int seat) noexcept nogil
    @cython.final
    cdef bint count(self, int square, int place, int seat) noexcept nogil
    @cython.final
    cdef void uncount(self, int square, int place, int seat) noexcept nogil
