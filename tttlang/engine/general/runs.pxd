cimport cython

from tttlang.engine.general.task cimport Task, u64

cdef u64 _MULTIPLIER, _INCREMENT, _ALL_BITS


cdef class Runs(Task):
    cdef int width, players, stride, spots, shortest, longest, mover, root_free
    cdef short[::1] ends, open_spots
    cdef int[::1] steps

    cdef int spot_of(self, int cell) noexcept nogil
    cdef int cell_of(self, int spot) noexcept nogil
    cdef bint is_free(self, int spot) noexcept nogil
    @cython.final
    @cython.locals(before=int, after=int, length=int, run=int, wins=int)
    cdef bint place(self, int spot) noexcept nogil
    @cython.locals(bits=u64, left=int, index=int)
    cdef int playout(self) noexcept nogil
    @cython.locals(before=int, after=int, length=int)
    cdef bint would_win(self, int spot, int seat) noexcept nogil
