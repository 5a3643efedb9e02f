/* The search for boards of up to 128 bits. */
#define WIDE
#define PROVE prove_wide
#include "prover.h"
