/* The order in which the search tries moves: the network's, bent by what has worked lately. */
#ifndef ORDER_H
#define ORDER_H

#include "search.h"

/* Fills the frame with moves, each with the logarithm of its chance of being the best. */
int list_moves(Search *search, int ply);
/* Gathers the table's move and the few moves that pruning spares at the front, and counts them. */
int gather_likely(Frame *frame, int count, int table_move, float most_surprise);
/* Swaps `wanted`, or else the best of the moves from `place` up to `end`, into `place`. */
void bring_forward(Frame *frame, int place, int end, int wanted);
/* The move in `place` has refuted the position, and those before it did not. */
void update_history(Search *search, int ply, float depth, int place);

/* Rough, but quick and the same everywhere: a float's bits are nearly its logarithm. */
typedef union {
    float value;
    int32_t bits;
} Float;
static const float BITS_PER_NAT = 12102203.0f;
enum { BITS_OF_ONE = 127 << 23 };

static inline float rough_log(float x) { return ((Float){x}.bits - BITS_OF_ONE) / BITS_PER_NAT; }

static inline float rough_exp(float x) {
    return (Float){.bits = (int32_t)((x < -30 ? -30 : x) * BITS_PER_NAT) + BITS_OF_ONE}.value;
}

#endif
