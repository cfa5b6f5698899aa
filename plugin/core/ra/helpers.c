/* Lends the phases to a library.  An interval is a bundle.  Each helper first makes sure that it
   is called in a way that keeps the state whole; whether the registers are right is for the checker
   of answers to say.  */
#include "core/ra/helpers.h"

#include "core/ra/assign/choose.h"
#include "core/ra/state/state_dump.h"
#include "core/ra/assign/split.h"

typedef struct ra_helper_state {
    VEC(const ra_interval *) intervals; /* By bundle, or null until it is asked for.  */
    ra_splitter splitter;
} ra_helper_state;

static void *alloc(ra_host *host, size_t count, size_t size)
{
    ra_state *s = ra_state_of(host);
    if (size && count > PTRDIFF_MAX / 2 / size)
        ra_fail(s, "alloc is asked for %zu elements of %zu bytes", count, size);
    return arena_fill(s->pool, count * size, 0);
}

static const uint8_t *choose_alternatives(ra_host *host)
{
    ra_state *s = ra_state_of(host);
    s->thorough = true;
    if (s->phase == PHASE_NONE)
        ra_select(s);
    return s->bank_of;
}

static ra_intervals find_intervals(ra_host *host, bool coalesce)
{
    ra_state *s = ra_state_of(host);
    if (s->phase > PHASE_SELECT)
        ra_fail(s, "find_intervals is called twice");
    s->thorough = true;
    if (!ra_prepare(s, coalesce))
        return (ra_intervals){0, 0};
    s->budget = INT64_MAX;
    s->save_frequency = ra_find_save_frequencies(s->problem, s->pool);
    s->helpers = ARENA_ZERO(s->pool, ra_helper_state, 1);
    s->helpers->splitter = (ra_splitter){.s = s, .graph.pool = s->pool};
    return (ra_intervals){0, s->bundles.len};
}

static ra_bundle *existing(const ra_state *s, const char *helper, ra_id id)
{
    if (id >= s->bundles.len)
        ra_fail(s, "%s is given the interval %u, which does not exist", helper, id);
    return bundle_at(s, id);
}

/* Null for an interval without spans, about which nothing need be done.  */
static ra_bundle *changeable(const ra_state *s, const char *helper, ra_id id)
{
    ra_bundle *bundle = existing(s, helper, id);
    if (s->phase == PHASE_RESOLVE)
        ra_fail(s, "%s is called after resolve", helper);
    if (bundle->retired && bundle->segments.len)
        ra_fail(s, "%s is given the interval %u, which was spilled or split", helper, id);
    return bundle->retired ? NULL : bundle;
}

static const ra_interval *describe(const ra_state *s, const ra_bundle *bundle)
{
    ra_interval *interval = ARENA_ZERO(s->pool, ra_interval, 1);
    ra_span *spans = ARENA_RAW(s->pool, ra_span, bundle->segments.len);
    ra_use *uses = ARENA_RAW(s->pool, ra_use, bundle->refs.len);
    *interval = (ra_interval){spans,
                              uses,
                              .value = NO_ID,
                              .lanes = bundle->lanes,
                              .allowed = bundle->starts,
                              .safe = ra_room_for(s, bundle).movable,
                              .weight = bundle->weight,
                              .bank = bundle->bank,
                              .base_lane = bundle->lowest_lane,
                              .essential = bundle->essential};
    VEC_EACH (segment, bundle->segments) {
        spans[interval->n_spans++] =
            (ra_span){segment->from, segment->to, lane_in(s, bundle, segment->var)};
        interval->from = spans[0].from;
        interval->to = segment->to > interval->to ? segment->to : interval->to;
        interval->value = s->vars.at[segment->var].value;
    }
    VEC_EACH (ref, bundle->refs) {
        uint8_t role = s->accesses.at[ref->access].role;
        uses[interval->n_uses++] =
            (ra_use){access_from(ref->step, role), step_frequency(s, ref->step), role};
    }
    return interval;
}

