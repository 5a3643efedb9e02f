from tttlang.engine.general.boards.geometry cimport Geometry
from tttlang.engine.general.boards.position cimport Position
from tttlang.engine.search cimport Budget, Search, SplitMix, i64, u64
from tttlang.engine.general.proofs.threats cimport ThreatScan

cdef int _FURTHEST_PARTNER


cdef class Pairing:
    cdef Position position
    cdef Geometry geom
    cdef Budget budget
    cdef ThreatScan threats
    cdef int[::1] spare, waiting, demand, urgency
    cdef u64 paired_cells
    cdef i64[::1] paired
    cdef i64 attempt

    cdef bint find(self) noexcept nogil
    cdef bint pair_within(self, int window) noexcept nogil
    cdef int relief(self, int window, int first, int second) noexcept nogil
    cdef bint use(self, int place) noexcept nogil


cdef class PairingRepair(Search):
    cdef Position position
    cdef Geometry geom
    cdef SplitMix rng
    cdef int unpaired
    cdef int[::1] weight, pairs, partner, home, place

    cdef void work(self) noexcept nogil
    cdef void repair(self, int window) noexcept nogil
    cdef int loss(self, int cell) noexcept nogil
    cdef void break_up(self, int cell) noexcept nogil
    cdef int count(self, int window, int place, int pairs, int change) noexcept nogil
