cimport cython

from tttlang.engine.general.boards.playout_board cimport PlayoutBoard
from tttlang.engine.search cimport SplitMix

cdef int _FREE

@cython.locals(cell=Py_ssize_t)
cdef void _mark(
    unsigned char[::1] owners, unsigned char owner, unsigned char[::1] out,
    Py_ssize_t start, Py_ssize_t cells
) noexcept nogil


@cython.final
cdef class GameRunner:
    cdef PlayoutBoard board
    cdef SplitMix rng
    cdef unsigned char[::1] planes, mask, owners
    cdef short[::1] order, places, spots
    cdef bint draws_seat, has_every_seat, replies
    cdef readonly bint is_over
    cdef readonly int cells, players, seat, mover, count, winner, illegal_mover
    cdef readonly unsigned long long games, bot_seed

    cdef void clear(self) noexcept
    cpdef void begin(self) noexcept
    cpdef void act(self, int cell) noexcept
    cdef void make_replies(self) noexcept
    cpdef bint play(self, int cell) noexcept
    cdef void swap(self, int one, int other) noexcept
    cdef int random_cell(self) noexcept
    cdef bint is_foul(self, int cell) noexcept
    cpdef int reward(self, int seat) noexcept
    cpdef int last_reward(self) noexcept
    cpdef void write_observation(self, int seat) noexcept
    cdef void mask_fouls(self) noexcept


@cython.locals(runner=GameRunner, number=Py_ssize_t)
cpdef step_all(list runners, long long[::1] actions)
@cython.locals(runner=GameRunner, number=Py_ssize_t)
cpdef report_all(
    list runners, short[::1] rewards, unsigned char[::1] ends, unsigned char[::1] illegal_moves
)
