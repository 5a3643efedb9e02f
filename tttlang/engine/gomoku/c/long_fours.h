/* The full search of continuous fours, for the position on the board and the moves from it.
 *
 * `win_by_fours` serves millions of leaves, so it follows only fours that build on the last one,
 * and only so far. This tries every four, to any length: given the budget, it misses no win. */
#ifndef LONG_FOURS_H
#define LONG_FOURS_H

#include "moves.h"

enum { FAILURES = 1 << 18, STACKED_MOVES = 1 << 15 };

/* A position with no win in so many fours, of which so many may be jumps (see long_fours.c). */
typedef struct {
    uint64_t check : 48, jumps : 6, fours : 10;
} Failure;

typedef struct {
    int length;
    uint16_t cells[MAX_MOVES];
} FoursLine;

/* It starts as zeros, with a board and a clock. */
typedef struct {
    Board *board;
    int (*is_time_up)(void *context);
    void *context;
    int64_t tried, limit; /* In moves. */
    bool is_late;         /* The clock has run out, so nothing more is found until a reset. */
    uint64_t resets;
    int64_t omissions; /* Grows whenever a four is left untried. */
    FoursLine line;    /* The fours and blocks of the latest win. */
    FoursLine path;    /* The same, while it is being put together. */
    int top;           /* `stack` is free from here on. */
    uint16_t stack[STACKED_MOVES];
    Failure failures[FAILURES];
} LongFours;

/* Forgets everything, so that what is found within a budget does not depend on earlier calls. */
void long_fours_reset(LongFours *search);

/* The plies of a win by fours that begins on one of these cells, or 0 if trying `budget` moves
 * finds none. The win is left in `line`. It is short, but need not be the shortest. */
int long_fours_win(LongFours *search, const uint16_t *cells, int count, int64_t budget);

/* The plies, its own among them, in which this move loses to fours, or 0 if it is not seen to.
 * A move that is itself a four loses if every move does once it has been blocked. */
int long_fours_loss(LongFours *search, int cell, int64_t budget);

#endif
