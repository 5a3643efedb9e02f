cimport cython

from tttlang.engine.general.boards.fouls cimport Fouls
from tttlang.engine.general.boards.geometry cimport Geometry
from tttlang.engine.search cimport u64

cdef int FREE, SPOILED
cdef u64 _LOW_HALF


cdef class Position:
    cdef readonly Geometry geom
    cdef Fouls fouls
    cdef readonly int overline_fails, fouling_seat
    cdef readonly bint closed_five_fails, has_named_rule, is_restricted
    cdef readonly int cells, windows, length, players, free, max_ply
    cdef public int mover
    cdef int[::1] owner, filled, own, free_sum
    cdef u64[::1] keys

    cdef bint is_open(self, int seat, int window) noexcept nogil
    cdef bint can_foul(self, int seat) noexcept nogil
    cdef bint forbids(self, int cell) noexcept nogil
    cdef bint has_legal_move(self) noexcept nogil
    cdef int closing_cell(self, int seat, int window) noexcept nogil
    cdef int other_block(self, int seat, int cell) noexcept nogil
    cdef bint forks(self, int seat, int cell, int one, int other) noexcept nogil
    cdef int move(self, int cell) noexcept nogil
    cdef bint place(self, int cell) noexcept nogil
    cdef void lift(self, int cell) noexcept nogil
    @cython.locals(won=bint)
    cdef bint count_stone(self, int cell, int seat, int change) noexcept nogil
    cdef void apply_restrictions(self, int cell, int seat, int change) noexcept nogil
    cdef int least_symmetry(self) noexcept nogil
    cdef u64 slot_of(self, u64 key, u64 slots) noexcept nogil
