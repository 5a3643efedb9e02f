/* The search that settles whether a player can force a win within so many moves. */
#ifndef SEARCH_H
#define SEARCH_H

#include "children.h"
#include "examine.h"

/* One thread's search. */
typedef struct {
    Forcing forcing; /* It also holds the game, and counts all the nodes. */
    Images images;
    Table *table;
    int64_t node_limit;
    size_t stored; /* How many new positions it has put in the table. */
} Search;

/* Works on a question for about so many nodes, and gives what is then known of it. A later call
   goes on from the table. `limit` is in the attacker's moves, from 1 to UNLIMITED. */
Entry search_for(Search *search, Stones stones, bool mover_attacks, int limit, int64_t nodes);

#endif
