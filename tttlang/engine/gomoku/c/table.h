/* What earlier searches found. Threads share it without locks: an entry is one word, and the
 * search checks any move that it takes from here. */
#ifndef TABLE_H
#define TABLE_H

#include <stddef.h>

#include "board.h"

enum { AT_MOST = 1, AT_LEAST = 2, EXACTLY = AT_MOST | AT_LEAST };
enum { BUCKET = 4, AGES = 8, DEPTH_STEPS = 4 };

typedef union {
    struct {
        uint32_t check : 24, depth : 8; /* In DEPTH_STEPS to a ply. */
        int16_t score;
        uint16_t cell : 11, bound : 2, age : 3;
    };
    uint64_t word;
} Entry;

typedef struct {
    volatile uint64_t *words;
    size_t buckets;
    int age;
} Table;

static inline volatile uint64_t *table_bucket(const Table *table, uint64_t key) {
    return table->words + ((key >> 32) * table->buckets >> 32) * BUCKET;
}

/* The entry for this key, or one whose bound is 0. */
static inline Entry table_find(const Table *table, uint64_t key) {
    volatile uint64_t *bucket = table_bucket(table, key);
    for (int i = 0; i < BUCKET; i++) {
        Entry entry = {.word = bucket[i]};
        if (entry.check == (key & 0xFFFFFF) && entry.bound) return entry;
    }
    return (Entry){.word = 0};
}

/* Takes the place of the key's own entry, or else of the shallowest and oldest in its bucket. */
static inline void table_store(Table *table, uint64_t key, Entry entry) {
    volatile uint64_t *bucket = table_bucket(table, key);
    int place = 0, least = 1 << 30;
    entry.check = key & 0xFFFFFF;
    entry.age = table->age % AGES;
    for (int i = 0; i < BUCKET; i++) {
        Entry old = {.word = bucket[i]};
        if (old.check == entry.check) {
            bool is_better = old.depth > entry.depth + 2 * DEPTH_STEPS && old.age == entry.age;
            if (is_better && entry.bound != EXACTLY) return;
            if (entry.cell == NO_CELL) entry.cell = old.cell;
            place = i;
            break;
        }
        int worth = old.bound ? old.depth - 16 * ((AGES + entry.age - old.age) % AGES) : -1000;
        if (worth < least) least = worth, place = i;
    }
    bucket[place] = entry.word;
}

#endif
