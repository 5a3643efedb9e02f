#include "prover.h"

#include "moves.h"
#include "order.h"

static const float LOYALTY = 2;
static const float PRIOR_WEIGHT = 0.3f;
static const float WORK_WEIGHT = 0.1f;
static const float PERSISTENCE = 4;

/* A search goes on while its position's cost is between these. */
typedef struct {
    float least, most;
} Bounds;

static const Key NO_CHANGE = {0, 0}, TURN = {0x9E3779B97F4A7C15ull, 0xD1B54A32D192ED03ull};

static Key stone_key(int cell, int colour) {
    if (cell == PASS) return NO_CHANGE;
    return (Key){stone_hash(cell, colour), stone_hash(CELLS + cell, colour)};
}

static Key key_after(const Prover *prover, int cell) {
    return key_with(key_with(prover->key, TURN), stone_key(cell, prover->board.mover));
}

static void visit(Prover *prover, int ply, Bounds bounds, Key model);

/* Searches the position after a move, and gives what is then known of it. */
static const ProofNode *descend(Prover *prover, int ply, int cell, Bounds bounds, Key model) {
    Board *board = &prover->board;
    Key key = prover->key;
    volatile uint32_t *mark = &prover->team->paths[prover->number][ply];
    prover->key = key_after(prover, cell);
    *mark = (uint32_t)prover->key.check;
    if (cell == PASS) board->mover = ATTACKER;
    else board_play(board, cell);
    visit(prover, ply + 1, bounds, model);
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

static void note_win(const Board *board, ProofNode *node, int cell, const Zone *zone) {
    node->is.cost = 0;
    node->is.move = (uint16_t)cell;
    memcpy(node->zone.slack, zone->slack, (size_t)spot_count(board));
    zone_reserve(&node->zone, board, cell);
}

/* Settles a position in which a side can make five. None of these is kept in the table. */
static void visit_forced(Prover *prover, int ply, Bounds bounds, Key model) {
    Board *board = &prover->board;
    ProofNode *node = &prover->path[ply];
    uint16_t fives[MAX_MOVES + 1];
    bool attacks = board->mover == ATTACKER;
    node->is = (Summary){.cost = HOPELESS};
    if (board_has(board, board->mover, WIN)) {
        int budget = 0;
        if (attacks) node->is = (Summary){.move = (uint16_t)prove_by_fours(board, &budget, &node->zone)};
        return;
    }
    if (threat_cells(board, !board->mover, WIN, fives) == 1) {
        const ProofNode *child = descend(prover, ply, fives[0], bounds, model);
        node->is.cost = child->is.cost;
        node->is.work = child->is.work;
        if (child->is.cost == 0) note_win(board, node, fives[0], &child->zone);
    } else if (!attacks) {
        zone_start(&prover->scratch.zone, board);
        zone_reserve(&prover->scratch.zone, board, fives[1]);
        note_win(board, node, fives[0], &prover->scratch.zone);
    }
    if (node->is.cost == 0 && !attacks) zone_forbid_fives(&node->zone, board);
}

static float weight_of(const Edge *edge) {
    return edge->is_tried ? rough_exp(PRIOR_WEIGHT / 8 * edge->surprise) : 1;
}

/* Sets the position's cost, and gives the attacker's cheapest move with the bounds for it. */
static int choose_attack(Summary *is, Bounds *bounds) {
    float best = HOPELESS, second = HOPELESS, extra = WORK_WEIGHT * is->work;
    const Edge *choice = NULL;
    is->cost = HOPELESS;
    for (const Edge *edge = is->edges; edge < is->edges + is->count; edge++) {
        float cost = edge->cost * weight_of(edge);
        if (edge->cell == is->latest) cost /= LOYALTY;
        if (cost < best && edge->cost < HOPELESS) second = best, best = cost, choice = edge;
        else if (cost < second) second = cost;
    }
    if (!choice) return NO_CELL;
    float weight = weight_of(choice);
    is->cost = choice->cost * weight + extra;
    float most = bounds->most - extra < second * LOYALTY ? bounds->most - extra : second * LOYALTY;
    weight = rough_exp(PRIOR_WEIGHT / 8 * choice->surprise);
    *bounds = (Bounds){(bounds->least - extra) / weight, most / weight};
    return choice->cell;
}

/* Sets the position's cost, and gives the costliest defence with the bounds for it. */
static int choose_defence(const Prover *prover, int ply, Summary *is, Bounds *bounds) {
    float best = -1, second = 0, sum = is->rest;
    const Edge *choice = NULL;
    for (const Edge *edge = is->edges; edge < is->edges + is->count; edge++) {
        float urgency = is_taken(prover, ply, edge->cell) ? 0 : edge->cost;
        if (edge->cell == is->latest) urgency *= PERSISTENCE;
        sum += edge->cost;
        if (urgency > best) second = best, best = urgency, choice = edge;
        else if (urgency > second) second = urgency;
    }
    is->cost = choice && sum < HOPELESS ? sum : HOPELESS;
    if (!choice) return NO_CELL;
    float others = sum - choice->cost;
    *bounds = (Bounds){second / PERSISTENCE, bounds->most - others};
    return choice->cell;
}

/* The move that won in a like position, or NO_CELL. `model` turns this one's key into its. */
static int model_move(Prover *prover, Key model) {
    ProofNode *like = &prover->scratch;
    if (!model.check || !proof_table_find(prover->team->table, key_with(prover->key, model), like))
        return NO_CELL;
    return like->is.cost == 0 ? like->is.move : NO_CELL;
}

static void note_result(Prover *prover, ProofNode *node, int cell, const ProofNode *child) {
    Summary *is = &node->is;
    is->latest = (uint16_t)cell;
    if (child->is.cost > 0) {
        for (Edge *edge = is->edges; edge < is->edges + is->count; edge++)
            if (edge->cell == cell) edge->cost = child->is.cost, edge->is_tried = true;
    } else if (prover->board.mover == ATTACKER) note_win(&prover->board, node, cell, &child->zone);
    else {
        if (child->is.work > 0) is->model = (uint16_t)cell;
        refute(prover, node, cell, &child->zone);
    }
}

static void visit(Prover *prover, int ply, Bounds bounds, Key model) {
    Board *board = &prover->board;
    ProofNode *node = &prover->path[ply];
    ProofTable *table = prover->team->table;
    bool attacks = board->mover == ATTACKER;
    prover->nodes++;
    if (ply > MOST_PROOF_PLIES) {
        node->is = (Summary){.cost = HOPELESS};
        return;
    }
    if (board_has(board, ATTACKER, WIN) || board_has(board, DEFENDER, WIN)) {
        visit_forced(prover, ply, bounds, model);
        return;
    }
    if (attacks && board_has(board, ATTACKER, WINNING_FOUR)) {
        start_attack(prover, node, NO_CELL);
        return;
    }
    bool is_known = proof_table_find(table, prover->key, node);
    if (!is_known) {
        if (attacks) start_attack(prover, node, model_move(prover, model));
        else start_defence(prover, node);
    }
    if (node->is.cost == 0) return;

    for (bool is_first = true; node->is.cost > 0; is_first = false) {
        Bounds inner = bounds;
        int cell = attacks ? choose_attack(&node->is, &inner)
                           : choose_defence(prover, ply, &node->is, &inner);
        if (node->is.cost >= HOPELESS || prover->nodes >= prover->node_limit) break;
        if (!(is_first && is_known) && (node->is.cost > bounds.most || (!is_first && node->is.cost < bounds.least))) break;
        if (prover->team->size > 1) proof_table_store(table, prover->key, node);

        Key like = model;
        if (!attacks && node->is.model && !model_move(prover, key_with(model, key_with(TURN, stone_key(cell, DEFENDER)))))
            like = key_with(stone_key(cell, DEFENDER), stone_key(node->is.model, DEFENDER));
        int64_t before = prover->nodes;
        const ProofNode *child = descend(prover, ply, cell, inner, like);
        /* Another thread may have learnt more meanwhile. */
        if (prover->team->size > 1) proof_table_find(table, prover->key, node);
        node->is.work += (float)(prover->nodes - before);
        if (node->is.cost > 0) note_result(prover, node, cell, child);
    }
    proof_table_store(table, prover->key, node);
}

void prover_run(Prover *prover, int64_t nodes) {
    const Board *board = &prover->board;
    prover->key = board->mover == ATTACKER ? NO_CHANGE : TURN;
    for (int i = 0; i < board->stones; i++)
        prover->key = key_with(prover->key, stone_key(board->played[i], board->holds[board->played[i]]));
    prover->node_limit = prover->nodes + nodes;
    visit(prover, 0, (Bounds){0, HOPELESS}, NO_CHANGE);
}
