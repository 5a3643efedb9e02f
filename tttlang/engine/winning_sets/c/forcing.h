/* The search for a forcing win: threats with one answer each, and then two threats at once. */
#ifndef FORCING_H
#define FORCING_H

#include "sets.h"

/* A forcing win, by the winner's moves. The move that fills a set is counted but not listed. */
typedef struct {
    int length;
    Cells moves[MAX_CELLS / 2];
    Cells threats[MAX_CELLS / 2]; /* The cell that each move threatens, or two for the last. */
} Sequence;

/* One thread's room for such searches. */
typedef struct {
    const Sets *game;
    int64_t nodes, node_limit;
    bool was_cut_short; /* Whether a wider search would try more. */
    /* A pair is the two cells that one of the mover's sets lacks: to take either is a threat. */
    Cells pairs[MAX_SETS + 1];
    Sequence win;
} Forcing;

/* Whether it finds a forcing win of at most so many moves, and leaves it in `win`. The mover must
   have no win in one. It may miss a win, but never one of two moves. */
bool find_forcing_win(Forcing *forcing, Stones stones, int most_moves, int most_nodes);

/* The cells on which one more stone of the waiter's could spoil the win. It must have been found
   for these stones, or with more of the waiter's. */
Cells zone_of(const Sets *game, Stones stones, const Sequence *win);

#endif
