/* What the parts of selection share.  */
#pragma once

#include "core/ra/state/state.h"

/* Costs are in the unit of a form's penalties, which is a quarter of an instruction or so.  */
enum {
    TIE_COST = 3,   /* A copy, against which a pattern's own way round (movprfx) should win.  */
    STRAY_COST = 1, /* Half a copy that only hard registers on either side of a tie call for.  */
    NO_WAY = 1 << 20,
};

typedef struct selection {
    ra_state *s;
    uint32_t transfer_cost; /* Of a move between banks.  */
    insn_id *last_insn;     /* By value: the last that names it.  */
    /* By value: a hard register that it is copied to or from, and the frequency of its first
       instruction.  */
    ra_reg *partner;
    float *first_frequency;
    /* By operand: the instruction that overwrites its value, if that is the next in the block to name
       it.  Otherwise NO_ID.  */
    insn_id *overwriter;
    uint32_t *cost;  /* By instruction.  */
    uint32_t *start; /* By value: where its instructions begin in USERS.  */
    insn_id *users;
    float *frequency; /* By instruction.  */
} selection;

/* Finds the frequencies and the partners, which many functions never need.  */
void ra_study_values(selection *sel);

/* Takes the cheapest way to do an instruction, and gives its cost.  */
uint32_t ra_choose_alternative(selection *sel, insn_id id);

/* Moves values to other banks where that lowers the cost.  */
void ra_improve_banks(selection *sel);
