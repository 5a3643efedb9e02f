"""The Python binding of the C in c/, which checks every argument. native.pyi documents it."""

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free, malloc

cdef extern from "search.h" nogil:
    enum: BUCKET, MOST_BITS, MOST_COLUMNS, MOST_ROWS, NODE_BYTES, NO_BOUND
    ctypedef bint bool
    ctypedef struct Table:
        size_t buckets, most_buckets
    ctypedef struct Problem:
        int width, height, length
        bool is_misere
        uint64_t mine[2]
        uint64_t theirs[2]
        uint64_t empty[2]
    ctypedef struct Search:
        Table *table
        void *nodes_memory
        bool has_company
        int (*must_stop)(void *) noexcept nogil
        void *context
        int64_t nodes, node_limit
        int score, best
    ctypedef bool (*Prove)(Search *, const Problem *, int) noexcept nogil

    bool table_open(Table *, size_t)
    void table_close(Table *)
    void table_grow(Table *)
    bool prove_narrow(Search *, const Problem *, int)
    bool prove_wide(Search *, const Problem *, int)
    Prove fastest_narrow_prover()

cdef enum:
    CHECKS_A_CLOCK_READING = 4  # Reading the clock takes the GIL, which may mean a wait.


def fits(int width, int height):
    has_sides = 0 < width <= MOST_COLUMNS and 0 < height <= MOST_ROWS
    return has_sides and width * (height + 1) <= MOST_BITS


cdef void split(cells, uint64_t *words):
    words[0], words[1] = cells & 0xFFFFFFFFFFFFFFFF, cells >> 64


cdef class Prover:
    cdef Table table
    cdef Problem problem
    cdef Prove prove
    cdef int running
    cdef readonly object cells
    cdef int is_settled
    cdef readonly int64_t nodes

    def __cinit__(self, int width, int height, int length, bint is_misere, size_t memory,
                  bint portable=False):
        if not fits(width, height) or not 0 < length <= max(width, height):
            raise ValueError("the board is too large, or no line fits on it")
        if not table_open(&self.table, memory):
            raise MemoryError
        self.problem.width, self.problem.height = width, height
        self.problem.length, self.problem.is_misere = length, is_misere
        self.prove = prove_narrow if portable else fastest_narrow_prover()
        if width * (height + 1) > 64:
            self.prove = prove_wide
        one = <object>1
        self.cells = sum([((one << height) - 1) << x * (height + 1) for x in range(width)])

    def __dealloc__(self):
        table_close(&self.table)

    @property
    def slots(self):
        return self.table.buckets * BUCKET

    @property
    def can_grow(self):
        return self.table.buckets < self.table.most_buckets

    cdef require_idle(self):
        if self.running:
            raise RuntimeError("a search is running")

    def grow(self):
        self.require_idle()
        table_grow(&self.table)

    def set_up(self, mine, theirs, empty):
        self.require_idle()
        stones = mine | theirs
        if not empty or mine & theirs or stones & empty or (stones | empty) & ~self.cells:
            raise ValueError("that is no position of this board")
        split(mine, self.problem.mine)
        split(theirs, self.problem.theirs)
        split(empty, self.problem.empty)
        self.is_settled = False

    def search(self, int need, int64_t nodes, is_time_up, bint has_company=False):
        if not -NO_BOUND <= need <= NO_BOUND or not self.problem.empty[0] | self.problem.empty[1]:
            raise ValueError("the score is out of range, or no position is set up")
        cdef Search search
        cdef Watch watch = Watch()
        cdef bint is_proved
        watch.prover, watch.search, watch.is_time_up = self, &search, is_time_up
        search.table, search.has_company = &self.table, has_company
        search.must_stop, search.context = must_stop, <void *>watch
        search.nodes, search.node_limit = 0, nodes
        search.nodes_memory = malloc(
            NODE_BYTES * self.problem.width * self.problem.width * self.problem.height
        )
        if not search.nodes_memory:
            raise MemoryError
        self.running += 1
        with nogil:
            is_proved = self.prove(&search, &self.problem, need)
        self.running -= 1
        self.is_settled |= is_proved
        free(search.nodes_memory)
        watch.count_nodes()
        if watch.error is not None:
            error, watch.error = watch.error, None
            raise error
        return (search.score, search.best) if is_proved else None


cdef class Watch:
    """Tells one thread's search when to stop, and keeps the prover's count of nodes current."""

    cdef Prover prover
    cdef Search *search
    cdef object is_time_up, error
    cdef int64_t checks, counted

    cdef void count_nodes(self) noexcept:
        self.prover.nodes += self.search.nodes - self.counted
        self.counted = self.search.nodes

    cdef bint read_clock(self) noexcept:
        self.count_nodes()
        try:
            return self.is_time_up()
        except BaseException as error:
            self.error = error
            return True

    cdef bint must_stop(self) noexcept nogil:
        if self.prover.is_settled:
            return True
        self.checks += 1
        if self.checks % CHECKS_A_CLOCK_READING:
            return False
        with gil:
            return self.read_clock()


cdef int must_stop(void *watch) noexcept nogil:
    return (<Watch>watch).must_stop()
