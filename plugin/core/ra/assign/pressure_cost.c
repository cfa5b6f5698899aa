/* Prices a register at each point.  Holding one costs others something only where more is live than
   fits, and more where the code is hot.  So a value that lives long through calm or cold code is not
   taken for a wasteful one, and one that idles through a crowded loop is.  */
#include <math.h>

#include "core/ra/assign/bundles.h"

/* The price of a point with room to spare, against a crowded one's.  Gaps can still make registers
   scarce there.  */
static const float calm_share = 0.01f;

/* Added to a bundle's length in weighing it, so that short bundles are told apart by their uses and
   not by accidents of their length.  */
static const float length_bias = 48;

/* Halfway between counting points and counting their runs.  */
static float heat(float frequency)
{
    return sqrtf(frequency);
}

static void sum_pressure_costs(ra_state *s, unsigned bank, const int32_t *change)
{
    double *pressure_cost = s->banks[bank].pressure_cost =
        ARENA_RAW(s->pool, double, read_point(s->steps.len) + 1);
    const uint64_t *busy = s->banks[bank].busy.level[0];
    ra_mask regs = s->problem->allocatable[bank];
    int live = 0, all = __builtin_popcount(regs);
    pressure_cost[0] = 0;
    for (block_id b = 0; b < s->problem->graph.n_blocks; b++) {
        float price = heat(s->problem->blocks[b].frequency);
        for (ra_point point = block_from(s, b); point < block_to(s, b); point++) {
            ra_mask taken = (ra_mask)(busy[point] >> 32);
            live += change[point];
            bool crowded = live > (taken ? __builtin_popcount(regs & ~taken) : all);
            pressure_cost[point + 1] =
                pressure_cost[point] + (crowded ? price : calm_share * price);
        }
    }
}

void ra_find_pressure_costs(ra_state *s)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        if (!s->banks[bank].busy.level[0])
            continue;
        int32_t *change = ARENA_ZERO(s->pool, int32_t, read_point(s->steps.len) + 1);
        for (const ra_var *var = s->vars.at + RA_REGS; var != s->vars.at + s->vars.len; var++)
            for (uint32_t i = 0; var->bank == bank && i < var->segments.len; i++) {
                change[var->segments.at[i].from]++;
                change[var->segments.at[i].to]--;
            }
        sum_pressure_costs(s, bank, change);
    }
}

float ra_holding_price(const ra_state *s, const ra_bundle *bundle)
{
    const double *pressure_cost = s->banks[bundle->bank].pressure_cost;
    if (!pressure_cost)
        return (float)bundle->length + length_bias;
    double price = 0;
    VEC_EACH (segment, bundle->segments)
        price += pressure_cost[segment->to] - pressure_cost[segment->from];
    float each = bundle->refs.len ? bundle->gain / (float)bundle->refs.len : 0;
    return (float)price + length_bias * heat(each + 1e-6f);
}
