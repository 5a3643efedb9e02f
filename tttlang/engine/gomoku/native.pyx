"""The Python binding of the C in c/, which checks every argument. native.pyi documents it."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free

from tttlang.game import Point

cdef extern from "search.h" nogil:
    enum: BLACK, WHITE, FREE, RENJU, WIN, WINNING_FOUR, BUCKET, MAX_MOVES
    enum:
        C_MAX_SIDE "MAX_SIDE"
        C_WON "WON"
        C_DECISIVE "DECISIVE"
        C_SCORE_PER_LOGIT "SCORE_PER_LOGIT"
    ctypedef struct Weights: pass
    ctypedef struct Network: pass
    ctypedef struct Evaluator: pass
    ctypedef struct Tables:
        int rule
    ctypedef struct CTable "Table":
        uint64_t *words
        size_t buckets
        int age
    ctypedef struct Board:
        int width, height, mover, stones
        uint8_t *holds
    ctypedef struct Win:
        int plies, cell
    ctypedef struct Frame:
        int length
        uint16_t *line
    ctypedef struct FoursLine:
        int length
        uint16_t *cells
    ctypedef struct LongFours:
        FoursLine line
    ctypedef struct Search:
        Board board
        Evaluator *evaluators
        CTable *table
        uint64_t seed
        int64_t nodes, node_limit, fours_left
        int (*is_time_up)(void *) noexcept nogil
        void *context
        bint halted
        int root_score
        Frame *frames
        LongFours fours

    void tables_build(Tables *, int)
    int view_of(int, int)
    void network_build(Network *, const Weights *, int, bint)
    int cell_at(int, int)
    int cell_x(int)
    int cell_y(int)
    void board_start(Board *, const Tables *, int, int)
    void board_put(Board *, int, int)
    void board_undo(Board *)
    int threat_cells(const Board *, int, int, uint16_t *)
    int sensible_moves(Board *, uint16_t *)
    int legal_moves(Board *, uint16_t *)
    Win win_by_fours(Board *, int *)
    void eval_start(Evaluator *, const Network *, const Board *, int)
    int eval_score(Evaluator *, const Board *)
    void eval_moves(Evaluator *, const Board *, const uint16_t *, int, float *)
    void search_reset(Search *)
    int long_fours_win(LongFours *, const uint16_t *, int, int64_t)
    int search_ceiling(Search *, int)
    int search_root(Search *, const uint16_t *, int, int, int, int)

MAX_SIDE, WON, DECISIVE, SCORE_PER_LOGIT = C_MAX_SIDE, C_WON, C_DECISIVE, C_SCORE_PER_LOGIT


cdef void *zeroed(size_t size) except NULL:
    cdef void *memory = calloc(1, size)
    if not memory:
        raise MemoryError
    return memory


cdef object point_of(int cell):
    return Point(cell_x(cell) + 1, cell_y(cell) + 1)


cdef list points_of(const uint16_t *cells, int count):
    return [point_of(cells[i]) for i in range(count)]


cdef class Knowledge:
    cdef Tables *tables
    cdef Network *networks
    cdef int views

    def __cinit__(self, int rule, bytes weights not None, bint portable=False):
        if len(weights) != sizeof(Weights):
            raise ValueError("these weights are not for this network")
        cdef const Weights *numbers = <const Weights *><const char *>weights
        cdef int colour
        self.views = 2 if rule & RENJU else 1
        self.tables = <Tables *>zeroed(sizeof(Tables))
        self.networks = <Network *>zeroed(self.views * sizeof(Network))
        with nogil:
            tables_build(self.tables, rule)
            for colour in range(self.views):
                network_build(&self.networks[colour], numbers, view_of(rule, colour), portable)

    def __dealloc__(self):
        free(self.tables)
        free(self.networks)


cdef class Table:
    cdef CTable table
    cdef readonly size_t size

    def __cinit__(self, size_t size):
        self.size = size
        self.table.buckets = max(<size_t>1, size // (BUCKET * sizeof(uint64_t)))
        self.table.words = <uint64_t *>zeroed(self.table.buckets * BUCKET * sizeof(uint64_t))

    def __dealloc__(self):
        free(<void *>self.table.words)

    def grow_older(self):
        self.table.age = (self.table.age + 1) & 0xFFFF


cdef int check_clock(void *context) noexcept with gil:
    # Calling Python code is also what lets Ctrl-C through.
    cdef Searcher searcher = <Searcher>context
    try:
        return True if searcher.is_time_up() else False
    except BaseException as error:
        searcher.error = error
        return True


cdef class Searcher:
    cdef Search *state
    cdef Board *board
    cdef Knowledge knowledge
    cdef Table table
    cdef object is_time_up, error

    def __cinit__(self, Knowledge knowledge not None, int width, int height):
        if not (0 < width <= C_MAX_SIDE and 0 < height <= C_MAX_SIDE):
            raise ValueError(f"a side of the board is 1 to {MAX_SIDE}")
        self.knowledge = knowledge
        self.state = <Search *>zeroed(sizeof(Search))
        self.state.is_time_up = check_clock
        self.state.context = <void *>self
        self.board = &self.state.board
        board_start(self.board, knowledge.tables, width, height)
        cdef int colour
        for colour in range(2):
            network = &knowledge.networks[colour % knowledge.views]
            eval_start(&self.state.evaluators[colour], network, self.board, colour)

    def __dealloc__(self):
        free(self.state)

    cdef int free_cell(self, point) except -1:
        cdef int x, y
        x, y = point
        if not (0 < x <= self.board.width and 0 < y <= self.board.height):
            raise ValueError(f"({x},{y}) is off the board")
        if self.board.holds[cell_at(x - 1, y - 1)] != FREE:
            raise ValueError(f"({x},{y}) is already taken")
        return cell_at(x - 1, y - 1)

    cdef int free_cells(self, points, uint16_t *cells) except -1:
        cdef int count = 0
        for point in dict.fromkeys(map(tuple, points)):
            cells[count] = self.free_cell(point)
            count += 1
        return count

    def set_up(self, stones, bint white_to_move):
        while self.board.stones:
            board_undo(self.board)
        for point, is_white in stones:
            board_put(self.board, self.free_cell(point), WHITE if is_white else BLACK)
        self.board.mover = white_to_move

    def play(self, point):
        board_put(self.board, self.free_cell(point), self.board.mover)

    def undo(self):
        if not self.board.stones:
            raise ValueError("there is nothing to undo")
        board_undo(self.board)

    def fives(self, bint of_rival=False):
        cdef uint16_t[MAX_MOVES] cells
        return points_of(cells, threat_cells(self.board, self.board.mover ^ of_rival, WIN, cells))

    def open_fours(self, bint of_rival=False):
        cdef uint16_t[MAX_MOVES] cells
        cdef int colour = self.board.mover ^ of_rival
        return points_of(cells, threat_cells(self.board, colour, WINNING_FOUR, cells))

    def legal_moves(self):
        cdef uint16_t[MAX_MOVES] cells
        return points_of(cells, legal_moves(self.board, cells))

    def sensible_moves(self):
        cdef uint16_t[MAX_MOVES] cells
        return points_of(cells, sensible_moves(self.board, cells))

    def win_by_fours(self, int budget):
        cdef Win win = win_by_fours(self.board, &budget)
        return (point_of(win.cell), win.plies) if win.plies else None

    def score(self):
        return eval_score(&self.state.evaluators[self.board.mover], self.board)

    def logits(self, points):
        cdef uint16_t[MAX_MOVES] cells
        cdef float[MAX_MOVES] logits
        cdef int i, count = self.free_cells(points, cells)
        self.score()
        eval_moves(&self.state.evaluators[self.board.mover], self.board, cells, count, logits)
        return {point_of(cells[i]): logits[i] for i in range(count)}

    @property
    def nodes(self):
        return self.state.nodes

    def begin(self, Table table not None, uint64_t seed, int64_t fours=0):
        self.table = table
        self.state.table = &table.table
        self.state.seed = seed
        self.state.fours_left = fours
        search_reset(self.state)

    cdef watch(self, is_time_up):
        if self.table is None:
            raise ValueError("a search needs a table")
        self.is_time_up = is_time_up

    cdef stop_watching(self):
        error, self.error, self.is_time_up = self.error, None, None
        if error is not None:
            raise error

    def long_win(self, points, int64_t budget, is_time_up):
        cdef uint16_t[MAX_MOVES] cells
        cdef int plies, count = self.free_cells(points, cells)
        cdef LongFours *fours = &self.state.fours
        self.watch(is_time_up)
        with nogil:
            plies = long_fours_win(fours, cells, count, budget)
        self.stop_watching()
        return (plies, points_of(fours.line.cells, fours.line.length)) if plies else None

    def ceiling(self, point, is_time_up):
        cdef int score, cell = self.free_cell(point)
        self.watch(is_time_up)
        with nogil:
            score = search_ceiling(self.state, cell)
        self.stop_watching()
        return score

    def search(self, points, int depth, int alpha, int beta, int64_t node_limit, is_time_up):
        cdef uint16_t[MAX_MOVES] cells
        cdef int score, count = self.free_cells(points, cells)
        if not count:
            raise ValueError("a search needs a move")
        self.state.node_limit = node_limit
        self.watch(is_time_up)
        with nogil:
            score = search_root(self.state, cells, count, depth, alpha, beta)
        self.stop_watching()
        line = points_of(self.state.frames[0].line, self.state.frames[0].length)
        return self.state.root_score if line else score, line, not self.state.halted


include "prover.pxi"
