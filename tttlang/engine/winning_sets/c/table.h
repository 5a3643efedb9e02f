/* The transposition table. It keeps whole positions, so it has no collisions. */
#ifndef TABLE_H
#define TABLE_H

#include <stddef.h>

#include "sets.h"

enum { UNLIMITED = MAX_CELLS, NEVER = UNLIMITED + 1, NO_CELL = MAX_CELLS, BUCKET = 4 };

/* What is known of one player's win, the attacker's, in a position. Lengths count their moves. */
typedef struct {
    Stones stones;
    bool mover_attacks;
    uint8_t least, most; /* The attacker's fastest win takes from `least` to `most` moves. */
    uint8_t best;        /* The move that gives the attacker `most`, or the defender `least`. */
    /* The rest is about an unfinished search for a win in `limit` moves, if that is not 0. */
    uint8_t limit;
    uint8_t longest_dropped; /* The longest win against a defence that is not in `moves`. */
    bool is_busy;            /* Whether a thread is below it now. */
    uint8_t work;            /* The logarithm of the nodes spent on it, or 0 in an empty entry. */
    Cells moves;             /* Those that need a search. */
    float proof, disproof;   /* How hard it looks for the mover to get their way, and to fail. */
} Entry;

/* The entry of a position of which nothing is known. */
static inline Entry new_entry(Stones stones, bool mover_attacks) {
    return (Entry){stones, mover_attacks, .least = 1, .most = NEVER, .best = NO_CELL, .work = 1};
}

typedef struct {
    Entry entries[BUCKET];
    SpinLock lock;
} Bucket;

/* It uses only the start of its memory until that is crowded, so an easy position costs little. */
typedef struct {
    Bucket *buckets;
    size_t size, most_size;
    bool is_shared; /* Whether several threads use it, so that it must be locked. */
} Table;

/* Makes a table of at most so many bytes. False if there is no memory even for a small one. */
bool table_start(Table *table, size_t bytes);
void table_free(Table *table);

/* Doubles the part that is in use. It must be below `most_size`, and no search may be running. */
void table_grow(Table *table);

/* Starts to load the place of an entry's position into the cache. */
void table_prefetch(const Table *table, const Entry *entry);

/* Replaces an entry with the table's own for that position, if it has one. */
void table_refresh(Table *table, Entry *entry);

/* Stores an entry, keeping any better bounds that are there. True if the position is new. */
bool table_put(Table *table, Entry entry);

#endif
