/* The search itself: fail-soft negamax with a null window. It is compiled once for each kind of
 * `Cells`, by a file that defines PROVE as the name of its `Prove` function. */
#include "follow_up.h"
#include "order.h"

enum { NODES_BETWEEN_CHECKS = 1024, FEWEST_FREE_TO_SHARE = 14, UNSETTLED = -1000 };

/* A position with a choice of safe moves, and the score that its mover needs. */
typedef struct {
    Position at;
    Cells moves;
    Cells threats; /* Those of the parent's mover, right after the move that leads here. */
    Key key;
    int need;
    int sign;    /* 1 if its mover is its parent's, as after a forced reply, and otherwise -1. */
    int cell;    /* The parent's move that leads here. */
    int promise; /* How good that move looks. */
} Node;

typedef char NodeFitsItsMemory[sizeof(Node) <= NODE_BYTES ? 1 : -1];

/* The highest bound among a node's moves, and its cell. */
typedef struct {
    int score, cell;
} Best;

/* A search is overtaken when another thread settles a node that it is still working on. */
typedef enum { RUNNING, STOPPED, OVERTAKEN } State;

/* What one thread needs throughout a search. */
typedef struct {
    Board board;
    Search *search;
    Table *table;
    State state;
    int64_t nodes, next_check;
    int depth;
    const Node *path[MOST_BITS]; /* The nodes under the root that are being searched. */
} Worker;

static inline int larger(int a, int b) { return a > b ? a : b; }

/* Plays the node's forced moves, and gives a bound that settles it with no search, or UNSETTLED.
 * The bound is for the parent's mover. */
static inline int settle(const Board *board, Node *node) {
    for (Position *at = &node->at;;) {
        if (!at->free) return 0;
        /* Under misère the loser makes the last move, so either end can come a ply sooner. */
        int fastest_loss = at->free - !board->is_misere;
        node->moves = safe_moves(board, at);
        if (!any(node->moves)) return node->sign * -fastest_loss;
        int lower = -larger(fastest_loss - 2, 0);
        int upper = larger(at->free - 2 + board->is_misere, 0);
        if (lower >= node->need) return node->sign * lower;
        if (upper < node->need) return node->sign * upper;
        if (several(node->moves)) {
            upper = follow_up_bound(board, at, node->need);
            return upper < node->need ? node->sign * upper : UNSETTLED;
        }
        *at = after(board, at, node->moves);
        node->need = 1 - node->need, node->sign = -node->sign;
    }
}

/* A bound from the table that settles the node, for its parent's mover, or UNSETTLED. */
static inline int look_up(const Table *table, const Node *node) {
    Entry entry = table_find(table, node->key);
    if (entry.lower >= node->need) return node->sign * entry.lower;
    return entry.upper < node->need ? node->sign * entry.upper : UNSETTLED;
}

/* Looks at the budget, and at whether another thread has settled what this one is working on. */
static void check(Worker *worker) {
    Search *search = worker->search;
    search->nodes = worker->nodes;
    worker->next_check = search->nodes + NODES_BETWEEN_CHECKS;
    if (worker->next_check > search->node_limit) worker->next_check = search->node_limit;
    if (search->nodes >= search->node_limit || search->must_stop(search->context))
        worker->state = STOPPED;
    else if (search->has_company)
        for (int i = 0; i < worker->depth; i++)
            if (look_up(worker->table, worker->path[i]) != UNSETTLED) worker->state = OVERTAKEN;
}

static Best expand(Worker *, const Node *, Node *children);

/* Searches a node that is not settled, and keeps its bound. Gives that for its parent's mover. */
static inline int visit(Worker *worker, const Node *node, Node *children, bool is_shared) {
    int64_t nodes_before = worker->nodes;
    if (is_shared) *table_busy(worker->table, node->key) = node->key.check;
    worker->path[worker->depth++] = node;
    int score = expand(worker, node, children).score;
    worker->depth--;
    if (is_shared) *table_busy(worker->table, node->key) = 0;
    if (worker->state != RUNNING) return 0;

    Entry entry = {.check = node->key.check, .lower = -NO_BOUND, .upper = NO_BOUND};
    if (score >= node->need)
        entry.lower = (int8_t)score;
    else
        entry.upper = (int8_t)score;
    for (int64_t nodes = worker->nodes - nodes_before; nodes; nodes /= 2) entry.work++;
    table_store(worker->table, node->key.hash, entry);
    return node->sign * score;
}

