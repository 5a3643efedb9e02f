from tttlang.engine.general.boards.position cimport Position
from tttlang.engine.search cimport Search, i64

cdef int _BUFFER_BYTES, _ZERO, _COMMA, _NEWLINE


cdef class Walker(Search):
    cdef Position position
    cdef public i64 rows_left
    cdef readonly bint finished
    cdef int first_number, size, depth
    cdef unsigned char[::1] buffer
    cdef int[::1] path

    cdef void work(self) noexcept nogil
    cdef void write_row(self, int winner) noexcept nogil
    cdef void write(self, int number) noexcept nogil
