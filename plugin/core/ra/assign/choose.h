/* Which of several registers suits a bundle best.  */
#pragma once

#include "core/ra/assign/bundles.h"

typedef struct ra_choice {
    unsigned index;
    float copies; /* The cost of the copies that it leaves in place.  */
    float saves;  /* What it adds to prologues and epilogues.  */
} ra_choice;

/* What the copies to and from a bundle say about its register.  */
typedef struct ra_affinity {
    ra_mask regs;             /* At which some would vanish.  */
    float gain[RA_BANK_SIZE]; /* For each of those, what they cost.  */
    float total, price;
} ra_affinity;

void ra_find_affinity(const ra_state *s, const ra_bundle *bundle, ra_affinity *affinity);

/* The best of REGS, which is not empty.  */
ra_choice ra_choose(const ra_state *s, const ra_bundle *bundle, ra_mask regs);

/* The registers that a bundle could start at without adding a save.  */
ra_mask ra_paid_regs(const ra_state *s, const ra_bundle *bundle);

/* Gives a bundle a register, and accounts for its saves.  */
void ra_grant(ra_state *s, bundle_id id, unsigned index);
void ra_accept(ra_state *s, bundle_id id, ra_choice choice);

/* Sets the state's IS_PAIRED_LOAD.  */
void ra_find_paired_loads(ra_state *s);

/* What saving and restoring a register for BUNDLE alone would cost.  */
float ra_save_price(const ra_state *s, const ra_bundle *bundle);

/* Gives a bundle the one of REGS whose holders are lightest, if it outranks them all, and appends
   those to EVICTED.  */
bool ra_try_evict(ra_state *s, bundle_id id, ra_mask regs, id_vec *evicted);
