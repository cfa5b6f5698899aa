/* Makes a bundle of each group, and smaller bundles of larger ones.  */
#include <math.h>
#include <stdlib.h>

#include "core/ra/assign/bundles.h"
#include "core/ra/state/state_dump.h"
#include "core/ra/reasons/obstacles.h"
#include "core/ra/prepare/writes.h"

/* Derives everything else about a bundle from its segments and refs.  */
static void describe(const ra_state *s, ra_bundle *bundle)
{
    ra_mask lanes = 0;
    VEC_EACH (segment, bundle->segments) {
        const ra_var *var = &s->vars.at[segment->var];
        lanes |= 1U << var->lane;
        bundle->length += segment->to - segment->from;
        bundle->width = var->width > bundle->width ? var->width : bundle->width;
        bundle->bank = var->bank;
        bundle->essential |= var->pinned;
    }
    bundle->reg = RA_NO_REG;
    bundle->retired = !lanes;
    if (!lanes)
        return;
    bundle->lowest_lane = (uint8_t)__builtin_ctz(lanes);
    bundle->lanes = lanes >> bundle->lowest_lane;
    bundle->starts = ~0U;
    MASK_EACH (lane, bundle->lanes)
        bundle->starts &= s->problem->allocatable[bundle->bank] >> lane;

    VEC_EACH (ref, bundle->refs) {
        unsigned lane = accessed_var(s, ref->access, 0)->lane - bundle->lowest_lane;
        bundle->starts &= s->accesses.at[ref->access].starts >> lane;
        unsigned role = s->accesses.at[ref->access].role;
        bundle->gain +=
            step_frequency(s, ref->step) * (role & RA_READ && role & RA_WRITE ? 2.0f : 1.0f);
    }
    /* Making a constant again needs no store and no slot.  */
    if (s->vars.at[bundle->segments.at[0].var].constant != NO_ID)
        bundle->gain /= 2;
    bundle->weight = bundle->essential ? INFINITY : bundle->gain / ra_holding_price(s, bundle);
}

static int by_start(const void *left, const void *right)
{
    const ra_segment *a = left, *b = right;
    return a->from != b->from ? (a->from < b->from ? -1 : 1) : (a->var < b->var ? -1 : 1);
}

static int by_access(const void *left, const void *right)
{
    const ra_ref *a = left, *b = right;
    return a->access < b->access ? -1 : 1;
}

static void gather_lanes(ra_state *s, ra_bundle *bundle, var_id group)
{
    for (var_id v = group; v != NO_ID; v = s->vars.at[v].next_lane) {
        VEC_EACH (segment, s->vars.at[v].segments)
            VEC_PUSH(s->pool, bundle->segments, *segment);
        VEC_EACH (ref, s->vars.at[v].refs)
            if (accessed_var(s, ref->access, 0) == &s->vars.at[v])
                VEC_PUSH(s->pool, bundle->refs, *ref);
    }
    if (bundle->segments.len)
        qsort(bundle->segments.at, bundle->segments.len, sizeof(ra_segment), by_start);
    if (bundle->refs.len)
        qsort(bundle->refs.at, bundle->refs.len, sizeof(ra_ref), by_access);
}

void ra_make_bundles(ra_state *s)
{
    ra_mark_hard_registers(s);
    if (s->thorough)
        ra_find_pressure_costs(s);
    VEC_RESERVE(s->pool, s->bundles, s->vars.len - RA_REGS + 16);
    for (var_id id = RA_REGS; id < s->vars.len; id++)
        ra_study_writes(s, &s->vars.at[id]);
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[id];
        if (var->leader != id || var->group != id)
            continue;
        ra_bundle bundle = {.whole = true};
        if (var->next_lane == NO_ID) {
            bundle.segments = var->segments;
            bundle.refs = var->refs;
        } else {
            gather_lanes(s, &bundle, id);
        }
        describe(s, &bundle);
        if (!bundle.retired)
            *VEC_ADD(s->pool, s->bundles) = bundle;
    }
    ra_end_phase(s, PHASE_BUNDLES);
}

static void add_part(ra_state *s, ra_bundle *part, ra_point from, ra_point to, var_id var)
{
    if (from < to)
        VEC_PUSH(s->pool, part->segments, {from, to, var});
}

/* What follows a last read in one part must be in the rest's register before that read.  */
static void divide_segment(ra_state *s, ra_segment segment, const ra_slice *slice,
                           const ra_slice *end, ra_bundle *parts, ra_bundle *rest)
{
    ra_point from = segment.from, rest_from = from;
    for (; slice != end && slice->from < segment.to; slice++) {
        if (slice->to <= from)
            continue;
        if (slice->from > from)
            add_part(s, rest, rest_from, slice->from, segment.var);
        ra_point to = slice->to < segment.to ? slice->to : segment.to;
        add_part(s, &parts[slice->part], slice->from > from ? slice->from : from, to, segment.var);
        from = to;
        rest_from = to & ~1U;
    }
    if (from < segment.to)
        add_part(s, rest, rest_from, segment.to, segment.var);
}

