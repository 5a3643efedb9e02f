from tttlang.engine.general.boards.board cimport Board
from tttlang.engine.search cimport Search, i64

cdef int _GOING_ON, _DRAW, _BUFFER_BYTES, _ZERO, _COMMA, _NEWLINE


cdef class Walker(Search):
    cdef Board board
    cdef public i64 rows_left
    cdef readonly bint finished
    cdef int first_number, size, depth
    cdef unsigned char[::1] buffer
    cdef int[::1] path

    cdef void work(self) noexcept nogil
    cdef void write_row(self) noexcept nogil
    cdef void write(self, int number) noexcept nogil
