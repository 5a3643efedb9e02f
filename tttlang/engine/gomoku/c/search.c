/* A principal variation search that spends its depth on the moves that the network expects.
 *
 * Depths are fractions of plies. Scores are for the mover, and fail soft. No move is pruned
 * until one has been found that does not lose, so a lost score means that every sensible move
 * was refuted. */
#include "order.h"

#include <string.h>

/* The numbers below were tuned together, by games between versions that differed in all of them.
 * A move's surprise is minus the logarithm of its chance of being the best. */

/* The depth that a move uses up: usually, in answer to a three, and more for each unit of
 * surprise (up to two) and for a four, whose block is free. */
static const float BASE_COST = 0.9f, REPLY_COST = 0.45f, SURPRISE_COST = 0.17f, FOUR_COST = 0.1f;
/* Further depth that a later move loses until it proves itself. */
static const float SURPRISE_REDUCTION = 0.56f, LATE_REDUCTION = 0.34f;
static const float CUT_REDUCTION = 0.87f, PV_REDUCTION = 0.44f, UNKNOWN_REDUCTION = 0.4f;
/* The most surprise that is searched at all: it grows with depth, and shrinks when behind. */
static const float PRUNE_BASE = 2.45f, PRUNE_SLOPE = 0.54f, BEHIND_WEIGHT = 0.57f;
/* How far above beta, or below alpha, the network's score ends the search of a position. */
static const float STAND_BASE = 18.0f, STAND_MARGIN = 56.0f, RAZOR_BASE = 180.0f,
                   RAZOR_MARGIN = 145.0f;
static const float SINGULAR_DEPTH = 4.75f, SINGULAR_MARGIN = 11.5f, SINGULAR_EXTENSION = 0.87f;
/* Fours to try at a leaf, and as many again for each ply of depth. */
static const float FOURS_BUDGET = 15.0f;

enum { NODES_BETWEEN_CHECKS = 1024 }; /* About a millisecond. */
enum { FEWEST_FOURS_A_MOVE = 4000 };  /* For a ceiling, however much the others have spent. */

typedef struct {
    int alpha, beta;
    float depth;
    int ply;
    bool expects_cut;
    int excluded; /* A move to leave out, to learn whether it is the only good one. */
} Node;

static int search_node(Search *search, Node node);

static inline uint64_t key_of(const Board *board) {
    return board->mover ? ~board->hash : board->hash;
}

static inline bool is_decisive(int score) { return score > DECISIVE || score < -DECISIVE; }

/* The table counts a win from its own position, and the search from the root. */
static inline int shifted(int score, int plies) {
    return score > DECISIVE ? score + plies : score < -DECISIVE ? score - plies : score;
}

static int store_result(Search *search, Node node, int score, int bound, int cell) {
    if (node.excluded || node.ply == 0) return score;
    float steps = node.depth * DEPTH_STEPS + 0.5f;
    Entry entry = {.word = 0};
    entry.depth = steps < 0 ? 0 : steps > 255 ? 255 : (unsigned)steps;
    entry.score = (int16_t)shifted(score, node.ply);
    entry.cell = (uint16_t)cell;
    entry.bound = (uint16_t)bound;
    table_store(search->table, key_of(&search->board), entry);
    return score;
}

/* Counts a position, and says whether the search must stop. */
static bool count_node(Search *search) {
    if (++search->nodes >= search->next_check) {
        search->halted |=
            search->nodes >= search->node_limit || search->is_time_up(search->context);
        search->next_check = search->nodes + NODES_BETWEEN_CHECKS;
        if (search->next_check > search->node_limit) search->next_check = search->node_limit;
    }
    return search->halted;
}

static void extend_line(Frame *frame, int cell) {
    frame->line[0] = (uint16_t)cell;
    memcpy(frame->line + 1, frame[1].line, frame[1].length * sizeof *frame->line);
    frame->length = frame[1].length + 1;
}

static void play(Search *search, int cell) {
    Board *board = &search->board;
    prefetch(table_bucket(search->table, ~key_of(board) ^ stone_hash(cell, board->mover)));
    board_play(board, cell);
}

/* The score of the move just played, for its player. */
static int reply(Search *search, Node node, int alpha, int beta, float depth, bool expects_cut) {
    return -search_node(search, (Node){-beta, -alpha, depth, node.ply + 1, expects_cut, NO_CELL});
}

