/* Relevance zones: how many more stones of the defender a proven win can bear, and where.
 * They are sound for freestyle only, where a stone never hurts its owner and any five wins.
 *
 * A zone reserves some cells, and gives each window of five cells a slack. It promises that the
 * attacker still wins with any more stones of either side, so long as the defender's new stones
 * are on no reserved cell, and no window without a stone of the attacker gets more of them than
 * its slack. The promise is kept from the leaves up:
 *
 *   - A cell that the attacker plays, or threatens five on, is reserved.
 *   - A four forces its block only if the defender cannot make five. So a window with n of the
 *     defender's stones has a slack of 3 - n at most. This is asked anew at each four, so it
 *     counts the stones that earlier fours forced.
 *   - A position with the defender to move asks for all that each defence's proof does.
 *   - The proof against one defence, or against a pass, also refutes every move that its zone
 *     bears, because the defender would lose even with both stones. That move may be in any
 *     window, so the position has one less slack in each.
 *
 * The defender's own fours need no rule: they lie in windows without slack, and so are searched.
 * The windows that prepare one lose their slack a pass further up, and so on. */
#ifndef ZONE_H
#define ZONE_H

#include <string.h>

#include "board.h"

/* A prover always gives the attacker the black stones, since freestyle treats both alike. */
enum { ATTACKER = BLACK, DEFENDER = WHITE };

/* A spot is a cell's place in a plane. Rows are whole chunks, so that loops over them vectorise. */
enum { MOST_SLACK = 3, CHUNK = 16, MOST_SPOTS = MAX_SIDE * STRIDE };

/* A plane for the windows that start on each spot in each direction, and then one that has 0 for
 * the reserved cells. Each plane is as long as the board has spots. */
enum { CELL_PLANE = 4, ZONE_PLANES };
typedef struct {
    uint8_t slack[ZONE_PLANES * MOST_SPOTS];
} Zone;

static inline int row_spots(const Board *board) { return board->width > CHUNK ? STRIDE : CHUNK; }

static inline int spot_count(const Board *board) { return row_spots(board) * board->height; }

static inline int spot_of(const Board *board, int cell) {
    return cell_y(cell) * row_spots(board) + cell_x(cell);
}

/* Gives everything this slack: with MOST_SLACK it asks nothing yet, and with 0 it bears nothing. */
static inline void zone_fill(Zone *zone, const Board *board, int slack) {
    memset(zone->slack, slack, (size_t)(ZONE_PLANES * spot_count(board)));
}

static inline void zone_copy(Zone *zone, const Zone *other, const Board *board) {
    memcpy(zone->slack, other->slack, (size_t)(ZONE_PLANES * spot_count(board)));
}

/* Notes that the attacker needs this cell. */
static inline void zone_reserve(Zone *zone, const Board *board, int cell) {
    zone->slack[CELL_PLANE * spot_count(board) + spot_of(board, cell)] = 0;
}

/* Notes that the defender, who is to move and has no four, must not be able to make five. */
void zone_forbid_fives(Zone *zone, const Board *board);
/* Makes the zone ask for all that `other` does, with room for `stones` more in each window. */
void zone_include(Zone *zone, const Zone *other, const Board *board, uint8_t stones);
/* Sets each spot of `borne` to whether the zone bears one stone there. */
void zone_bearable(const Zone *zone, const Board *board, uint8_t *borne);
/* Takes the defender's stone on `cell` out of the slack. False, and the zone is spoilt, if it
 * does not bear it. */
bool zone_add_stone(Zone *zone, const Board *board, int cell);

#endif
