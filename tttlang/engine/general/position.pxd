cimport cython

from tttlang.engine.general.geometry cimport Geometry
from tttlang.engine.general.task cimport Task, u64

cdef int FREE, SPOILED
cdef u64 _LOW_HALF


cdef class Position(Task):
    cdef Geometry shape
    cdef bint exact
    cdef readonly int cells, windows, length, players, free, max_ply
    cdef public int mover
    cdef int[::1] owner, filled, own, free_sum
    cdef u64[::1] keys

    cdef void clear(self) noexcept nogil
    cdef bint is_open(self, int seat, int window) noexcept nogil
    cdef bint place(self, int cell) noexcept nogil
    cdef void lift(self, int cell) noexcept nogil
    @cython.locals(won=bint)
    cdef bint count_stone(self, int cell, int seat, int change) noexcept nogil
    cdef int least_symmetry(self) noexcept nogil
    cdef u64 slot_of(self, u64 key, u64 slots) noexcept nogil
