/* The search of a proof: which move to work on, for how long, and what its result means. */
#include "prover.h"

#include "moves.h"
#include "order.h"

/* These numbers were tuned together with those of proof_nodes.c, for the time of a proof. */

/* A move's rank is its cost times a power of the work that it has had, so that the runners-up get
 * a share. Estimates can be far out, and the search would otherwise stay in a hole. */
static const float ATTACK_SPREAD = 0.36f;
static const float DEFENCE_SPREAD = 0.3f;
static const float FIRST_WORK = 19;
/* How much of the network's surprise at an attack still counts in its rank once it has been
 * searched, and how much of that in its position's cost. */
static const float PRIOR_WEIGHT = 0.36f;
static const float PRIOR_IN_COST = 0.72f;
/* Work that has not led to a proof suggests more to come. */
static const float WORK_WEIGHT = 0.071f;
/* A move's turn lasts for some nodes and a share of its work so far, or until its rank is so many
 * times the runner-up's. */
static const float FIRST_TURN = 400;
static const float TURN_SHARE = 0.5f;
static const float LOYALTY = 2.6f;

enum { TWINS_TO_TRY = 4 };

/* A search returns once its position costs more than `cost`, or the count of nodes is `nodes`. */
typedef struct {
    float cost;
    int64_t nodes;
} Bounds;

static const Key NO_CHANGE = {0, 0}, TURN = {0x9E3779B97F4A7C15ull, 0xD1B54A32D192ED03ull};

static Key stone_key(int cell, int colour) {
    if (cell == PASS) return NO_CHANGE;
    return (Key){stone_hash(cell, colour), stone_hash(CELLS + cell, colour)};
}

static Key key_after(const Prover *prover, int cell) {
    return key_with(key_with(prover->key, TURN), stone_key(cell, prover->board.mover));
}

static void visit(Prover *prover, int ply, Bounds bounds);

/* Searches the position after a move, and gives what is then known of it. */
static const ProofNode *descend(Prover *prover, int ply, int cell, Bounds bounds) {
    Board *board = &prover->board;
    Key key = prover->key;
    volatile uint32_t *mark = &prover->team->paths[prover->number][ply];
    prover->key = key_after(prover, cell);
    *mark = (uint32_t)prover->key.check;
    if (cell == PASS) board->mover = ATTACKER;
    else board_play(board, cell);
    visit(prover, ply + 1, bounds);
    if (cell == PASS) board->mover = DEFENDER;
    else board_undo(board);
    *mark = 0;
    prover->key = key;
    return &prover->path[ply + 1];
}

/* Whether another thread is searching this move. */
static bool is_taken(const Prover *prover, int ply, int cell) {
    const Team *team = prover->team;
    for (int other = 0; other < team->size; other++)
        if (other != prover->number && team->paths[other][ply]
            && team->paths[other][ply] == (uint32_t)key_after(prover, cell).check)
            return true;
    return false;
}

/* Whether the defender's move, which may be PASS, makes a four. */
static bool is_four(const Board *board, int cell) {
    return board->threats[DEFENDER][cell] >= LONE_FOUR;
}

static void add_twin(Prover *prover, int defence, int other, int block) {
    prover->twins[prover->twin_count++] = (Twin){defence, other, block};
}

static void note_win(const Board *board, ProofNode *node, int cell, const Zone *zone) {
    node->info.cost = 0;
    node->info.move = (uint16_t)cell;
    zone_copy(&node->zone, zone, board);
    zone_reserve(&node->zone, board, cell);
}

