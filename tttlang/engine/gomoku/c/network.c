#include "network.h"

#include <string.h>

/* The trainer divides the sums by 8, so as they stand they count in 1/SIGNAL_UNIT. */
enum { MIXER_UNIT = 16, MOST_POLICY_WEIGHT = 2022 };

/* What a digit of 1 adds to a line's code, by SIGHT + its offset. */
static const int SIGHT_WEIGHT[2 * SIGHT + 1] = {
    81 * SIGHT_CODES, 27 * SIGHT_CODES, 9 * SIGHT_CODES, 3 * SIGHT_CODES, SIGHT_CODES, 1, 3, 9, 27,
};

static inline float relu(float x) { return x > 0 ? x : 0; }

/* To the nearest whole number within +-`most`. */
static inline int rounded(float x, int most) {
    x = x > most ? most : x;
    x = x < -most ? -most : x;
    return (int)(x + (most + 0.5f)) - most;
}

int view_of(int rule, int colour) {
    return rule & RENJU ? 4 + colour : (rule & EXACT ? 1 : 0) + (rule & CARO ? 2 : 0);
}

/* What one side of a line gives to the first layer. */
static void side_input(const float (*cells)[FIRST], int code, float *out) {
    Side side = side_of(code);
    for (int j = 0; j < FIRST; j++) out[j] = 0;
    for (int i = 0; i < SIGHT; i++)
        for (int j = 0; j < FIRST; j++) out[j] += cells[4 * i + side.digits[i]][j];
}

static void build_rows(Network *network, const Weights *weights, int view) {
    float sides[SIGHT_CODES][2][FIRST], first[FIRST], second[SECOND], both[2 * ROW];
    for (int code = 0; code < SIGHT_CODES; code++)
        for (int half = 0; half < 2; half++)
            side_input(weights->cells[half], code, sides[code][half]);
    int row = 0;
    for (int centre = 0; centre < 3; centre++) {
        const float *middle = weights->centres[view][centre];
        for (int a = 0; a < SIGHT_CODES; a++) {
            for (int b = a; b < SIGHT_CODES; b++, row++) {
                for (int j = 0; j < FIRST; j++)
                    first[j] = relu(sides[a][0][j] + sides[b][1][j] + middle[j])
                        + relu(sides[b][0][j] + sides[a][1][j] + middle[j]);
                network->kernels->dense((const float *)&weights->second, first, FIRST, second,
                                        SECOND);
                for (int j = 0; j < SECOND; j++) second[j] = relu(second[j]);
                network->kernels->dense((const float *)&weights->rows, second, SECOND, both,
                                        2 * ROW);
                int8_t *bytes = (int8_t *)network->rows[row];
                for (int j = 0; j < 2 * ROW; j++)
                    bytes[j] = (int8_t)rounded(both[j] * (UNIT / 2), 63);
                network->row_of[(a * 3 + centre) * SIGHT_CODES + b] = (uint16_t)row;
                network->row_of[(b * 3 + centre) * SIGHT_CODES + a] = (uint16_t)row;
            }
        }
    }
}

static void build_layer(Layer *layer, const float (*weights)[HIDDEN], const float *bias,
                        int inputs) {
    for (int j = 0; j < HIDDEN; j++) {
        /* With half a unit more, the shift that ends the layer rounds to the nearest. */
        layer->bias[j] = (int32_t)(bias[j] * SIGNAL_UNIT * WEIGHT_UNIT) + WEIGHT_UNIT / 2;
        for (int i = 0; i < inputs; i++)
            layer->weights[i / 2][j][i % 2] =
                (int16_t)rounded(weights[i][j] * WEIGHT_UNIT, INT16_MAX);
    }
}

void network_build(Network *network, const Weights *weights, int view, bool portable) {
    network->kernels = choose_kernels(portable);
    network->rows = (void *)(network->storage + -(uintptr_t)network->storage % 64);
    build_rows(network, weights, view);
    build_layer(&network->summary, weights->summary.weights, weights->summary.bias, VALUE);
    build_layer(&network->hidden, weights->hidden.weights, weights->hidden.bias, HIDDEN);
    build_layer(&network->policy, weights->policy.weights, weights->policy.bias, HIDDEN);
    network->value_bias = weights->value.bias[0];
    for (int j = 0; j < HIDDEN; j++)
        network->value_weights[j] =
            (int16_t)rounded(weights->value.weights[j][0] * WEIGHT_UNIT, INT16_MAX);
    Mixer *mixer = &network->mixer;
    int16_t *rings[3] = {mixer->own, mixer->straight, mixer->diagonal};
    for (int j = 0; j < POLICY; j++) {
        for (int ring = 0; ring < 3; ring++)
            rings[ring][j] = (int16_t)rounded(weights->neighbours[ring][j] * MIXER_UNIT, 24);
        mixer->bias[j] = (int16_t)rounded(weights->neighbour_bias[j] * MIXER_UNIT * UNIT, 4000);
    }
}

