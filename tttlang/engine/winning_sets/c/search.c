/* Depth-first proof-number search, with each number seen from the side of the player to move.

   The numbers only choose what is searched next. An answer rests on the entries' bounds alone, so
   neither rounding, nor positions that are reached twice, nor other threads can make one wrong. */
#include "search.h"

/* A move counts as so much harder for each move that is ordered before it. Thus the search keeps
   to a few good moves at first, and yet comes to them all. */
static const float WEIGHT_A_RANK = 0.4f;
/* The numbers of a position that has not been examined. */
static const float FIRST_PROOF = 1, FIRST_DISPROOF = 4;
/* The search stays with a move until it looks so much harder than the next best. */
static const float PATIENCE = 1.5f;
/* A move counts as so much harder while another thread is searching it. */
static const float BUSY_WEIGHT = 3;
/* Sums are held at the first, so that no number reaches the second. */
static const float GREATEST = 1e30f, BEYOND = 1e35f;

/* The child to search next. */
typedef struct {
    Child *child; /* NULL if the parent is settled. */
    float weight;
    float next_cost; /* The weighted number of the second best. */
} Choice;

static float lesser(float one, float other) { return one < other ? one : other; }

static bool is_settled(const Entry *entry, int limit) {
    return entry->most <= limit || entry->least > limit;
}

static int limit_after(const Entry *entry) {
    return entry->limit - (entry->mover_attacks && entry->limit < UNLIMITED);
}

static void store(Search *search, const Entry *entry) {
    search->stored += table_put(search->table, *entry);
}

/* Brings an entry up to date with its children, and chooses among them. A child that the table has
   lost keeps what was last known of it, so that a visit ends even with a tiny table. */
static Choice update(Search *search, Entry *entry, Child *children, int count) {
    Choice choice = {NULL, 1, BEYOND};
    float least_cost = BEYOND, proof = GREATEST, disproof = 0;
    int limit = limit_after(entry), longest = entry->longest_dropped;
    search->forcing.nodes += count;
    for (int rank = 0; rank < count; rank++) {
        Entry *next = &children[rank].entry;
        if (!is_settled(next, limit)) table_refresh(search->table, next);
        if (is_settled(next, limit)) {
            if ((next->most <= limit) == entry->mover_attacks) {
                note_success(entry, next->most + 1, children[rank].move);
                return (Choice){NULL, 1, BEYOND};
            }
            if (next->most > longest) longest = next->most;
            continue;
        }
        if (next->limit != limit) next->proof = FIRST_PROOF, next->disproof = FIRST_DISPROOF;
        float weight = 1 + WEIGHT_A_RANK * (float)rank, cost = next->disproof * weight;
        proof = lesser(proof, cost);
        disproof += next->proof / weight;
        if (next->is_busy) cost *= BUSY_WEIGHT;
        if (cost < least_cost) {
            choice = (Choice){children + rank, weight, least_cost};
            least_cost = cost;
        } else {
            choice.next_cost = lesser(choice.next_cost, cost);
        }
    }
    entry->proof = proof;
    entry->disproof = lesser(disproof, GREATEST);
    if (!choice.child) note_failure(entry, longest);
    return choice;
}

/* Searches until the entry is settled, a number reaches its threshold, or the nodes run out. Each
   call examines at least one new position or settles one, so each makes progress. */
static void visit(Search *search, Entry *entry, int limit, float most_proof, float most_disproof) {
    int64_t start = search->forcing.nodes++;
    bool may_stop = entry->limit != limit;
    if (entry->limit != limit) {
        entry->limit = (uint8_t)limit;
        examine(&search->forcing, entry);
    }
    if (!is_settled(entry, limit)) {
        Child children[MAX_CELLS];
        int count = list_children(search->forcing.game, &search->images, entry, children);
        for (int i = 0; i < count; i++) table_prefetch(search->table, &children[i].entry);
        for (Choice choice; (choice = update(search, entry, children, count)).child;) {
            if (may_stop && (entry->proof >= most_proof || entry->disproof >= most_disproof ||
                             search->forcing.nodes >= search->node_limit))
                break;
            if (search->table->is_shared && !entry->is_busy) {
                entry->is_busy = true;
                store(search, entry);
            }
            Entry *next = &choice.child->entry;
            float slack = lesser((most_disproof - entry->disproof) * choice.weight, BEYOND);
            visit(search, next, limit_after(entry), next->proof + slack,
                  lesser(most_proof, choice.next_cost * PATIENCE) / choice.weight);
            may_stop = true;
        }
    }
    entry->is_busy = false;
    while ((search->forcing.nodes - start) >> entry->work) entry->work++;
    store(search, entry);
}

Entry search_for(Search *search, Stones stones, bool mover_attacks, int limit, int64_t nodes) {
    const Sets *game = search->forcing.game;
    int symmetry = least_symmetry(game, &search->images, stones);
    stones.mover = image_of(game, symmetry, stones.mover);
    stones.waiter = image_of(game, symmetry, stones.waiter);
    Entry entry = new_entry(stones, mover_attacks);
    table_refresh(search->table, &entry);
    search->node_limit = search->forcing.nodes + nodes;
    if (!is_settled(&entry, limit)) visit(search, &entry, limit, BEYOND, BEYOND);
    int best = entry.best;
    FOR_EACH_CELL(cell, game->all)
        if (image_of_cell(game, symmetry, cell) == best) entry.best = (uint8_t)cell;
    return entry;
}
