/* Finds forcing wins, and says which defences can matter against one. */
#include "forcing.h"

/* The cells that a move would threaten. */
static Cells threats_of(const Forcing *forcing, int pair_count, Cells taken, Cells move) {
    Cells threats = 0;
    for (int i = 0; i < pair_count; i++) {
        Cells pair = forcing->pairs[i];
        if (pair & move && !(pair & taken)) threats |= pair;
    }
    return threats & ~move;
}

static bool is_pair(Cells cells) {
    return has_several(cells) & !has_several(without_lowest(cells));
}

/* The cell that a set lacks, if `own` holds all the rest and it is free. Otherwise none. */
static Cells threat_in(Cells set, Cells own, Cells other) {
    Cells lack = set & ~own;
    return (lack & other) | without_lowest(lack) ? 0 : lack;
}

/* Adds what a set lacks to the list, if that is two free cells. Gives the list's new length. */
static int add_pair(Forcing *forcing, int pair_count, Cells set, Stones stones) {
    Cells lack = forcing->pairs[pair_count] = set & ~stones.mover;
    return pair_count + (!(lack & stones.waiter) & is_pair(lack));
}

/* A position on the way to a forcing win. */
typedef struct {
    Stones stones;
    int ply, pair_count;
    Cells danger; /* What the waiter threatens, as a forced block can make them do. */
    Cells fresh;  /* The cells of the pairs that the latest move made. */
    /* The moves that failed earlier on the way here. Threats can nearly always be made in any
       order, so to make one of these now would only repeat that search. */
    Cells tried;
    int detours; /* How many more are allowed. */
} Step;

/* The step after a move and the block that it forces. */
static Step step_after(Forcing *forcing, const Step *step, Cells cell, Cells block) {
    const Sets *game = forcing->game;
    Stones stones = {step->stones.mover | bit(cell), step->stones.waiter | block};
    Step next = {stones, step->ply + 1, step->pair_count, 0, 0, step->tried, step->detours};
    int blocked = lowest_bit64(block);
    for (int i = game->starts[cell]; i < game->starts[cell + 1]; i++)
        next.pair_count = add_pair(forcing, next.pair_count, game->through[i], stones);
    for (int i = step->pair_count; i < next.pair_count; i++) next.fresh |= forcing->pairs[i];
    for (int i = game->starts[blocked]; i < game->starts[blocked + 1]; i++)
        next.danger |= threat_in(game->through[i], stones.waiter, stones.mover);
    if (step->danger) next.fresh |= step->fresh;
    else next.detours -= !(bit(cell) & step->fresh) + !next.fresh;
    return next;
}

/* Whether some threats lead from here to two at once. If so, they are written into `win`. */
static bool search(Forcing *forcing, Step step, int most_moves) {
    Sequence *win = &forcing->win;
    Cells taken = step.stones.mover | step.stones.waiter, once = 0, twice = 0;
    forcing->nodes++;
    if (has_several(step.danger)) return false;
    for (int i = 0; i < step.pair_count; i++) {
        Cells pair = forcing->pairs[i] & taken ? 0 : forcing->pairs[i];
        twice |= once & pair;
        once |= pair;
    }
    FOR_EACH_CELL(cell, step.danger ? twice & step.danger : twice) {
        Cells threats = threats_of(forcing, step.pair_count, taken, bit(cell));
        if (!has_several(threats)) continue; /* Two sets lack the same two cells. */
        win->length = step.ply + 2;
        win->moves[step.ply] = bit(cell);
        win->threats[step.ply] = threats ^ without_lowest(without_lowest(threats));
        return true;
    }
    if (step.ply + 2 >= most_moves) return false;
    FOR_EACH_CELL(cell, once & (step.danger ? step.danger : ~step.tried)) {
        if (forcing->nodes >= forcing->node_limit) return false;
        Cells block = threats_of(forcing, step.pair_count, taken, bit(cell));
        Step next = step_after(forcing, &step, cell, block);
        if (next.detours < 0) {
            forcing->was_cut_short = true;
        } else if (search(forcing, next, most_moves)) {
            win->moves[step.ply] = bit(cell);
            win->threats[step.ply] = block;
            return true;
        } else if (!next.danger) {
            step.tried |= bit(cell);
        }
    }
    return false;
}

/* In most wins each threat is made possible by the one before it, however long they are. So the
   search widens by detours, and not by length. A detour is a move that does not follow from the
   last, or that leads to no new threat. */
bool find_forcing_win(Forcing *forcing, Stones stones, int most_moves, int most_nodes) {
    const Sets *game = forcing->game;
    Step start = {.stones = stones, .fresh = game->all};
    for (int i = 0; i < game->set_count; i++) {
        start.pair_count = add_pair(forcing, start.pair_count, game->sets[i], stones);
        start.danger |= threat_in(game->sets[i], stones.waiter, stones.mover);
    }
    forcing->node_limit = forcing->nodes + most_nodes;
    for (forcing->was_cut_short = most_moves >= 2; forcing->was_cut_short; start.detours++) {
        forcing->was_cut_short = false;
        if (search(forcing, start, most_moves)) return true;
        if (forcing->nodes >= forcing->node_limit) break;
    }
    return false;
}

/* The cells on which one more stone would give the waiter a threat in one of these sets, other
   than a threat that the mover's next move blocks anyway. */
static Cells counter_threats(const Cells *sets, int count, Stones stones, Cells next_move) {
    Cells cells = 0;
    for (int i = 0; i < count; i++) {
        Cells lack = sets[i] & ~stones.waiter;
        if (!(lack & (stones.mover | next_move)) && is_pair(lack)) cells |= lack;
    }
    return cells;
}

/* A stone can spoil the win in two ways only. It can stand on a cell that the win needs. Or it can
   make a threat, alone or with the blocks that the waiter is forced to make, and so take the turn
   away. Against any other stone the same moves are as forcing as before. */
Cells zone_of(const Sets *game, Stones stones, const Sequence *win) {
    Cells zone = counter_threats(game->sets, game->set_count, stones, win->moves[0]);
    for (int ply = 0;; ply++) {
        zone |= win->moves[ply] | win->threats[ply];
        if (ply + 2 == win->length) return zone;
        stones.mover |= win->moves[ply];
        stones.waiter |= win->threats[ply];
        /* Only the sets that hold the block have come any nearer to a threat. */
        const int *start = game->starts + lowest_bit64(win->threats[ply]);
        int count = start[1] - start[0];
        zone |= counter_threats(game->through + start[0], count, stones, win->moves[ply + 1]);
    }
}
