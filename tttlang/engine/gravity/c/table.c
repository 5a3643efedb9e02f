/* The table's memory: reserving it, and growing into it. */
#define _DEFAULT_SOURCE /* For madvise. */
#include "table.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum { BUCKET_BYTES = BUCKET * sizeof(Slot), BUSY_BYTES = BUSY_SLOTS * sizeof(uint32_t) };
enum { FIRST_BUCKETS = 256, GROWTH = 4, HUGE_PAGE = 2 << 20 };

bool table_open(Table *table, size_t bytes) {
    size_t buckets = bytes / BUCKET_BYTES < FIRST_BUCKETS ? FIRST_BUCKETS : bytes / BUCKET_BYTES;
    while (!(table->memory = malloc(BUSY_BYTES + (buckets + 1) * BUCKET_BYTES)))
        if ((buckets /= 2) < FIRST_BUCKETS) return false;
    /* A bucket is one cache line. */
    char *start = (char *)table->memory + (0 - (uintptr_t)table->memory) % BUCKET_BYTES;
    memset(start, 0, BUSY_BYTES + FIRST_BUCKETS * BUCKET_BYTES);
    table->busy = (uint32_t *)start;
    table->slots = (Slot *)(start + BUSY_BYTES);
    table->buckets = FIRST_BUCKETS;
    table->most_buckets = buckets;
    return true;
}

void table_close(Table *table) {
    free(table->memory);
    table->memory = NULL;
}

/* With small pages, nearly every visit to a large table would also miss the cache of addresses. */
static void ask_for_huge_pages(const Table *table) {
#ifdef MADV_HUGEPAGE
    uintptr_t start = ((uintptr_t)table->slots + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    uintptr_t end = (uintptr_t)(table->slots + table->most_buckets * BUCKET);
    end -= end % HUGE_PAGE;
    if (start < end) madvise((void *)start, end - start, MADV_HUGEPAGE);
#else
    (void)table;
#endif
}

void table_grow(Table *table) {
    size_t before = table->buckets;
    table->buckets = before < table->most_buckets / GROWTH ? before * GROWTH : table->most_buckets;
    if (table->buckets * BUCKET_BYTES >= HUGE_PAGE) ask_for_huge_pages(table);
    memset((void *)(table->slots + before * BUCKET), 0, (table->buckets - before) * BUCKET_BYTES);
    /* An entry never moves to an earlier bucket, so from the end none is met twice. */
    while (before--) {
        Slot moved[BUCKET], *bucket = table->slots + before * BUCKET;
        memcpy((void *)moved, (void *)bucket, BUCKET_BYTES);
        memset((void *)bucket, 0, BUCKET_BYTES);
        for (int i = 0; i < BUCKET; i++) {
            Entry entry = {.word = moved[i].entry};
            if (entry.work) table_store(table, moved[i].sealed_hash ^ entry.word, entry);
        }
    }
}
