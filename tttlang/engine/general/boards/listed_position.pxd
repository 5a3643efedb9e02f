cimport cython

from tttlang.engine.general.boards.position cimport Position

cdef int _MOST_NEEDED


cdef class ListedPosition(Position):
    cdef int[::1] sizes, members, list_of, index_of

    cpdef void copy_from(self, Position other)
    @cython.final
    cdef int count(self, int seat, int need) noexcept nogil
    @cython.final
    cdef int window(self, int seat, int need, int index) noexcept nogil
    cdef bint count_stone(self, int cell, int seat, int change) noexcept nogil
    @cython.final
    cdef void relist(self, int window) noexcept nogil
