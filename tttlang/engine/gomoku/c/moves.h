/* The moves worth a look, which threats decide, and the wins that need no evaluation. */
#ifndef MOVES_H
#define MOVES_H

#include "board.h"

/* Each of these fills `cells`, which has room for MAX_MOVES, and returns how many it found. */

/* The cells on which the colour would make this threat or a graver one, fouls among them. */
int threat_cells(const Board *board, int colour, Threat least, uint16_t *cells);
/* The fours that the mover's stone on `last` is part of. Following only these keeps fours that
 * have nothing to do with each other from being tried in every order. */
int fours_through(const Board *board, int last, uint16_t *cells);
/* The mover's answers to a four, less fouls. Only caro has more than one. */
int blocking_moves(Board *board, uint16_t *cells);
/* A five if there is one; else the answers to a four; else fours and the answers to a three;
 * else the cells near stones. Never a foul, so none at all means that the mover is lost. */
int sensible_moves(Board *board, uint16_t *cells);
/* Every free cell that is no foul. */
int legal_moves(Board *board, uint16_t *cells);

typedef struct {
    int plies; /* Until the five is made, or 0 if no win was found. */
    int cell;
} Win;

/* The mover's win by a five, an open four or two threes, read off the counts of threats. */
Win quick_win(Board *board);
/* The mover's win by continuous fours, which include the quick wins. It gives up when it has
 * taken `*budget` down to nothing, one for each four that it tries. */
Win win_by_fours(Board *board, int *budget);

#endif
