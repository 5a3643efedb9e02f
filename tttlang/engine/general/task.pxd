cimport cython

ctypedef unsigned long long u64
ctypedef long long i64

cdef u64 ALL_BITS, _GAMMA, _MIX_1, _MIX_2


cdef class Task:
    cdef public i64 nodes, node_limit
    cdef public bint halted
    cdef public object error, watcher
    cdef i64 effort, effort_between_checks
    cdef u64 random_state

    cdef void work(self) noexcept nogil
    cdef bint spend(self, int effort) noexcept nogil
    cdef void consult(self) noexcept with gil
    @cython.locals(bits=u64)
    cdef u64 random(self) noexcept nogil
    cdef int below(self, int bound) noexcept nogil
