/* Proves wins at freestyle gomoku. The network guides the search, but decides nothing.
 *
 * It is a depth-first proof-number search with one number, the cost: the attacker takes the
 * cheapest of a few likely moves, and the defender's costs add up. Every defence on the board is
 * refuted, by a search or by the zone of another's proof. A failure proves nothing. */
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
} Prover;

/* Works on the board's position for about so many nodes, and leaves what is known in `path[0]`. */
void prover_run(Prover *prover, int64_t nodes);

/* The rest is proof_nodes.c, for prover.c. */

/* Fills in a new position, where neither side can make five. `hint` is a move to try first. */
void start_attack(Prover *prover, ProofNode *node, int hint);
void start_defence(Prover *prover, ProofNode *node);
/* Notes that the defence on `cell`, or PASS, loses by a proof with this zone. */
void refute(Prover *prover, ProofNode *node, int cell, const Zone *zone);

#endif
