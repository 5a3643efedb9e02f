/* The teacher's games against itself. Each move is a small tree search: sequential halving with
 * Gumbel noise at the root (Danihelka and others, 2022), and PUCT below it. */
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "games.h"

/* Each round keeps so many of the root's moves, and visits each so many times. */
enum { ROUNDS = 4, VISITS = 48, DECIDED = -1 };
static const int KEPT[ROUNDS] = {16, 8, 4, 2}, VISITS_EACH[ROUNDS] = {1, 1, 3, 6};

static const float VALUE_TO_LOGIT = 12, EXPLORATION = 1.4f, UNTRIED_PENALTY = 0.15f;
static const float HINDSIGHT = 0.8f; /* The share of a value target that later moves decide. */

typedef struct {
    uint8_t point;
    int8_t child; /* A node, 0 if untried, or DECIDED. */
    int16_t visits;
    float logit, prior, total;
} Edge;

typedef struct {
    int count, visits;
    float total;
    Edge edges[CHOICES];
} Node;

typedef struct {
    Question question;
    Answer target; /* Its `logits` are probabilities. */
} Sample;

typedef struct {
    Game game;
    Node nodes[VISITS + 1];
    int node_count, root_stones;
    int order[CHOICES], round, turn; /* The root's moves, best first, and whose visit is next. */
    float noise[CHOICES];
    struct {
        Node *node;
        Edge *edge;
        int mover;
    } path[VISITS + 1];
    int depth;
    struct {
        Answer target;
        int stones;
    } history[LONGEST_GAME];
    int moves;
} Player;

typedef struct {
    atomic_int count, games;
    int capacity;
    Sample *samples;
} Harvest;

static float mean(const Edge *edge) { return edge->total / edge->visits; }

static void expand(Player *player, const Answer *answer) {
    Node *node = &player->nodes[player->node_count++];
    node->count = choice_count(answer);
    node->visits = 1;
    node->total = answer->value;
    float sum = 0;
    for (int i = 0; i < node->count; i++) sum += expf(answer->logits[i] - answer->logits[0]);
    for (int i = 0; i < node->count; i++) {
        float logit = answer->logits[i] - answer->logits[0];
        node->edges[i] = (Edge){(uint8_t)answer->points[i], 0, 0, logit, expf(logit) / sum, 0};
    }
}

/* `value` is for whoever is to move on the board, which goes back to the root. */
static void back_up(Player *player, float value) {
    for (int i = 0; i < player->depth; i++) {
        float own = player->path[i].mover == player->game.board.mover ? value : -value;
        player->path[i].edge->visits++;
        player->path[i].edge->total += own;
        if (i == 0) continue; /* The root keeps the teacher's first opinion. */
        player->path[i].node->visits++;
        player->path[i].node->total += own;
    }
    rewind_to(&player->game.board, player->root_stones);
}

static Edge *most_urgent(Node *node) {
    float untried = node->total / node->visits - UNTRIED_PENALTY, best = -INFINITY;
    float scale = EXPLORATION * sqrtf((float)node->visits);
    Edge *chosen = NULL;
    for (Edge *edge = node->edges; edge < node->edges + node->count; edge++) {
        float urgency =
            (edge->visits ? mean(edge) : untried) + scale * edge->prior / (1 + edge->visits);
        if (edge->child == DECIDED && edge->total > 0) return edge;
        if (edge->child == DECIDED && edge->total < 0) urgency = -2;
        if (urgency > best) best = urgency, chosen = edge;
    }
    return chosen;
}

/* Walks down from one of the root's moves. True if it stands where the teacher must be asked. */
static bool descend(Player *player, Edge *edge) {
    Board *board = &player->game.board;
    Node *node = player->nodes;
    for (player->depth = 0;; node = &player->nodes[edge->child], edge = most_urgent(node)) {
        player->path[player->depth].node = node;
        player->path[player->depth].edge = edge;
        player->path[player->depth++].mover = board->mover;
        if (edge->child == DECIDED) return back_up(player, mean(edge)), false;
        board_play(board, cell_of(edge->point));
        float value;
        if (settle(board, &value)) return edge->child = DECIDED, back_up(player, value), false;
        if (!edge->child) return edge->child = (int8_t)player->node_count, true;
    }
}

