cimport cython

from tttlang.engine.general.boards.layout cimport Layout
from tttlang.engine.search cimport u64

cdef u64 _ONE


@cython.final
cdef class PackedWindows:
    cdef Layout layout
    cdef int length, cells, stride, windows, words
    cdef u64 empty_word
    cdef u64[::1] entries, addends
    cdef short[::1] steps
    cdef int[::1] used, track
    cdef unsigned char[::1] seen

    @cython.locals(cell=int, count=int, ray=int, is_inside=bint)
    cdef void add_direction(self, int direction) noexcept nogil
    @cython.locals(windows=int, start=int, place=int)
    cdef void add_track(self, int count) noexcept nogil
    @cython.locals(at=int, word=u64)
    cdef void add_cell(self, int cell) noexcept nogil
    @cython.locals(stride=int, at=int, entry=int)
    cdef close_up(self)
