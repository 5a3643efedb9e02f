cimport cython

from tttlang.engine.any_rules.move_order cimport MoveOrder
from tttlang.engine.any_rules.win_table cimport WinTable
from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.search cimport Search, i64, u64

cdef int _NEVER, _GOING_ON, _OPEN, _ALL, _THREATS, _SHALLOW, _SORTED_CHOICES
cdef int _HINT, _BLOCK, _PUT_OFF, _PLIES_WITH_MARKS


cdef class WinSearch(Search):
    cdef readonly Board board
    cdef readonly MoveOrder order
    cdef WinTable table
    cdef public int attacker, attacks_tried, depth, root_symmetries
    cdef public bint counts_defences, winner_moves_last, has_company
    cdef readonly int length, best
    cdef readonly bint is_too_deep
    cdef u64 salt
    cdef int most_plies, room
    cdef int[::1] images, cells, scores
    # One of each for each position of the line that is being searched.
    cdef int[::1] depths, lengths, firsts, nexts, ends, symmetries
    cdef u64[::1] keys
    cdef i64[::1] nodes_before

    @cython.locals(ply=int, length=int, cell=int)
    cdef void work(self) noexcept nogil
    @cython.locals(attacks=bint, cost=int, killer=int, key=u64, known=u64, least=int, most=int)
    cdef int enter(self, int ply, int depth) noexcept nogil
    cdef int cost(self) noexcept nogil
    @cython.locals(attacks=bint, first=int, count=int, end=int, cell=int, outcome=int, index=int)
    cdef int list_choices(self, int ply, int hint) noexcept nogil
    cdef bint is_worth_trying(self, int ply, int cell) noexcept nogil
    @cython.locals(index=int)
    cdef bint is_threatened(self, int first, int count) noexcept nogil
    @cython.locals(at=int, best=int, index=int, reply=int, cell=int)
    cdef int next_choice(self, int ply) noexcept nogil
    @cython.locals(at=int, cell=int, kept=int)
    cdef bint descend(self, int ply) noexcept nogil
    @cython.locals(attacks=bint, cell=int)
    cdef int back_up(self, int ply, int found) noexcept nogil
    @cython.locals(length=int, known=u64, least=i64, most=i64, hint=u64, work=u64, nodes=i64)
    cdef int leave(self, int ply, int found, int best) noexcept nogil
