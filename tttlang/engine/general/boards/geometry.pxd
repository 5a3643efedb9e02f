from tttlang.engine.search cimport u64


cdef class Geometry:
    cdef readonly int width, height, length, players, cells, windows, symmetries
    cdef int[::1] window_cells, flank_cells, track, cell_sums, images
    cdef int[::1] through_start, through, flanked_start, flanked
    cdef int[::1] centrality, by_centrality
    cdef u64[::1] stone_keys, bit

    cdef bint holds(self, int x, int y) noexcept nogil
    cdef void add_windows(self, int dx, int dy) noexcept nogil
    cdef void index_by_cell(self, int[::1] cells, int each, int[::1] starts, int[::1] windows) noexcept nogil
