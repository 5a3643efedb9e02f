cimport cython

from tttlang.engine.general.boards.fouls cimport Fouls
from tttlang.engine.search cimport SplitMix, u64

cdef u64 _MULTIPLIER, _INCREMENT, _ALL_BITS


@cython.final
cdef class PlayoutBoard:
    cdef public int mover
    cdef int width, cells, players, stride, spots, shortest, longest, root_free, root_mover
    cdef int overline_fails, fouling_seat
    cdef bint closed_five_fails, has_named_rule
    cdef Fouls fouls
    cdef short[::1] ends, root_ends, open_spots
    cdef int[::1] steps

    cdef void set_root(self) noexcept nogil
    cdef void return_to_root(self) noexcept nogil
    cdef int spot_of(self, int cell) noexcept nogil
    cdef int cell_of(self, int spot) noexcept nogil
    cdef bint is_free(self, int spot) noexcept nogil
    cdef int move(self, int spot) noexcept nogil
    @cython.locals(before=int, after=int, length=int, run=int, wins=int)
    cdef bint place(self, int spot) noexcept nogil
    @cython.locals(bits=u64, left=int, index=int)
    cdef int playout(self, SplitMix rng) noexcept nogil
    @cython.locals(before=int, after=int, length=int)
    cdef bint would_win(self, int spot, int seat) noexcept nogil
    cdef bint closes(self, int spot, int threat, int seat) noexcept nogil
