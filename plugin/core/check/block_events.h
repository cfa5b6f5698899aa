/* Runs one block of both programs, and matches their events.  equivalence.h has the whole
   proof.  */
#pragma once

#include "core/check/equivalence.h"
#include "core/support/bitset.h"

enum { EQ_OLD, EQ_NEW, EQ_SIDES };

typedef struct eq_state {
    alg_term regs[EQ_REGS];
    alg_term epoch; /* The last barrier.  */
} eq_state;

typedef struct eq_event {
    enum { EVENT_LOAD, EVENT_STORE, EVENT_ORDERED } kind;
    eq_order order;
    uint32_t uid, access, size; /* The size is 0 if it is not known.  */
    alg_term address, value;    /* For an ordered one, its inputs and the symbol for its effect.  */
    alg_term stack_pointer;
    uint32_t previous, next; /* With the same address.  */
    bool is_matched;
} eq_event;

typedef struct eq_write {
    const eq_token *token;
    alg_term value;
} eq_write;

typedef struct eq_runner {
    const eq_problem *problem;
    algebra algebra;
    eq_verdict verdict;
    VEC(eq_event) events;  /* Of the old block.  */
    uint32_t *first_event; /* By UID.  */
    bitset_word *survives; /* By UID.  */
    uint32_t next_ordered, end_matched;
    id_vec stack;
    VEC(eq_write) writes;
} eq_runner;

void eq_runner_init(eq_runner *r, const eq_problem *problem, arena *pool);

/* False if it has found a fault, which is then in R->verdict.  */
bool eq_run_block(eq_runner *r, block_id block, eq_state states[EQ_SIDES]);
