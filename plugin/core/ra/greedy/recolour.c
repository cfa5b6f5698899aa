/* Removes copies by changing registers, once every bundle has one.

       x1 = x0                       (gone)
       x0 = [x2]          =>         x1 = [x2]
       ...                           ...
       x0 = x1                       (gone)

   A bundle takes the register of its copies if that is free by now, or if the few bundles that hold
   it can go elsewhere for less than is gained.  No bundle is divided, and no save is added.  */
#include <math.h>

#include "core/ra/assign/choose.h"
#include "core/ra/state/state_dump.h"
#include "core/ra/greedy/greedy.h"

enum { MAX_DISPLACED = 4, ROUNDS = 2 };

/* A gain below this share of the copies at stake is only rounding.  */
static const float least_gain = 1e-3f;

typedef struct placement {
    bundle_id bundle;
    unsigned index;
} placement;

/* Takes a bundle out of its register, and adds the copies that it leaves there to *COST.  */
static placement lift(ra_state *s, bundle_id id, float *cost)
{
    placement old = {id, bundle_at(s, id)->reg % RA_BANK_SIZE};
    ra_vacate(s, id);
    *cost += ra_choose(s, bundle_at(s, id), 1U << old.index).copies;
    return old;
}

/* Puts a bundle in the best of REGS that is free and paid for.  Gives false if there is none.  */
static bool settle(ra_state *s, bundle_id id, ra_mask regs, float *cost)
{
    const ra_bundle *bundle = bundle_at(s, id);
    regs &= ra_room_for(s, bundle).free & ra_paid_regs(s, bundle);
    if (!regs)
        return false;
    ra_choice choice = ra_choose(s, bundle, regs);
    *cost += choice.copies;
    ra_occupy(s, id, choice.index);
    return true;
}

/* Each copy among the bundles is counted once on either side: as the first of its ends is lifted,
   and as the last is settled.  */
static bool try_register(ra_state *s, bundle_id id, unsigned index)
{
    bundle_id ids[MAX_DISPLACED + 1] = {id};
    unsigned count = 1, settled = 0;
    if (!ra_find_blockers(s, bundle_at(s, id), index, ids, &count, MAX_DISPLACED + 1, INFINITY))
        return false;
    placement old[MAX_DISPLACED + 1];
    float before = 0, after = 0;
    for (unsigned i = 0; i < count; i++)
        old[i] = lift(s, ids[i], &before);
    while (settled < count && settle(s, ids[settled], settled ? ~0U : 1U << index, &after))
        settled++;
    if (settled == count && after < before * (1 - least_gain)) {
        for (unsigned i = 0; i < count; i++)
            RA_TRACE(s, ids[i], "is recoloured: copies fall from %.2f to %.2f", before, after);
        return true;
    }
    for (unsigned i = 0; i < settled; i++)
        ra_vacate(s, ids[i]);
    for (unsigned i = 0; i < count; i++)
        ra_occupy(s, old[i].bundle, old[i].index);
    return false;
}

static bool improve(ra_state *s, bundle_id id)
{
    const ra_bundle *bundle = bundle_at(s, id);
    unsigned own = bundle->reg % RA_BANK_SIZE;
    ra_affinity affinity;
    ra_find_affinity(s, bundle, &affinity);
    ra_mask others = affinity.regs & ~(1U << own);
    if (others)
        others &= ra_room_for(s, bundle).movable & ra_paid_regs(s, bundle);
    float here = affinity.regs >> own & 1 ? affinity.gain[own] : 0;
    MASK_EACH (index, others)
        if (affinity.gain[index] >= here && try_register(s, id, index))
            return true;
    return false;
}

void ra_recolour(ra_state *s)
{
    bool changed = true;
    for (unsigned round = 0; changed && round < ROUNDS; round++) {
        changed = false;
        for (bundle_id id = 0; id < s->bundles.len && s->budget > 0; id++)
            if (!bundle_at(s, id)->retired)
                changed |= improve(s, id);
    }
    ra_end_phase(s, PHASE_RECOLOUR);
}
