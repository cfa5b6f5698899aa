/* Applies a spelt operation to terms, and works it out where its operands are numbers.  */
#pragma once

#include "core/check/equivalence.h"

alg_term eq_evaluate(algebra *a, const eq_token *token, const alg_term *operands);

/* BELOW | PIECE << SHIFT, in BITS.  */
alg_term eq_insert(algebra *a, unsigned bits, alg_term below, alg_term piece, unsigned shift);
