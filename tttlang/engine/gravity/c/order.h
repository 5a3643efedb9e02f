/* Guesses which moves to try first. A bad guess costs time, and never a wrong answer. */
#ifndef ORDER_H
#define ORDER_H

#include "board.h"

/* What each feature of a move is worth. They were tuned for the fewest nodes on many positions. */
enum {
    THREAT = 128,        /* Each of the mover's threats, but for those right over the opponent's. */
    FORCING = 240,       /* A threat that can be played at once. */
    NEAR_THREAT = 210,   /* Each threat right over a cell that can be played. */
    STACKED = 118,       /* One threat right over another. */
    LASTING = 85,        /* A threat on a row that the mover gets if the columns fill in pairs. */
    TWO_SHORT = 23,      /* Each window that lacks two stones. */
    NEAR_TWO_SHORT = 30, /* And more, if both cells are among the next two of their columns. */
    UNDER_THREAT = -218, /* The move is right under a threat of the mover's own. */
    FILLS_COLUMN = 43,
    FROM_SIDE = 36,
};
enum {
    MISERE_THREAT = -130,
    MISERE_TAKES_THREAT = -413, /* The move is on a cell that the opponent had to avoid. */
    MISERE_SAFE_REPLY = -149,
    MISERE_OPEN_WINDOW = 37, /* Each that is open to the opponent. */
    MISERE_UPPER = 170,      /* The move leaves an even number of cells in its column. */
    MISERE_FILLS_COLUMN = 97,
};

/* The first cell of each window that holds only these stones and two empty cells. */
static inline Lanes two_short_windows(const Board *board, Cells stones, Cells empty) {
    Lanes own = in_each(stones), gaps = in_each(empty);
    Lanes full = own, one_short = gaps, two_short = in_each(no_cells());
    for (int i = 1; i < board->length; i++) {
        two_short = lengthened(board, two_short, own, one_short, gaps);
        one_short = lengthened(board, one_short, own, full, gaps);
        full = each_both(back(full, board->steps), own);
    }
    return two_short;
}

/* Under misère a player loses by running out of safe moves, so this mostly counts those. */
static inline int misere_promise(const Board *board, const Position *at, Cells move,
                                 Cells threats) {
    Cells empty = without(at->empty, move);
    return MISERE_THREAT * count(threats) +
           MISERE_TAKES_THREAT * any(both(move, at->their_threats)) +
           MISERE_SAFE_REPLY * count(without(lowest(board, empty), at->their_threats)) +
           MISERE_OPEN_WINDOW * total(windows_in(board, either(at->theirs, empty))) +
           MISERE_UPPER * any(both(move, board->upper)) +
           MISERE_FILLS_COLUMN * !any(both(raised(move, 1), empty));
}

/* How good a move looks, given all the threats that the mover has after it. */
static inline int promise_of(const Board *board, const Position *at, int number, Cells threats) {
    Cells move = cell(number), stones = either(at->mine, move), empty = without(at->empty, move);
    if (board->is_misere) return misere_promise(board, at, move, threats);
    Cells playable = lowest(board, empty), near = both(raised(playable, 1), empty);
    Cells own_rows = at->free % 2 ? board->upper : without(empty, board->upper);
    Cells lasting = both(without(both(threats, own_rows), playable),
                         under(board, both(without(at->their_threats, own_rows), empty)));
    Lanes two_short = two_short_windows(board, stones, empty);
    Lanes soon = windows_in(board, either(stones, either(playable, near)));
    return THREAT * count(without(threats, raised(at->their_threats, 1))) +
           FORCING * any(both(threats, playable)) + NEAR_THREAT * count(both(threats, near)) +
           STACKED * any(both(threats, raised(threats, 1))) + LASTING * any(lasting) +
           TWO_SHORT * total(two_short) + NEAR_TWO_SHORT * total(each_both(two_short, soon)) +
           UNDER_THREAT * any(both(raised(move, 1), at->my_threats)) +
           FILLS_COLUMN * !any(both(raised(move, 1), empty)) + FROM_SIDE * board->from_side[number];
}

#endif
