/* The little that depends on the compiler or the system. */
#ifndef PORTABLE_H
#define PORTABLE_H

#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
#define restrict __restrict
#define prefetch(address) ((void)0)
static inline int lowest_bit(uint32_t bits) {
    unsigned long place;
    _BitScanForward(&place, bits);
    return (int)place;
}
#else
#define prefetch(address) __builtin_prefetch((const void *)(address))
static inline int lowest_bit(uint32_t bits) { return __builtin_ctz(bits); }
#endif

#endif
