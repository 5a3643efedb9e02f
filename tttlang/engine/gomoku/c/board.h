/* The board that a search changes in place. Every cell knows what either side would make on it. */
#ifndef BOARD_H
#define BOARD_H

#include "portable.h"
#include "shapes.h"

/* Rows are STRIDE cells apart, and walls surround the board, so that REACH steps from any cell
 * in any direction stay inside the arrays and never come round to another row's cells. */
enum {
    MAX_SIDE = 26,
    MAX_MOVES = MAX_SIDE * MAX_SIDE,
    STRIDE = 32,
    MARGIN = REACH + 1,
    CELLS = (MAX_SIDE + 2 * MARGIN) * STRIDE,
    NO_CELL = 0,
};
enum { FREE = 2, WALL = 3 }; /* What a cell holds, if not BLACK or WHITE. */

static const int STEP[4] = {1, STRIDE, STRIDE + 1, STRIDE - 1};

typedef struct {
    uint32_t lines[4]; /* The code of the line in each direction. */
} Lines;

/* What a stone changed, kept because putting it back is quicker than working it out again. */
typedef struct {
    uint64_t tally[2];
    uint32_t shapes[4][2 * REACH + 1];
    uint8_t threats[4][2 * REACH + 1][2];
} Undo;

typedef struct {
    const Tables *tables;
    int width, height;
    int reach; /* How far a stone changes shapes: 4, or 5 where a five's ends matter. */
    int mover;
    int stones;
    uint64_t hash;                 /* Of the stones alone. */
    uint64_t tally[2];             /* How many cells have each threat: see TALLY. */
    uint32_t rows[CELLS / STRIDE]; /* A bit for each stone. */
    uint16_t played[MAX_MOVES];
    uint8_t holds[CELLS];
    uint8_t threats[2][CELLS]; /* QUIET on all but free cells. */
    uint32_t shapes[CELLS];    /* Four bits a direction: Black's in the low half. */
    Lines codes[CELLS];
    Undo before[MAX_MOVES]; /* Last, as an empty board need not clear it. */
} Board;

/* Counts share a word, ten bits each, with the graver threats higher. */
#define TALLY_OF(threat) (1ull << 10 * ((threat) - DOUBLE_THREE))

/* Makes the board an empty one of this size. */
void board_start(Board *board, const Tables *tables, int width, int height);
/* Puts a stone down, and gives the turn to the other colour. */
void board_put(Board *board, int cell, int colour);
/* Lifts the last stone, and gives the turn to its colour. */
void board_undo(Board *board);
/* Whether Black would make two real threes on this free cell. */
bool board_is_double_three(Board *board, int cell);
/* How many cells lie between this one and the edge, up to `most`. */
int board_room(const Board *board, int cell, int step, int most);

static inline int cell_at(int x, int y) { return (y + MARGIN) * STRIDE + x; }
static inline int cell_x(int cell) { return cell % STRIDE; }
static inline int cell_y(int cell) { return cell / STRIDE - MARGIN; }

static inline void board_play(Board *board, int cell) { board_put(board, cell, board->mover); }

static inline bool board_is_full(const Board *board) {
    return board->stones == board->width * board->height;
}

/* Whether the colour could make this threat or a graver one. */
static inline bool board_has(const Board *board, int colour, Threat least) {
    return board->tally[colour] >= TALLY_OF(least);
}

static inline Shape board_shape(const Board *board, int cell, int colour, int direction) {
    return (Shape)(board->shapes[cell] >> (16 * colour + 4 * direction) & 15);
}

static inline bool board_has_fouls(const Board *board, int colour) {
    return board->tables->rule & RENJU && colour == BLACK;
}

/* Whether a stone of this colour on this free cell would lose by a foul. */
static inline bool board_is_foul(Board *board, int cell, int colour) {
    if (!board_has_fouls(board, colour)) return false;
    Threat threat = (Threat)board->threats[BLACK][cell];
    if (threat == QUIET || threat == WIN) return false;
    return threat == FOUL || board_is_double_three(board, cell);
}

/* SplitMix64's finaliser: well-mixed bits from any number. */
static inline uint64_t mix_bits(uint64_t bits) {
    bits = (bits + 1) * 0x9E3779B97F4A7C15ull;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ull;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBull;
    return bits ^ bits >> 31;
}

static inline uint64_t stone_hash(int cell, int colour) { return mix_bits(2 * cell + colour); }

#endif
