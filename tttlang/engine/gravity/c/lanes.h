/* A set of cells for each direction of a line. With AVX2 the four are one register. */
#ifndef LANES_H
#define LANES_H

#include "cells.h"

enum { DIRECTIONS = 4 };

#ifdef WITH_AVX2

typedef union {
    __m256i all;
    Cells in[DIRECTIONS];
} Lanes;
typedef __m256i Steps;

static inline Steps steps_of(const int by[DIRECTIONS]) {
    return _mm256_setr_epi64x(by[0], by[1], by[2], by[3]);
}
static inline Lanes in_each(Cells a) { return (Lanes){_mm256_set1_epi64x((long long)a)}; }
static inline Lanes each_both(Lanes a, Lanes b) { return (Lanes){_mm256_and_si256(a.all, b.all)}; }
static inline Lanes each_either(Lanes a, Lanes b) { return (Lanes){_mm256_or_si256(a.all, b.all)}; }
static inline Lanes ahead(Lanes a, Steps by) { return (Lanes){_mm256_sllv_epi64(a.all, by)}; }
static inline Lanes back(Lanes a, Steps by) { return (Lanes){_mm256_srlv_epi64(a.all, by)}; }
static inline Cells merged(Lanes a) {
    __m128i half = _mm_or_si128(_mm256_castsi256_si128(a.all), _mm256_extracti128_si256(a.all, 1));
    return (Cells)_mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half)));
}

#else

typedef struct {
    Cells in[DIRECTIONS];
} Lanes;
typedef struct {
    int in[DIRECTIONS];
} Steps;

#define EACH(operation, a, b)                                                                      \
    (Lanes) {                                                                                      \
        {operation(a.in[0], b.in[0]), operation(a.in[1], b.in[1]), operation(a.in[2], b.in[2]),    \
         operation(a.in[3], b.in[3])}                                                              \
    }

/* A step is less than a word, and the compiler drops a test from each shift if it can see that. */
static inline Cells step_ahead(Cells a, int by) { return raised(a, by & 63); }
static inline Cells step_back(Cells a, int by) { return lowered(a, by & 63); }

static inline Steps steps_of(const int by[DIRECTIONS]) {
    return (Steps){{by[0], by[1], by[2], by[3]}};
}
static inline Lanes in_each(Cells a) { return (Lanes){{a, a, a, a}}; }
static inline Lanes each_both(Lanes a, Lanes b) { return EACH(both, a, b); }
static inline Lanes each_either(Lanes a, Lanes b) { return EACH(either, a, b); }
static inline Lanes ahead(Lanes a, Steps by) { return EACH(step_ahead, a, by); }
static inline Lanes back(Lanes a, Steps by) { return EACH(step_back, a, by); }
static inline Cells merged(Lanes a) {
    return either(either(a.in[0], a.in[1]), either(a.in[2], a.in[3]));
}

#endif

static inline int total(Lanes a) {
    return count(a.in[0]) + count(a.in[1]) + count(a.in[2]) + count(a.in[3]);
}

#endif
