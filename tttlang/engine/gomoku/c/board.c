#include "board.h"

#include <stddef.h>
#include <string.h>

static const uint64_t TALLY[THREATS] = {
    [DOUBLE_THREE] = TALLY_OF(DOUBLE_THREE), [LONE_FOUR] = TALLY_OF(LONE_FOUR),
    [LINKED_FOUR] = TALLY_OF(LINKED_FOUR),   [FOUR_THREE] = TALLY_OF(FOUR_THREE),
    [WINNING_FOUR] = TALLY_OF(WINNING_FOUR), [WIN] = TALLY_OF(WIN),
};

/* Both colours' shapes on a line, in the places that direction 0 has in Board.shapes. */
static inline uint32_t both_shapes(const Tables *tables, uint32_t code) {
    return tables->shapes[code] * 0x1001u & 0x000F000F;
}

static inline void reclassify(Board *board, const Tables *tables, int cell, uint64_t tally[2]) {
    uint32_t shapes = board->shapes[cell];
    int if_free = -(board->holds[cell] == FREE); /* A mask, as a branch here is a coin toss. */
    for (int colour = BLACK; colour <= WHITE; colour++) {
        int threat = tables->threats[colour][shapes >> 16 * colour & 0xFFFF] & if_free;
        tally[colour] += TALLY[threat] - TALLY[board->threats[colour][cell]];
        board->threats[colour][cell] = (uint8_t)threat;
    }
}

/* Tells the cells in line with `centre` of its new stone. */
static inline void update_lines(Board *board, int centre, int digit, int reach) {
    const Tables *tables = board->tables;
    Undo *before = &board->before[board->stones];
    uint64_t tally[2] = {board->tally[BLACK], board->tally[WHITE]};
    memcpy(before->tally, tally, sizeof tally);
    for (int colour = BLACK; colour <= WHITE; colour++)
        before->threats[0][REACH][colour] = board->threats[colour][centre];
    reclassify(board, tables, centre, tally);
    for (int direction = 0; direction < 4; direction++) {
#pragma GCC unroll 11
        for (int i = REACH - reach; i <= REACH + reach; i++) {
            if (i == REACH) continue;
            int cell = centre + (REACH - i) * STEP[direction];
            uint32_t code = board->codes[cell].lines[direction] += digit * LINE_WEIGHT[i];
            uint32_t shapes = before->shapes[direction][i] = board->shapes[cell];
            for (int colour = BLACK; colour <= WHITE; colour++)
                before->threats[direction][i][colour] = board->threats[colour][cell];
            shapes &= ~(0x000F000Fu << 4 * direction);
            board->shapes[cell] = shapes | both_shapes(tables, code) << 4 * direction;
            reclassify(board, tables, cell, tally);
        }
    }
    memcpy(board->tally, tally, sizeof tally);
}

static inline void restore(Board *board, int centre, int digit, int reach) {
    const Undo *before = &board->before[board->stones];
    memcpy(board->tally, before->tally, sizeof board->tally);
    for (int colour = BLACK; colour <= WHITE; colour++)
        board->threats[colour][centre] = before->threats[0][REACH][colour];
    for (int direction = 0; direction < 4; direction++) {
#pragma GCC unroll 11
        for (int i = REACH - reach; i <= REACH + reach; i++) {
            if (i == REACH) continue;
            int cell = centre + (REACH - i) * STEP[direction];
            board->codes[cell].lines[direction] -= digit * LINE_WEIGHT[i];
            board->shapes[cell] = before->shapes[direction][i];
            for (int colour = BLACK; colour <= WHITE; colour++)
                board->threats[colour][cell] = before->threats[direction][i][colour];
        }
    }
}

static inline void toggle(Board *board, int cell, int colour) {
    board->hash ^= stone_hash(cell, colour);
    board->rows[cell / STRIDE] ^= 1u << cell_x(cell);
}

void board_put(Board *board, int cell, int colour) {
    board->holds[cell] = (uint8_t)colour;
    board->mover = !colour;
    toggle(board, cell, colour);
    /* Each call has a constant reach, so that its loop unrolls. */
    if (board->reach == REACH) update_lines(board, cell, 1 + colour, REACH);
    else update_lines(board, cell, 1 + colour, REACH - 1);
    board->played[board->stones++] = (uint16_t)cell;
}

void board_undo(Board *board) {
    int cell = board->played[--board->stones], colour = board->holds[cell];
    board->holds[cell] = FREE;
    board->mover = colour;
    toggle(board, cell, colour);
    if (board->reach == REACH) restore(board, cell, 1 + colour, REACH);
    else restore(board, cell, 1 + colour, REACH - 1);
}

int board_room(const Board *board, int cell, int step, int most) {
    int room = 0;
    while (room < most && board->holds[cell + (room + 1) * step] != WALL) room++;
    return room;
}

void board_start(Board *board, const Tables *tables, int width, int height) {
    memset(board, 0, offsetof(Board, before));
    board->tables = tables;
    board->width = width;
    board->height = height;
    board->reach = tables->rule ? REACH : REACH - 1;
    memset(board->holds, WALL, sizeof board->holds);
    for (int y = 0; y < height; y++) memset(&board->holds[cell_at(0, y)], FREE, width);
    for (int cell = 0; cell < CELLS; cell++) {
        if (board->holds[cell] == WALL) continue;
        for (int direction = 0; direction < 4; direction++) {
            int before = EMPTY_SIDE[board_room(board, cell, -STEP[direction], REACH)];
            int after = EMPTY_SIDE[board_room(board, cell, STEP[direction], REACH)];
            uint32_t code = board->codes[cell].lines[direction] = before * SIDE_CODES + after;
            board->shapes[cell] |= both_shapes(tables, code) << 4 * direction;
        }
    }
}

/* Whether Black, having played `cell`, could make its three a straight four without a foul. */
static bool is_real_three(Board *board, int cell, int direction) {
    uint32_t code = board->codes[cell].lines[direction];
    for (int offset = -3; offset <= 3; offset++) {
        int next = cell + offset * STEP[direction];
        if (board->holds[next] == FREE
            && line_shape(board->tables, code + LINE_WEIGHT[REACH + offset], BLACK) == OPEN_FOUR
            && board->threats[BLACK][next] != WIN && !board_is_foul(board, next, BLACK))
            return true;
    }
    return false;
}

bool board_is_double_three(Board *board, int cell) {
    int directions[4], count = 0, real = 0, mover = board->mover;
    for (int direction = 0; direction < 4; direction++)
        if (board_shape(board, cell, BLACK, direction) == OPEN_THREE)
            directions[count++] = direction;
    if (count < 2) return false;
    board_put(board, cell, BLACK);
    for (int i = 0; i < count && real < 2; i++) real += is_real_three(board, cell, directions[i]);
    board_undo(board);
    board->mover = mover;
    return real == 2;
}
