cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.search cimport Search, SplitMix, i64

cdef int _DRAWN, _UNKNOWN, _FREE, _ONE, _FEW_VISITS
cdef int[::1] _EXPLORATIONS, _UNCERTAINTIES


cdef class Mcts(Search):
    cdef Board board
    cdef SplitMix rng
    cdef int pool, used, root_moves, listed
    cdef bint keeps_list
    cdef short[::1] cell, result
    cdef int[::1] first_child, child_count, visits, mean, uncertainty, path, candidates
    cdef i64[::1] reward

    cdef void work(self) noexcept nogil
    @cython.final
    @cython.locals(node=int, depth=int, result=int)
    cdef void simulate(self) noexcept nogil
    @cython.final
    @cython.locals(must_block=bint, blocks=bint, threat=int, count=int)
    cdef void expand(self, int node) noexcept nogil
    @cython.final
    cdef void adopt(self, int node, int first, int count) noexcept nogil
    @cython.final
    cdef int winning_cell(self, int seat) noexcept nogil
    @cython.final
    cdef bint parries(self, int cell, int threat, int seat) noexcept nogil
    @cython.final
    @cython.locals(exploration=int, merit=int, highest=int, child=int, first=Py_ssize_t, at=Py_ssize_t)
    cdef int select(self, int node) noexcept nogil
    @cython.final
    @cython.locals(visits=i64, seat=int)
    cdef void back_up(self, int depth, int result) noexcept nogil
    @cython.final
    @cython.locals(rivals_differ=bint)
    cdef void settle(self, int node, int seat, int proven) noexcept nogil
    @cython.final
    @cython.locals(trial=i64, root=i64)
    cdef int uncertainty_after(self, i64 visits) noexcept nogil
