cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.search cimport SplitMix
from tttlang.rl.observer cimport Observer

cdef int _GOING_ON, _DRAW, _MOST_FALSE_STARTS


@cython.final
cdef class GameRunner:
    cdef Board board
    cdef Observer observer
    cdef SplitMix rng
    cdef int row, root_moves, first, listed, last_mover, false_starts
    cdef bint draws_seat, has_every_seat, replies, keeps_order
    cdef readonly bint is_over
    cdef readonly int cells, players, seat, mover, count, winner, illegal_mover
    cdef readonly unsigned long long games, bot_seed
    cdef int[::1] order
    cdef short[::1] places

    @cython.locals(turn=int)
    cpdef list moves(self, int first)
    @cython.locals(place=int)
    cpdef tuple saved(self)
    @cython.locals(place=int, cell=int)
    cpdef restore(self, tuple saved)
    cdef void clear(self) noexcept
    cpdef void begin(self) except *
    cdef void set_up(self) noexcept
    cpdef void act(self, int cell) except *
    cdef void step(self, int action) except *
    cdef void make_replies(self) except *
    cpdef bint play(self, int cell) except -1
    cdef void make_move(self, int cell) except *
    cdef int turned(self, int seat, int turns) noexcept
    cdef void swap(self, int one, int other) noexcept
    @cython.locals(start=int, end=int)
    cdef int random_cell(self) noexcept
    cpdef int reward(self, int seat) noexcept
    cpdef int last_reward(self) noexcept
    cpdef void write_observation(self, int seat) except *


@cython.locals(runner=GameRunner, number=Py_ssize_t)
cpdef check_actions(list runners, long long[::1] actions)
@cython.locals(runner=GameRunner, number=Py_ssize_t)
cpdef step_all(list runners, long long[::1] actions)
@cython.locals(runner=GameRunner, number=Py_ssize_t, forfeits=int)
cpdef report_all(
    list runners, short[::1] rewards, unsigned char[::1] ends, unsigned char[::1] illegal_moves,
    long long[::1] actions
)
@cython.locals(runner=GameRunner, number=Py_ssize_t)
cpdef write_masks(list runners, unsigned char[::1] masks)
