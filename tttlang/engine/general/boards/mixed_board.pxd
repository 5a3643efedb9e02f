cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.general.boards.fouls cimport Fouls
from tttlang.engine.general.boards.layout cimport Layout
from tttlang.engine.search cimport SplitMix, u64

cdef int _GOING_ON, _DRAW, _FREE, _NEVER


cdef class MixedBoard(Board):
    cdef Layout layout
    cdef Fouls fouls
    cdef u64 stones_key
    cdef int rays, win_length, lose_length, owner_bits, overline_fails, fouling_seat
    cdef int winning_pairs, max_stones, log_size
    cdef bint closed_five_fails, has_gravity, lifts
    cdef short[::1] neighbours, log, earlier_pairs, older, newer
    cdef int[::1] lowest, captured, log_starts, stone_counts

    cdef int play(self, int cell) noexcept nogil
    cdef void take_back(self) noexcept nogil
    cdef bint is_legal(self, int cell) noexcept nogil
    @cython.locals(end=int)
    cdef int legal_cells(self, int[::1] out, int start) noexcept nogil
    cdef int outcome_of(self, int cell) noexcept nogil
    @cython.locals(wins=bint)
    cdef bint would_win(self, int cell, int seat) noexcept nogil
    @cython.locals(key=u64, cell=int, seat=int)
    cdef u64 key(self) noexcept nogil
    cdef int lifted_count(self) noexcept nogil
    cdef int lifted_cell(self, int index) noexcept nogil
    cdef int lifted_seat(self, int index) noexcept nogil
    @cython.locals(count=int, index=int)
    cdef int playout(self, SplitMix rng) noexcept nogil

    @cython.final
    cdef int verdict(self, int cell, int seat) noexcept nogil
    @cython.final
    @cython.locals(made=int, ray=Py_ssize_t, rays=Py_ssize_t, length=int, before=Py_ssize_t, after=Py_ssize_t)
    cdef int run_or_shape(self, int cell, int seat) noexcept nogil
    @cython.final
    @cython.locals(is_closed=bint)
    cdef bint is_line(self, int seat, int length, int before, int after) noexcept nogil
    @cython.final
    @cython.locals(at=int)
    cdef bint makes_shape(self, int cell, int own) noexcept nogil
    @cython.final
    @cython.locals(found=int, first=int, second=int, prey=int, ray=int)
    cdef void lift_for(self, int cell, int seat) noexcept nogil
    @cython.final
    cdef void lift(self, int cell) noexcept nogil
    @cython.final
    @cython.locals(at=int)
    cdef void restore_lifted(self, int seat) noexcept nogil
    @cython.final
    cdef void put_newest(self, int cell, int seat) noexcept nogil
    @cython.final
    cdef void put(self, int cell, int seat, int older) noexcept nogil
    @cython.final
    @cython.locals(seat=int, column=int)
    cdef void remove(self, int cell) noexcept nogil
    @cython.final
    cdef int free_above(self, int cell) noexcept nogil
