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
static inline int lowest_bit64(uint64_t bits) {
    return (uint32_t)bits ? lowest_bit((uint32_t)bits) : 32 + lowest_bit((uint32_t)(bits >> 32));
}
#else
#define prefetch(address) __builtin_prefetch((const void *)(address))
static inline int lowest_bit(uint32_t bits) { return __builtin_ctz(bits); }
static inline int lowest_bit64(uint64_t bits) { return __builtin_ctzll(bits); }
#endif

/* Compilers know this sum, and make it one instruction in a function that may use POPCNT. */
static inline int count_bits64(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* A spin lock, for a few instructions' work. It is free when it is zero. */
typedef volatile long SpinLock;
#ifdef _MSC_VER
static inline void spin_lock(SpinLock *lock) {
    while (_InterlockedExchange(lock, 1)) {}
}
static inline void spin_unlock(SpinLock *lock) { _InterlockedExchange(lock, 0); }
#else
static inline void spin_lock(SpinLock *lock) {
    while (__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE)) {}
}
static inline void spin_unlock(SpinLock *lock) { __atomic_store_n(lock, 0, __ATOMIC_RELEASE); }
#endif

#endif
