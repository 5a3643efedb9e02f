cimport cython

from tttlang.engine.general.boards.scored_position cimport ScoredPosition
from tttlang.engine.search cimport Search, SplitMix, i64, u64

cdef int _WIN, _EXACT, _AT_LEAST, _AT_MOST, _WIDEST, _BEAM, _WORTH_BITS


cdef class Negamax(Search):
    cdef readonly ScoredPosition position
    cdef SplitMix rng
    cdef public bint sees_threats
    cdef readonly int best, score
    cdef int seat, depth, root_count
    cdef u64 entries
    cdef u64[::1] table
    cdef int[::1] root_moves, moves
    cdef i64[::1] ranks

    @cython.locals(cell=int)
    cpdef list ranked_moves(self)
    cdef void work(self) noexcept nogil
    @cython.locals(reduced=bint)
    cdef int try_move(self, int cell, int index, int depth, int alpha, int beta, int ply) noexcept nogil
    cdef int search_after(self, int cell, int depth, int alpha, int beta, int ply) noexcept nogil
    @cython.locals(has_more_answers=bint)
    cdef int search(self, int depth, int alpha, int beta, int ply) noexcept nogil
    cdef int search_blocks(self, int cell, int rival, int depth, int alpha, int beta, int ply) noexcept nogil
    @cython.locals(key=u64, packed=u64, slot=i64, remembered=int, known_depth=int, score=int, bound=int, best=int)
    cdef int search_moves(self, int depth, int alpha, int beta, int ply, int forker) noexcept nogil
    cdef int list_moves(self, int start, int remembered, int forker) noexcept nogil
    @cython.final
    cdef int rank(self, int cell) noexcept nogil
    cdef int estimate(self) noexcept nogil
