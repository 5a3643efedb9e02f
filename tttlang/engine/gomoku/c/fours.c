/* A quick look for wins in which the defender never has a free move. long_fours.c finds all. */
#include "moves.h"

enum { MOST_FOURS = 24 }; /* In one line of play. */

static const Win NO_WIN = {0, NO_CELL};

static int first_legal(Board *board, Threat least) {
    uint16_t cells[MAX_MOVES];
    int count = threat_cells(board, board->mover, least, cells);
    for (int i = 0; i < count; i++)
        if (!board_is_foul(board, cells[i], board->mover)) return cells[i];
    return NO_CELL;
}

Win quick_win(Board *board) {
    int mover = board->mover, rival = !mover, cell;
    if (!board_has(board, mover, DOUBLE_THREE)) return NO_WIN;
    if (board_has(board, mover, WIN)) return (Win){1, first_legal(board, WIN)};
    if (board_has(board, rival, WIN)) return NO_WIN;
    if (board_has(board, mover, WINNING_FOUR) && (cell = first_legal(board, WINNING_FOUR)))
        return (Win){3, cell};
    /* Two threes are too slow against a four, and Black's are fouls. */
    if (board_has(board, rival, LONE_FOUR) || board_has_fouls(board, mover)) return NO_WIN;
    if (!(board->tally[mover] % TALLY_OF(LONE_FOUR))) return NO_WIN;
    uint16_t cells[MAX_MOVES];
    int count = threat_cells(board, mover, DOUBLE_THREE, cells);
    for (int i = 0; i < count; i++)
        if (board->threats[mover][cells[i]] == DOUBLE_THREE) return (Win){5, cells[i]};
    return NO_WIN;
}

int fours_through(const Board *board, int last, uint16_t *cells) {
    int mover = board->mover, count = 0;
    for (int direction = 0; direction < 4; direction++) {
        if (board_shape(board, last, mover, direction) < CLOSED_TWO) continue;
        for (int offset = -4; offset <= 4; offset++) {
            int cell = last + offset * STEP[direction];
            cells[count] = (uint16_t)cell;
            count += board->threats[mover][cell] >= LONE_FOUR
                && board_shape(board, cell, mover, direction) >= CLOSED_TWO;
        }
    }
    return count;
}

static Win attack(Board *board, int last, int fours_left, int *budget);

/* How many plies the attacker needs after the four on `cell`, against its best answer, or 0. */
static int try_four(Board *board, int cell, int fours_left, int *budget) {
    uint16_t blocks[8 * REACH + 1];
    int longest = 3;
    --*budget;
    board_play(board, cell);
    int count = blocking_moves(board, blocks);
    for (int i = 0; i < count && longest; i++) {
        board_play(board, blocks[i]);
        int plies = attack(board, cell, fours_left - 1, budget).plies;
        board_undo(board);
        longest = !plies ? 0 : plies + 2 > longest ? plies + 2 : longest;
    }
    board_undo(board);
    return longest;
}

static Win attack(Board *board, int last, int fours_left, int *budget) {
    int mover = board->mover;
    Win win = quick_win(board);
    if (win.plies || !fours_left || !board_has(board, mover, LONE_FOUR)) return win;

    uint16_t cells[MAX_MOVES];
    int count = board_has(board, !mover, WIN) ? blocking_moves(board, cells)
        : last                                ? fours_through(board, last, cells)
                                              : threat_cells(board, mover, LONE_FOUR, cells);
    /* A lone four leads nowhere, unless it also blocks, or its answer may be a foul. */
    bool any_four = board_has(board, !mover, WIN) || board_has_fouls(board, !mover);
    for (int threat = WINNING_FOUR; threat >= (any_four ? LONE_FOUR : LINKED_FOUR); threat--) {
        for (int i = 0; i < count && *budget > 0; i++) {
            int cell = cells[i];
            if (board->threats[mover][cell] != threat || board_is_foul(board, cell, mover))
                continue;
            int plies = try_four(board, cell, fours_left, budget);
            if (plies) return (Win){plies, cell};
        }
    }
    return NO_WIN;
}

Win win_by_fours(Board *board, int *budget) { return attack(board, NO_CELL, MOST_FOURS, budget); }
