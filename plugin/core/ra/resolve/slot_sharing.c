/* Gives stack slots to vars.  Those of one width share a slot if they are never live together.

   Slots are handed out in sheets of 64, and range bits say which of a sheet's are taken at each
   point.  Beyond the first sheets a function is so large that exactness would cost too much, and
   a slot is reused only after its var's last point.  */
#include <stdlib.h>

#include "core/ra/reasons/edits.h"

enum { SHEET = 64, EXACT_SHEETS = 2 };

typedef struct tenant {
    ra_point point;
    var_id var;
} tenant;

typedef VEC(tenant) tenant_vec;

typedef struct slot_pool {
    range_bits sheets[EXACT_SHEETS];
    id_vec vacant; /* Beyond the sheets.  */
} slot_pool;

static int by_point(const void *left, const void *right)
{
    const tenant *a = left, *b = right;
    return a->point != b->point ? (a->point < b->point ? -1 : 1) : (a->var < b->var ? -1 : 1);
}

static slot_id slot_in_sheets(ra_state *s, slot_pool *pool, const ra_var *var)
{
    for (unsigned sheet = 0; sheet < EXACT_SHEETS; sheet++) {
        range_bits *taken_at = &pool->sheets[sheet];
        if (!taken_at->level[0])
            range_bits_create(taken_at, read_point(s->steps.len), s->pool);
        uint64_t taken = 0;
        VEC_EACH (segment, var->segments)
            taken |= range_bits_union(taken_at, segment->from, segment->to);
        if (taken == UINT64_MAX)
            continue;
        unsigned index = (unsigned)__builtin_ctzll(~taken);
        VEC_EACH (segment, var->segments)
            range_bits_set(taken_at, segment->from, segment->to, (uint64_t)1 << index);
        return sheet * SHEET + index;
    }
    return NO_ID;
}

static void share_slots(ra_state *s, tenant_vec *starts)
{
    tenant_vec ends = {0};
    VEC_EACH (start, *starts)
        VEC_PUSH(s->pool, ends, {VEC_LAST(s->vars.at[start->var].segments).to, start->var});
    qsort(starts->at, starts->len, sizeof(tenant), by_point);
    qsort(ends.at, ends.len, sizeof(tenant), by_point);

    slot_pool pools[RA_WIDTHS] = {0};
    const tenant *end = ends.at;
    VEC_EACH (start, *starts) {
        for (; end->point < start->point; end++) {
            const ra_var *gone = &s->vars.at[end->var];
            if (gone->slot >= EXACT_SHEETS * SHEET)
                VEC_PUSH(s->pool, pools[gone->width].vacant, gone->slot);
        }
        ra_var *var = &s->vars.at[start->var];
        slot_pool *pool = &pools[var->width];
        var->slot = slot_in_sheets(s, pool, var);
        if (var->slot == NO_ID)
            var->slot = pool->vacant.len ? VEC_POP(pool->vacant) : s->answer->n_slots[var->width];
        if (var->slot >= s->answer->n_slots[var->width])
            s->answer->n_slots[var->width] = var->slot + 1;
    }
}

void ra_assign_slots(ra_state *s, const action_vec *actions)
{
    bool shares = !s->problem->returns_twice && !s->problem->own_slots;
    tenant_vec starts = {0};
    VEC_EACH (action, *actions) {
        ra_var *var = &s->vars.at[action->var];
        if ((action->kind != RA_EDIT_STORE && action->kind != RA_EDIT_LOAD) || var->slot != NO_ID)
            continue;
        var->slot = shares ? 0 : s->answer->n_slots[var->width]++;
        VEC_PUSH(s->pool, starts, {var->segments.at[0].from, action->var});
    }
    if (starts.len && shares)
        share_slots(s, &starts);
}
