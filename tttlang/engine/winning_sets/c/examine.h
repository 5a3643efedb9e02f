/* What can be told of a position without searching its children. */
#ifndef EXAMINE_H
#define EXAMINE_H

#include "forcing.h"
#include "table.h"

/* Records that the attacker wins in `length` moves, beginning with `move` if it is their turn. */
static inline void note_win(Entry *entry, int length, int move) {
    entry->most = (uint8_t)length;
    if (entry->mover_attacks) entry->best = (uint8_t)move;
}

/* Records that the attacker has no win within the entry's limit, after `move` if they wait. */
static inline void note_no_win(Entry *entry, int move) {
    entry->least = (uint8_t)(entry->limit + 1);
    if (!entry->mover_attacks) entry->best = (uint8_t)move;
}

/* Records that a move gets the mover their way. An attacker's win then takes `length` moves. */
static inline void note_success(Entry *entry, int length, int move) {
    if (entry->mover_attacks) note_win(entry, length, move);
    else note_no_win(entry, move);
}

/* Records that no move gets the mover their way. A defender then loses in `length` moves. */
static inline void note_failure(Entry *entry, int length) {
    if (entry->mover_attacks) note_no_win(entry, NO_CELL);
    else note_win(entry, length, NO_CELL);
}

/* Settles whether the attacker wins within the entry's limit, or else lists the moves to search. */
void examine(Forcing *forcing, Entry *entry);

#endif
