cimport cython

from tttlang.engine.search cimport i64, u64

cdef int _ENDLESS


@cython.final
cdef class ProofGraph:
    cdef i64 capacity, edge_capacity
    cdef readonly int nodes, edges
    cdef u64[::1] keys
    cdef int[::1] slots, proof, disproof, first, child
    cdef short[::1] edge_count, order, plies, best, cell, proof_guess, disproof_guess

    cdef bint is_full(self) noexcept nogil
    @cython.locals(slot=i64)
    cdef int node_for(self, u64 key, int order) noexcept nogil
    cdef void add_edge(self, int node, int cell, int proof, int disproof) noexcept nogil
    cdef int end(self, int node) noexcept nogil
    cdef int edge_to(self, int node, int cell) noexcept nogil
    cdef int proof_of(self, int edge) noexcept nogil
    cdef int disproof_of(self, int edge) noexcept nogil
    cdef int plies_of(self, int edge) noexcept nogil
    cdef bint is_settled(self, int node) noexcept nogil
    cdef void prove(self, int node, int plies, int best) noexcept nogil
    cdef void disprove(self, int node) noexcept nogil
