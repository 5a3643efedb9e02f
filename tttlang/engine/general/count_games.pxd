cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.search cimport Search, i64, u64

cdef int _GOING_ON
cdef i64 _MOST_GAMES
cdef u64 _LOW_HALF


cdef class GameCounter(Search):
    cdef Board board
    cdef readonly bint overflowed
    # How many more moves the longest game has, once the count is done.
    cdef readonly int longest
    cdef int root_moves, room, used, depth, views
    cdef u64 slots
    cdef u64[::1] keys, stones_keys, zobrist
    cdef i64[::1] totals, ways
    cdef int[::1] legal, parents, index, path, symmetries, images
    cdef short[::1] cells

    cpdef i64 games(self, int moves, int seat)
    @cython.locals(first=i64, end=i64, depth=int, node=int)
    cdef void work(self) noexcept nogil
    @cython.locals(level=int)
    cdef void go_to(self, int node, int depth) noexcept nogil
    @cython.locals(at=int, games=i64)
    cdef void expand(self, int node, int layer) noexcept nogil
    @cython.locals(key=u64, slot=u64, node=int)
    cdef int node_after(self, int parent, int cell, int layer) noexcept nogil
    @cython.locals(at=int)
    cdef void follow_keys(self, int depth) noexcept nogil
    cdef void flip(self, int depth, int cell, int seat) noexcept nogil
