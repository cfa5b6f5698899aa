/* Takes a register from bundles that gain less from it.  */
#include <math.h>

#include "core/ra/assign/choose.h"
#include "core/ra/state/state_dump.h"

/* Evicting more bundles than this for one is never a bargain.  */
enum { MAX_BLOCKERS = 8 };

/* Among essential bundles, the one with fewer places to go comes first.  */
static bool outranks(const ra_bundle *bundle, const ra_bundle *other)
{
    if (!bundle->essential || !other->essential)
        return bundle->weight > other->weight;
    int choices = __builtin_popcount(bundle->starts) - __builtin_popcount(other->starts);
    return choices ? choices < 0 : bundle->length > other->length;
}

bool ra_try_evict(ra_state *s, bundle_id id, ra_mask regs, id_vec *evicted)
{
    const ra_bundle *bundle = bundle_at(s, id);
    bundle_id blockers[4 * MAX_BLOCKERS];
    unsigned limit = bundle->essential ? 4 * MAX_BLOCKERS : MAX_BLOCKERS, best = RA_BANK_SIZE,
             count;
    float least = INFINITY;
    MASK_EACH (index, regs) {
        count = 0;
        bool allowed =
            ra_find_blockers(s, bundle, index, blockers, &count, limit,
                             bundle->essential ? INFINITY : lesser(bundle->weight, least));
        float cost = 0;
        for (unsigned i = 0; allowed && i < count; i++) {
            allowed = outranks(bundle, bundle_at(s, blockers[i]));
            cost += bundle_at(s, blockers[i])->weight;
        }
        if (allowed && (cost < least || best == RA_BANK_SIZE)) {
            least = cost;
            best = index;
        }
    }
    if (best == RA_BANK_SIZE)
        return false;
    count = 0;
    ra_find_blockers(s, bundle, best, blockers, &count, limit, INFINITY);
    for (unsigned i = 0; i < count; i++) {
        ra_vacate(s, blockers[i]);
        VEC_PUSH(s->pool, *evicted, blockers[i]);
        RA_TRACE(s, blockers[i], "is evicted: its weight is %.3g",
                 bundle_at(s, blockers[i])->weight);
    }
    ra_grant(s, id, best);
    RA_TRACE(s, id, "takes that register: its weight is %.3g", bundle->weight);
    return true;
}
