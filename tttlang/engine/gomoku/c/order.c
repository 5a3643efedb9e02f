#include "order.h"

#include <math.h>
#include <string.h>

/* Added to the network's logits. */
static const float HISTORY_WEIGHT = 0.96f, KILLER_BONUS = 0.6f;

int list_moves(Search *search, int ply) {
    Board *board = &search->board;
    Frame *frame = &search->frames[ply];
    int count = search->root_count;
    if (ply) count = sensible_moves(board, frame->cells);
    else memcpy(frame->cells, search->root_cells, count * sizeof *frame->cells);
    eval_moves(&search->evaluators[board->mover], board, frame->cells, count, frame->merits);
    float most = -INFINITY, sum = 0;
    for (int i = 0; i < count; i++) {
        int cell = frame->cells[i];
        frame->merits[i] += HISTORY_WEIGHT * search->history[board->mover][cell]
            + (cell == frame->killer ? KILLER_BONUS : 0);
        if (ply == 0) frame->merits[i] += (mix_bits(search->seed + cell) & 255) / 2048.0f;
        most = frame->merits[i] > most ? frame->merits[i] : most;
    }
    for (int i = 0; i < count; i++) sum += rough_exp(frame->merits[i] - most);
    most += rough_log(sum);
    for (int i = 0; i < count; i++) frame->merits[i] -= most;
    return count;
}

static inline void swap_moves(Frame *frame, int a, int b) {
    uint16_t cell = frame->cells[a];
    float merit = frame->merits[a];
    frame->cells[a] = frame->cells[b], frame->merits[a] = frame->merits[b];
    frame->cells[b] = cell, frame->merits[b] = merit;
}

int gather_likely(Frame *frame, int count, int table_move, float most_surprise) {
    int likely = 0;
    for (int i = 0; i < count; i++)
        if (frame->merits[i] >= -most_surprise || frame->cells[i] == table_move)
            swap_moves(frame, likely++, i);
    return likely;
}

void bring_forward(Frame *frame, int place, int end, int wanted) {
    int best = place;
    for (int i = place; i < end && frame->cells[best] != wanted; i++)
        if (frame->merits[i] > frame->merits[best] || frame->cells[i] == wanted) best = i;
    swap_moves(frame, place, best);
}

void update_history(Search *search, int ply, float depth, int place) {
    Frame *frame = &search->frames[ply];
    float *history = search->history[search->board.mover];
    float rate = depth < 10 ? depth / 40 : 0.25f;
    frame->killer = frame->cells[place];
    for (int i = 0; i <= place; i++)
        history[frame->cells[i]] += rate * ((i == place ? 1 : -1) - history[frame->cells[i]]);
}
