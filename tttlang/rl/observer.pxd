cimport cython

from tttlang.engine.general.boards.board cimport Board

cdef int _GOING_ON, _DRAW, _FREE, _BLOCKED

@cython.locals(cell=Py_ssize_t)
cdef void _mark_bytes(
    unsigned char[::1] stones, unsigned char stone, unsigned char[::1] out,
    Py_ssize_t start, Py_ssize_t cells
) noexcept nogil
@cython.locals(cell=Py_ssize_t)
cdef void _mark(
    unsigned char[::1] stones, unsigned char stone, short[::1] out,
    Py_ssize_t start, Py_ssize_t cells
) noexcept nogil
cdef void _mark_listed(
    int[::1] cells, int count, unsigned char[::1] out, Py_ssize_t start
) noexcept nogil
@cython.locals(cell=Py_ssize_t)
cdef void _fill(short number, short[::1] out, Py_ssize_t start, Py_ssize_t cells) noexcept nogil


@cython.final
cdef class Observer:
    cdef Py_ssize_t cells, row_size
    cdef int players, first_place, black_place, small_side
    cdef bint is_variant, has_blocked, has_pairs, has_ages, has_limit
    cdef object stand_in
    cdef unsigned char[::1] masks, plain_planes
    cdef short[::1] planes
    cdef int[::1] listed

    @cython.locals(at=Py_ssize_t, plane=int, stone=int)
    cdef void write(self, Board board, int seat, bint may_move, Py_ssize_t row) except *
    @cython.locals(start=Py_ssize_t, row=int, turn=int, is_full=bint, is_counted=bint)
    cdef void write_memory(self, Board board, int seat, Py_ssize_t at) noexcept nogil
    cdef Py_ssize_t fill(self, int number, Py_ssize_t at) noexcept nogil
    @cython.locals(is_simple=bint, count=int, stone=int)
    cdef void write_mask(
        self, Board board, bint may_move, unsigned char[::1] out, Py_ssize_t start
    ) noexcept nogil
    @cython.locals(kept=int)
    cdef int without_fouls(self, Board board, int count) noexcept nogil
