cimport cython

from tttlang.engine.general.boards.geometry cimport Geometry
from tttlang.engine.general.boards.listed_position cimport ListedPosition
from tttlang.engine.search cimport Budget, i64, u64

cdef int _DEEPEST, _MOST_TRIES, _REMEMBERED, _CELL_BITS


@cython.final
cdef class FourSearch:
    cdef ListedPosition position
    cdef Geometry geom
    cdef Budget budget
    cdef int best, tries_left, zone_size
    cdef bint rests_on_foul
    cdef i64 searches, listings
    cdef int[::1] zone, moves
    cdef i64[::1] zoned, listed
    cdef u64[::1] failures

    cdef int find(self) noexcept nogil
    @cython.locals(key=u64, slot=i64)
    cdef int attack(self, int depth, int top) noexcept nogil
    cdef int defend(self, int depth, int top) noexcept nogil
    cdef int block(self, int cell, int depth, int top) noexcept nogil
    cdef int list_fours(self, int top) noexcept nogil
    @cython.locals(rank=int)
    cdef int rank(self, int cell) noexcept nogil
    cdef void add_to_zone(self, int cell) noexcept nogil
    cdef void add_four_to_zone(self, int window) noexcept nogil
    cdef void add_counters_to_zone(self, int seat) noexcept nogil