/* Settles a position in which a side can make five. None of these is kept in the table. */
static void visit_forced(Prover *prover, int ply, Bounds bounds) {
    Board *board = &prover->board;
    ProofNode *node = &prover->path[ply];
    uint16_t fives[MAX_MOVES + 1];
    bool attacks = board->mover == ATTACKER;
    node->info = (Summary){.cost = HOPELESS};
    if (board_has(board, board->mover, WIN)) {
        if (!attacks) return;
        threat_cells(board, ATTACKER, WIN, fives);
        node->info = (Summary){.move = fives[0]};
        zone_fill(&node->zone, board, 0); /* Only a root gets this far. */
        return;
    }
    if (threat_cells(board, !board->mover, WIN, fives) == 1) {
        /* A four of the defender's often changes nothing, once it is blocked. */
        bool is_delay = attacks && ply;
        if (is_delay) add_twin(prover, board->played[board->stones - 1], PASS, fives[0]);
        const ProofNode *child = descend(prover, ply, fives[0], bounds);
        prover->twin_count -= is_delay;
        node->info.cost = child->info.cost;
        node->info.work = child->info.work;
        if (child->info.cost == 0) note_win(board, node, fives[0], &child->zone);
    } else if (!attacks) {
        zone_fill(&prover->scratch.zone, board, MOST_SLACK);
        zone_reserve(&prover->scratch.zone, board, fives[1]);
        note_win(board, node, fives[0], &prover->scratch.zone);
    }
    if (node->info.cost == 0 && !attacks) zone_forbid_fives(&node->zone, board);
}

static float log_of_work(const Edge *edge) { return rough_log(1 + edge->work / FIRST_WORK); }

/* Sets the position's cost, and gives the attacker's move to search, with its bound. */
static const Edge *choose_attack(Summary *info, float *bound) {
    float best = HOPELESS, second = HOPELESS, least = HOPELESS;
    const Edge *choice = NULL;
    for (const Edge *edge = info->edges; edge < info->edges + info->count; edge++) {
        if (edge->cost >= HOPELESS) continue;
        float doubt = edge->work > 0 ? PRIOR_WEIGHT / 8 * edge->surprise : 0;
        float cost = edge->cost * rough_exp(PRIOR_IN_COST * doubt);
        float rank = edge->cost * rough_exp(doubt + ATTACK_SPREAD * log_of_work(edge));
        if (cost < least) least = cost;
        if (rank < best) second = best, best = rank, choice = edge;
        else if (rank < second) second = rank;
    }
    info->cost = choice ? least + WORK_WEIGHT * info->work : HOPELESS;
    if (!choice) return NULL;
    float overtaken = choice->cost * LOYALTY * (second / best);
    float allowed = choice->cost + (*bound - info->cost);
    *bound = overtaken < allowed ? overtaken : allowed;
    return choice;
}

/* Sets the position's cost, and gives the defence to search, with its bound. The costliest goes
 * first, since it is the likeliest to show that the attack was a mistake. */
static const Edge *choose_defence(const Prover *prover, int ply, Summary *info, float *bound) {
    float best = -1, sum = info->rest;
    const Edge *choice = NULL;
    for (const Edge *edge = info->edges; edge < info->edges + info->count; edge++) {
        float rank = edge->cost * rough_exp(-DEFENCE_SPREAD * log_of_work(edge));
        if (is_taken(prover, ply, edge->cell)) rank = 0;
        sum += edge->cost;
        if (rank > best) best = rank, choice = edge;
    }
    info->cost = choice && sum < HOPELESS ? sum : HOPELESS;
    if (choice) *bound -= sum - choice->cost;
    return choice;
}

/* Fills in a new position. A twin's proof settles it if its zone bears the defender's extra
 * stone, and otherwise suggests a move. */
static void start(Prover *prover, ProofNode *node) {
    Board *board = &prover->board;
    int hint = NO_CELL, last = prover->twin_count - 1;
    for (int i = last; i >= 0 && i > last - TWINS_TO_TRY; i--) {
        Twin twin = prover->twins[i];
        /* If `other` has been played since, the key would be that of a position with two less. */
        if (twin.other != PASS && board->holds[twin.other] != FREE) continue;
        Key key = key_with(prover->key, stone_key(twin.block, ATTACKER));
        key = key_with(key, stone_key(twin.defence, DEFENDER));
        key = key_with(key, stone_key(twin.other, DEFENDER));
        if (!proof_table_find(prover->team->table, key, node) || node->info.cost > 0) continue;
        if (board->mover == ATTACKER && board->holds[node->info.move] != FREE) continue;
        if (zone_add_stone(&node->zone, board, twin.defence)) {
            node->info.work = 1;
            return;
        }
        if (!hint) hint = node->info.move;
    }
    if (board->mover == ATTACKER) start_attack(prover, node, hint);
    else start_defence(prover, node);
}

