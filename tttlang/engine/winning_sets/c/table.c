/* A table of small buckets, in which the entry with the least work behind it gives way. */
#include "table.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SIZE = 64 };

static size_t place_of(const Table *table, Stones stones) {
    uint64_t hash = stones.mover * 0x9E3779B97F4A7C15u;
    hash = (hash ^ hash >> 32 ^ stones.waiter) * 0xD6E8FEB86659FD93u;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15u;
    return (size_t)((hash >> 32) * table->size >> 32);
}

static bool is_for(const Entry *slot, const Entry *entry) {
    return slot->stones.mover == entry->stones.mover &&
           slot->stones.waiter == entry->stones.waiter &&
           slot->mover_attacks == entry->mover_attacks && slot->work;
}

bool table_start(Table *table, size_t bytes) {
    size_t size = bytes / sizeof(Bucket);
    int doublings = 0;
    if (size > INT32_MAX) size = INT32_MAX;
    for (; size >= 2 * FIRST_SIZE; size /= 2) doublings++;
    table->size = size ? size : 1;
    table->is_shared = false;
    /* If the system refuses so much, make do with less. */
    for (; doublings >= 0; doublings--) {
        table->most_size = table->size << doublings;
        if ((table->buckets = malloc(table->most_size * sizeof(Bucket)))) {
            memset((void *)table->buckets, 0, table->size * sizeof(Bucket));
            return true;
        }
    }
    return false;
}

void table_free(Table *table) { free(table->buckets); }

/* Bucket n is split between 2n and 2n + 1, so to work from the end overwrites nothing. */
void table_grow(Table *table) {
    size_t place = table->size;
    table->size *= 2;
    while (place--) {
        Bucket old = table->buckets[place];
        int filled[2] = {0, 0};
        memset((void *)(table->buckets + 2 * place), 0, 2 * sizeof(Bucket));
        for (int i = 0; i < BUCKET && old.entries[i].work; i++) {
            size_t half = place_of(table, old.entries[i].stones);
            table->buckets[half].entries[filled[half % 2]++] = old.entries[i];
        }
    }
}

void table_prefetch(const Table *table, const Entry *entry) {
    const Bucket *bucket = table->buckets + place_of(table, entry->stones);
    for (int i = 0; i < BUCKET; i++) prefetch(bucket->entries + i);
}

void table_refresh(Table *table, Entry *entry) {
    Bucket *bucket = table->buckets + place_of(table, entry->stones);
    if (table->is_shared) spin_lock(&bucket->lock);
    for (int i = 0; i < BUCKET; i++)
        if (is_for(bucket->entries + i, entry)) *entry = bucket->entries[i];
    if (table->is_shared) spin_unlock(&bucket->lock);
}

bool table_put(Table *table, Entry entry) {
    Bucket *bucket = table->buckets + place_of(table, entry.stones);
    Entry *slot = bucket->entries;
    bool is_new = true;
    if (table->is_shared) spin_lock(&bucket->lock);
    for (Entry *old = slot; is_new && old < bucket->entries + BUCKET; old++) {
        is_new = !is_for(old, &entry);
        if (!is_new || old->work < slot->work) slot = old;
    }
    if (!is_new) {
        if (entry.mover_attacks ? slot->most < entry.most : slot->least > entry.least)
            entry.best = slot->best;
        if (slot->most < entry.most) entry.most = slot->most;
        if (slot->least > entry.least) entry.least = slot->least;
        if (slot->work > entry.work) entry.work = slot->work;
    }
    *slot = entry;
    if (table->is_shared) spin_unlock(&bucket->lock);
    return is_new;
}
