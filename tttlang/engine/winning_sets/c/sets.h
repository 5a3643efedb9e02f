/* A game as a list of winning sets of cells, with the symmetries of that list. */
#ifndef SETS_H
#define SETS_H

#include <stdbool.h>

#include "portable.h"

enum { MAX_CELLS = 64, MAX_SETS = 4096, MAX_SYMMETRIES = 4096 };

/* A set of cells, one bit each. */
typedef uint64_t Cells;

/* Runs a statement with `cell` as each member of a set in turn, lowest first. */
#define FOR_EACH_CELL(cell, cells) \
    for (Cells rest_##cell = (cells), cell; rest_##cell && (cell = lowest_bit64(rest_##cell), 1); \
         rest_##cell &= rest_##cell - 1)

static inline Cells bit(Cells cell) { return (Cells)1 << cell; }
static inline Cells without_lowest(Cells cells) { return cells & (cells - 1); }
static inline bool has_several(Cells cells) { return without_lowest(cells) != 0; }

/* The stones of the player to move, and those of the other. */
typedef struct {
    Cells mover, waiter;
} Stones;

/* The rules. They never change once they are made, so that searches can share them. */
typedef struct {
    int cell_count, set_count, symmetry_count;
    Cells all;
    Cells *sets;    /* In rising order. */
    Cells *through; /* Those that hold a cell are from starts[cell] up to starts[cell + 1]. */
    int starts[MAX_CELLS + 1];
    uint8_t *images; /* Symmetry s takes a cell to images[cell * MAX_SYMMETRIES + s]. */
} Sets;

/* Makes the rules from distinct sets in rising order. False if there is not enough memory. */
bool sets_start(Sets *game, int cell_count, const Cells *sets, int set_count);
void sets_free(Sets *game);

/* Fills in the symmetries, of which the first is the identity. They are a group, and are all that
   there are unless those are too many or too hard to find. */
void find_symmetries(Sets *game);

static inline int image_of_cell(const Sets *game, int symmetry, Cells cell) {
    return game->images[cell * MAX_SYMMETRIES + symmetry];
}

static inline Cells image_of(const Sets *game, int symmetry, Cells cells) {
    Cells image = 0;
    FOR_EACH_CELL(cell, cells) image |= bit(image_of_cell(game, symmetry, cell));
    return image;
}

#endif
