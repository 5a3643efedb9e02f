cimport cython

from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.general.boards.layout cimport Layout

cdef int _REACH, _MOST_HISTORY


@cython.final
cdef class MoveOrder:
    cdef Board board
    cdef Layout layout
    cdef int[::1] history, killers

    cpdef void begin(self)
    @cython.locals(total=int, at=int)
    cdef int nearness(self, int cell) noexcept nogil
    @cython.locals(at=int)
    cdef bint is_near(self, int cell, int seat, int reach) noexcept nogil
    cdef int score(self, int cell) noexcept nogil
    cdef int killer(self) noexcept nogil
    @cython.locals(at=int)
    cdef void reward(self, int cell, int weight) noexcept nogil