/* Notes the bound that a child gave. True if that is enough for the parent. */
static inline bool take(Best *best, int score, const Node *child, int need) {
    if (score > best->score) *best = (Best){score, child->cell};
    return score >= need;
}

/* A bound on the node's score: a lower one if that is at least its need, and else an upper one.
 *
 * The children pass three tests, each dearer than the last: `settle`, the table, and a search. All
 * take one test before any takes the next, since a single child may be enough. */
static Best expand(Worker *worker, const Node *node, Node *children) {
    const Board *board = &worker->board;
    const Table *table = worker->table;
    Best best = {UNSETTLED, 0};
    if (worker->nodes >= worker->next_check) check(worker);
    if (worker->state != RUNNING) return best;
    worker->nodes++;

    Node *end = children;
    for (Cells left = node->moves; any(left); left = but_first(left)) {
        end->at = after(board, &node->at, first(left));
        end->need = 1 - node->need, end->sign = -1;
        end->cell = first_number(left), end->threats = end->at.their_threats;
        int score = settle(board, end);
        if (take(&best, score, end, node->need)) return best;
        end += score == UNSETTLED;
    }
    for (Node *child = children; child < end; child++) {
        child->key = key_of(board, &child->at);
        prefetch(table_bucket(table, child->key.hash));
    }
    /* This fills the time that the table's memory takes to arrive. */
    for (Node *child = children; child < end && end - children > 1; child++)
        child->promise = promise_of(board, &node->at, child->cell, child->threats);

    uint8_t queue[2 * MOST_COLUMNS];
    int queued = 0;
    for (Node *child = children; child < end; child++) {
        int score = look_up(table, child);
        if (take(&best, score, child, node->need)) return best;
        if (score != UNSETTLED) continue;
        int place = queued++;
        for (; place && children[queue[place - 1]].promise < child->promise; place--)
            queue[place] = queue[place - 1];
        queue[place] = (uint8_t)(child - children);
    }

    /* Threads all search the first child, which is often enough. After that, each puts off those
     * that another is searching, and so they spread over the rest. This is Weill's ABDADA. */
    bool is_shared = worker->search->has_company && node->at.free >= FEWEST_FREE_TO_SHARE;
    for (int i = 0, first_round = queued; i < queued; i++) {
        const Node *child = &children[queue[i]];
        int score = i ? look_up(table, child) : UNSETTLED;
        if (score == UNSETTLED) {
            bool may_wait = is_shared && i && i < first_round;
            if (may_wait && *table_busy(table, child->key) == child->key.check) {
                queue[queued++] = queue[i];
                continue;
            }
            score = visit(worker, child, end, is_shared);
        }
        if (worker->state != RUNNING || take(&best, score, child, node->need)) break;
    }
    return best;
}

bool PROVE(Search *search, const Problem *problem, int need) {
    Worker worker = {.search = search, .table = search->table, .nodes = search->nodes};
    const Board *board = &worker.board;
    Node root = {.at = set_up(&worker.board, problem), .need = need};
    Cells legal = lowest(board, root.at.empty), wins = both(legal, root.at.my_threats);
    if (any(wins) && !board->is_misere) {
        search->score = root.at.free, search->best = first_number(wins);
        return true;
    }
    root.moves = safe_moves(board, &root.at);
    if (!any(root.moves)) {
        Cells blocks = both(legal, root.at.their_threats);
        search->score = -(root.at.free - !board->is_misere);
        search->best = first_number(any(blocks) ? blocks : legal);
        return true;
    }
    do { /* To start again is cheap, since the table leads straight back to what is unsettled. */
        worker.state = RUNNING;
        Best best = expand(&worker, &root, search->nodes_memory);
        search->score = best.score, search->best = best.cell, search->nodes = worker.nodes;
    } while (worker.state == OVERTAKEN);
    return worker.state == RUNNING;
}
