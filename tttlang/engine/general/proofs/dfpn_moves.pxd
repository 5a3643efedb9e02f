cimport cython

from tttlang.engine.general.proofs.fours cimport FourSearch
from tttlang.engine.general.boards.geometry cimport Geometry
from tttlang.engine.general.proofs.dfpn_graph cimport ProofGraph
from tttlang.engine.general.boards.listed_position cimport ListedPosition
from tttlang.engine.search cimport Budget, i64

cdef int _PASS, _LOWER, _CELL_BITS, _SLOW_MOVES, _USUAL, _FORCED


@cython.final
cdef class Expander:
    cdef ListedPosition position
    cdef Geometry geom
    cdef Budget budget
    cdef ProofGraph graph
    cdef FourSearch fours
    cdef int[::1] cells
    cdef i64[::1] listed
    cdef i64 listings
    cdef int scale

    cdef void expand_attack(self, int node) noexcept nogil
    cdef void expand_defence(self, int node) noexcept nogil
    cdef void add_blocks(self, int node) noexcept nogil
    cdef void add_threats(self, int node) noexcept nogil
    cdef void add_slow_moves(self, int node) noexcept nogil
    @cython.locals(is_four=bint)
    cdef void add_defences(self, int node) noexcept nogil
    cdef void add_every_defence(self, int node) noexcept nogil
    cdef int proof_guess(self, int cell) noexcept nogil
    cdef int disproof_guess(self, int cell) noexcept nogil
    @cython.locals(total=int, most=int, count=int)
    cdef int merit(self, int cell, int seat) noexcept nogil
