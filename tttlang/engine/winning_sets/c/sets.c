/* Indexes the winning sets by cell. */
#include "sets.h"

#include <stdlib.h>
#include <string.h>

bool sets_start(Sets *game, int cell_count, const Cells *sets, int set_count) {
    size_t members = 0;
    for (int i = 0; i < set_count; i++) members += (size_t)count_bits64(sets[i]);
    game->cell_count = cell_count;
    game->set_count = set_count;
    game->all = ~(Cells)0 >> (MAX_CELLS - cell_count);
    game->sets = malloc((size_t)set_count * sizeof(Cells));
    game->through = malloc(members * sizeof(Cells));
    game->images = malloc((size_t)cell_count * MAX_SYMMETRIES);
    if (!game->sets || !game->through || !game->images) return false;

    memcpy(game->sets, sets, (size_t)set_count * sizeof(Cells));
    int end = game->starts[0] = 0;
    for (int cell = 0; cell < cell_count; cell++) {
        for (int i = 0; i < set_count; i++)
            if (sets[i] & bit(cell)) game->through[end++] = sets[i];
        game->starts[cell + 1] = end;
    }
    find_symmetries(game);
    return true;
}

void sets_free(Sets *game) {
    free(game->sets);
    free(game->through);
    free(game->images);
}
