/* Proves wins at freestyle gomoku. The network guides the search, but decides nothing.
 *
 * It is a depth-first proof-number search with one number, the cost, which starts from the
 * network's score: the attacker takes the cheapest of a few likely moves, and the defender's costs
 * add up. Every defence on the board is refuted, by a search or by the zone of another's proof.
 * A failure proves nothing. */
#ifndef PROVER_H
#define PROVER_H

#include "network.h"
#include "proof_table.h"

enum { MOST_PROVERS = 64, MOST_PROOF_PLIES = 120 };
#define HOPELESS 1e30f /* The cost of a position that the attacker has given up. */

/* What the threads of one proof share. */
typedef struct {
    ProofTable *table;
    int size;
    /* The positions that each thread is in, so that the others can take other defences. */
    volatile uint32_t paths[MOST_PROVERS][MOST_PROOF_PLIES + 2];
} Team;

/* A twin is a like position that may be proved already. It lacks one `defence` of the current
 * line, and has an `other` in its place. Or, if that was a four, it lacks the `block` too. */
typedef struct {
    int defence, other, block; /* The last two may be PASS. */
} Twin;

/* One thread's search. */
typedef struct {
    Board board;
    Evaluator evaluators[2];
    Team *team;
    int number; /* In the team. */
    int64_t nodes, node_limit;
    Key key;
    ProofNode path[MOST_PROOF_PLIES + 2]; /* The first is the root. */
    ProofNode scratch;
    Twin twins[MOST_PROOF_PLIES + 2];
    int twin_count;
} Prover;

/* Works on the board's position for about so many nodes, and leaves what is known in `path[0]`. */
void prover_run(Prover *prover, int64_t nodes);

/* The rest is for prover.c, from proof_fours.c and proof_nodes.c. */

/* The first move of a win by continuous fours for the mover, who cannot make five, or NO_CELL.
 * It tries about `*budget` fours, and takes them off. If `zone` is given, a win fills it. */
int prove_by_fours(Board *board, int *budget, Zone *zone);

/* Fills in a new position, where neither side can make five. `hint` is a move to try first. */
void start_attack(Prover *prover, ProofNode *node, int hint);
/* The same with the defender to move. */
void start_defence(Prover *prover, ProofNode *node);
/* Notes that the defence on `cell`, or PASS, loses by a proof with this zone. */
void refute(Prover *prover, ProofNode *node, int cell, const Zone *zone);

#endif
