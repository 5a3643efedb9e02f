cimport cython

from tttlang.engine.search cimport i64, u64

cdef u64 _UNKNOWN, _LOW_HALF


@cython.final
cdef class WinTable:
    cdef u64[::1] words, busy
    cdef u64 buckets, most_buckets

    @cython.locals(at=u64, word=u64)
    cdef u64 probe(self, u64 key) noexcept nogil
    @cython.locals(at=u64, old=u64, chosen=u64, least_work=u64)
    cdef void store(self, u64 key, u64 word) noexcept nogil
    @cython.locals(old=u64[::1], buckets=u64, at=i64, word=u64)
    cpdef void make_room(self, i64 nodes)
    cdef bint is_busy(self, u64 key) noexcept nogil
    cdef void mark_busy(self, u64 key, bint is_busy) noexcept nogil
