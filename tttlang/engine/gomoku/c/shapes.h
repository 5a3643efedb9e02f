/* What a stone would make on a cell: a shape in each direction, and a threat from all four. */
#ifndef SHAPES_H
#define SHAPES_H

#include <stdbool.h>
#include <stdint.h>

enum { BLACK, WHITE };

/* A rule is a sum of these, as in the Gomocup protocol. Freestyle is 0. */
enum { EXACT = 1, RENJU = 4, CARO = 8 };

/* One more stone turns a closed shape into the next closed one, and an open one into the next
 * open one. An open four is a four that no single stone stops. */
typedef enum {
    DEAD,
    ONE,
    CLOSED_TWO,
    OPEN_TWO,
    CLOSED_THREE,
    OPEN_THREE,
    CLOSED_FOUR,
    OPEN_FOUR,
    FIVE,
    FOUL_LINE /* Black's overline under renju, or two fours on the one line. */
} Shape;

typedef enum {
    QUIET,
    FOUL, /* An overline or a double four. Double threes need board_is_foul(). */
    DOUBLE_THREE,
    LONE_FOUR, /* A four that builds nothing in another direction. */
    LINKED_FOUR,
    FOUR_THREE,
    WINNING_FOUR, /* An open four, or two fours. */
    WIN,
    THREATS
} Threat;

/* The cells on one side of a point are a number in base 3, nearest cell lowest: 0 for a free
 * cell, and 1 + colour for a stone. Sides that the edge cuts short are numbered first:
 *
 *     cells before the edge   0   1     2      3       4        5
 *     codes                   0   1-3   4-12   13-39   40-120   121-363
 *
 * A line is `before * SIDE_CODES + after`, so a new stone only ever adds a constant to it. */
enum { REACH = 5, SIDE_CODES = 364, LINE_CODES = SIDE_CODES * SIDE_CODES };

static const int EMPTY_SIDE[REACH + 2] = {0, 1, 4, 13, 40, 121, 364};

/* What a black stone adds to a line's code, by REACH + its offset. A white one adds double. */
static const int LINE_WEIGHT[2 * REACH + 1] = {
    81 * SIDE_CODES,
    27 * SIDE_CODES,
    9 * SIDE_CODES,
    3 * SIDE_CODES,
    SIDE_CODES,
    0,
    1,
    3,
    9,
    27,
    81,
};

typedef struct {
    int rule;
    uint8_t shapes[LINE_CODES];  /* Black's shape in the low four bits, White's in the high. */
    uint8_t threats[2][1 << 16]; /* By colour and four shapes of four bits each. */
} Tables;

void tables_build(Tables *tables, int rule);

enum { FREE_DIGIT = 0, EDGE_DIGIT = 3 };

typedef struct {
    uint8_t digits[REACH]; /* Nearest first. */
} Side;

Side side_of(int code);

static inline Shape line_shape(const Tables *tables, int code, int colour) {
    return (Shape)(tables->shapes[code] >> 4 * colour & 15);
}

#endif
