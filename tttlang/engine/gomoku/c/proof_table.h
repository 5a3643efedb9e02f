/* The positions of a proof, and the table in which threads share them. */
#ifndef PROOF_TABLE_H
#define PROOF_TABLE_H

#include <stddef.h>

#include "zone.h"

enum { EDGES = 10, PASS = 1 /* A wall's cell, and not NO_CELL. */ };

/* A move that the search has in hand. */
typedef struct {
    float cost, work;
    uint16_t cell;
    uint8_t surprise; /* How much less the network likes it than its favourite, in eighths. */
} Edge;

/* What is known of a position, apart from its cells. */
typedef struct {
    float cost;      /* An estimate of the work that its proof still needs. 0 once it is proved. */
    float work;      /* The positions searched for it so far. */
    float rest;      /* The cost of the open defences that are not among the edges. */
    float guess;     /* The cost that the network expects of its favourite move. */
    float top_logit; /* That move's logit. */
    uint16_t move;   /* The attacker's winning move. */
    uint16_t latest; /* The move that was searched last. */
    uint16_t model;  /* The last defence that took a search to refute, and was no four. */
    uint8_t count;
    bool defends;    /* Whether it has defences to refute. */
    bool has_passed; /* Whether the win after a pass is proved. */
    bool is_forcing; /* Whether that win is an open four. */
    Edge edges[EDGES];
} Summary;

typedef struct {
    Summary info;
    Zone zone;                /* Of the proof, or of the defences that are refuted so far. */
    uint8_t open[MOST_SPOTS]; /* 1 for each defence that is not. */
} ProofNode;

/* One word chooses a bucket and another is kept in it, so that a false match takes 64 bits of bad
 * luck however many entries there are. */
typedef struct {
    uint64_t place, check;
} Key;

static inline Key key_with(Key key, Key change) {
    return (Key){key.place ^ change.place, key.check ^ change.check};
}

typedef struct ProofTable ProofTable;

/* A table of about `bytes` for boards of this size, or NULL. Memory is touched only as it fills. */
ProofTable *proof_table_new(size_t bytes, const Board *board);
void proof_table_free(ProofTable *table);
/* Copies the position's entry into `node`, if there is one. */
bool proof_table_find(ProofTable *table, Key key, ProofNode *node);
/* Keeps the node, in place of the one that took least work. A position's proof is never undone. */
void proof_table_store(ProofTable *table, Key key, const ProofNode *node);

#endif
