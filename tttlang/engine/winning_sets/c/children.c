/* Orders moves, and finds the least images of the positions after them. */
#include "children.h"

/* With more symmetries times stones than this, to look for the least image costs more than it
   saves, and a position stands for itself. */
enum { MOST_CELL_IMAGES = 8192 };

/* Lists the symmetries that give the least image of the mover's stones, and gives their count. */
static int list_least_symmetries(const Sets *game, Images *room, Cells mover, int stone_count) {
    int tried = game->symmetry_count * stone_count > MOST_CELL_IMAGES ? 1 : game->symmetry_count;
    int count = 0;
    Cells least = mover;
    for (int s = 0; s < tried; s++) room->images[s] = 0;
    FOR_EACH_CELL(cell, mover)
        for (int s = 0; s < tried; s++) room->images[s] |= bit(image_of_cell(game, s, cell));
    for (int s = 0; s < tried; s++) {
        if (room->images[s] < least) least = room->images[s], count = 0;
        if (room->images[s] == least) room->symmetries[count++] = (uint16_t)s;
    }
    return count;
}

int least_symmetry(const Sets *game, Images *room, Stones stones) {
    int stone_count = count_bits64(stones.mover | stones.waiter);
    int ways = list_least_symmetries(game, room, stones.mover, stone_count);
    int best = room->symmetries[0];
    for (int i = 1; i < ways; i++) {
        int each = room->symmetries[i];
        if (image_of(game, each, stones.waiter) < image_of(game, best, stones.waiter)) best = each;
    }
    return best;
}

/* Sorts the parent's moves by the open sets that they add to or block, and gives their count. A
   set weighs twice as much for each cell less that it needs. But to make a threat earns nothing:
   one that does not lead to a forcing win is mostly better kept for later. */
static int order_moves(const Sets *game, const Entry *parent, int moves[MAX_CELLS]) {
    Stones stones = parent->stones;
    int scores[MAX_CELLS] = {0}, count = 0;
    for (int i = 0; i < game->set_count; i++) {
        Cells set = game->sets[i], lack = set & ~(stones.mover | stones.waiter);
        if (set & stones.mover && set & stones.waiter) continue;
        int need = count_bits64(lack), weight = need < 16 ? 1 << (16 - need) : 1, score = 0;
        if (need > parent->limit) continue;
        if (!(set & stones.mover)) score += 2 * weight;
        if (!(set & stones.waiter) && need > 2) score += (parent->mover_attacks ? 2 : 1) * weight;
        FOR_EACH_CELL(cell, lack & parent->moves) scores[cell] += score;
    }
    FOR_EACH_CELL(cell, parent->moves) {
        int place = count++;
        for (; place && scores[moves[place - 1]] < scores[cell]; place--)
            moves[place] = moves[place - 1];
        moves[place] = (int)cell;
    }
    return count;
}

/* The next mover's stones are the same in every child. So the symmetries are narrowed down once,
   mostly to a single one, and each child then costs little. */
int list_children(const Sets *game, Images *room, const Entry *parent, Child children[MAX_CELLS]) {
    Stones stones = parent->stones;
    int stone_count = count_bits64(stones.mover | stones.waiter) + 1;
    int ways = list_least_symmetries(game, room, stones.waiter, stone_count);
    int moves[MAX_CELLS], move_count = order_moves(game, parent, moves), count = 0;
    Cells next_mover = image_of(game, room->symmetries[0], stones.waiter);
    for (int i = 0; i < ways; i++)
        room->images[i] = image_of(game, room->symmetries[i], stones.mover);
    for (int m = 0; m < move_count; m++) {
        Cells least = ~(Cells)0;
        for (int i = 0; i < ways; i++) {
            Cells image = room->images[i] | bit(image_of_cell(game, room->symmetries[i], moves[m]));
            if (image < least) least = image;
        }
        int twin = ways > 1 ? 0 : count;
        while (twin < count && children[twin].entry.stones.waiter != least) twin++;
        if (twin < count) continue;
        Entry entry = new_entry((Stones){next_mover, least}, !parent->mover_attacks);
        children[count++] = (Child){moves[m], entry};
    }
    return count;
}
