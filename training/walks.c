/* Positions for the student: games that the teacher plays at a glance, with detours of careless
 * moves from each position, since those are most of what an alpha-beta search looks at. */
#include <math.h>
#include <stdlib.h>

#include "games.h"

static const float GAME_HEAT = 0.8f, DETOUR_SHARE = 0.6f, DETOUR_END = 0.3f, DECIDED = 0.97f;

typedef struct {
    Game game;
    Answer main_line; /* The answer for the game's own position, which has `stones` stones. */
    int stones;
    bool on_detour;
} Walker;

/* Plays a move drawn from the policy at this temperature. False if that decides the game. */
static bool wander(Game *game, const Answer *answer, float heat) {
    float best = -INFINITY, value;
    int chosen = 0;
    for (int i = choice_count(answer); i--;) {
        float merit = answer->logits[i] / heat + gumbel(game);
        if (merit > best) best = merit, chosen = i;
    }
    board_play(&game->board, cell_of((int)answer->points[chosen]));
    return !settle(&game->board, &value);
}

static void advance(Walker *walker, const Answer *answer) {
    Game *game = &walker->game;
    if (!game->opened) {
        walker->on_detour = false;
        if (!accept_opening(game, answer)) return;
    }
    if (!walker->on_detour) {
        walker->main_line = *answer;
        walker->stones = game->board.stones;
    } else if (uniform(game) > DETOUR_END && wander(game, answer, 1 + 1.5f * uniform(game))) return;

    for (;;) {
        rewind_to(&game->board, walker->stones);
        walker->on_detour = uniform(game) < DETOUR_SHARE;
        if (!walker->on_detour) break;
        if (wander(game, &walker->main_line, 1.5f + 3 * uniform(game))) return;
    }
    /* Long games are mostly dead draws, and would crowd out the rest. */
    bool is_dull = (fabsf(walker->main_line.value) > DECIDED && uniform(game) < 0.25f)
        || (walker->stones > 60 && uniform(game) < 0.04f);
    if (is_dull || !wander(game, &walker->main_line, GAME_HEAT)) new_opening(game);
}

Walker *walks_new(int count, uint64_t seed) {
    Walker *walkers = calloc(count, sizeof *walkers);
    for (int i = 0; walkers && i < count; i++) walkers[i].game.random = mix_bits(seed + i);
    return walkers;
}

void walks_step(Walker *walkers, int first, int last, const Answer *answers, Question *questions) {
    for (int i = first; i < last; i++) {
        if (walkers[i].game.begun) advance(&walkers[i], &answers[i]);
        else new_opening(&walkers[i].game);
        describe(&walkers[i].game.board, &questions[i]);
    }
}
