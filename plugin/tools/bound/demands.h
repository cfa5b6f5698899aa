/* Restates a problem as what every right answer must do, whatever it does with the copies.

   name       A unit of a value, or a hard register.
   datum      What some names hold in one block.  Two data differ on some path, so they never share
              a register.  A copy makes no new datum, and neither does an extension.
   web        Data that edges join.

       a = load p          use P, make A
       b = a          =>
       b += 1              use up A, make B
       call f(a)           use A in x0

   What cannot be told for certain is left out: names that may be undefined, the upper half of what
   may fill one register or two, and all but the hottest constants.  */
#pragma once

#include "core/cfg/order.h"
#include "core/ra/model/model.h"

typedef uint32_t datum_id;

typedef struct bound_web {
    ra_mask hard[RA_BANKS]; /* The registers in which some instruction wants or leaves it.  */
    uint8_t banks;          /* A bit for each in which some instruction may use or make it.  */
    uint8_t home;           /* The bank that it most likely crowds.  */
} bound_web;

typedef struct bound_datum {
    const bound_web *web;
    insn_id constant;   /* That can make it again anywhere, or NO_ID.  */
    uint32_t last_step; /* The last that names it, or NO_ID if it outlives its block.  */
} bound_datum;

/* A step has its uses first, then its clobbers, and then what it makes.  */
typedef enum demand_kind { DEMAND_USE, DEMAND_USE_UP, DEMAND_MAKE } demand_kind;

typedef struct bound_demand {
    datum_id datum;
    uint8_t kind;
    uint8_t banks;             /* Any register of these will do...  */
    ra_reg reg;                /* ...unless this names one.  */
    const ra_operand *operand; /* That leaves the choice, or null.  */
} bound_demand;

/* A way to do an instruction: one of its alternatives, perhaps with a pair swapped.  */
typedef struct bound_way {
    const uint8_t *banks; /* For each of the step's demands.  */
    double penalty;       /* Beyond the least.  */
} bound_way;

typedef struct bound_step {
    uint32_t first_demand, end_demand;
    VEC(bound_way) ways; /* None that another is as good as.  Empty if there is no choice.  */
    ra_mask clobbered[RA_BANKS];
    bool has_clobbers;
} bound_step;

/* The first step of a block is the arrival there, and the last is the leaving.  */
typedef struct bound_block {
    uint32_t first_step, end_step;
    datum_id first_datum, end_incoming; /* Those that are live at its start.  */
} bound_block;

typedef struct bound_demands {
    cfg_order order;
    bound_block *blocks; /* Of those that the entry reaches.  */
    /* By edge, then by incoming datum of its target: the datum that becomes it, or NO_ID.  */
    const datum_id **sources;
    VEC(bound_step) steps;
    VEC(bound_demand) demands;
    VEC(bound_datum) data;
    double penalties; /* The least that the instructions which must stay can pay.  */
} bound_demands;

/* False, with nothing found, for a function whose blocks times names are too many.  */
bool bound_find_demands(const ra_problem *problem, bound_demands *found, arena *pool);
