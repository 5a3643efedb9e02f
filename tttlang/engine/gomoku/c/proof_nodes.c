/* The moves of a proof's positions, and the first estimates of what they will cost. */
#include "moves.h"
#include "order.h"
#include "prover.h"

/* The logarithm of a position's cost falls steeply with its logit while the win is in doubt, and
 * slowly once it is only a matter of time. */
static const float LEVEL_COST = 17.1f;
static const float COST_SLOPE = 3;
static const float TAIL_COST = 3.5f;
static const float TAIL_SLOPE = 0.29f;
/* An attack costs more the less the network likes it. Fours, threes and a twin's move gain. */
static const float ATTACK_SURPRISE = 0.96f;
static const float FORCING_BONUS = 1.7f;
static const float HINT_BONUS = 0.91f;
/* The best defence costs more than its score says if the attack threatens only a win by fours, or
 * not even that. The others, the defender's fours and a pass cost shares of the best. */
static const float THREAT_COST = 8.5f;
static const float QUIET_COST = 22;
static const float DEFENCE_SURPRISE = 1.7f;
static const float LEAST_SHARE = 0.017f;
static const float FOUR_SHARE = 0.06f;
static const float PASS_SHARE = 0.21f;

enum { FOURS_TO_TRY = 16, MOST_STONES_TO_MIRROR = 3 };
enum { LEAST_COST = 3, WORST_LOGIT = -5, MOST_SURPRISE = 30 };

/* The cost of a position that has this score for the attacker. */
static float cost_of(int score) {
    float logit = (float)score / SCORE_PER_LOGIT;
    if (logit < WORST_LOGIT) logit = WORST_LOGIT;
    return rough_exp(LEVEL_COST - COST_SLOPE * logit) + rough_exp(TAIL_COST - TAIL_SLOPE * logit)
        + LEAST_COST;
}

/* The first move of a short win by fours for the mover, or NO_CELL. */
static int fours(Prover *prover, Zone *zone) {
    int budget = FOURS_TO_TRY, cell = prove_by_fours(&prover->board, &budget, zone);
    prover->nodes += FOURS_TO_TRY - budget;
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
    node->info = (Summary){.move = (uint16_t)fours(prover, &node->zone)};
    if (node->info.move) return;

    int count = drop_images(board, cells, sensible_moves(board, cells));
    /* First moves look much alike to the network, so the work would be spread over ten proofs. */
    if (!board->stones) {
        cells[0] = (uint16_t)cell_at(board->width / 2, board->height / 2);
        count = 1;
    }
    node->info.cost = node->info.guess = cost_of(eval_score(eval, board));
    eval_moves(eval, board, cells, count, logits);
    for (int i = 0; i < count; i++)
        logits[i] += FORCING_BONUS * is_forcing(board, cells[i]) + HINT_BONUS * (cells[i] == hint);
    node->info.count = (uint8_t)sort_best(cells, logits, count, EDGES);
    for (int i = 0; i < node->info.count; i++) {
        float surprise = logits[0] - logits[i];
        if (surprise > MOST_SURPRISE) surprise = MOST_SURPRISE;
        float cost = node->info.guess * rough_exp(ATTACK_SURPRISE * surprise);
        node->info.edges[i] = (Edge){cost, 0, cells[i], (uint8_t)(8 * surprise)};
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

/* Takes the likeliest open defences in hand. If there are none, the position is proved. */
static void list_defences(Prover *prover, ProofNode *node) {
    Board *board = &prover->board;
    Evaluator *eval = &prover->evaluators[DEFENDER];
    Summary *info = &node->info;
    uint16_t cells[MAX_MOVES + 1];
    float logits[MAX_MOVES];
    int count = open_cells(board, node, cells);
    info->cost = info->rest = 0;
    if (!count) return;

    int score = -eval_score(eval, board);
    eval_moves(eval, board, cells, count, logits);
    info->count = (uint8_t)sort_best(cells, logits, count, EDGES - !info->has_passed);
    if (info->guess == 0) {
        float factor = info->is_forcing ? 1 : info->has_passed ? THREAT_COST : QUIET_COST;
        info->guess = factor * cost_of(score);
        info->top_logit = logits[0];
    }
    for (int i = 0; i < count; i++) {
        float share = rough_exp(DEFENCE_SURPRISE * (logits[i] - info->top_logit));
        if (board->threats[DEFENDER][cells[i]] >= LONE_FOUR) share += FOUR_SHARE;
        float cost = 1 + info->guess * (share + LEAST_SHARE);
        if (i < info->count) info->edges[i] = (Edge){cost, 0, cells[i], 0};
        else info->rest += cost;
    }
    if (!info->has_passed)
        info->edges[info->count++] = (Edge){info->guess * PASS_SHARE, 0, PASS, 0};
    info->cost = info->guess;
}

/* Closes the defences that the zone bears. */
static void cover(const Board *board, ProofNode *node, const Zone *zone) {
    uint8_t borne[MOST_SPOTS], any = 0;
    zone_bearable(zone, board, borne);
    for (int spot = 0, spots = spot_count(board); spot < spots; spot++) {
        any |= node->open[spot] & borne[spot];
        node->open[spot] &= !borne[spot];
    }
    if (any) zone_include(&node->zone, zone, board, 1);
}

void refute(Prover *prover, ProofNode *node, int cell, const Zone *zone) {
    const Board *board = &prover->board;
    Summary *info = &node->info;
    if (cell == PASS) info->has_passed = true;
    else {
        node->open[spot_of(board, cell)] = 0;
        zone_include(&node->zone, zone, board, 0);
    }
    /* To cover costs slack, which is not worth it for the few answers to a three. */
    if (cell == PASS || (info->has_passed && !info->is_forcing)) cover(board, node, zone);
    int kept = 0;
    for (int i = 0; i < info->count; i++) {
        int other = info->edges[i].cell;
        if (other == PASS ? !info->has_passed : node->open[spot_of(board, other)])
            info->edges[kept++] = info->edges[i];
    }
    info->count = (uint8_t)kept;
    if (!kept) list_defences(prover, node);
}

/* Leaves open only one of each set of defences that a symmetry makes alike. More stones would
 * break the symmetry, so the zone then bears none. */
static void close_images(const Board *board, ProofNode *node) {
    uint16_t cells[MAX_MOVES + 1];
    int count = open_cells(board, node, cells), kept = drop_images(board, cells, count);
    if (kept == count) return;
    zone_fill(&node->zone, board, 0);
    memset(node->open, 0, sizeof node->open);
    for (int i = 0; i < kept; i++) node->open[spot_of(board, cells[i])] = 1;
}

void start_defence(Prover *prover, ProofNode *node) {
    Board *board = &prover->board;
    node->info = (Summary){.cost = HOPELESS};
    if (board_is_full(board) || fours(prover, NULL)) return;

    node->info.defends = true;
    zone_fill(&node->zone, board, MOST_SLACK);
    for (int y = 0, width = row_spots(board); y < board->height; y++)
        for (int x = 0; x < width; x++)
            node->open[y * width + x] = board->holds[cell_at(x, y)] == FREE;
    if (board->stones <= MOST_STONES_TO_MIRROR) close_images(board, node);
    node->info.is_forcing = board_has(board, ATTACKER, WINNING_FOUR);

    /* Most attacks threaten a win by fours, which leaves only a few defences open. */
    board->mover = ATTACKER;
    bool wins_after_pass = fours(prover, &prover->scratch.zone) != NO_CELL;
    board->mover = DEFENDER;
    if (wins_after_pass) refute(prover, node, PASS, &prover->scratch.zone);
    else list_defences(prover, node);
}
