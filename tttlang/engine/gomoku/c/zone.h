/* Relevance zones: how many more stones of the defender a proven win can bear, and where.
 * They are sound for freestyle only, where a stone never hurts its owner and any five wins.
 *
 * A zone gives each free cell a slack from 0 to MOST_SLACK. It *bears* a set of extra stones of
 * the defender if they can be put in order so that the first has a slack of at least 1, the second
 * of at least 2, and so on. A position's zone promises that the attacker still wins with any set
 * that it bears. The promise is kept from the leaves up:
 *
 *   - A cell that the attacker plays, or threatens five on, has no slack.
 *   - A four forces its block only if the defender cannot make five. So the cells of a window with
 *     n of the defender's stones and none of the attacker's have a slack of 3 - n at most. This is
 *     asked anew at each four, so it covers the stones that earlier fours forced.
 *   - A position with the defender to move has at most the slack of each defence's proof.
 *   - The proof against one defence, or against a pass, also refutes every move that has slack in
 *     its zone, because the defender would lose even with both stones. That move uses up one
 *     stone of what the zone bears, so the position has one less slack on every cell.
 *
 * The defender's own fours need no rule: they have no slack against a four, and so are searched.
 * The cells that prepare one lose their slack a pass further up, and so on. */
#ifndef ZONE_H
#define ZONE_H

#include <string.h>

#include "board.h"

/* A prover always gives the attacker the black stones, since freestyle treats both alike. */
enum { ATTACKER = BLACK, DEFENDER = WHITE };

/* A spot is a cell's place in a zone. Rows are whole chunks, so that loops over them vectorise. */
enum { MOST_SLACK = 3, CHUNK = 16, MOST_SPOTS = MAX_SIDE * STRIDE };

typedef struct {
    uint8_t slack[MOST_SPOTS];
} Zone;

static inline int row_spots(const Board *board) { return board->width > CHUNK ? STRIDE : CHUNK; }

static inline int spot_count(const Board *board) { return row_spots(board) * board->height; }

static inline int spot_of(const Board *board, int cell) {
    return cell_y(cell) * row_spots(board) + cell_x(cell);
}

/* Makes the zone one that asks for nothing yet. */
static inline void zone_start(Zone *zone, const Board *board) {
    memset(zone->slack, MOST_SLACK, (size_t)spot_count(board));
}

/* Notes that the attacker needs this cell. */
static inline void zone_reserve(Zone *zone, const Board *board, int cell) {
    zone->slack[spot_of(board, cell)] = 0;
}

/* Makes the zone ask for all that `other` does, after `stones` more of the defender's. */
static inline void zone_include(Zone *restrict zone, const Zone *restrict other, const Board *board,
                                uint8_t stones) {
    for (int spot = 0, spots = spot_count(board); spot < spots; spot++) {
        uint8_t slack = other->slack[spot];
        slack = (uint8_t)((slack > stones ? slack : stones) - stones);
        zone->slack[spot] = slack < zone->slack[spot] ? slack : zone->slack[spot];
    }
}

/* Notes that the defender, who is to move, must not be able to make five. */
void zone_forbid_fives(Zone *zone, const Board *board);

/* The first move of the mover's win by continuous fours, or NO_CELL. It tries `*budget` fours at
 * most, and takes them off. If `zone` is given, the mover is the attacker, and a win fills it. */
int prove_by_fours(Board *board, int *budget, Zone *zone);

#endif
