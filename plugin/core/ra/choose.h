/* Which of several registers suits a piece best.  */
#ifndef RTLBE_RA_CHOOSE_H
#define RTLBE_RA_CHOOSE_H

#include "core/ra/pieces.h"

typedef struct ra_choice {
    unsigned index;
    float copies; /* The frequency of the copies that it leaves in place.  */
    float saves;  /* What it adds to prologues and epilogues.  */
} ra_choice;

/* What the copies to and from a piece say about its register.  */
typedef struct ra_affinity {
    ra_mask regs;             /* At which some would vanish.  */
    float gain[RA_BANK_SIZE]; /* For each of those, how often they run.  */
    float total;
} ra_affinity;

void ra_find_affinity(const ra_state *s, const ra_piece *piece, ra_affinity *affinity);

/* The best of REGS, which is not empty.  */
ra_choice ra_choose(const ra_state *s, const ra_piece *piece, ra_mask regs);

/* The registers that a piece could start at without adding a save.  */
ra_mask ra_paid_regs(const ra_state *s, const ra_piece *piece);

/* Gives a piece a register, and accounts for its saves.  */
void ra_grant(ra_state *s, piece_id id, unsigned index);

/* Notes the hard registers that pieces are copied to or from, so that others keep clear of them.  */
void ra_note_wishes(ra_state *s);

/* What saving and restoring a register for PIECE alone would cost.  */
float ra_save_price(const ra_state *s, const ra_piece *piece);

#endif
