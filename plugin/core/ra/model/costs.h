/* Turns what the target's tuning tables say into a problem's costs.  */
#pragma once

#include "core/ra/model/model.h"

/* As ra_costs, in the tables' own unit, which is about a cycle.  */
typedef struct ra_latencies {
    int move[RA_BANKS][RA_BANKS], load[RA_BANKS], store[RA_BANKS];
} ra_latencies;

ra_costs ra_costs_of(const ra_latencies *target, bool for_size);

/* What an instruction that runs with FREQUENCY counts for where size is the aim.  */
float ra_frequency_for_size(float frequency);
