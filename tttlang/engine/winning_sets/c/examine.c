/* Settles positions by threats, forcing wins and bounds, and drops the moves that cannot matter. */
#include "examine.h"

#include "blocking.h"

/* The nodes that each search for a forcing win gets. One that gives up costs time but never an
   answer, since the proof-number search tries the same moves. */
enum { ATTACK_NODES = 2000, PASS_NODES = 500, DEFENCE_NODES = 200, COUNTER_ATTACK_NODES = 50 };

/* Lists the sets that `own` could fill in so many moves. */
static void list_open_sets(const Sets *game, Cells own, Cells other, int moves, OpenSets *open) {
    open->count = 0;
    open->threats = 0;
    for (int i = 0; i < game->set_count; i++) {
        Cells lack = game->sets[i] & ~own;
        if (lack & other || (moves < UNLIMITED && count_bits64(lack) > moves)) continue;
        open->lacks[open->count++] = lack;
        if (!has_several(lack)) open->threats |= lack;
    }
}

/* The free cells, less each one whose open sets, of both players, all hold another that is kept.
   To take that other is at least as good: play on as if the two cells had changed places. */
static Cells undominated(const OpenSets open[2], Cells free) {
    Cells company[MAX_CELLS], kept = free;
    FOR_EACH_CELL(cell, free) company[cell] = free;
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < open[side].count; i++)
            FOR_EACH_CELL(cell, open[side].lacks[i]) company[cell] &= open[side].lacks[i];
    FOR_EACH_CELL(cell, free) if (company[cell] & kept & ~bit(cell)) kept ^= bit(cell);
    return kept;
}

/* Drops the defences that lose to a forcing win. Each win that is found, after a pass or after one
   defence, also refutes every defence outside its zone. Nobody may have a threat. */
static void drop_losing_defences(Forcing *forcing, Entry *entry) {
    Stones passed = {entry->stones.waiter, entry->stones.mover}, defended = passed;
    if (!find_forcing_win(forcing, passed, entry->limit, PASS_NODES)) return;
    for (Cells untried = entry->moves;;) {
        entry->moves &= zone_of(forcing->game, passed, &forcing->win) & ~defended.waiter;
        if (forcing->win.length > entry->longest_dropped)
            entry->longest_dropped = (uint8_t)forcing->win.length;
        do {
            if (!(untried &= entry->moves)) return;
            defended.waiter = passed.waiter | bit(lowest_bit64(untried));
            untried = without_lowest(untried);
        } while (!find_forcing_win(forcing, defended, entry->limit, DEFENCE_NODES));
    }
}

void examine(Forcing *forcing, Entry *entry) {
    const Sets *game = forcing->game;
    Stones stones = entry->stones;
    Cells free = game->all & ~(stones.mover | stones.waiter);
    bool attacks = entry->mover_attacks;
    OpenSets open[2], *own = open, *other = open + 1, *attackers = attacks ? own : other;
    int move = free ? lowest_bit64(free) : NO_CELL;
    entry->moves = 0;
    entry->longest_dropped = 0;
    list_open_sets(game, stones.mover, stones.waiter, entry->limit, own);
    list_open_sets(game, stones.waiter, stones.mover, entry->limit, other);

    if (!attackers->count) {
        note_no_win(entry, move);
    } else if (own->threats) {
        note_success(entry, 1, lowest_bit64(own->threats));
    } else if (!attacks && !stones.waiter) {
        /* If a player with no stones could win, the mover could steal the strategy. And if the
           mover has no win either, then nor has the other with the first move: any move draws. */
        note_no_win(entry, move);
    } else if (has_several(other->threats)) {
        note_failure(entry, 1);
    } else if (attacks ? find_forcing_win(forcing, stones, entry->limit, ATTACK_NODES)
                       : find_forcing_win(forcing, stones, UNLIMITED, COUNTER_ATTACK_NODES)) {
        note_success(entry, forcing->win.length, lowest_bit64(forcing->win.moves[0]));
    } else if (attacks && entry->limit <= 2) {
        note_no_win(entry, NO_CELL); /* So short a win is forcing, and would have been found. */
    } else {
        entry->moves = other->threats ? other->threats : undominated(open, free);
        if (can_block(attackers, free, attacks, &move)) note_no_win(entry, move);
        else if (!attacks && !other->threats) drop_losing_defences(forcing, entry);
        if (!entry->moves) note_win(entry, entry->longest_dropped, NO_CELL);
    }
}
