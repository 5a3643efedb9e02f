#include "games.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

enum { RULES = 5, FOURS_BUDGET = 60 };
static const int RULE[RULES] = {0, EXACT, RENJU, CARO, CARO | EXACT};
static const float SHARE[RULES] = {0.58f, 0.13f, 0.17f, 0.08f, 0.04f};

static Tables tables[RULES];
static Board empty_boards[RULES];
static uint16_t shape_planes[1 << 16]; /* Eleven planes that count a cell's four shapes. */

void games_prepare(void) {
    static const int PLANES[11][2] = {
        {OPEN_FOUR, 1},  {CLOSED_FOUR, 1},  {CLOSED_FOUR, 2},  {OPEN_THREE, 1},
        {OPEN_THREE, 2}, {CLOSED_THREE, 1}, {CLOSED_THREE, 2}, {OPEN_TWO, 1},
        {OPEN_TWO, 2},   {OPEN_TWO, 3},     {CLOSED_TWO, 1},
    };
    for (int i = 0; i < RULES; i++) {
        tables_build(&tables[i], RULE[i]);
        board_start(&empty_boards[i], &tables[i], SIDE, SIDE);
    }
    for (int shapes = 0; shapes < 1 << 16; shapes++) {
        int count[16] = {0};
        for (int direction = 0; direction < 4; direction++) count[shapes >> 4 * direction & 15]++;
        for (int plane = 0; plane < 11; plane++)
            shape_planes[shapes] |= (count[PLANES[plane][0]] >= PLANES[plane][1]) << plane;
    }
}

float uniform(Game *game) { return ((mix_bits(game->random++) >> 41) + 0.5f) / (1 << 23); }
float gumbel(Game *game) { return -logf(-logf(uniform(game))); }
static int below(Game *game, int bound) { return (int)(mix_bits(game->random++) % bound); }

int choice_count(const Answer *answer) {
    int count = 0;
    while (count < CHOICES && answer->logits[count] > NOT_SENSIBLE) count++;
    return count;
}

/* Bit 0 is the mover's stone, 1 the rival's, 2 a sensible move, 3 a foul of Black's, 4 the board.
 * Bits 5 to 8 are the rule: exact, caro, renju as Black, renju as White. Then come the mover's
 * shapes, and the rival's. */
void describe(Board *board, Question *question) {
    int mover = board->mover, rule = board->tables->rule;
    uint32_t everywhere =
        1 << 4 | !!(rule & EXACT) << 5 | !!(rule & CARO) << 6 | !!(rule & RENJU) << (7 + mover);
    for (int point = 0; point < POINTS; point++) {
        int cell = cell_of(point);
        uint32_t shapes = board->shapes[cell], bits = everywhere;
        if (board->holds[cell] != FREE) bits |= board->holds[cell] == mover ? 1 : 2;
        else
            bits |= board_is_foul(board, cell, BLACK) << 3
                | (uint32_t)shape_planes[shapes >> 16 * mover & 0xFFFF] << 9
                | (uint32_t)shape_planes[shapes >> 16 * !mover & 0xFFFF] << 20;
        question->points[point] = bits;
    }
    uint16_t cells[MAX_MOVES];
    for (int i = sensible_moves(board, cells); i--;)
        question->points[cell_y(cells[i]) * SIDE + cell_x(cells[i])] |= 1 << 2;
}

void new_opening(Game *game) {
    Board *board = &game->board;
    int rule = 0;
    for (float left = uniform(game); rule < RULES - 1 && (left -= SHARE[rule]) > 0;) rule++;
    memcpy(board, &empty_boards[rule], offsetof(Board, before));
    /* Seven stones at most, so nobody has a five. */
    int stones = below(game, 40) ? 2 + below(game, 6) : below(game, 2), span = 4 + below(game, 7);
    int left = below(game, SIDE - span + 1), top = below(game, SIDE - span + 1);
    while (board->stones < stones) {
        int cell = cell_at(left + below(game, span), top + below(game, span));
        if (board->holds[cell] == FREE && board->threats[board->mover][cell] == QUIET)
            board_play(board, cell);
    }
    game->begun = true;
    game->opened = false;
    float value;
    if (settle(board, &value)) new_opening(game);
}

bool accept_opening(Game *game, const Answer *answer) {
    game->opened = uniform(game) < 0.02f + expf(-8 * answer->value * answer->value);
    if (!game->opened) new_opening(game);
    return game->opened;
}

bool settle(Board *board, float *value) {
    for (;;) {
        uint16_t cells[MAX_MOVES];
        int budget = FOURS_BUDGET;
        if (win_by_fours(board, &budget).plies) return *value = 1, true;
        if (board->stones >= LONGEST_GAME) return *value = 0, true;
        if (!board_has(board, !board->mover, WINNING_FOUR)) return false;
        int count = sensible_moves(board, cells);
        if (count == 0) return *value = -1, true;
        if (count > 1 || !board_has(board, !board->mover, WIN)) return false;
        board_play(board, cells[0]);
    }
}

void rewind_to(Board *board, int stones) {
    while (board->stones > stones) board_undo(board);
}
