/* The search for boards of up to 64 bits, on a processor that has AVX2. */
#include "search.h"

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
#include <immintrin.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#define WITH_AVX2
#define PROVE prove_with_avx2
#include "prover.h"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

Prove fastest_narrow_prover(void) {
    bool has_all = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                   __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    return has_all ? prove_with_avx2 : prove_narrow;
}
#else
Prove fastest_narrow_prover(void) { return prove_narrow; }
#endif