/* A four must be blocked, which costs no depth. */
static int block(Search *search, Node node) {
    Frame *frame = &search->frames[node.ply];
    int count = blocking_moves(&search->board, frame->cells), best = -WON + node.ply + 2;
    for (int i = 0; i < count && best < node.beta; i++) {
        play(search, frame->cells[i]);
        int alpha = best > node.alpha ? best : node.alpha;
        int score = reply(search, node, alpha, node.beta, node.depth, !node.expects_cut);
        board_undo(&search->board);
        if (score > best) best = score, extend_line(frame, frame->cells[i]);
    }
    return best;
}

/* A later move must first beat alpha in a search that is shallower the less it is expected. */
static float reduction_of(Node node, float surprise, int tried) {
    float reduction = SURPRISE_REDUCTION * (surprise - 1)
        + LATE_REDUCTION * rough_log((float)tried) * rough_log(1 + node.depth);
    if (node.beta - node.alpha > 1) reduction -= PV_REDUCTION;
    else if (node.expects_cut) reduction += CUT_REDUCTION;
    return reduction < 0.25f ? 0 : reduction;
}

/* Searches the position's moves, the likeliest first, and stores and returns the best score. */
static int try_moves(Search *search, Node node, int table_move, float extension) {
    Board *board = &search->board;
    Frame *frame = &search->frames[node.ply];
    bool is_pv = node.beta - node.alpha > 1;
    bool is_threatened = board_has(board, !board->mover, WINNING_FOUR);
    int count = list_moves(search, node.ply), tried = 0;
    int alpha = node.alpha, best = -WON + node.ply + 4, best_cell = NO_CELL;
    float behind = (alpha - frame->score) / (float)SCORE_PER_LOGIT;
    behind = behind < 0 ? 0 : behind > 4 ? 4 : behind;
    float most_surprise = PRUNE_BASE + PRUNE_SLOPE * node.depth - BEHIND_WEIGHT * behind;
    int likely = node.ply ? gather_likely(frame, count, table_move, most_surprise) : count;

    for (int place = 0; place < count; place++) {
        if (place >= likely && tried && best > -DECISIVE) break;
        bring_forward(frame, place, place < likely ? likely : count, place ? NO_CELL : table_move);
        int cell = frame->cells[place], score;
        float surprise = -frame->merits[place];
        if (cell == node.excluded) continue;
        if (node.ply == 0 && tried && search->ceilings[cell] && search->ceilings[cell] <= best)
            continue;

        float depth = node.depth - (is_threatened ? REPLY_COST : BASE_COST)
            - SURPRISE_COST * (surprise < 2 ? surprise : 2);
        if (board->threats[board->mover][cell] >= LONE_FOUR) depth -= FOUR_COST;
        if (cell == table_move) depth += extension;
        play(search, cell);
        if (tried++ == 0)
            score = reply(search, node, alpha, node.beta, depth, !is_pv && !node.expects_cut);
        else {
            float reduction = depth > 0 ? reduction_of(node, surprise, tried) : 0;
            score = reply(search, node, alpha, alpha + 1, depth - reduction, true);
            if (score > alpha && reduction > 0 && score < DECISIVE)
                score = reply(search, node, alpha, alpha + 1, depth, !node.expects_cut);
            if (score > alpha && is_pv) score = reply(search, node, alpha, node.beta, depth, false);
        }
        board_undo(board);
        if (node.ply == 0 && score > alpha && score < DECISIVE && !search->halted) {
            int ceiling = search_ceiling(search, cell);
            if (score > ceiling) score = ceiling, frame[1].length = 0;
            search->halted = search->fours.is_late;
        }
        if (search->halted) return 0;

        if (score > best || (node.ply == 0 && tried == 1)) best = score;
        if (score <= alpha) continue;
        alpha = score;
        best_cell = cell;
        if (is_pv) extend_line(frame, cell);
        if (node.ply == 0) search->root_score = score;
        if (score >= node.beta) {
            update_history(search, node.ply, node.depth, place);
            break;
        }
    }
    int bound = best >= node.beta ? AT_LEAST : best_cell ? EXACTLY : AT_MOST;
    return store_result(search, node, best, bound, best_cell);
}

