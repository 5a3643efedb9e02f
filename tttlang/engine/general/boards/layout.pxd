cimport cython

from tttlang.engine.search cimport u64


@cython.final
cdef class Layout:
    cdef readonly int width, height, layer_width, layers, rays, shapes
    cdef readonly bint wraps
    cdef u64[::1] keys
    cdef unsigned char[::1] columns
    cdef short[::1] neighbours
    cdef int[::1] offsets, shape_ends

    cdef void fill_ray(self, int ray, int dx, int dy, int dz) noexcept nogil
    @cython.locals(column=int, x=int, y=int, z=int)
    cdef int moved(self, int cell, int dx, int dy, int dz) noexcept nogil
