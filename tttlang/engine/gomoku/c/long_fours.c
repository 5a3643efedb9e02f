/* A depth-first search with a table of failures, widened step by step.
 *
 * Fours that have nothing to do with each other can be mixed in very many ways, and one wrong
 * four at the start would have them all tried. Most wins need few *jumps*, which are fours that
 * do not build on the one before. So the first passes ration those, and only the last does not. */
#include "long_fours.h"

#include <stdlib.h>

enum { ANY_JUMPS = 63, ANY_FOURS = 1023 }; /* The most that a Failure holds. */
enum { TRIES_BETWEEN_CHECKS = 4096 };      /* About a millisecond. */
enum { MOST_DELAYS = 4 };                  /* The fours with which a loser may put things off. */
enum { CELL_BITS = 11, CELL_MASK = (1 << CELL_BITS) - 1, LINKED = 1 << 14, AT_ONCE = 1 << 15 };

/* What is left to a line of play. */
typedef struct {
    int jumps, fours;
} Ration;

/* Counts a move, unless the budget or the time has run out. */
static bool may_try(LongFours *search) {
    if (search->is_late || search->tried >= search->limit) return false;
    if (++search->tried % TRIES_BETWEEN_CHECKS == 0)
        search->is_late = search->is_time_up(search->context);
    return true;
}

/* Whether a stone on `cell` would make a shape with the mover's stone on `last`. */
static bool builds_on(const Board *board, int last, int cell) {
    int across = cell_x(cell) - cell_x(last), down = cell_y(cell) - cell_y(last);
    if (last == NO_CELL || abs(across) > 4 || abs(down) > 4) return false;
    int direction = !down ? 0 : !across ? 1 : across == down ? 2 : across == -down ? 3 : -1;
    return direction >= 0 && board_shape(board, cell, board->mover, direction) >= CLOSED_TWO;
}

/* Keeps the cells that are fours, each with its rank in the bits above it, the likeliest first. */
static int rank_fours(const Board *board, int last, uint16_t *cells, int count) {
    bool is_forced = board_has(board, !board->mover, WIN);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int cell = cells[i], threat = board->threats[board->mover][cell];
        if (threat < LONE_FOUR) continue;
        int move = cell | threat << CELL_BITS, place = kept++;
        if (threat >= WINNING_FOUR) move |= AT_ONCE | LINKED;
        else if (is_forced || builds_on(board, last, cell)) move |= LINKED;
        for (; place && cells[place - 1] < move; place--) cells[place] = cells[place - 1];
        cells[place] = (uint16_t)move;
    }
    return kept;
}

/* The mover's fours or, against a four, its blocks. */
static int forcing_moves(Board *board, uint16_t *cells) {
    if (board_has(board, !board->mover, WIN)) return blocking_moves(board, cells);
    return threat_cells(board, board->mover, LONE_FOUR, cells);
}

static int attack(LongFours *search, int last, Ration ration, int ply);

/* The plies of the win by the four on `cell` against its best block, or 0. */
static int try_four(LongFours *search, int cell, Ration ration, int ply) {
    Board *board = search->board;
    uint16_t blocks[8 * REACH + 1];
    int longest = 3;
    board_play(board, cell);
    int count = blocking_moves(board, blocks);
    if (!count) search->path.length = ply + 1;
    for (int i = 0; i < count && longest; i++) {
        board_play(board, blocks[i]);
        int plies = attack(search, cell, ration, ply + 2);
        board_undo(board);
        longest = !plies ? 0 : plies + 2 > longest ? plies + 2 : longest;
        search->path.cells[ply + 1] = blocks[i];
    }
    board_undo(board);
    search->path.cells[ply] = (uint16_t)cell;
    return longest;
}

/* The plies of a win by one of the `count` cells at the top of the stack, or 0. */
static int try_fours(LongFours *search, int count, int last, Ration ration, int ply) {
    Board *board = search->board;
    uint16_t *moves = search->stack + search->top;
    int plies = 0;
    count = rank_fours(board, last, moves, count);
    search->top += count;
    for (int i = 0; i < count && !plies; i++) {
        int cell = moves[i] & CELL_MASK;
        bool is_rationed = !(moves[i] & LINKED) && ration.jumps < ANY_JUMPS;
        Ration left = {ration.jumps - is_rationed, ration.fours - 1};
        if (left.jumps < 0 || left.fours < 0 || !may_try(search)) {
            search->omissions++;
            break;
        }
        if (!board_is_foul(board, cell, board->mover)) plies = try_four(search, cell, left, ply);
    }
    search->top -= count;
    return plies;
}

