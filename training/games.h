/* What self-play and the walks share: a game that asks the teacher about one position a step. */
#ifndef GAMES_H
#define GAMES_H

#include "moves.h"

/* games.py has the same sizes and layouts. */
enum { SIDE = 15, POINTS = SIDE * SIDE, CHOICES = 32, LONGEST_GAME = 150 };

typedef struct {
    uint32_t points[POINTS]; /* A bit for each of the teacher's input planes. */
} Question;

typedef struct {
    float value;           /* For the mover, from -1 to 1. */
    float points[CHOICES]; /* The likeliest moves, best first. */
    float logits[CHOICES]; /* Below NOT_SENSIBLE where there are too few moves. */
} Answer;

#define NOT_SENSIBLE (-1000.0f)

typedef struct {
    Board board;
    uint64_t random;
    bool begun;  /* Whether it has asked anything yet. */
    bool opened; /* Whether the teacher has found its opening level enough. */
} Game;

void games_prepare(void);
float uniform(Game *game);
float gumbel(Game *game);
static inline int cell_of(int point) { return cell_at(point % SIDE, point / SIDE); }
int choice_count(const Answer *answer);
void describe(Board *board, Question *question);
/* Scatters a few stones, under a rule chosen at random. */
void new_opening(Game *game);
/* Keeps the opening if it is level enough, and otherwise makes another. */
bool accept_opening(Game *game, const Answer *answer);
/* Plays the moves that are forced. If that decides the game, it says so and sets `*value`,
 * for whoever is then to move. */
bool settle(Board *board, float *value);
void rewind_to(Board *board, int stones);

#endif
