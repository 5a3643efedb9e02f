/* The board and its positions: columns, windows, threats, moves and keys.
 *
 * The spare bit over each column keeps a line from running on into the next one, and stops the
 * borrow of a subtraction, which therefore works on all the columns at once. Nothing here assumes
 * that a column's empty cells are next to each other, so stones may float and cells be blocked. */
#ifndef BOARD_H
#define BOARD_H

#include "lanes.h"
#include "search.h"

/* What stays the same throughout a search. */
typedef struct {
    Steps steps;
    Cells window[DIRECTIONS]; /* The window that starts at cell 0. */
    Cells bottom, spare;
    Cells upper; /* If each column's empty cells are paired from the top, the upper of each pair. */
    int width, height, length;
    int mirrored_from; /* With at least so many free cells, mirror images share a key. */
    bool is_misere;
    uint8_t from_side[MOST_BITS]; /* By cell, the columns between it and the nearer side. */
} Board;

/* A position as the player to move sees it. A threat is an empty cell that would complete a line,
 * whether or not it can be played yet. */
typedef struct {
    Cells mine, theirs, empty, my_threats, their_threats;
    int free;
} Position;

/* Later than this, a position's mirror image is met too seldom to pay for the mirroring. */
enum { MOST_STONES_MIRRORED = 12 };

/* The lowest of these cells in each column. */
static inline Cells lowest(const Board *board, Cells cells) {
    return without(cells, minus(either(cells, board->spare), board->bottom));
}

/* In each column, what lies under all of these cells. That is the whole of a column with none. */
static inline Cells under(const Board *board, Cells cells) {
    Cells stops = either(cells, board->spare);
    return without(minus(stops, board->bottom), stops);
}

/* The whole of each column that holds one of these cells. */
static inline Cells columns_of(const Board *board, Cells cells) {
    Cells marks = both(minus(either(cells, board->spare), board->bottom), board->spare);
    return minus(marks, lowered(marks, board->height));
}

/* The first cell of each window that lies within these cells. */
static inline Lanes windows_in(const Board *board, Cells cells) {
    Lanes allowed = in_each(cells), starts = allowed;
    for (int i = 1; i < board->length; i++) starts = each_both(back(starts, board->steps), allowed);
    return starts;
}

/* All the cells of the windows that start here. */
static inline Cells covered_by(const Board *board, Lanes starts) {
    for (int i = 1; i < board->length; i++)
        starts = each_either(starts, ahead(starts, board->steps));
    return merged(starts);
}

static inline bool has_line(const Board *board, Cells cells) {
    return any(merged(windows_in(board, cells)));
}

/* Windows one cell longer, with as many gaps as `same`: a stone before those, or a gap before the
 * windows that have one `fewer`. */
static inline Lanes lengthened(const Board *board, Lanes same, Lanes own, Lanes fewer, Lanes gaps) {
    return each_either(each_both(back(same, board->steps), own),
                       each_both(back(fewer, board->steps), gaps));
}

static inline Cells threats_of(const Board *board, Cells stones, Cells empty) {
    Lanes own = in_each(stones), gaps = in_each(empty), full = own, one_short = gaps;
    for (int i = 1; i < board->length; i++) {
        one_short = lengthened(board, one_short, own, full, gaps);
        full = each_both(back(full, board->steps), own);
    }
    return both(covered_by(board, one_short), empty);
}

/* The position after a move that does not end the game. */
static inline Position after(const Board *board, const Position *at, Cells move) {
    Cells stones = either(at->mine, move), empty = without(at->empty, move);
    return (Position){.mine = at->theirs,
                      .theirs = stones,
                      .empty = empty,
                      .my_threats = without(at->their_threats, move),
                      .their_threats = threats_of(board, stones, empty),
                      .free = at->free - 1};
}

/* The moves that do not lose at once. Under misère they make no line. Otherwise they leave the
 * opponent no threat that can be played, and the mover must have none. */
static inline Cells safe_moves(const Board *board, const Position *at) {
    Cells moves = lowest(board, at->empty);
    if (board->is_misere) return without(moves, at->my_threats);
    Cells next = lowest(board, without(at->empty, moves)), blocks = both(moves, at->their_threats);
    if (any(blocks)) moves = several(blocks) ? no_cells() : blocks;
    return without(moves, columns_of(board, both(next, at->their_threats)));
}

static Cells mirrored(const Board *board, Cells cells) {
    int stride = board->height + 1;
    Cells image = no_cells(), column = minus(cell(board->height), cell(0));
    for (int x = 0; x < board->width; x++, cells = lowered(cells, stride))
        image = either(raised(image, stride), both(cells, column));
    return image;
}

/* The key of a position.
 *
 * A stone in none of its owner's open windows is dead: it matters only as a cell that is not empty.
 * So the key leaves out whose it is. No window is open over a cell that is a threat of both
 * players, since the game ends when that is taken. */
static inline Key key_of(const Board *board, const Position *at) {
    Cells ceiling = both(at->my_threats, at->their_threats);
    Cells usable = both(either(under(board, ceiling), ceiling), at->empty);
    Cells mine = covered_by(board, windows_in(board, either(at->mine, usable)));
    Cells theirs = covered_by(board, windows_in(board, either(at->theirs, usable)));
    mine = either(mine, at->empty), theirs = either(theirs, at->empty);
    if (at->free >= board->mirrored_from) {
        Cells my_image = mirrored(board, mine), their_image = mirrored(board, theirs);
        bool mine_differ = any(differing(my_image, mine));
        if (mine_differ ? precedes(my_image, mine) : precedes(their_image, theirs))
            mine = my_image, theirs = their_image;
    }
    uint64_t half = hash_with(0x2545F4914F6CDD1Du, mine);
    return (Key){hash_with(half, theirs), (uint32_t)half};
}

/* Sets up the board of a problem, and gives its position. */
static Position set_up(Board *board, const Problem *problem) {
    int stride = problem->height + 1, steps[DIRECTIONS] = {stride, stride - 1, stride + 1, 1};
    Position at = {.mine = cells_of(problem->mine),
                   .theirs = cells_of(problem->theirs),
                   .empty = cells_of(problem->empty)};
    *board = (Board){.steps = steps_of(steps),
                     .width = problem->width,
                     .height = problem->height,
                     .length = problem->length,
                     .mirrored_from = problem->width * problem->height - MOST_STONES_MIRRORED,
                     .is_misere = problem->is_misere};
    for (int way = 0; way < DIRECTIONS; way++)
        for (int i = 0; i < board->length; i++)
            board->window[way] = either(raised(board->window[way], steps[way]), cell(0));
    for (int x = 0; x < board->width; x++) {
        board->bottom = either(board->bottom, cell(x * stride));
        for (int y = board->height - 1, above = 0; y >= 0; y--) {
            int number = x * stride + y;
            board->from_side[number] = (uint8_t)(2 * x < board->width ? x : board->width - 1 - x);
            if (any(both(at.empty, cell(number))) && above++ % 2 == 0)
                board->upper = either(board->upper, cell(number));
        }
    }
    board->spare = raised(board->bottom, board->height);
    at.my_threats = threats_of(board, at.mine, at.empty);
    at.their_threats = threats_of(board, at.theirs, at.empty);
    at.free = count(at.empty);
    return at;
}

#endif
