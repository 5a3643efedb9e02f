/* The bounds that earlier searches proved, which threads share without locks.
 *
 * All of the table's memory is reserved at once, but only its start is used until a search has
 * filled that. So an easy position touches a few pages, which stay in the processor's cache. */
#ifndef TABLE_H
#define TABLE_H

#include <stdbool.h>
#include <stddef.h>

#include "portable.h"

enum { BUCKET = 4, BUSY_SLOTS = 4096, NO_BOUND = 127 };

/* A hash of 96 bits, so that even a search of days is most unlikely to confuse two positions. */
typedef struct {
    uint64_t hash;
    uint32_t check;
} Key;

typedef union {
    struct {
        uint32_t check;
        int8_t lower, upper;
        uint16_t work; /* The length in bits of the nodes that it took, or 0 in an unused slot. */
    };
    uint64_t word;
} Entry;

/* The hash is XORed with the entry, so a slot that two threads wrote at once matches no key. */
typedef struct {
    volatile uint64_t sealed_hash, entry;
} Slot;

typedef struct {
    void *memory;
    Slot *slots;
    size_t buckets, most_buckets;
    volatile uint32_t *busy; /* The checks of the positions that some thread is searching. */
} Table;

/* Reserves at most so many bytes. Gives false if not even a small table can be had. */
bool table_open(Table *, size_t bytes);
void table_close(Table *);

/* Takes more of the reserved memory into use, and keeps the entries. No search may be running. */
void table_grow(Table *);

static inline Slot *table_bucket(const Table *table, uint64_t hash) {
    return table->slots + ((hash >> 32) * table->buckets >> 32) * BUCKET;
}

/* What is known of this position, which may be nothing. */
static inline Entry table_find(const Table *table, Key key) {
    const Slot *bucket = table_bucket(table, key.hash);
    for (int i = 0; i < BUCKET; i++) {
        Entry entry = {.word = bucket[i].entry};
        if (entry.check == key.check && (bucket[i].sealed_hash ^ entry.word) == key.hash)
            return entry;
    }
    return (Entry){.lower = -NO_BOUND, .upper = NO_BOUND};
}

/* Adds to the position's own entry, or else replaces the one in its bucket that took least work. */
static inline void table_store(Table *table, uint64_t hash, Entry entry) {
    Slot *bucket = table_bucket(table, hash);
    int place = 0, least = 256;
    for (int i = 0; i < BUCKET; i++) {
        Entry old = {.word = bucket[i].entry};
        if (old.check == entry.check && (bucket[i].sealed_hash ^ old.word) == hash) {
            if (old.lower > entry.lower) entry.lower = old.lower;
            if (old.upper < entry.upper) entry.upper = old.upper;
            if (old.work > entry.work) entry.work = old.work;
            place = i;
            break;
        }
        if (old.work < least) least = old.work, place = i;
    }
    bucket[place].entry = entry.word;
    bucket[place].sealed_hash = hash ^ entry.word;
}

/* Where a thread notes that it is searching this position. A lost note only costs time. */
static inline volatile uint32_t *table_busy(const Table *table, Key key) {
    return table->busy + key.hash % BUSY_SLOTS;
}

#endif
