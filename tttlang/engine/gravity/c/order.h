/* Guesses which moves to try first. A bad guess costs time, and never a wrong answer. */
#ifndef ORDER_H
#define ORDER_H

#include "board.h"

/* What each feature of a move is worth. They were tuned for the fewest nodes on random positions. */
typedef struct {
    int threat;         /* Each of the mover's threats, but for those right over the opponent's. */
    int forcing;        /* A threat that can be played at once. */
    int near_threat;    /* Each threat right over a cell that can be played. */
    int stacked;        /* One threat right over another. */
    int lasting;        /* A threat on a row that the mover gets if every column is filled in pairs. */
    int two_short;      /* Each window that lacks two stones. */
    int near_two_short; /* And more, if both cells are within two moves of their column. */
    int under_threat;   /* The move is right under a threat of the mover's own. */
    int fills_column;
    int centre; /* Each column between the move and the nearer side. */
} Weights;

static const Weights WEIGHTS[2] = {
    {128, 240, 210, 118, 85, 23, 30, -218, 43, 36},
    {-128, 0, 0, 0, 0, -40, 0, 0, 0, -30}, /* Under misère. */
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

/* How good a move looks, given all the threats that the mover has after it. */
static inline int promise_of(const Board *board, const Position *at, int number, Cells threats) {
    const Weights *worth = &WEIGHTS[board->is_misere];
    Cells move = cell(number), stones = either(at->mine, move), empty = without(at->empty, move);
    Cells playable = lowest(board, empty), near = both(raised(playable, 1), empty);
    Cells own_rows = at->free % 2 ? board->upper : without(empty, board->upper);
    Cells lasting = both(without(both(threats, own_rows), playable),
                         under(board, both(without(at->their_threats, own_rows), empty)));
    Lanes two_short = two_short_windows(board, stones, empty);
    Lanes soon = windows_in(board, either(stones, either(playable, near)));
    return worth->threat * count(without(threats, raised(at->their_threats, 1))) +
           worth->forcing * any(both(threats, playable)) +
           worth->near_threat * count(both(threats, near)) +
           worth->stacked * any(both(threats, raised(threats, 1))) +
           worth->lasting * any(lasting) + worth->two_short * total(two_short) +
           worth->near_two_short * total(each_both(two_short, soon)) +
           worth->under_threat * any(both(raised(move, 1), at->my_threats)) +
           worth->fills_column * !any(both(raised(move, 1), empty)) +
           worth->centre * board->from_side[number];
}

#endif
