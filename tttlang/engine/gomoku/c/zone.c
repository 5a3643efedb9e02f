#include "zone.h"

enum { WINDOW = 5, SHUT = 16 /* More than the stones of a window. */ };

static inline uint8_t lesser(uint8_t one, uint8_t other) { return one < other ? one : other; }

static inline uint8_t weight_of(uint8_t holds) {
    return (uint8_t)((holds == DEFENDER) + SHUT * (holds == ATTACKER || holds == WALL));
}

static inline void forbid_in_chunk(uint8_t *restrict slack, const uint8_t *restrict weights,
                                   int step) {
    /* In a window that is shut, the difference wraps round to a number too large to matter. */
    for (int i = 0; i < CHUNK; i++)
        slack[i] = lesser(slack[i],
                          (uint8_t)(MOST_SLACK - weights[i] - weights[i + step]
                                    - weights[i + 2 * step] - weights[i + 3 * step]
                                    - weights[i + 4 * step]));
}

void zone_forbid_fives(Zone *zone, const Board *board) {
    uint8_t weights[CELLS], *slack = zone->slack;
    int height = board->height, width = row_spots(board);
    for (int cell = cell_at(0, 0); cell < cell_at(0, height + WINDOW); cell++)
        weights[cell] = weight_of(board->holds[cell]);
    for (int direction = 0; direction < 4; direction++)
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x += CHUNK, slack += CHUNK)
                forbid_in_chunk(slack, &weights[cell_at(x, y)], STEP[direction]);
}

static inline void include(uint8_t *restrict slack, const uint8_t *restrict other, int count,
                           uint8_t stones) {
    for (int i = 0; i < count; i++)
        slack[i] = lesser(slack[i], (uint8_t)(other[i] - lesser(other[i], stones)));
}

void zone_include(Zone *zone, const Zone *other, const Board *board, uint8_t stones) {
    int spots = spot_count(board), windows = CELL_PLANE * spots;
    include(zone->slack, other->slack, windows, stones);
    include(zone->slack + windows, other->slack + windows, spots, 0);
}

void zone_bearable(const Zone *zone, const Board *board, uint8_t *restrict borne) {
    enum { PADDING = WINDOW * STRIDE };
    uint8_t padded[PADDING + MOST_SPOTS], *plane = padded + PADDING;
    int spots = spot_count(board), row = row_spots(board), steps[4] = {1, row, row + 1, row - 1};
    memset(padded, MOST_SLACK, PADDING);
    memcpy(borne, zone->slack + CELL_PLANE * spots, (size_t)spots);
    for (int direction = 0; direction < 4; direction++) {
        memcpy(plane, zone->slack + direction * spots, (size_t)spots);
        /* A step that wraps round a row's end only asks one window too many. */
        for (int spot = 0, step = steps[direction]; spot < spots; spot++)
            for (int i = 0; i < WINDOW; i++)
                borne[spot] = lesser(borne[spot], plane[spot - i * step]);
    }
    for (int spot = 0; spot < spots; spot++) borne[spot] = borne[spot] > 0;
}

bool zone_add_stone(Zone *zone, const Board *board, int cell) {
    int spots = spot_count(board);
    if (!zone->slack[CELL_PLANE * spots + spot_of(board, cell)]) return false;
    for (int direction = 0; direction < 4; direction++) {
        /* Only the windows between the attacker's stones and the walls matter. */
        int step = STEP[direction], before = 0, after = 0;
        while (before < 4 && weight_of(board->holds[cell - (before + 1) * step]) < SHUT) before++;
        while (after < 4 && weight_of(board->holds[cell + (after + 1) * step]) < SHUT) after++;
        for (int back = 4 - after; back <= before; back++) {
            uint8_t *slack = &zone->slack[direction * spots + spot_of(board, cell - back * step)];
            if (!*slack) return false;
            --*slack;
        }
    }
    return true;
}
