cimport cython

cdef int _FREE, _BLACK, _BLOCKED, _LEGAL, _FALSE_DOUBLE, _FIVE, _FOUL, _FEWEST_PARTNERS, _MOST_GAINED


@cython.final
cdef class Fouls:
    cdef int cells
    cdef int[::1] spots, steps
    cdef unsigned char[::1] marks

    cdef void put(self, int cell, bint is_black) noexcept nogil
    cdef void clear(self, int cell) noexcept nogil
    cdef bint is_foul(self, int cell) noexcept nogil
    cdef bint stays_legal(self, int cell) noexcept nogil
    @cython.locals(is_overline=bint, before=int, after=int, run=int, fours=int, apparent=int, threes=int, gaps=int)
    cdef int classify(self, int spot) noexcept nogil
    cdef int black_run(self, int spot, int step) noexcept nogil
    cdef int joined(self, int gap, int step) noexcept nogil
    cdef bint ends_open(self, int spot, int step) noexcept nogil
    cdef bint can_straighten(self, int spot, int step) noexcept nogil
    @cython.locals(lacking=int, partners=int)
    cdef bint may_leave_no_move(self, int moves) noexcept nogil
