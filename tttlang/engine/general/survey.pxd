cimport cython

from tttlang.engine.general.pairing cimport Pairing
from tttlang.engine.general.task cimport i64

cdef int _FINEST_NEED, _CELL_BITS, _CELL_MASK


cdef class Survey(Pairing):
    cdef public int attacker
    cdef public bint forcing_only
    cdef int attacker_reach, defender_reach, counter_count, stack_size
    cdef int attacker_threat, defender_threat, fork, fork_one, fork_other
    cdef i64 potential, look
    cdef i64[::1] weight, seen, score, moves
    cdef int[::1] counters, partner, better_move

    cdef void find_threats(self) noexcept nogil
    cdef void note_partners(self, int window) noexcept nogil
    @cython.locals(attacking=bint, must_parry=bint, has_pass=bint)
    cdef int list_moves(self, int start) noexcept nogil
    @cython.final
    cdef i64 priority(self, int cell) noexcept nogil
    cdef void add_score(self, int window, bint is_counter) noexcept nogil
    @cython.locals(move=i64)
    cdef int take_best(self, int start, int end) noexcept nogil
    cdef bint counts(self, int window) noexcept nogil
    cdef int dominating_cell(self, int cell) noexcept nogil
    cdef bint can_spoil(self, int cell) noexcept nogil
