/* The search for boards of up to 64 bits. */
#define PROVE prove_narrow
#include "prover.h"
