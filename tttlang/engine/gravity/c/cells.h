/* A set of cells, one bit each: one word, or two if WIDE is defined. */
#ifndef CELLS_H
#define CELLS_H

#include <stdbool.h>

#include "portable.h"

/* Spreads every bit of a word over all the others. No two words give the same result. */
static inline uint64_t scramble(uint64_t word) {
    word = (word ^ word >> 32) * 0x9E3779B97F4A7C15u;
    word = (word ^ word >> 29) * 0xD1342543DE82EF95u;
    return word ^ word >> 32;
}

#ifndef WIDE

typedef uint64_t Cells;

static inline Cells cells_of(const uint64_t words[2]) { return words[0]; }
static inline Cells both(Cells a, Cells b) { return a & b; }
static inline Cells either(Cells a, Cells b) { return a | b; }
static inline Cells differing(Cells a, Cells b) { return a ^ b; }
static inline Cells without(Cells a, Cells b) { return a & ~b; }
static inline Cells minus(Cells a, Cells b) { return a - b; }
static inline Cells raised(Cells a, int by) { return a << by; }
static inline Cells lowered(Cells a, int by) { return a >> by; }
static inline bool any(Cells a) { return a != 0; }
static inline bool precedes(Cells a, Cells b) { return a < b; }
static inline int count(Cells a) { return count_bits64(a); }
static inline int first_number(Cells a) { return lowest_bit64(a); }
static inline uint64_t hash_with(uint64_t seed, Cells a) { return scramble(seed ^ a); }

#else

typedef struct {
    uint64_t low, high;
} Cells;

static inline Cells cells_of(const uint64_t words[2]) { return (Cells){words[0], words[1]}; }
static inline Cells both(Cells a, Cells b) { return (Cells){a.low & b.low, a.high & b.high}; }
static inline Cells either(Cells a, Cells b) { return (Cells){a.low | b.low, a.high | b.high}; }
static inline Cells differing(Cells a, Cells b) { return (Cells){a.low ^ b.low, a.high ^ b.high}; }
static inline Cells without(Cells a, Cells b) { return (Cells){a.low & ~b.low, a.high & ~b.high}; }
static inline Cells minus(Cells a, Cells b) {
    return (Cells){a.low - b.low, a.high - b.high - (a.low < b.low)};
}
/* The bits that cross to the other word are shifted in two steps, since 64 at once is undefined. */
static inline Cells raised(Cells a, int by) {
    if (by >= 64) return (Cells){0, a.low << (by - 64)};
    return (Cells){a.low << by, a.high << by | a.low >> 1 >> (63 - by)};
}
static inline Cells lowered(Cells a, int by) {
    if (by >= 64) return (Cells){a.high >> (by - 64), 0};
    return (Cells){a.low >> by | a.high << 1 << (63 - by), a.high >> by};
}
static inline bool any(Cells a) { return (a.low | a.high) != 0; }
static inline bool precedes(Cells a, Cells b) {
    return a.high != b.high ? a.high < b.high : a.low < b.low;
}
static inline int count(Cells a) { return count_bits64(a.low) + count_bits64(a.high); }
static inline int first_number(Cells a) {
    return a.low ? lowest_bit64(a.low) : 64 + lowest_bit64(a.high);
}
static inline uint64_t hash_with(uint64_t seed, Cells a) {
    return scramble(scramble(seed ^ a.low) ^ a.high);
}

#endif

static inline Cells no_cells(void) { return cells_of((const uint64_t[2]){0, 0}); }
static inline Cells cell(int number) { return raised(cells_of((const uint64_t[2]){1, 0}), number); }
static inline Cells but_first(Cells a) { return both(a, minus(a, cell(0))); }
static inline Cells first(Cells a) { return without(a, minus(a, cell(0))); }
static inline bool several(Cells a) { return any(but_first(a)); }

#endif
