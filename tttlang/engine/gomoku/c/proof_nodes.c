/* The moves of a proof's positions, and the first estimates of what they will cost. */
#include "moves.h"
#include "order.h"
#include "prover.h"

static const float LEVEL_COST = 16;
static const float COST_SLOPE = 2;
static const float LEAST_COST = 3;
static const float TAIL = 0.3f;
static const float TAIL_COST = 4;
static const float FOURS_TO_TRY = 20;
static const float ATTACK_SURPRISE = 1;
static const float DEFENCE_SURPRISE = 1;
static const float LEAST_SHARE = 0.01f;
static const float FOUR_SHARE = 0.3f;
static const float PASS_SHARE = 0.3f;
static const float QUIET_COST = 8;
static const float THREAT_COST = 3;
static const float FORCING_BONUS = 1;
static const float HINT_BONUS = 2;
static const float FEWEST_COVERED = 1;

/* The cost of a position that has this score for the attacker. */
static float cost_of(int score) {
    float logit = (float)score / SCORE_PER_LOGIT;
    if (logit < -5) logit = -5;
    return rough_exp(LEVEL_COST - COST_SLOPE * logit) + rough_exp(TAIL_COST - TAIL * logit) + LEAST_COST;
}

/* The first move of a short win by fours for the mover, or NO_CELL. */
static int fours(Prover *prover, Zone *zone) {
    int budget = (int)FOURS_TO_TRY, cell = prove_by_fours(&prover->board, &budget, zone);
    prover->nodes += (int)FOURS_TO_TRY - budget;
    return cell;
}

/* Whether the attacker's stone would make a four or an open three. */
static bool is_forcing(const Board *board, int cell) {
    return (board->shapes[cell] + (8 - OPEN_THREE) * 0x1111) & 0x8888;
}

/* Moves the `most` best of the cells to the front, in order, and says how many that is. */
static int sort_best(uint16_t *cells, float *logits, int count, int most) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        uint16_t cell = cells[i];
        float logit = logits[i];
        if (kept == most && logit <= logits[most - 1]) continue;
        int place = kept < most ? kept++ : most - 1;
        cells[i] = cells[place], logits[i] = logits[place];
        for (; place && logits[place - 1] < logit; place--)
            cells[place] = cells[place - 1], logits[place] = logits[place - 1];
        cells[place] = cell, logits[place] = logit;
    }
    return kept;
}

/* The cell's image under one of the eight symmetries of a square. The first four fit any board. */
static int image_of(const Board *board, int cell, int symmetry) {
    int x = symmetry & 1 ? board->width - 1 - cell_x(cell) : cell_x(cell);
    int y = symmetry & 2 ? board->height - 1 - cell_y(cell) : cell_y(cell);
    return symmetry & 4 ? cell_at(y, x) : cell_at(x, y);
}

static bool has_symmetry(const Board *board, int symmetry) {
    if (symmetry & 4 && board->width != board->height) return false;
    for (int i = 0; i < board->stones; i++)
        if (board->holds[image_of(board, board->played[i], symmetry)]
            != board->holds[board->played[i]])
            return false;
    return true;
}

/* Keeps one of each set of moves that a symmetry of the position makes alike. */
static int drop_images(const Board *board, uint16_t *cells, int count) {
    for (int symmetry = 1; symmetry < 8; symmetry++) {
        if (!has_symmetry(board, symmetry)) continue;
        int kept = 0;
        for (int i = 0; i < count; i++)
            if (cells[i] <= image_of(board, cells[i], symmetry)) cells[kept++] = cells[i];
        count = kept;
    }
    return count;
}

void start_attack(Prover *prover, ProofNode *node, int hint) {
    Board *board = &prover->board;
    Evaluator *eval = &prover->evaluators[ATTACKER];
    uint16_t cells[MAX_MOVES + 1];
    float logits[MAX_MOVES];
    node->is = (Summary){.move = (uint16_t)fours(prover, &node->zone)};
    if (node->is.move) return;

    int count = drop_images(board, cells, sensible_moves(board, cells));
    node->is.cost = node->is.guess = cost_of(eval_score(eval, board));
    eval_moves(eval, board, cells, count, logits);
    for (int i = 0; i < count; i++)
        logits[i] += FORCING_BONUS * is_forcing(board, cells[i]) + HINT_BONUS * (cells[i] == hint);
    node->is.count = (uint8_t)sort_best(cells, logits, count, EDGES);
    for (int i = 0; i < node->is.count; i++) {
        float surprise = logits[0] - logits[i] < 30 ? logits[0] - logits[i] : 30;
        float cost = node->is.guess * rough_exp(ATTACK_SURPRISE * surprise);
        node->is.edges[i] = (Edge){cost, cells[i], (uint8_t)(8 * surprise), false};
    }
}

