# The binding of c/prover.h, which native.pyx includes. native.pyi documents it.

cdef extern from "prover.h" nogil:
    enum: ATTACKER, DEFENDER
    enum:
        C_MOST_PROVERS "MOST_PROVERS"
    const float HOPELESS
    ctypedef struct ProofTable: pass
    ctypedef struct Team:
        ProofTable *table
        int size
    ctypedef struct Summary:
        float cost, work
        int move, latest, count
    ctypedef struct Zone: pass
    ctypedef struct ProofNode:
        Summary info
        Zone zone
        uint8_t *open
    ctypedef struct CProver "Prover":
        Board board
        Evaluator *evaluators
        Team *team
        int number
        int64_t nodes
        ProofNode *path

    bint zone_add_stone(Zone *, const Board *, int)
    int spot_count(const Board *)
    ProofTable *proof_table_new(size_t, const Board *)
    void proof_table_free(ProofTable *)
    void prover_run(CProver *, int64_t)

MOST_PROVERS = C_MOST_PROVERS


cdef class Prover:
    cdef CProver *state
    cdef Board *board
    cdef ProofNode *root
    cdef Knowledge knowledge
    cdef Prover leader  # Owns the team, unless this prover does.

    def __cinit__(self, Knowledge knowledge not None, int width, int height, size_t memory,
                  Prover leader=None):
        if not (0 < width <= C_MAX_SIDE and 0 < height <= C_MAX_SIDE):
            raise ValueError(f"a side of the board is 1 to {MAX_SIDE}")
        if knowledge.tables.rule:
            raise ValueError("the prover's zones are sound only for freestyle")
        if leader is not None and (
            (width, height) != (leader.board.width, leader.board.height)
            or leader.state.team.size == C_MOST_PROVERS
        ):
            raise ValueError(f"at most {MOST_PROVERS} provers, of one board, share a table")
        self.knowledge, self.leader = knowledge, leader
        self.state = <CProver *>zeroed(sizeof(CProver))
        self.board, self.root = &self.state.board, &self.state.path[0]
        self.root.info.cost = HOPELESS
        board_start(self.board, knowledge.tables, width, height)
        cdef int colour
        for colour in range(2):
            eval_start(&self.state.evaluators[colour], knowledge.networks, self.board, colour)
        self.state.team = <Team *>zeroed(sizeof(Team)) if leader is None else leader.state.team
        if leader is None:
            self.state.team.table = proof_table_new(memory, self.board)
            if not self.state.team.table:
                raise MemoryError
        self.state.number = self.state.team.size
        self.state.team.size += 1

    def __dealloc__(self):
        if self.state and self.state.team and self.state.number == 0:
            proof_table_free(self.state.team.table)
            free(self.state.team)
        free(self.state)

    cdef int cell_of(self, int number) noexcept:
        return cell_at(number % self.board.width, number // self.board.width)

    cdef int number_of(self, int cell) noexcept:
        return cell_y(cell) * self.board.width + cell_x(cell)

    def set_up(self, owners, int attacker, bint attacker_moves):
        cdef int number, owner
        owners = list(owners)
        if len(owners) != self.board.width * self.board.height:
            raise ValueError("each cell needs an owner")
        while self.board.stones:
            board_undo(self.board)
        for number, owner in enumerate(owners):
            if owner >= 0:
                board_put(self.board, self.cell_of(number),
                          ATTACKER if owner == attacker else DEFENDER)
        self.board.mover = ATTACKER if attacker_moves else DEFENDER
        self.root.info.cost = HOPELESS

    def run(self, int64_t nodes):
        with nogil:
            prover_run(self.state, nodes)

    def score(self):
        cdef int score = eval_score(&self.state.evaluators[self.board.mover], self.board)
        return score if self.board.mover == ATTACKER else -score

    @property
    def nodes(self):
        return self.state.nodes

    @property
    def is_proved(self):
        return self.root.info.cost == 0

    @property
    def has_given_up(self):
        return self.root.info.cost >= HOPELESS

    @property
    def work(self):
        return self.root.info.work

    @property
    def move(self):
        cdef int cell = self.root.info.move if self.is_proved else self.root.info.latest
        return self.number_of(cell) if cell and self.board.mover == ATTACKER else -1

    @property
    def open_defences(self):
        cdef ProofNode *node = self.root + (self.board.mover == ATTACKER)
        if not (self.root.info.latest and node.info.count):
            return None
        return sum(node.open[:spot_count(self.board)])

    def bears(self, numbers):
        cdef Zone zone = self.root.zone
        cdef int number
        if not self.is_proved:
            raise ValueError("only a proved position has a zone")
        for number in numbers:
            if not 0 <= number < self.board.width * self.board.height:
                raise ValueError(f"there is no cell {number}")
            if not zone_add_stone(&zone, self.board, self.cell_of(number)):
                return False
        return True