bundle_id ra_divide(ra_state *s, bundle_id id, const slice_vec *slices, uint32_t n_parts)
{
    if (s->host.explain)
        ra_note_division(s, id);
    bundle_id first = s->bundles.len;
    VEC_RESERVE(s->pool, s->bundles, n_parts + 1);
    s->bundles.len += n_parts + 1;
    ra_bundle *old = bundle_at(s, id), *parts = bundle_at(s, first), *rest = parts + n_parts;
    for (ra_bundle *part = parts; part <= rest; part++)
        *part = (ra_bundle){.splits = (uint8_t)(old->splits + 1)};
    old->retired = true;

    const ra_slice *end = slices->at + slices->len, *slice = slices->at;
    VEC_EACH (segment, old->segments) {
        while (slice != end && slice->to <= segment->from)
            slice++;
        divide_segment(s, *segment, slice, end, parts, rest);
    }
    slice = slices->at;
    VEC_EACH (ref, old->refs) {
        while (slice != end && slice->to <= read_point(ref->step))
            slice++;
        bool inside = slice != end && slice->from <= write_point(ref->step);
        ra_bundle *owner = inside ? &parts[slice->part] : rest;
        VEC_PUSH(s->pool, owner->refs, *ref);
    }
    for (ra_bundle *part = parts; part <= rest; part++) {
        if (old->lanes != 1 && part->segments.len)
            qsort(part->segments.at, part->segments.len, sizeof(ra_segment), by_start);
        describe(s, part);
    }
    ra_trace_parts(s, first);
    return first;
}

bundle_id ra_join(ra_state *s, bundle_id first, bundle_id second)
{
    ra_bundle *a = bundle_at(s, first), *b = bundle_at(s, second), both = {.splits = a->splits};
    a->retired = b->retired = true;
    add_part(s, &both, a->segments.at[0].from, b->segments.at[0].to, a->segments.at[0].var);
    both.refs = a->refs;
    VEC_EACH (ref, b->refs)
        VEC_PUSH(s->pool, both.refs, *ref);
    describe(s, &both);
    *VEC_ADD(s->pool, s->bundles) = both;
    return s->bundles.len - 1;
}

/* Lets a step do without a register for an access whose var is in memory, if it can.  */
static bool folds(ra_state *s, ra_ref ref)
{
    ra_step *step = &s->steps.at[ref.step];
    const ra_var *var = accessed_var(s, ref.access, 0);
    if (step->kind == STEP_INSN)
        return var->constant != NO_ID && s->accesses.at[ref.access].role & RA_WRITE;
    const ra_var *other = accessed_var(s, copy_partner(s, ref), 0);
    if (step->in_memory || s->accesses.at[ref.access].count > 1 ||
        (other->bank != var->bank && (var->width > RA_8_BYTES || var->constant != NO_ID)) ||
        s->accesses.at[copy_partner(s, ref)].count > 1)
        return false;
    step->in_memory = true;
    return true;
}

/* Adds what REF needs to the segments of an essential bundle.  */
static void cover(ra_state *s, ra_bundle *bundle, ra_ref ref)
{
    const ra_access *access = &s->accesses.at[ref.access];
    VEC_PUSH(s->pool, bundle->refs, ref);
    for (unsigned unit = 0; unit < access->count; unit++) {
        ra_segment need = {access_from(ref.step, access->role), access_to(ref.step, access->role),
                           s->vars.at[access->var + unit].leader};
        ra_segment *same = NULL;
        VEC_EACH (segment, bundle->segments)
            same = segment->var == need.var ? segment : same;
        if (!same) {
            VEC_PUSH(s->pool, bundle->segments, need);
            continue;
        }
        same->from = need.from < same->from ? need.from : same->from;
        same->to = need.to > same->to ? need.to : same->to;
    }
}

void ra_spill(ra_state *s, bundle_id id, bool by_choice)
{
    if (s->host.explain)
        ra_note_spill(s, id, by_choice);
    bundle_at(s, id)->retired = true;
    ref_vec refs = bundle_at(s, id)->refs;
    bundle_id first = s->bundles.len;
    for (uint32_t i = 0; i < refs.len;) {
        ra_bundle bundle = {.essential = true};
        for (step_id step = refs.at[i].step; i < refs.len && refs.at[i].step == step; i++)
            if (!folds(s, refs.at[i]))
                cover(s, &bundle, refs.at[i]);
        if (!bundle.refs.len)
            continue;
        qsort(bundle.segments.at, bundle.segments.len, sizeof(ra_segment), by_start);
        describe(s, &bundle);
        *VEC_ADD(s->pool, s->bundles) = bundle;
    }
    ra_trace_parts(s, first);
}

void ra_give_up(ra_state *s, bundle_id id)
{
    s->answer->impossible = s->steps.at[bundle_at(s, id)->refs.at[0].step].insn;
    RA_TRACE(s, id, "can have no register, so i%u is impossible", s->answer->impossible);
}