static float merit(const Player *player, int i) {
    const Edge *edge = &player->nodes[0].edges[i];
    return player->noise[i] + edge->logit + (edge->visits ? VALUE_TO_LOGIT * mean(edge) : 0);
}

static void sort_root(Player *player, int count) {
    int *order = player->order;
    for (int i = 1; i < count; i++) {
        int moved = order[i], j = i;
        for (; j && merit(player, order[j - 1]) < merit(player, moved); j--)
            order[j] = order[j - 1];
        order[j] = moved;
    }
}

/* The root's move to visit next, or NULL when the search is over and `order` starts with its choice. */
static Edge *next_visit(Player *player) {
    Node *root = player->nodes;
    for (; player->round < ROUNDS && root->count > 1; player->round++, player->turn = 0) {
        int kept = KEPT[player->round] < root->count ? KEPT[player->round] : root->count;
        if (player->turn < kept * VISITS_EACH[player->round])
            return &root->edges[player->order[player->turn++ % kept]];
        sort_root(player, kept);
    }
    return NULL;
}

/* The policy that the search has improved, and the value of following it. */
static Answer improved(const Node *root) {
    Answer target = {0};
    float tried = 1e-30f, tried_value = 0, sum = 0;
    for (const Edge *edge = root->edges; edge < root->edges + root->count; edge++)
        if (edge->visits) tried += edge->prior, tried_value += edge->prior * mean(edge);
    float untried = root->count > 1 ? fminf(root->total, tried_value / tried) : root->total;
    for (int i = 0; i < root->count; i++) {
        const Edge *edge = &root->edges[i];
        float value = edge->visits ? mean(edge) : untried;
        target.points[i] = edge->point;
        sum += target.logits[i] = expf(edge->logit + VALUE_TO_LOGIT * value);
        target.value += target.logits[i] * value;
    }
    for (int i = 0; i < root->count; i++) target.logits[i] /= sum;
    target.value /= sum;
    return target;
}

/* Goes back through a finished game, and hands over its positions. */
static void harvest_game(Player *player, float value, Harvest *harvest) {
    Board *board = &player->game.board;
    harvest->games++;
    while (player->moves) {
        int later_mover = board->mover;
        Answer target = player->history[--player->moves].target;
        rewind_to(board, player->history[player->moves].stones);
        if (board->mover != later_mover) value = -value;
        target.value = value = HINDSIGHT * value + (1 - HINDSIGHT) * target.value;
        int place = harvest->count++;
        if (place >= harvest->capacity) continue;
        describe(board, &harvest->samples[place].question);
        harvest->samples[place].target = target;
    }
}

/* Takes the teacher's answer, and goes on to the next position that needs one. */
static void advance(Player *player, const Answer *answer, Harvest *harvest) {
    Game *game = &player->game;
    Board *board = &game->board;
    Node *root = player->nodes;
    if (!game->opened && !accept_opening(game, answer)) return;
    expand(player, answer);
    if (player->node_count > 1) back_up(player, answer->value);
    else {
        player->root_stones = board->stones;
        player->round = player->turn = 0;
        for (int i = 0; i < root->count; i++) player->order[i] = i, player->noise[i] = gumbel(game);
        sort_root(player, root->count);
    }
    for (Edge *edge; (edge = next_visit(player));)
        if (descend(player, edge)) return;

    player->history[player->moves].target = improved(root);
    player->history[player->moves++].stones = board->stones;
    player->node_count = 0;
    board_play(board, cell_of(root->edges[player->order[0]].point));
    float value;
    if (settle(board, &value)) {
        harvest_game(player, value, harvest);
        new_opening(game);
    }
}

Player *selfplay_new(int count, uint64_t seed) {
    Player *players = calloc(count, sizeof *players);
    for (int i = 0; players && i < count; i++) players[i].game.random = mix_bits(seed + i);
    return players;
}

void selfplay_step(Player *players, int first, int last, const Answer *answers, Question *questions,
                   Harvest *harvest) {
    for (int i = first; i < last; i++) {
        if (players[i].game.begun) advance(&players[i], &answers[i], harvest);
        else new_opening(&players[i].game);
        describe(&players[i].game.board, &questions[i]);
    }
}