static int open_cells(const Board *board, const ProofNode *node, uint16_t *cells) {
    int count = 0;
    for (int y = 0; y < board->height; y++) {
        for (int x = 0; x < board->width; x++) {
            cells[count] = (uint16_t)cell_at(x, y);
            count += node->open[y * row_spots(board) + x];
        }
    }
    return count;
}

/* In a symmetric position the images of a refuted defence lose too, by the images of its proof. */
static void mirror(const Board *board, ProofNode *node) {
    for (int symmetry = 1; symmetry < 8; symmetry++) {
        if (!has_symmetry(board, symmetry)) continue;
        for (int y = 0; y < board->height; y++) {
            for (int cell = cell_at(0, y); cell < cell_at(board->width, y); cell++) {
                int spot = spot_of(board, cell);
                int image = spot_of(board, image_of(board, cell, symmetry));
                uint8_t *slack = node->zone.slack;
                node->open[spot] &= node->open[image];
                slack[spot] = slack[image] < slack[spot] ? slack[image] : slack[spot];
            }
        }
    }
}

/* Takes the likeliest open defences in hand. If there are none, the position is proved. */
static void list_defences(Prover *prover, ProofNode *node) {
    Board *board = &prover->board;
    Evaluator *eval = &prover->evaluators[DEFENDER];
    Summary *is = &node->is;
    uint16_t cells[MAX_MOVES + 1];
    float logits[MAX_MOVES];
    int count = open_cells(board, node, cells);
    is->cost = is->rest = 0;
    if (!count) return;

    int score = -eval_score(eval, board);
    eval_moves(eval, board, cells, count, logits);
    is->count = (uint8_t)sort_best(cells, logits, count, EDGES - !is->has_passed);
    if (is->guess == 0) {
        is->guess = cost_of(score) * (is->is_forcing ? 1 : is->has_passed ? THREAT_COST : QUIET_COST);
        is->top_logit = logits[0];
    }
    for (int i = 0; i < count; i++) {
        float share = rough_exp(DEFENCE_SURPRISE * (logits[i] - is->top_logit));
        /* A four only puts the question off, so it is as hard as the other defences together. */
        if (board->threats[DEFENDER][cells[i]] >= LONE_FOUR) share += FOUR_SHARE;
        float cost = 1 + is->guess * (share + LEAST_SHARE);
        if (i < is->count) is->edges[i] = (Edge){cost, cells[i], 0, false};
        else is->rest += cost;
    }
    if (!is->has_passed) is->edges[is->count++] = (Edge){is->guess * PASS_SHARE, PASS, 0, false};
    is->cost = is->guess;
}

/* Closes the defences that have slack in the zone. */
static void cover(const Board *board, ProofNode *restrict node, const Zone *restrict zone) {
    int covered = 0, spots = spot_count(board);
    for (int spot = 0; spot < spots; spot++) covered += node->open[spot] & (zone->slack[spot] > 0);
    if (covered < FEWEST_COVERED) return;
    for (int spot = 0; spot < spots; spot++) node->open[spot] &= zone->slack[spot] == 0;
    zone_include(&node->zone, zone, board, 1);
}

void refute(Prover *prover, ProofNode *node, int cell, const Zone *zone) {
    const Board *board = &prover->board;
    Summary *is = &node->is;
    if (cell == PASS) is->has_passed = true;
    else {
        node->open[spot_of(board, cell)] = 0;
        zone_include(&node->zone, zone, board, 0);
    }
    /* To cover costs slack, which is not worth it for the few answers to a three. */
    if (cell == PASS || (is->has_passed && !is->is_forcing)) cover(board, node, zone);
    mirror(board, node);
    int kept = 0;
    for (int i = 0; i < is->count; i++) {
        int other = is->edges[i].cell;
        if (other == PASS ? !is->has_passed : node->open[spot_of(board, other)])
            is->edges[kept++] = is->edges[i];
    }
    is->count = (uint8_t)kept;
    if (!kept) list_defences(prover, node);
}

void start_defence(Prover *prover, ProofNode *node) {
    Board *board = &prover->board;
    node->is = (Summary){.cost = HOPELESS};
    if (board_is_full(board) || fours(prover, NULL)) return;

    zone_start(&node->zone, board);
    for (int y = 0, width = row_spots(board); y < board->height; y++)
        for (int x = 0; x < width; x++)
            node->open[y * width + x] = board->holds[cell_at(x, y)] == FREE;
    node->is.is_forcing = board_has(board, ATTACKER, WINNING_FOUR);
    board->mover = ATTACKER;
    bool wins_after_pass = fours(prover, &prover->scratch.zone) != NO_CELL;
    board->mover = DEFENDER;
    if (wins_after_pass) refute(prover, node, PASS, &prover->scratch.zone);
    else list_defences(prover, node);
}