static int search_node(Search *search, Node node) {
    Board *board = &search->board;
    Frame *frame = &search->frames[node.ply];
    Evaluator *eval = &search->evaluators[board->mover];
    bool is_pv = node.beta - node.alpha > 1;
    frame->length = 0;
    if (count_node(search)) return 0;

    /* Threats may settle the matter. */
    Win win = quick_win(board);
    if (win.plies) return WON - node.ply - win.plies;
    if (board_is_full(board) || node.ply == MAX_PLY) return 0;
    if (node.alpha >= WON - node.ply - 3) return node.alpha; /* A quicker win is known. */
    if (board_has(board, !board->mover, WIN)) return block(search, node);

    /* So may the table. A win or a loss holds at any depth. */
    Entry entry = table_find(search->table, key_of(board));
    int known = shifted(entry.score, -node.ply);
    float known_depth = (float)entry.depth / DEPTH_STEPS;
    if (!is_pv && entry.bound & (known >= node.beta ? AT_LEAST : AT_MOST)) {
        bool is_final = known >= node.beta ? known > DECISIVE : known < -DECISIVE;
        if (is_final || known_depth + 0.5f / DEPTH_STEPS >= node.depth) return known;
    }

    /* At a leaf, or far enough ahead, the network's word is taken. */
    int score = frame->score = eval_score(eval, board);
    if (entry.bound & (known > score ? AT_LEAST : AT_MOST) && !is_decisive(known)) score = known;
    if (node.depth <= 0 && score >= node.beta)
        return store_result(search, node, score, AT_LEAST, NO_CELL);
    if (!is_pv && node.beta > -DECISIVE
        && score - STAND_BASE - STAND_MARGIN * node.depth >= node.beta)
        return (score + node.beta) / 2;

    /* The network knows nothing of wins by fours. */
    if (!(entry.bound & AT_MOST) || known > DECISIVE) {
        int budget = (int)(FOURS_BUDGET * (1 + (node.depth > 0 ? node.depth : 0))), before = budget;
        win = win_by_fours(board, &budget);
        search->nodes += before - budget;
        if (win.plies)
            return store_result(search, node, WON - node.ply - win.plies, EXACTLY, win.cell);
    }
    if (node.depth <= 0) return store_result(search, node, score, EXACTLY, NO_CELL);
    if (!is_pv && node.alpha < DECISIVE
        && score + RAZOR_BASE + RAZOR_MARGIN * node.depth * node.depth <= node.alpha)
        return score;

    /* A position that no earlier search found a move for is probably not important. */
    if (!entry.cell && node.depth > 3 && (is_pv || node.expects_cut))
        node.depth -= UNKNOWN_REDUCTION;

    /* The table's move goes deeper if all the others fall well short of it. */
    float extension = 0;
    if (node.depth >= SINGULAR_DEPTH && entry.cell && entry.bound & AT_LEAST && !is_decisive(known)
        && known_depth >= node.depth - 3 && node.ply < 2 * search->root_depth) {
        int bar = known - (int)(SINGULAR_MARGIN * node.depth);
        Node others = {bar - 1, bar, node.depth / 2, node.ply, node.expects_cut, entry.cell};
        int second = try_moves(search, others, NO_CELL, 0);
        if (second < bar) extension = SINGULAR_EXTENSION;
        else if (!is_pv && bar >= node.beta) return bar; /* Two moves refute the position. */
        eval_score(eval, board); /* That search has moved the evaluator. */
    }
    return try_moves(search, node, entry.cell, extension);
}

void search_reset(Search *search) {
    memset(search->history, 0, sizeof search->history);
    for (int ply = 0; ply <= MAX_PLY; ply++) search->frames[ply].killer = NO_CELL;
    search->nodes = 0;
    memset(search->ceilings, 0, sizeof search->ceilings);
    search->fours.board = &search->board;
    search->fours.is_time_up = search->is_time_up;
    search->fours.context = search->context;
    long_fours_reset(&search->fours);
}

int search_ceiling(Search *search, int cell) {
    if (!search->ceilings[cell]) {
        int64_t tried = search->fours.tried, share = search->fours_left / 3;
        if (share < FEWEST_FOURS_A_MOVE) share = FEWEST_FOURS_A_MOVE;
        int plies = long_fours_loss(&search->fours, cell, share);
        search->fours_left -= search->fours.tried - tried;
        search->ceilings[cell] = (int16_t)(plies ? plies - WON : WON);
    }
    return search->ceilings[cell];
}

int search_root(Search *search, const uint16_t *cells, int count, int depth, int alpha, int beta) {
    Board *board = &search->board;
    search->halted = false;
    search->next_check = search->nodes;
    search->root_cells = cells;
    search->root_count = count;
    search->root_depth = depth;
    search->frames[0].length = 0;
    search->frames[0].score = eval_score(&search->evaluators[board->mover], board);
    return try_moves(search, (Node){alpha, beta, (float)depth, 0, false, NO_CELL}, cells[0], 0);
}
