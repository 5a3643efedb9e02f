/* Shows without a search that a defender who only blocks can stop every set of the attacker's. */
#ifndef BLOCKING_H
#define BLOCKING_H

#include "sets.h"

/* The sets that a player can still fill, by the cells that each lacks. */
typedef struct {
    int count;
    Cells threats; /* The cells that would fill one. */
    Cells lacks[MAX_SETS];
} OpenSets;

/* Whether it can show that. If so, and the defender is to move, `move` is one that does it. There
   must be a free cell, and the list is used up. */
bool can_block(OpenSets *open, Cells free, bool mover_attacks, int *move);

#endif