/* Notes what a search of the move has found. */
static void note_result(Prover *prover, ProofNode *node, int cell, const ProofNode *child,
                        float work) {
    Summary *info = &node->info;
    info->latest = (uint16_t)cell;
    if (child->info.cost > 0) {
        for (Edge *edge = info->edges; edge < info->edges + info->count; edge++)
            if (edge->cell == cell) edge->cost = child->info.cost, edge->work += work;
    } else if (prover->board.mover == ATTACKER) note_win(&prover->board, node, cell, &child->zone);
    else {
        if (child->info.work > 1 && !is_four(&prover->board, cell)) info->model = (uint16_t)cell;
        refute(prover, node, cell, &child->zone);
    }
}

/* Gives one move of the position its turn. */
static void search_move(Prover *prover, int ply, Edge edge, Bounds bounds) {
    ProofNode *node = &prover->path[ply];
    const Team *team = prover->team;
    int twin_count = prover->twin_count;
    int64_t before = prover->nodes, end = before + (int64_t)(FIRST_TURN + TURN_SHARE * edge.work);
    if (end < bounds.nodes) bounds.nodes = end;
    if (node->info.model && edge.cell != PASS && !is_four(&prover->board, edge.cell))
        add_twin(prover, edge.cell, node->info.model, PASS);
    /* Other threads may learn more meanwhile. If two write at once, one's news is only delayed. */
    if (team->size > 1) proof_table_store(team->table, prover->key, node);
    const ProofNode *child = descend(prover, ply, edge.cell, bounds);
    if (team->size > 1) proof_table_find(team->table, prover->key, node);
    prover->twin_count = twin_count;
    float work = (float)(prover->nodes - before);
    node->info.work += work;
    if (node->info.cost > 0) note_result(prover, node, edge.cell, child, work);
}

/* Works on a position that has a choice of moves, within the bounds. */
static void visit_free(Prover *prover, int ply, Bounds bounds) {
    ProofNode *node = &prover->path[ply];
    /* A position that is met again must get further, or its parent could ask without end. */
    bool must_go_on = proof_table_find(prover->team->table, prover->key, node);
    if (!must_go_on) start(prover, node);
    if (node->info.cost == 0) return;
    for (; node->info.cost > 0; must_go_on = false) {
        Bounds inner = bounds;
        const Edge *edge = prover->board.mover == ATTACKER
            ? choose_attack(&node->info, &inner.cost)
            : choose_defence(prover, ply, &node->info, &inner.cost);
        bool is_over = node->info.cost > bounds.cost || prover->nodes >= bounds.nodes;
        if (node->info.cost >= HOPELESS || prover->nodes >= prover->node_limit) break;
        if (is_over && !must_go_on) break;
        search_move(prover, ply, *edge, inner);
    }
    proof_table_store(prover->team->table, prover->key, node);
}

static void visit(Prover *prover, int ply, Bounds bounds) {
    const Board *board = &prover->board;
    prover->nodes++;
    if (ply > MOST_PROOF_PLIES) prover->path[ply].info = (Summary){.cost = HOPELESS};
    else if (board_has(board, ATTACKER, WIN) || board_has(board, DEFENDER, WIN))
        visit_forced(prover, ply, bounds);
    else if (board->mover == ATTACKER && board_has(board, ATTACKER, WINNING_FOUR))
        start_attack(prover, &prover->path[ply], NO_CELL); /* Quicker than the table. */
    else visit_free(prover, ply, bounds);
}

void prover_run(Prover *prover, int64_t nodes) {
    const Board *board = &prover->board;
    prover->key = board->mover == ATTACKER ? NO_CHANGE : TURN;
    for (const uint16_t *cell = board->played; cell < board->played + board->stones; cell++)
        prover->key = key_with(prover->key, stone_key(*cell, board->holds[*cell]));
    prover->node_limit = prover->nodes + nodes;
    visit(prover, 0, (Bounds){HOPELESS, prover->node_limit});
}
