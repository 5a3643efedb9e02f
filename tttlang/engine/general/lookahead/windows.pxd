cimport cython

from tttlang.engine.general.boards.layout cimport Layout
from tttlang.engine.search cimport i64


@cython.final
cdef class Windows:
    cdef readonly int cells, count
    cdef readonly bint is_complete
    cdef int[::1] worths, needs, groups, starts, empties, members, steps, link_starts, links
    cdef i64[::1] tallies

    @cython.locals(cell=int, width=int, side=int)
    cdef group(self, geometry)
    @cython.locals(size=int, empty=int, shifts="int[::1]", steps="int[::1]", origin=int, index=int, at=int)
    cdef lay(self, pattern, Layout layout)
    cdef link(self)