static int attack(LongFours *search, int last, Ration ration, int ply) {
    Board *board = search->board;
    if (board_has(board, board->mover, WIN)) return search->path.length = ply, 1;
    if (!board_has(board, board->mover, LONE_FOUR)) return 0;

    uint64_t key = board->mover ? ~board->hash : board->hash;
    uint64_t check = (key ^ mix_bits(search->resets)) >> 16;
    Failure *known = &search->failures[key % FAILURES];
    if (known->check == check && (int)known->jumps >= ration.jumps
        && (int)known->fours >= ration.fours) {
        search->omissions += known->jumps < ANY_JUMPS || known->fours < ANY_FOURS;
        return 0;
    }
    if (search->top + MAX_MOVES > STACKED_MOVES) return search->omissions++, 0;

    int64_t omissions = search->omissions;
    int count = forcing_moves(board, search->stack + search->top);
    int plies = try_fours(search, count, last, ration, ply);
    /* Where nothing was left out, no larger ration would help. */
    if (search->omissions == omissions) ration = (Ration){ANY_JUMPS, ANY_FOURS};
    else if (search->tried >= search->limit) return plies;
    if (!plies) *known = (Failure){check, (unsigned)ration.jumps, (unsigned)ration.fours};
    return plies;
}

/* One pass from the root, up to `limit`. With `cells`, the first four must be among them. */
static int pass(LongFours *search, const uint16_t *cells, int count, Ration ration, int64_t limit) {
    uint16_t *moves = search->stack + search->top;
    int listed = forcing_moves(search->board, moves), kept = 0;
    for (int i = 0; i < listed; i++) {
        bool is_wanted = !cells;
        for (int j = 0; j < count; j++) is_wanted |= cells[j] == moves[i];
        if (is_wanted) moves[kept++] = moves[i];
    }
    int64_t whole = search->limit;
    if (limit < whole) search->limit = limit;
    int plies = try_fours(search, kept, NO_CELL, ration, 0);
    search->limit = whole;
    if (plies) search->line = search->path;
    return plies;
}

/* Passes with ever more jumps until one wins, and then passes with ever fewer fours. */
static int find_win(LongFours *search, const uint16_t *cells, int count) {
    int64_t began = search->tried;
    Ration ration = {1, ANY_FOURS - 1};
    int plies;
    for (;;) {
        int64_t omissions = search->omissions, limit = search->limit;
        bool is_last = ration.jumps == ANY_JUMPS;
        if (!is_last) limit = search->tried + (limit - search->tried) / 3;
        if ((plies = pass(search, cells, count, ration, limit))) break;
        if (is_last || search->omissions == omissions) return 0;
        ration.jumps = ration.jumps < 4 && search->tried < limit ? 2 * ration.jumps : ANY_JUMPS;
    }
    int64_t limit = search->tried + 4 * (search->tried - began) + 200;
    for (int shorter = plies; shorter > 3;) {
        ration.fours = shorter / 2 - 1;
        if ((shorter = pass(search, cells, count, ration, limit))) plies = shorter;
    }
    return plies;
}

static int loss_after(LongFours *search, int cell, int delays);

/* The plies of the mover's longest defence if every move loses to fours, and otherwise 0. */
static int longest_defence(LongFours *search, int delays) {
    Board *board = search->board;
    uint16_t cells[MAX_MOVES + 1];
    int count;
    if (board_is_full(board) || board_has(board, board->mover, WIN)) return 0;
    if (board_has(board, !board->mover, WIN)) count = blocking_moves(board, cells);
    else {
        board->mover = !board->mover;
        int threat = find_win(search, NULL, 0);
        board->mover = !board->mover;
        if (!threat) return 0;
        /* The cell on which the threat begins is the likeliest defence. */
        cells[0] = search->line.cells[0];
        count = !board_is_foul(board, cells[0], board->mover);
        count += legal_moves(board, cells + count);
    }
    int longest = 2;
    for (int i = 0; i < count; i++) {
        int plies = loss_after(search, cells[i], delays);
        if (!plies) return 0;
        if (plies > longest) longest = plies;
    }
    return longest;
}

static int loss_after(LongFours *search, int cell, int delays) {
    Board *board = search->board;
    int plies = 0;
    if (board->threats[board->mover][cell] == WIN || !may_try(search)) return 0;
    board_play(board, cell);
    if (board_has(board, board->mover, WIN)) plies = 1;
    else if (!(plies = find_win(search, NULL, 0)) && delays
             && board_has(board, !board->mover, WIN)) {
        uint16_t blocks[8 * REACH + 1];
        int count = blocking_moves(board, blocks);
        for (int i = 0; i < count && !plies; i++) {
            board_play(board, blocks[i]);
            if ((plies = longest_defence(search, delays - 1))) plies++;
            board_undo(board);
        }
    }
    board_undo(board);
    return plies ? plies + 1 : 0;
}

void long_fours_reset(LongFours *search) {
    search->resets++;
    search->tried = 0;
    search->is_late = false;
}

int long_fours_win(LongFours *search, const uint16_t *cells, int count, int64_t budget) {
    search->limit = search->tried + budget;
    return find_win(search, cells, count);
}

int long_fours_loss(LongFours *search, int cell, int64_t budget) {
    search->limit = search->tried + budget;
    return loss_after(search, cell, MOST_DELAYS);
}
