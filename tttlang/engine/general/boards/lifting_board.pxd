cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.general.boards.mixed_board cimport MixedBoard
from tttlang.engine.search cimport SplitMix, u64

cdef int _GOING_ON, _DRAW, _FREE


cdef class LiftingBoard(MixedBoard):
    cdef int winning_pairs, max_stones, log_size
    cdef short[::1] log, earlier_pairs, older, newer
    cdef int[::1] captured, log_starts, stone_counts

    cdef int play(self, int cell) noexcept nogil
    cdef void take_back(self) noexcept nogil
    @cython.locals(is_last=bint)
    cdef int outcome_of(self, int cell) noexcept nogil
    cdef bint would_win(self, int cell, int seat) noexcept nogil
    @cython.locals(key=u64, cell=int, seat=int)
    cdef u64 turned_key(self, u64 stones_key, int symmetry) noexcept nogil
    cdef int lifted_count(self) noexcept nogil
    cdef int lifted_cell(self, int index) noexcept nogil
    cdef int lifted_seat(self, int index) noexcept nogil
    @cython.locals(cell=int)
    cdef int stones_by_age(self, int seat, int[::1] out) noexcept nogil
    @cython.locals(count=int, index=int)
    cdef int playout(self, SplitMix rng) noexcept nogil

    @cython.final
    cdef int lift_and_judge(self, int cell, int seat) noexcept nogil
    @cython.final
    @cython.locals(found=int, first=int, second=int, last=int, prey=int, is_closed=bint)
    cdef void capture(self, int cell, int seat) noexcept nogil
    @cython.final
    cdef void lift(self, int cell) noexcept nogil
    @cython.final
    @cython.locals(at=int)
    cdef void restore_lifted(self, int seat) noexcept nogil
    @cython.final
    cdef void put_newest(self, int cell, int seat) noexcept nogil
    @cython.final
    cdef void put_after(self, int cell, int seat, int older) noexcept nogil
    @cython.final
    cdef void remove_aged(self, int cell) noexcept nogil
