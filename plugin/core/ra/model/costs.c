#include <math.h>

#include "core/ra/model/costs.h"
#include "core/ra/model/score.h"

/* A save and its restore are a store and a load, but most share theirs with a neighbour's.  Where
   size is the aim they all count as shared, so that a tie goes to the register.  */
static const float save_share = 0.6f, paired_share = 0.5f;

/* Where size is the aim, speed may add this much to an instruction, so it decides only between
   answers of about the same size.  */
static const float speed_share = 0.125f;

/* A store seems cheap in some tables, but each takes a place in the core's queues as a load does.  */
static const float least_access = 1.5f;

/* A core hides much of a latency and none of an instruction, so the price lies between the two.  */
static float price(int latency, float least, bool for_size)
{
    float for_speed = sqrtf((float)latency) > least ? sqrtf((float)latency) : least;
    return for_size ? 1 + speed_share * (lesser(for_speed, 2) - 1) : for_speed;
}

ra_costs ra_costs_of(const ra_latencies *target, bool for_size)
{
    ra_costs costs = ra_default_costs;
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        costs.load[bank] = price(target->load[bank], least_access, for_size);
        costs.store[bank] = price(target->store[bank], least_access, for_size);
        costs.save[bank] =
            (for_size ? paired_share : save_share) * (costs.load[bank] + costs.store[bank]);
        for (unsigned from = 0; from < RA_BANKS; from++)
            costs.move[bank][from] = price(target->move[bank][from], 1, for_size);
    }
    return costs;
}

float ra_frequency_for_size(float frequency)
{
    return 1 + speed_share * frequency / (1 + frequency);
}
