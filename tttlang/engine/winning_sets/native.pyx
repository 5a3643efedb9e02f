"""The Python binding of the C in c/, which checks every argument. native.pyi documents it."""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free

cdef extern from "search.h" nogil:
    enum:
        C_MAX_CELLS "MAX_CELLS"
        C_MAX_SETS "MAX_SETS"
        C_UNLIMITED "UNLIMITED"
        NO_CELL
        BUCKET
    ctypedef struct Stones:
        uint64_t mover, waiter
    ctypedef struct CSets "Sets":
        int set_count, symmetry_count
        uint64_t all
        uint64_t *sets
    ctypedef struct CTable "Table":
        size_t size, most_size
        bint is_shared
    ctypedef struct Entry:
        uint8_t least, most, best
    ctypedef struct Forcing:
        const CSets *game
        int64_t nodes
    ctypedef struct CSearch "Search":
        Forcing forcing
        CTable *table
        size_t stored

    bint sets_start(CSets *, int, const uint64_t *, int)
    void sets_free(CSets *)
    bint table_start(CTable *, size_t)
    void table_free(CTable *)
    void table_grow(CTable *)
    Entry search_for(CSearch *, Stones, bint, int, int64_t)

MAX_CELLS, MAX_SETS, UNLIMITED = C_MAX_CELLS, C_MAX_SETS, C_UNLIMITED


cdef class Sets:
    cdef CSets game

    def __cinit__(self, cell_count, sets):
        cdef uint64_t[C_MAX_SETS] rising
        cdef int i
        sets = sorted(set(sets))
        if not (1 <= cell_count <= MAX_CELLS and 1 <= len(sets) <= MAX_SETS):
            raise ValueError(f"a game has 1 to {MAX_CELLS} cells and 1 to {MAX_SETS} sets")
        if sets[0] <= 0 or max(sets) >> cell_count:
            raise ValueError("a set holds one or more of the game's cells")
        for i in range(len(sets)):
            rising[i] = sets[i]
        if not sets_start(&self.game, cell_count, rising, len(sets)):
            raise MemoryError

    def __dealloc__(self):
        sets_free(&self.game)

    @property
    def symmetry_count(self):
        return self.game.symmetry_count


cdef class Table:
    cdef CTable table
    cdef Sets sets
    cdef size_t stored
    cdef int searches, running

    def __cinit__(self, Sets sets not None, size_t size):
        self.sets = sets
        if not table_start(&self.table, size):
            raise MemoryError

    def __dealloc__(self):
        table_free(&self.table)

    @property
    def is_crowded(self):
        cdef size_t size = self.table.size
        return size < self.table.most_size and self.stored > size * BUCKET // 4

    def grow(self):
        while self.is_crowded and not self.running:
            table_grow(&self.table)


cdef class Search:
    cdef CSearch *search
    cdef Table table
    cdef bint is_running
    cdef readonly int64_t nodes

    def __cinit__(self, Table table not None):
        if table.running:
            raise RuntimeError("the table is in use")
        self.search = <CSearch *>calloc(1, sizeof(CSearch))
        if not self.search:
            raise MemoryError
        self.table = table
        self.search.table = &table.table
        self.search.forcing.game = &table.sets.game
        table.searches += 1
        table.table.is_shared = table.searches > 1

    def __dealloc__(self):
        free(self.search)

    def run(self, uint64_t mover, uint64_t waiter, bint mover_attacks, int limit, int nodes):
        cdef Stones stones = Stones(mover, waiter)
        cdef Entry entry
        cdef const CSets *game = self.search.forcing.game
        if mover & waiter or (mover | waiter) & ~game.all:
            raise ValueError("each stone needs a cell of its own")
        for cells in game.sets[: game.set_count]:
            if not (cells & ~mover and cells & ~waiter):
                raise ValueError("the game is over")
        if not 1 <= limit <= C_UNLIMITED:
            raise ValueError(f"the limit is from 1 to {UNLIMITED}")
        if self.is_running:
            raise RuntimeError("the search is in use")
        self.is_running = True
        self.table.running += 1
        with nogil:
            entry = search_for(self.search, stones, mover_attacks, limit, nodes)
        self.table.running -= 1
        self.is_running = False
        self.table.stored += self.search.stored
        self.search.stored = 0
        self.nodes = self.search.forcing.nodes
        return entry.least, entry.most, -1 if entry.best == NO_CELL else entry.best
