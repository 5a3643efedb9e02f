/* Pairings, and the potential of Erdos and Selfridge. */
#include "blocking.h"

#include <limits.h>

/* Drops each set with two cells that are in no other. The defender answers either of those with
   the other, which leaves the rest of the game as it was. */
static void drop_self_paired_sets(OpenSets *open) {
    for (int before = 0; before != open->count;) {
        Cells once = 0, twice = 0;
        before = open->count;
        for (int i = 0; i < before; i++) {
            twice |= once & open->lacks[i];
            once |= open->lacks[i];
        }
        open->count = 0;
        for (int i = 0; i < before; i++)
            if (!has_several(open->lacks[i] & ~twice)) open->lacks[open->count++] = open->lacks[i];
    }
}

/* Whether the potential is under 1 when the defender is next to move. Each set adds 2 to the power
   of minus its need, so a full one adds 1. If the defender takes the cell with the greatest share,
   the attacker's next move cannot add more than that took away. */
static bool has_low_potential(const OpenSets *open, Cells free, bool mover_attacks, int *move) {
    const uint64_t one = (uint64_t)1 << 63;
    uint64_t potential = 0, shares[MAX_CELLS] = {0};
    for (int i = 0; i < open->count; i++) {
        /* A set that needs all 64 cells counts for nothing, since its owner gets only half. */
        uint64_t weight = one >> 1 >> (count_bits64(open->lacks[i]) - 1);
        if ((potential += weight) >= one) return false;
        FOR_EACH_CELL(cell, open->lacks[i]) shares[cell] += weight;
    }
    FOR_EACH_CELL(cell, free) if (shares[cell] > shares[*move]) *move = (int)cell;
    return potential + (mover_attacks ? shares[*move] : 0) < one;
}

/* Whether it finds separate pairs of cells such that each set holds one. It is greedy: the set with
   the fewest cells left gets the pair that serves most sets and takes cells from fewest. */
static bool has_pairing(const OpenSets *open, Cells free) {
    if (open->count >= count_bits64(free)) return false; /* It would seldom succeed. */
    uint64_t sets_at[MAX_CELLS] = {0}, unpaired = bit(open->count) - 1;
    for (int i = 0; i < open->count; i++)
        FOR_EACH_CELL(cell, open->lacks[i]) sets_at[cell] |= bit(i);
    while (unpaired) {
        int fewest = INT_MAX, least_harm = INT_MAX;
        Cells tightest = 0, pair = 0;
        uint64_t served = 0;
        FOR_EACH_CELL(i, unpaired) {
            int room = count_bits64(open->lacks[i] & free);
            if (room < fewest) fewest = room, tightest = open->lacks[i] & free;
        }
        if (fewest < 2) return false;
        FOR_EACH_CELL(high, tightest) FOR_EACH_CELL(low, tightest & (bit(high) - 1)) {
            uint64_t both = sets_at[low] & sets_at[high] & unpaired;
            uint64_t one = (sets_at[low] ^ sets_at[high]) & unpaired;
            int harm = count_bits64(one) - 2 * count_bits64(both);
            if (harm < least_harm) least_harm = harm, pair = bit(low) | bit(high), served = both;
        }
        free ^= pair;
        unpaired ^= served;
    }
    return true;
}

bool can_block(OpenSets *open, Cells free, bool mover_attacks, int *move) {
    *move = lowest_bit64(free); /* Any move keeps a pairing. */
    drop_self_paired_sets(open);
    return has_low_potential(open, free, mover_attacks, move) || has_pairing(open, free);
}
