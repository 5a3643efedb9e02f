cimport cython

from tttlang.engine.general.boards.playout_board cimport PlayoutBoard
from tttlang.engine.search cimport Search, SplitMix, i64

cdef int _DRAWN, _UNKNOWN, _ONE, _NEVER


cdef class Mcts(Search):
    cdef PlayoutBoard board
    cdef SplitMix rng
    cdef int pool, used
    cdef short[::1] spot, result
    cdef int[::1] first_child, child_count, visits, mean, uncertainty, path
    cdef i64[::1] reward

    cdef void work(self) noexcept nogil
    cdef void simulate(self) noexcept nogil
    @cython.locals(must_block=bint, blocks=bint)
    cdef void expand(self, int node, int free) noexcept nogil
    cdef int closable_threat(self, int seat) noexcept nogil
    @cython.locals(exploration=int, merit=int, highest=int, child=int, best=int)
    cdef int select(self, int node) noexcept nogil
    @cython.locals(visits=int)
    cdef void back_up(self, int depth, int result) noexcept nogil
    @cython.locals(rivals_differ=bint)
    cdef void settle(self, int node, int seat, int proven) noexcept nogil
    @cython.locals(trial=i64, root=i64)
    cdef int square_root(self, i64 number) noexcept nogil
