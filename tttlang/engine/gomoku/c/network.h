/* The learned evaluation and move order. training/student.py is the same network in PyTorch.
 *
 * Each cell has four lines of nine cells through it, and each line has a row of bytes in a table.
 * The cell's features are the sum of its four rows, clipped to 0..127.
 *
 *   - The first VALUE features are summed over the board, and three small layers turn the sums
 *     into a score. A stone changes 33 cells, so the sums are kept up move by move.
 *   - The other POLICY features are mixed with the eight neighbours'. Weighted by what the first
 *     of those layers makes of the whole board, they say how likely the cell is to be the best.
 *
 * The table is too large to ship. Two more layers make it from the weights, for each rule. */
#ifndef NETWORK_H
#define NETWORK_H

#include "board.h"

/* A line's code is (before * 3 + centre) * SIGHT_CODES + after, with sides as in shapes.h, but
 * with 1 for the mover's stones and 2 for the rival's. */
enum {
    SIGHT = 4, /* Cells on each side. */
    SIGHT_CODES = 121,
    SEEN_LINES = 3 * SIGHT_CODES * SIGHT_CODES,
    DISTINCT_LINES = 3 * SIGHT_CODES * (SIGHT_CODES + 1) / 2, /* Mirror images share a row. */
    VIEWS = 6, /* Freestyle, exact, caro, exact caro, renju as Black, renju as White. */
    FIRST = 128,
    SECOND = 96,
    VALUE = 96,
    POLICY = 32,
    ROW = VALUE + POLICY,
    HIDDEN = 32,
    UNIT = 32, /* A table's entry for 1.0. */
    SCORE_PER_LOGIT = 200,
    MOST_SCORE = 5000,
};

#define LAYER(inputs, outputs)                                                                     \
    struct {                                                                                       \
        float weights[inputs][outputs], bias[outputs];                                             \
    }

/* The weights file, after its first line. */
typedef struct {
    float cells[2][SIGHT * 4][FIRST], centres[VIEWS][3][FIRST];
    float neighbours[3][POLICY], neighbour_bias[POLICY];
    LAYER(FIRST, SECOND) second;
    LAYER(SECOND, 2 * ROW) rows;
    LAYER(VALUE, HIDDEN) summary;
    LAYER(HIDDEN, HIDDEN) hidden;
    LAYER(HIDDEN, 1) value;
    LAYER(HIDDEN, POLICY) policy;
} Weights;

/* The weights of a cell itself, of its four nearest neighbours and of the diagonal ones. */
typedef struct {
    int16_t own[POLICY], straight[POLICY], diagonal[POLICY], bias[POLICY];
} Mixer;

typedef struct {
    const int8_t *others[3], *before, *after;
} Change;

typedef int16_t Features[POLICY];

/* One of the small layers in whole numbers, with the weights of two inputs side by side. Its
 * inputs count in 1/SIGNAL_UNIT, and its weights in 1/WEIGHT_UNIT. */
enum { SIGNAL_UNIT = 256, WEIGHT_BITS = 11, WEIGHT_UNIT = 1 << WEIGHT_BITS };
typedef struct {
    int32_t bias[HIDDEN];
    int16_t weights[VALUE / 2][HIDDEN][2];
} Layer;

/* The inner loops, in a version for each kind of processor. All give the very same numbers. */
typedef struct {
    /* A layer in floats, whose bias follows its weights. */
    void (*dense)(const float *layer, const float *in, int inputs, float *out, int outputs);
    /* HIDDEN outputs, which count as the inputs do and are clipped to `least`..`most`. */
    void (*layer)(const Layer *layer, const int16_t *in, int inputs, int16_t least, int16_t most,
                  int16_t *out);
    /* Adds to the sums what these cells' new rows change. */
    void (*pool)(const Change *changes, int count, const int16_t *before, int16_t *after);
    void (*features)(const int8_t *const (*rows)[4], int count, Features *out);
    void (*mix)(const Mixer *mixer, const Features *features, const int16_t *weights,
                const uint16_t *cells, int count, float *out);
} Kernels;

/* With `portable`, or on a processor without AVX2, the plain ones. */
const Kernels *choose_kernels(bool portable);

/* The network for one view. It never changes, so all threads share it. */
typedef struct {
    int8_t storage[DISTINCT_LINES * 2 * ROW + 64];
    int8_t (*rows)[2][ROW]; /* In `storage`, on cache lines. Diagonals have the second row. */
    uint16_t row_of[SEEN_LINES];
    Mixer mixer;
    Layer summary, hidden, policy;
    int16_t value_weights[HIDDEN];
    float value_bias;
    const Kernels *kernels;
} Network;

int view_of(int rule, int colour);
void network_build(Network *network, const Weights *weights, int view, bool portable);

/* Evaluates the positions in which one colour is to move. It catches up with the board only when
 * asked, so positions that are never scored cost it nothing. */
typedef struct {
    const Network *network;
    int colour, stones;
    uint16_t played[MAX_MOVES];
    uint8_t digits[MAX_MOVES];
    uint16_t codes[CELLS][4];
    int16_t sums[MAX_MOVES + 1][VALUE]; /* After each stone. */
    int16_t summary[HIDDEN];
    Features features[CELLS];
} Evaluator;

void eval_start(Evaluator *eval, const Network *network, const Board *board, int colour);
/* The mover's score, supposing that it has no win by fours. */
int eval_score(Evaluator *eval, const Board *board);
/* A logit for each of the cells. It must directly follow eval_score() on the same position. */
void eval_moves(Evaluator *eval, const Board *board, const uint16_t *cells, int count,
                float *logits);

#endif
