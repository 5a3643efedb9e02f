/* Wins by continuous fours, with their zones. They are the leaves of every proof. */
#include "moves.h"
#include "prover.h"

enum { MOST_FOURS = 24 }; /* In one line of play. */

static int attack(Board *board, int last, int fours_left, int *budget, Zone *zone);

/* Whether the four on `cell` wins. It leaves the rival no five to make. */
static bool four_wins(Board *board, int cell, int fours_left, int *budget, Zone *zone) {
    uint16_t fives[8 * REACH + 8];
    --*budget;
    board_play(board, cell);
    bool wins = threat_cells(board, !board->mover, WIN, fives) > 1;
    if (!wins) {
        board_play(board, fives[0]);
        wins = attack(board, cell, fours_left - 1, budget, zone) != NO_CELL;
        board_undo(board);
    } else if (zone) {
        zone_fill(zone, board, MOST_SLACK);
        zone_reserve(zone, board, fives[1]);
    }
    if (wins && zone) {
        zone_reserve(zone, board, cell);
        zone_reserve(zone, board, fives[0]);
        zone_forbid_fives(zone, board);
    }
    board_undo(board);
    return wins;
}

static int attack(Board *board, int last, int fours_left, int *budget, Zone *zone) {
    int mover = board->mover, count, least = LINKED_FOUR;
    uint16_t cells[MAX_MOVES + 1];
    if (!fours_left || !board_has(board, mover, LONE_FOUR)) return NO_CELL;
    if (board_has(board, !mover, WIN)) {
        count = threat_cells(board, !mover, WIN, cells);
        if (count > 1) return NO_CELL;
        least = LONE_FOUR;
    } else if (last && !board_has(board, mover, WINNING_FOUR))
        count = fours_through(board, last, cells);
    else count = threat_cells(board, mover, LINKED_FOUR, cells);
    for (int threat = WINNING_FOUR; threat >= least; threat--)
        for (int i = 0; i < count && (*budget > 0 || threat == WINNING_FOUR); i++)
            if (board->threats[mover][cells[i]] == threat
                && four_wins(board, cells[i], fours_left, budget, zone))
                return cells[i];
    return NO_CELL;
}

int prove_by_fours(Board *board, int *budget, Zone *zone) {
    return attack(board, NO_CELL, MOST_FOURS, budget, zone);
}
