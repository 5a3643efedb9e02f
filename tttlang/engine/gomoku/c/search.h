/* One thread's search. Deepening, windows and the choice of a move are in the Python above it. */
#ifndef SEARCH_H
#define SEARCH_H

#include "long_fours.h"
#include "network.h"
#include "table.h"

/* A win in n plies scores WON - n. Beyond DECISIVE a score is a win that the search has seen. */
enum { MAX_PLY = 100, WON = 30000, DECISIVE = 29000 };

typedef struct {
    int score; /* What the network says of the position. */
    int length;
    uint16_t line[MAX_PLY + 1]; /* The best play from here. */
    uint16_t killer;            /* The last move to refute a sibling of this position. */
    uint16_t cells[MAX_MOVES];
    float merits[MAX_MOVES];
} Frame;

typedef struct {
    Board board;
    Evaluator evaluators[2];
    Table *table;
    uint64_t seed; /* Breaks ties at the root. */
    int64_t nodes, node_limit, next_check;
    int (*is_time_up)(void *context);
    void *context;
    bool halted;
    int root_depth, root_score;
    const uint16_t *root_cells;
    int root_count;
    float history[2][CELLS]; /* How well each move has done lately, from -1 to 1. */
    int16_t ceilings[CELLS]; /* Those of `search_ceiling`, or 0 for a move not yet looked at. */
    int64_t fours_left;      /* What those looks may still spend. */
    Frame frames[MAX_PLY + 1];
    LongFours fours;
} Search;

/* Forgets the last position's history. The board and the evaluators are set up separately. */
void search_reset(Search *search);

/* The most that a move at the root can score: a loss if it loses to fours, and otherwise WON.
 * The search proper would seldom see a long loss, so no move becomes its best without this. */
int search_ceiling(Search *search, int cell);

/* Searches these moves of an unfinished game, the first of them first. The score is exact
 * between `alpha` and `beta`, and otherwise a bound. If a move beats `alpha`, even in a search
 * that is then halted, `frames[0].line` and `root_score` tell of the best one. */
int search_root(Search *search, const uint16_t *cells, int count, int depth, int alpha, int beta);

#endif
