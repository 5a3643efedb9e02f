cimport cython

from tttlang.engine.general.boards.geometry cimport Geometry
from tttlang.engine.general.boards.position cimport Position
from tttlang.engine.search cimport Budget, i64

cdef int _FINEST_NEED, _CELL_BITS, _CELL_MASK


@cython.final
cdef class ThreatScan:
    cdef Position position
    cdef Geometry geom
    cdef int attacker, attacker_reach, defender_reach, target_count, counter_count
    cdef int attacker_threat, defender_threat, fork, fork_one, fork_other
    cdef i64 potential, scans
    cdef i64[::1] weight, seen
    cdef int[::1] targets, counters, partner

    cdef void scan(self) noexcept nogil
    cdef void look_for_fork(self, int window) noexcept nogil
    cdef int winning_cell_after_fork(self, int window) noexcept nogil
    cdef bint is_live(self, int window) noexcept nogil


@cython.final
cdef class MoveStack:
    cdef Position position
    cdef Geometry geom
    cdef Budget budget
    cdef ThreatScan threats
    cdef bint forcing_only, learns
    cdef i64 listings
    cdef i64[::1] score, parries, moves, tries, successes
    cdef int[::1] dominator

    @cython.locals(attacking=bint, must_parry=bint, has_pass=bint)
    cdef int push(self, int start) noexcept nogil
    @cython.locals(move=i64)
    cdef int take_best(self, int start, int end) noexcept nogil
    cdef i64 priority(self, int cell) noexcept nogil
    @cython.locals(entry=int)
    cdef void weigh_by_history(self) noexcept nogil
    cdef void note(self, int cell, bint succeeded) noexcept nogil
    cdef void score_cells(self, bint with_counters) noexcept nogil
    cdef void add_score(self, int window, bint is_counter, int times) noexcept nogil
    cdef void mark_parries(self, int window) noexcept nogil
    cdef int dominating_cell(self, int cell) noexcept nogil
    cdef bint is_pass(self, int cell) noexcept nogil
