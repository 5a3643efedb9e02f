/* Bounds a score with no search, by a strategy for the player who is not to move: the follower.
 *
 * The follower pairs the empty cells, and answers each move with the other cell of its pair. Most
 * pairs are a cell and the next one over it, so it is known who gets which. A column with a cell
 * left over has its lowest one, its base, paired with another base, and either player may get it.
 *
 * One player's line would be bad for the follower: the mover's or, under misère, the follower's
 * own. Call that player the maker, and the other the stopper, whose line ends the game well for
 * the follower. The strategy works if each window that the maker might get is ruled out, because:
 *
 *   - the stopper has a line by the time that the cells under it are filled; or
 *   - it takes too many moves to reach; or
 *   - it holds two bases, and they can be paired with each other.
 *
 * These are Allis's claimeven, aftereven and baseinverse, with his odd threat for an odd board. */
#ifndef FOLLOW_UP_H
#define FOLLOW_UP_H

#include "board.h"

/* The bases that must be paired with each other. The rest may be paired in any way. */
typedef struct {
    Cells unpaired, pairs[MOST_COLUMNS / 2];
    int count;
} BasePairs;

/* Whether two of these bases are a pair, or can be made one. */
static inline bool pair_two_of(BasePairs *bases, Cells held) {
    for (int i = 0; i < bases->count; i++)
        if (several(both(bases->pairs[i], held))) return true;
    held = both(held, bases->unpaired);
    if (!several(held)) return false;
    Cells pair = either(first(held), first(but_first(held)));
    bases->pairs[bases->count++] = pair;
    bases->unpaired = without(bases->unpaired, pair);
    return true;
}

/* An upper bound on the mover's score that is less than `need`, or else NO_BOUND.
 *
 * `turned` is the columns that are paired one cell lower, which leaves their top cell out. So each
 * must hold a threat of the stopper's on a cell that the stopper then gets. */
static inline int bound_by_pairs(const Board *board, const Position *at, Cells turned, int need) {
    bool is_misere = board->is_misere;
    Cells maker = is_misere ? at->theirs : at->mine, stopper = is_misere ? at->mine : at->theirs;
    Cells answers = both(differing(board->upper, turned), at->empty);
    Cells bases = both(lowest(board, at->empty), answers), leads = without(at->empty, answers);
    answers = without(answers, bases);
    Cells makers = is_misere ? answers : leads, stoppers = is_misere ? leads : answers;
    Cells stops = both(is_misere ? at->my_threats : at->their_threats, stoppers);
    Cells reached = both(under(board, stops), at->empty);

    int bound = 0;
    if (any(stops)) /* The game ends on one of them at the latest, with all over them still free. */
        bound = -(at->free - count(reached)) - (is_misere ? 0 : count(lowest(board, stops)) - 1);
    else if (need <= 0 && has_line(board, either(stopper, stoppers)))
        bound = -1 - is_misere;
    if (bound >= need) return NO_BOUND;

    Lanes starts = windows_in(board, either(maker, both(either(makers, bases), reached)));
    BasePairs pairs;
    pairs.unpaired = bases, pairs.count = 0;
    for (int way = 0; way < DIRECTIONS; way++) {
        for (Cells left = starts.in[way]; any(left); left = but_first(left)) {
            Cells gaps = both(raised(board->window[way], first_number(left)), at->empty);
            Cells below = both(both(under(board, gaps), columns_of(board, gaps)), at->empty);
            if (need > 0) {
                Cells filled = either(gaps, below);
                int moves = count(both(filled, makers)) + (count(both(filled, bases)) + 1) / 2;
                int score = at->free + 2 - 2 * moves - is_misere;
                if (score < need) {
                    if (score > bound) bound = score;
                    continue;
                }
            }
            if (has_line(board, either(stopper, both(stoppers, below)))) continue;
            if (!pair_two_of(&pairs, both(gaps, bases))) return NO_BOUND;
        }
    }
    return bound;
}

/* An upper bound on the mover's score that is less than `need`, or else NO_BOUND. */
static inline int follow_up_bound(const Board *board, const Position *at, int need) {
    if (at->free % 2 == 0) return bound_by_pairs(board, at, no_cells(), need);
    /* One cell must stay out of the pairs: the top of a column that will never be filled. */
    Cells stops = board->is_misere ? both(at->my_threats, board->upper)
                                   : without(at->their_threats, board->upper);
    for (stops = lowest(board, stops); any(stops); stops = but_first(stops)) {
        int bound = bound_by_pairs(board, at, columns_of(board, first(stops)), need);
        if (bound < need) return bound;
    }
    /* No strategy is needed against a maker who has no open window. */
    Cells maker = board->is_misere ? at->theirs : at->mine;
    return need > 0 && !has_line(board, either(maker, at->empty)) ? 0 : NO_BOUND;
}

#endif
