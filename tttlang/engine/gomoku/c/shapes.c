/* Builds a rule's tables from nothing but its definition of a winning run. */
#include "shapes.h"

#include <string.h>

Side side_of(int code) {
    Side side;
    int length = 0;
    while (code >= EMPTY_SIDE[length + 1]) length++;
    int rest = code - EMPTY_SIDE[length];
    for (int i = 0; i < REACH; i++, rest /= 3) side.digits[i] = i < length ? rest % 3 : EDGE_DIGIT;
    return side;
}

static int run_length(const Side *side, int colour) {
    int length = 0;
    while (length < REACH && side->digits[length] == 1 + colour) length++;
    return length;
}

/* FIVE, FOUL_LINE or DEAD for a run of five or more, and ONE for a shorter run. */
static Shape run_shape(int rule, int colour, const Side *before, const Side *after) {
    int left = run_length(before, colour), right = run_length(after, colour);
    int length = left + 1 + right, rival = 2 - colour;
    if (length < 5) return ONE;
    if (length > 5) return rule & RENJU && colour == BLACK ? FOUL_LINE : rule & EXACT ? DEAD : FIVE;
    bool shut_in = before->digits[left] == rival && after->digits[right] == rival;
    return rule & CARO && shut_in ? DEAD : FIVE;
}

/* The shape of a line, from the shapes of the lines that have one stone more. */
static Shape shape_of(const Tables *tables, int code, int colour, const Side sides[]) {
    const Side *before = &sides[code / SIDE_CODES], *after = &sides[code % SIDE_CODES];
    Shape run = run_shape(tables->rule, colour, before, after);
    if (run != ONE) return run;

    Shape best = DEAD;
    unsigned fives = 0; /* A bit for each cell that completes a five. */
    bool stoppable = false;
    for (int i = 0; i <= 2 * REACH; i++) {
        if (i == REACH) continue;
        int digit = i < REACH ? before->digits[REACH - 1 - i] : after->digits[i - REACH - 1];
        if (digit != FREE_DIGIT) continue;
        Shape blocked = line_shape(tables, code + (2 - colour) * LINE_WEIGHT[i], colour);
        stoppable |= blocked < CLOSED_FOUR;
        if (i == 0 || i == 2 * REACH) continue; /* Too far to share a five with the centre. */
        Shape grown = line_shape(tables, code + (1 + colour) * LINE_WEIGHT[i], colour);
        if (grown == FIVE) fives |= 1u << i;
        if (grown != FOUL_LINE && grown > best) best = grown;
    }
    if (!fives) return best >= CLOSED_THREE ? (Shape)(best - 2) : best == DEAD ? DEAD : ONE;
    if (tables->rule & RENJU && colour == BLACK) {
        unsigned fours = fives & ~(fives << 5); /* The two ends of a straight four count once. */
        if (fours & (fours - 1)) return FOUL_LINE;
    }
    return stoppable ? CLOSED_FOUR : OPEN_FOUR;
}

static Threat threat_of(int shapes, bool has_fouls) {
    int count[16] = {0};
    for (int direction = 0; direction < 4; direction++) count[shapes >> 4 * direction & 15]++;
    int fours = count[CLOSED_FOUR] + count[OPEN_FOUR];
    if (count[FIVE]) return WIN;
    if (has_fouls && (count[FOUL_LINE] || fours > 1)) return FOUL;
    if (count[OPEN_FOUR] || fours > 1) return WINNING_FOUR;
    if (!fours) return count[OPEN_THREE] > 1 ? DOUBLE_THREE : QUIET;
    if (count[OPEN_THREE]) return FOUR_THREE;
    return count[CLOSED_THREE] || count[OPEN_TWO] || count[CLOSED_TWO] ? LINKED_FOUR : LONE_FOUR;
}

void tables_build(Tables *tables, int rule) {
    Side sides[SIDE_CODES];
    for (int code = 0; code < SIDE_CODES; code++) sides[code] = side_of(code);
    memset(tables, 0, sizeof *tables);
    tables->rule = rule;
    for (int colour = BLACK; colour <= WHITE; colour++) {
        /* A stone raises the code, so going down meets the fuller lines first. */
        for (int code = LINE_CODES - 1; code >= 0; code--)
            tables->shapes[code] |= shape_of(tables, code, colour, sides) << 4 * colour;
        for (int shapes = 0; shapes < 1 << 16; shapes++)
            tables->threats[colour][shapes] = threat_of(shapes, rule & RENJU && colour == BLACK);
    }
}
