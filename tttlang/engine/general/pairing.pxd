from tttlang.engine.general.position cimport Position
from tttlang.engine.general.task cimport i64, u64

cdef int _FURTHEST_PARTNER


cdef class Pairing(Position):
    cdef int[::1] targets, spare, waiting, demand, urgency
    cdef int target_count
    cdef u64[::1] bit
    cdef u64 paired_cells
    cdef i64[::1] paired
    cdef i64 attempt

    cdef bint find_pairing(self) noexcept nogil
    cdef bint pair_within(self, int window) noexcept nogil
    cdef int relief(self, int window, int first, int second) noexcept nogil
    cdef bint use(self, int cell) noexcept nogil
