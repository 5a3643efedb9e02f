cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.general.lookahead.evaluation cimport Evaluation
from tttlang.engine.search cimport Search, i64, u64

cdef int _WIN, _DECISIVE, _DEEPEST, _WIDEST, _GOING_ON, _CHOICE
cdef int _REACH, _ATTACKS_TRIED, _MOST_TO_TRY_ALL, _NARROWEST
cdef int _ALL, _BLOCKS, _ATTACKS, _AT_LEAST, _AT_MOST
cdef i64 _FORCINGS, _CAPTURES, _FIRST


cdef class AlphaBeta(Search):
    cdef readonly Board board
    cdef readonly Evaluation evaluation
    cdef public bint trusts_threats, trusts_order
    cdef public int width
    cdef readonly int score
    cdef int cell, index, depth, alpha, beta, effort
    cdef u64 entries
    cdef i64[::1] table
    cdef u64[::1] keys
    cdef int[::1] moves
    cdef i64[::1] ranks

    cdef void work(self) noexcept nogil
    @cython.locals(side=int, score=int, less=int)
    @cython.final
    cdef int try_move(self, int cell, int index, int depth, int alpha, int beta, int ply) noexcept nogil
    @cython.final
    cdef int reduction(self, int index, int depth) noexcept nogil
    @cython.final
    cdef bint sees_the_end(self, int depth) noexcept nogil
    @cython.final
    cdef int final_score(self, int outcome, int side, int ply) noexcept nogil
    @cython.final
    cdef int search_for(self, int side, int depth, int alpha, int beta, int ply) noexcept nogil
    @cython.locals(is_spent=bint, can_attack=bint)
    @cython.final
    cdef int search(self, int side, int depth, int alpha, int beta, int ply) noexcept nogil
    @cython.locals(best=int, cost=int, bound=int)
    @cython.final
    cdef int search_moves(self, int kind, int best_score, int side, int depth, int alpha, int beta, int ply) noexcept nogil
    @cython.final
    cdef int beam(self, int kind, int count, int depth) noexcept nogil
    @cython.locals(start=int, end=int, is_sequel=bint, rank=i64)
    @cython.final
    cdef int list_moves(self, int kind, int side, int depth, int first, int ply) noexcept nogil
    @cython.locals(best=int, rank=i64)
    @cython.final
    cdef int pick(self, int start, int end) noexcept nogil
    @cython.final
    cdef int guess(self, int side) noexcept nogil
    @cython.final
    cdef int shifted(self, int score, int plies) noexcept nogil
    @cython.final
    cdef i64 entry(self, u64 key) noexcept nogil
    @cython.locals(entry=i64)
    @cython.final
    cdef void store(self, u64 key, int cell, int score, int depth, int bound) noexcept nogil
