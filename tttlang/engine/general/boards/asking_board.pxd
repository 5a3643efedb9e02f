cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.search cimport SplitMix, u64


cdef class AskingBoard(Board):
    cdef object rulebook, facts
    cdef list line
    cdef bytes seat_table
    cdef int first

    cdef int play(self, int cell) noexcept with gil
    cdef void take_back(self) noexcept with gil
    cdef bint is_legal(self, int cell) noexcept with gil
    cdef bint is_foul(self, int cell) noexcept with gil
    @cython.locals(index=int)
    cdef int legal_cells(self, int[::1] out, int start) noexcept with gil
    cdef int outcome_of(self, int cell) noexcept with gil
    cdef bint would_win(self, int cell, int seat) noexcept with gil
    cdef u64 turned_key(self, u64 stones_key, int symmetry) noexcept with gil
    cdef int lifted_count(self) noexcept with gil
    cdef int lifted_cell(self, int index) noexcept with gil
    cdef int lifted_seat(self, int index) noexcept with gil
    cdef int playout(self, SplitMix rng) noexcept with gil

    @cython.locals(cell=int)
    cdef show(self)
