/* The search for games with gravity, as its callers see it.
 *
 * A score is for the player to move. It is 0 for a draw, and otherwise the number of cells that
 * are free just before the game's last move, negative if that player loses. So a faster win scores
 * more, and a position's score does not depend on where the search began. */
#ifndef SEARCH_H
#define SEARCH_H

#include "table.h"

enum { MOST_BITS = 128, MOST_COLUMNS = 32, MOST_ROWS = 60, NODE_BYTES = 160 };

/* A position that is not finished, with its rules. Cells are numbered up each column in turn, with
 * a spare number over each, and a set of them is two words, the low one first. */
typedef struct {
    int width, height, length;
    bool is_misere;
    uint64_t mine[2], theirs[2], empty[2]; /* A cell in none of these is blocked. */
} Problem;

/* One thread's search. The caller sets all but the last two fields. */
typedef struct {
    Table *table;
    void *nodes_memory;           /* NODE_BYTES for each column and cell: width * width * height. */
    bool has_company;             /* Whether other threads are at work on the same question. */
    int (*must_stop)(void *);     /* Called with `context` about every thousand nodes. */
    void *context;
    int64_t nodes, node_limit;
    int score; /* If it reaches the score that was needed, a lower bound, and else an upper one. */
    int best;  /* A cell that gets the lower bound. */
} Search;

/* Each finds out whether the mover can get a score of `need`, and gives false if it was stopped
 * first. They are one search, compiled for boards of up to 64 bits and of up to 128. */
typedef bool (*Prove)(Search *, const Problem *, int need);
bool prove_narrow(Search *, const Problem *, int need);
bool prove_wide(Search *, const Problem *, int need);

/* `prove_narrow`, or the same search with AVX2 if the processor has that. */
Prove fastest_narrow_prover(void);

#endif
