cimport cython

from tttlang.engine.general.boards.position cimport Position
from tttlang.engine.search cimport Search, i64, u64

cdef i64 _MOST_GAMES


cdef class GameCounter(Search):
    cdef Position position
    cdef int endings
    cdef readonly bint overflowed
    cdef u64 slots
    cdef i64 slots_left, pool_size, used, root
    cdef u64[::1] index
    cdef i64[::1] pool

    cpdef i64 games(self, int moves, bint by_foul)
    cdef void work(self) noexcept nogil
    @cython.locals(key=u64, slot=u64, totals=i64)
    cdef i64 count(self, int ply) noexcept nogil
    @cython.locals(target=i64)
    cdef void add(self, i64 totals, i64 later) noexcept nogil