void eval_start(Evaluator *eval, const Network *network, const Board *board, int colour) {
    eval->network = network;
    eval->colour = colour;
    eval->stones = 0;
    memset(eval->sums[0], 0, sizeof eval->sums[0]);
    memset(eval->features, 0, sizeof eval->features); /* Walls keep these zeros. */
    memset(eval->codes, 0, sizeof eval->codes);
    for (int cell = 0; cell < CELLS; cell++) {
        for (int direction = 0; direction < 4 && board->holds[cell] != WALL; direction++) {
            int before = EMPTY_SIDE[board_room(board, cell, -STEP[direction], SIGHT)];
            int after = EMPTY_SIDE[board_room(board, cell, STEP[direction], SIGHT)];
            eval->codes[cell][direction] = (uint16_t)(before * 3 * SIGHT_CODES + after);
        }
    }
}

static inline const int8_t *row_at(const Evaluator *eval, int cell, int direction) {
    const Network *network = eval->network;
    return network->rows[network->row_of[eval->codes[cell][direction]]][direction / 2];
}

static void lift_stone(Evaluator *eval) {
    int centre = eval->played[--eval->stones], digit = eval->digits[eval->stones];
    for (int direction = 0; direction < 4; direction++)
        for (int offset = -SIGHT; offset <= SIGHT; offset++)
            eval->codes[centre - offset * STEP[direction]][direction] -=
                digit * SIGHT_WEIGHT[SIGHT + offset];
}

static void add_stone(Evaluator *eval, const Board *board, int centre, int digit) {
    /* The centre's four lines change one after another, like those of four cells. */
    Change changes[4 * (2 * SIGHT + 1)], *change = changes;
#pragma GCC unroll 4
    for (int direction = 0; direction < 4; direction++) {
        for (int offset = -SIGHT; offset <= SIGHT; offset++) {
            int cell = centre - offset * STEP[direction];
            for (int i = 0; i < 3; i++)
                change->others[i] = row_at(eval, cell, (direction + 1 + i) % 4);
            change->before = row_at(eval, cell, direction);
            eval->codes[cell][direction] += digit * SIGHT_WEIGHT[SIGHT + offset];
            change->after = row_at(eval, cell, direction);
            change += board->holds[cell] != WALL;
        }
    }
    int16_t (*sums)[VALUE] = &eval->sums[eval->stones];
    eval->network->kernels->pool(changes, (int)(change - changes), sums[0], sums[1]);
    eval->played[eval->stones] = (uint16_t)centre;
    eval->digits[eval->stones++] = (uint8_t)digit;
}

static inline int digit_at(const Evaluator *eval, const Board *board, int cell) {
    return board->holds[cell] == eval->colour ? 1 : 2;
}

static void catch_up(Evaluator *eval, const Board *board) {
    int same = 0, most = eval->stones < board->stones ? eval->stones : board->stones;
    while (same < most && eval->played[same] == board->played[same]
           && eval->digits[same] == digit_at(eval, board, board->played[same]))
        same++;
    while (eval->stones > same) lift_stone(eval);
    while (eval->stones < board->stones) {
        int cell = board->played[eval->stones];
        add_stone(eval, board, cell, digit_at(eval, board, cell));
    }
}

int eval_score(Evaluator *eval, const Board *board) {
    const Network *network = eval->network;
    int16_t hidden[HIDDEN];
    catch_up(eval, board);
    network->kernels->layer(&network->summary, eval->sums[eval->stones], VALUE, 0, INT16_MAX,
                            eval->summary);
    network->kernels->layer(&network->hidden, eval->summary, HIDDEN, 0, INT16_MAX, hidden);
    int64_t sum = 0;
    for (int j = 0; j < HIDDEN; j++) sum += hidden[j] * network->value_weights[j];
    float logit = network->value_bias + (float)sum / (SIGNAL_UNIT * WEIGHT_UNIT);
    return rounded(logit * SCORE_PER_LOGIT, MOST_SCORE);
}

/* Works out the features of these cells and of their neighbours, a run of each row at a time. */
static void fill_features(Evaluator *eval, const Board *board, const uint16_t *cells, int count) {
    uint32_t wanted[CELLS / STRIDE] = {0};
    for (int i = 0; i < count; i++) wanted[cells[i] / STRIDE] |= 7u << cell_x(cells[i]) >> 1;
    for (int y = 0; y < board->height; y++) {
        const uint32_t *row = &wanted[y + MARGIN];
        uint32_t bits = (row[-1] | row[0] | row[1]) & ((1u << board->width) - 1);
        if (!bits) continue;
        const int8_t *rows[MAX_SIDE][4];
        int left = lowest_bit(bits), first = cell_at(left, y), length = 0;
        for (bits >>= left; bits; bits >>= 1, length++)
            for (int direction = 0; direction < 4; direction++)
                rows[length][direction] = row_at(eval, first + length, direction);
        eval->network->kernels->features((const void *)rows, length, &eval->features[first]);
    }
}

void eval_moves(Evaluator *eval, const Board *board, const uint16_t *cells, int count,
                float *logits) {
    const Network *network = eval->network;
    int16_t weights[POLICY];
    network->kernels->layer(&network->policy, eval->summary, HIDDEN, -MOST_POLICY_WEIGHT,
                            MOST_POLICY_WEIGHT, weights);
    fill_features(eval, board, cells, count);
    network->kernels->mix(&network->mixer, (const void *)eval->features, weights, cells, count,
                          logits);
    for (int i = 0; i < count; i++) logits[i] *= 1.0f / (UNIT * MIXER_UNIT * SIGNAL_UNIT);
}
