#include "moves.h"

#include <string.h>

int threat_cells(const Board *board, int colour, Threat least, uint16_t *cells) {
    const uint64_t EACH_BYTE = 0x0101010101010101ull;
    const uint8_t *threats = board->threats[colour];
    int count = 0;
    if (!board_has(board, colour, least)) return 0;
    for (int y = 0; y < board->height; y++) {
        for (int first = cell_at(0, y); first < cell_at(board->width, y); first += 8) {
            /* Eight cells at once: the sum sets the top bit of each byte that is high enough. */
            uint64_t eight;
            memcpy(&eight, threats + first, 8);
            if (!((eight + (128 - least) * EACH_BYTE) & 128 * EACH_BYTE)) continue;
            for (int cell = first; cell < first + 8; cell++) {
                cells[count] = (uint16_t)cell;
                count += threats[cell] >= least;
            }
        }
    }
    return count;
}

static int drop_fouls(Board *board, int colour, uint16_t *cells, int count) {
    if (!board_has_fouls(board, colour)) return count;
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (!board_is_foul(board, cells[i], colour)) cells[kept++] = cells[i];
    return kept;
}

/* The mover's cells that take the rival's threat on `cell` down below `least`. */
static int defences(const Board *board, int cell, Threat least, uint16_t *cells) {
    int rival = !board->mover, count = 0;
    unsigned shapes = board->shapes[cell] >> 16 * rival & 0xFFFF;
    cells[count++] = (uint16_t)cell;
    for (int direction = 0; direction < 4; direction++) {
        if (board_shape(board, cell, rival, direction) < CLOSED_FOUR) continue;
        unsigned others = shapes & ~(15u << 4 * direction);
        for (int offset = -board->reach; offset <= board->reach; offset++) {
            int other = cell + offset * STEP[direction];
            if (offset == 0 || board->holds[other] != FREE) continue;
            int code = board->codes[cell].lines[direction]
                + (1 + board->mover) * LINE_WEIGHT[REACH + offset];
            unsigned left = others | line_shape(board->tables, code, rival) << 4 * direction;
            if (board->tables->threats[rival][left] < least) cells[count++] = (uint16_t)other;
        }
    }
    return count;
}

/* The cells that spoil every one of the `threats`, of which there is at least one. */
static int common_defences(const Board *board, const uint16_t *threats, int threat_count,
                           Threat least, uint16_t *cells) {
    int count = defences(board, threats[0], least, cells);
    for (int t = 1; t < threat_count && count; t++) {
        uint16_t others[8 * REACH + 1];
        int other_count = defences(board, threats[t], least, others), kept = 0;
        for (int i = 0; i < count; i++) {
            bool shared = false;
            for (int j = 0; j < other_count; j++) shared |= others[j] == cells[i];
            if (shared) cells[kept++] = cells[i];
        }
        count = kept;
    }
    return count;
}

int blocking_moves(Board *board, uint16_t *cells) {
    uint16_t fives[MAX_MOVES];
    int count = threat_cells(board, !board->mover, WIN, fives);
    if (board->tables->rule & CARO) return common_defences(board, fives, count, WIN, cells);
    if (count != 1) return 0;
    cells[0] = fives[0];
    return !board_is_foul(board, cells[0], board->mover);
}

static int free_cells_in_row(const Board *board, int y, uint32_t wanted, uint16_t *cells) {
    uint32_t bits = wanted & ~board->rows[y + MARGIN] & ((1u << board->width) - 1);
    int count = 0;
    for (; bits; bits &= bits - 1) cells[count++] = (uint16_t)cell_at(lowest_bit(bits), y);
    return count;
}

int legal_moves(Board *board, uint16_t *cells) {
    int count = 0;
    for (int y = 0; y < board->height; y++)
        count += free_cells_in_row(board, y, ~0u, cells + count);
    return drop_fouls(board, board->mover, cells, count);
}

/* The free cells within three steps of a stone, in a square around it. */
static int near_cells(const Board *board, uint16_t *cells) {
    int count = 0;
    for (int y = 0; y < board->height; y++) {
        uint32_t near = 0;
        for (int row = y - 3; row <= y + 3; row++) near |= board->rows[row + MARGIN];
        near |= near << 1 | near >> 1;
        near |= near << 2 | near >> 2;
        count += free_cells_in_row(board, y, near, cells + count);
    }
    return count;
}

int sensible_moves(Board *board, uint16_t *cells) {
    int mover = board->mover, rival = !mover;
    if (board_has(board, mover, WIN)) return threat_cells(board, mover, WIN, cells);
    if (board_has(board, rival, WIN)) return blocking_moves(board, cells);

    uint16_t threats[MAX_MOVES], answers[8 * REACH + 1];
    int threat_count = threat_cells(board, rival, WINNING_FOUR, threats);
    threat_count = drop_fouls(board, rival, threats, threat_count);
    if (threat_count) {
        int count = threat_cells(board, mover, LONE_FOUR, cells);
        int answer_count = common_defences(board, threats, threat_count, WINNING_FOUR, answers);
        for (int i = 0; i < answer_count; i++)
            if (board->threats[mover][answers[i]] < LONE_FOUR) cells[count++] = answers[i];
        return drop_fouls(board, mover, cells, count);
    }
    /* With one stone or none, the best cell may be far from it. */
    int count = board->stones < 2 ? 0 : drop_fouls(board, mover, cells, near_cells(board, cells));
    return count ? count : legal_moves(board, cells);
}
