/* Lists a position's children in the order of their promise, with symmetric ones merged.

   Of a position's images under the symmetries, the table holds the least: that with the least
   stones of the mover's, as a number, and among those the least of the waiter's. */
#ifndef CHILDREN_H
#define CHILDREN_H

#include "table.h"

/* One thread's room for comparing images. */
typedef struct {
    uint16_t symmetries[MAX_SYMMETRIES];
    Cells images[MAX_SYMMETRIES];
} Images;

/* A move, and what is known of the least image of the position after it. */
typedef struct {
    int move;
    Entry entry;
} Child;

/* The symmetry that gives a position's least image. */
int least_symmetry(const Sets *game, Images *room, Stones stones);

/* Fills in a child for each of the parent's moves that differs from the others. Gives the count. */
int list_children(const Sets *game, Images *room, const Entry *parent, Child children[MAX_CELLS]);

#endif
