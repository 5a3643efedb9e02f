/* Finds a game's symmetries: the permutations of its cells that map each winning set to one.

   The group is built from the last cell back. Given the symmetries that fix the cells up to and
   including c, those that fix the cells before c are their products with one symmetry for each
   cell that c can go to. So few searches are needed, and each step ends with a whole group. */
#include "sets.h"

enum { MOST_WORK = 2000000 }; /* A few milliseconds. */

typedef struct {
    const Sets *game;
    uint16_t shared[MAX_CELLS][MAX_CELLS]; /* How many sets hold both cells. Symmetries keep it. */
    uint8_t image[MAX_CELLS];
    int work;
} Finder;

static bool is_winning_set(const Sets *game, Cells cells) {
    int low = 0, high = game->set_count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (game->sets[middle] < cells) low = middle + 1;
        else high = middle;
    }
    return game->sets[low] == cells;
}

/* Whether each set whose last cell is this one goes to a set. */
static bool keeps_sets(Finder *finder, int last) {
    const Sets *game = finder->game;
    for (int i = game->starts[last]; i < game->starts[last + 1]; i++) {
        if (game->through[i] >> last > 1) break;
        Cells image = 0;
        FOR_EACH_CELL(cell, game->through[i]) image |= bit(finder->image[cell]);
        finder->work += 16;
        if (!is_winning_set(game, image)) return false;
    }
    return true;
}

/* Sends a cell to a target, and strikes out where later cells can then not go. False if that
   leaves one of them nowhere. */
static bool send(Finder *finder, int cell, int target, const Cells *options, Cells *narrowed) {
    finder->image[cell] = (uint8_t)target;
    for (int later = cell + 1; later < finder->game->cell_count; later++) {
        narrowed[later] = 0;
        FOR_EACH_CELL(option, options[later] & ~bit(target)) {
            finder->work++;
            if (finder->shared[target][option] == finder->shared[cell][later])
                narrowed[later] |= bit(option);
        }
        if (!narrowed[later]) return false;
    }
    return true;
}

/* Whether the images of the earlier cells, and this target for this cell, extend to a symmetry. */
static bool extends(Finder *finder, int cell, int target, const Cells *options) {
    Cells narrowed[MAX_CELLS];
    if (finder->work > MOST_WORK) return false;
    if (!send(finder, cell, target, options, narrowed) || !keeps_sets(finder, cell)) return false;
    if (cell + 1 == finder->game->cell_count) return true;
    FOR_EACH_CELL(next, narrowed[cell + 1])
        if (extends(finder, cell + 1, (int)next, narrowed)) return true;
    return false;
}

void find_symmetries(Sets *game) {
    Finder finder = {.game = game};
    int cells = game->cell_count;
    for (int cell = 0; cell < cells; cell++) {
        game->images[cell * MAX_SYMMETRIES] = (uint8_t)cell;
        for (int i = game->starts[cell]; i < game->starts[cell + 1]; i++)
            FOR_EACH_CELL(other, game->through[i]) finder.shared[cell][other]++;
    }
    /* options[c] says where each cell can go while those before c are fixed. A cell that is in no
       set stays where it is, since to shuffle such cells would only use up the room for others. */
    Cells options[MAX_CELLS + 1][MAX_CELLS] = {{0}};
    for (int cell = 0; cell < cells; cell++)
        for (int other = 0; other < cells; other++)
            if (finder.shared[cell][cell] ? finder.shared[cell][cell] == finder.shared[other][other]
                                          : cell == other)
                options[0][cell] |= bit(other);
    for (int cell = 0; cell < cells; cell++)
        send(&finder, cell, cell, options[cell], options[cell + 1]);

    game->symmetry_count = 1;
    for (int cell = cells - 1; cell >= 0; cell--) {
        int known = game->symmetry_count, count = known;
        FOR_EACH_CELL(target, options[cell][cell] & ~bit(cell)) {
            if (!extends(&finder, cell, (int)target, options[cell])) continue;
            if (count + known > MAX_SYMMETRIES) return;
            for (int each = 0; each < cells; each++) {
                uint8_t *row = game->images + each * MAX_SYMMETRIES;
                for (int s = 0; s < known; s++) row[count + s] = finder.image[row[s]];
            }
            count += known;
        }
        if (finder.work > MOST_WORK) return;
        game->symmetry_count = count;
    }
}