static const ra_interval *interval(ra_host *host, ra_id id)
{
    ra_state *s = ra_state_of(host);
    const ra_bundle *bundle = existing(s, "interval", id);
    while (s->helpers->intervals.len <= id)
        VEC_PUSH(s->pool, s->helpers->intervals, NULL);
    if (!s->helpers->intervals.at[id])
        s->helpers->intervals.at[id] = describe(s, bundle);
    return s->helpers->intervals.at[id];
}

static ra_mask free_regs(ra_host *host, ra_id id)
{
    const ra_state *s = ra_state_of(host);
    return ra_room_for(s, existing(s, "free_regs", id)).free;
}

static ra_mask hints(ra_host *host, ra_id id)
{
    const ra_state *s = ra_state_of(host);
    ra_affinity affinity;
    ra_find_affinity(s, existing(s, "hints", id), &affinity);
    return affinity.regs;
}

static void release(ra_state *s, ra_id id)
{
    if (bundle_at(s, id)->reg != RA_NO_REG)
        ra_vacate(s, id);
}

static void assign(ra_host *host, ra_id id, unsigned index)
{
    ra_state *s = ra_state_of(host);
    const ra_bundle *bundle = changeable(s, "assign", id);
    if (!bundle)
        return;
    if (index >= RA_BANK_SIZE || (uint64_t)bundle->lanes << index >> RA_BANK_SIZE)
        ra_fail(s,
                "assign is given the register %u for the interval %u, which is past the end of its "
                "bank",
                index, id);
    release(s, id);
    ra_occupy(s, id, index);
    RA_TRACE(s, id, "is assigned");
}

static void unassign(ra_host *host, ra_id id)
{
    if (changeable(ra_state_of(host), "unassign", id))
        release(ra_state_of(host), id);
}

/* Takes away the register of a bundle that is to end.  False if it is empty.  */
static bool prepare_end(ra_state *s, const char *helper, ra_id id)
{
    const ra_bundle *bundle = changeable(s, helper, id);
    if (bundle && bundle->essential)
        ra_fail(s, "%s is given the interval %u, which is essential", helper, id);
    if (bundle)
        release(s, id);
    return bundle;
}

static ra_intervals spill(ra_host *host, ra_id id)
{
    ra_state *s = ra_state_of(host);
    bundle_id first = s->bundles.len;
    if (prepare_end(s, "spill", id))
        ra_spill(s, id, false);
    return (ra_intervals){first, s->bundles.len};
}

static ra_intervals split(ra_host *host, ra_id id, ra_point from, ra_point to)
{
    ra_state *s = ra_state_of(host);
    bundle_id first = s->bundles.len;
    if (prepare_end(s, "split", id)) {
        split_survey(&s->helpers->splitter, id);
        split_plan_between(&s->helpers->splitter, from, to);
        split_apply(&s->helpers->splitter);
    }
    return (ra_intervals){first, s->bundles.len};
}

static void give_up(ra_host *host, ra_id id)
{
    ra_state *s = ra_state_of(host);
    if (!existing(s, "give_up", id)->essential)
        ra_fail(s, "give_up is given the interval %u, which is not essential", id);
    ra_give_up(s, id);
}

static void resolve(ra_host *host)
{
    ra_state *s = ra_state_of(host);
    if (ra_is_stuck(s))
        return;
    if (s->phase != PHASE_BUNDLES)
        ra_fail(s, "resolve is called %s",
                s->phase == PHASE_RESOLVE ? "twice" : "before find_intervals");
    for (bundle_id id = 0; id < s->bundles.len; id++)
        if (!bundle_at(s, id)->retired && bundle_at(s, id)->reg == RA_NO_REG)
            ra_fail(s, "resolve finds the interval %u neither assigned nor spilled", id);
    ra_resolve(s);
}

static double score(ra_host *host, const ra_answer *answer)
{
    return ra_score_answer(ra_state_of(host)->problem, answer, ra_state_of(host)->pool).total;
}

const ra_host ra_helpers = {.version = RA_VERSION,
                            .alloc = alloc,
                            .choose_alternatives = choose_alternatives,
                            .find_intervals = find_intervals,
                            .interval = interval,
                            .free_regs = free_regs,
                            .hints = hints,
                            .assign = assign,
                            .unassign = unassign,
                            .spill = spill,
                            .split = split,
                            .give_up = give_up,
                            .resolve = resolve,
                            .score = score};
