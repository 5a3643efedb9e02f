#include "proof_table.h"

#include <stdlib.h>

enum { WAYS = 4, LOCKS = 4096 };

typedef struct {
    uint64_t check;
    uint32_t entry; /* From 1, or 0 if the slot is unused. */
    float work;
} Slot;

/* An entry is a Summary and then two bits a spot for each plane. They are handed out in order. */
struct ProofTable {
    Slot (*buckets)[WAYS];
    char *entries;
    size_t bucket_count, entry_size;
    int spots;
    SpinLock locks[LOCKS], lock_of_used;
    uint32_t used;
};

ProofTable *proof_table_new(size_t bytes, const Board *board) {
    ProofTable *table = calloc(1, sizeof *table);
    if (!table) return NULL;
    table->spots = spot_count(board);
    table->entry_size = sizeof(Summary) + (size_t)((ZONE_PLANES + 1) * table->spots / 4);
    size_t count = bytes / (WAYS * (sizeof(Slot) + table->entry_size)), most = UINT32_MAX / WAYS;
    table->bucket_count = count < 1 ? 1 : count > most ? most : count;
    table->buckets = calloc(table->bucket_count, sizeof *table->buckets);
    table->entries = malloc(table->bucket_count * WAYS * table->entry_size);
    if (table->buckets && table->entries) return table;
    proof_table_free(table);
    return NULL;
}

void proof_table_free(ProofTable *table) {
    if (!table) return;
    free(table->buckets);
    free(table->entries);
    free(table);
}

static size_t bucket_of(const ProofTable *table, Key key) {
    return (size_t)((key.place >> 32) * table->bucket_count >> 32);
}

static Summary *entry_of(const ProofTable *table, const Slot *slot) {
    return (Summary *)(table->entries + (slot->entry - 1) * table->entry_size);
}

static bool has_open(const Summary *info) { return info->defends && info->cost > 0; }

static bool has_zone(const Summary *info) { return info->defends || info->cost == 0; }

/* Puts four times `count` values of two bits into `count` bytes. */
static void squeeze(uint8_t *restrict bytes, const uint8_t *restrict values, int count) {
    for (int i = 0; i < count; i++)
        bytes[i] = (uint8_t)(values[i] | values[count + i] << 2 | values[2 * count + i] << 4
                             | values[3 * count + i] << 6);
}

static void spread(const uint8_t *restrict bytes, uint8_t *restrict values, int count) {
    for (int part = 0; part < 4; part++)
        for (int i = 0; i < count; i++) values[part * count + i] = bytes[i] >> 2 * part & 3;
}

static void pack(Summary *entry, const ProofNode *node, int spots) {
    uint8_t *bytes = (uint8_t *)(entry + 1);
    *entry = node->info;
    if (has_zone(entry)) squeeze(bytes + spots / 4, node->zone.slack, ZONE_PLANES * spots / 4);
    if (has_open(entry)) squeeze(bytes, node->open, spots / 4);
}

static void unpack(const Summary *entry, ProofNode *node, int spots) {
    const uint8_t *bytes = (const uint8_t *)(entry + 1);
    node->info = *entry;
    if (has_zone(entry)) spread(bytes + spots / 4, node->zone.slack, ZONE_PLANES * spots / 4);
    if (has_open(entry)) spread(bytes, node->open, spots / 4);
}

bool proof_table_find(ProofTable *table, Key key, ProofNode *node) {
    size_t bucket = bucket_of(table, key);
    bool is_found = false;
    spin_lock(&table->locks[bucket % LOCKS]);
    for (Slot *slot = table->buckets[bucket]; slot < table->buckets[bucket] + WAYS; slot++) {
        if (slot->check != key.check || !slot->entry) continue;
        unpack(entry_of(table, slot), node, table->spots);
        is_found = true;
    }
    spin_unlock(&table->locks[bucket % LOCKS]);
    return is_found;
}

void proof_table_store(ProofTable *table, Key key, const ProofNode *node) {
    size_t bucket = bucket_of(table, key);
    spin_lock(&table->locks[bucket % LOCKS]);
    Slot *slots = table->buckets[bucket], *slot = slots;
    for (int i = 1; i < WAYS && slot->entry && slot->check != key.check; i++)
        if (slots[i].check == key.check || slots[i].work < slot->work) slot = &slots[i];
    bool is_proved = slot->entry && slot->check == key.check && entry_of(table, slot)->cost == 0;
    if (!slot->entry) {
        spin_lock(&table->lock_of_used);
        slot->entry = ++table->used;
        spin_unlock(&table->lock_of_used);
    }
    if (!is_proved) {
        slot->check = key.check;
        slot->work = node->info.work + 1; /* Above an unused slot's. */
        pack(entry_of(table, slot), node, table->spots);
    }
    spin_unlock(&table->locks[bucket % LOCKS]);
}
