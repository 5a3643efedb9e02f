cimport cython

ctypedef unsigned long long u64
ctypedef long long i64

cdef u64 ALL_BITS, _GAMMA, _MIX_1, _MIX_2


cdef class Budget:
    cdef public i64 nodes, node_limit
    cdef public bint halted
    cdef public object error, watcher
    cdef i64 effort, effort_between_checks

    cdef bint spend(self, int effort) noexcept nogil
    cdef void check_clock(self) noexcept with gil


cdef class Search:
    cdef readonly Budget budget

    cdef void work(self) noexcept nogil


cdef class SplitMix:
    cdef u64 state

    @cython.locals(bits=u64)
    cdef u64 bits(self) noexcept nogil
    cdef int below(self, int bound) noexcept nogil
