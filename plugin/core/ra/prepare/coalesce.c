/* Forms groups: first of the vars that an operand needs side by side, then across copies.

       t = ld2 [p]            lane 0: t0, a, u0
       a = t0 + 1             lane 1: t1, u1
       u0 = a, u1 = t1   =>
       st2 u                  and both copies are gone

   Two vars can share a lane unless one is written while the other is live.  A copy between them
   is no such write, since it leaves them equal, and nor is an extension to what has only 4 bytes.
   Copies are tried from the hottest down.  A range that this makes too long is cut again, at a
   better place, when registers are assigned.  */
#include <stdlib.h>

#include "core/ra/state/state.h"

/* Copies do not widen a group beyond this, or beyond the wider of its two parts: a long run of free
   registers is hard to find.  */
static const unsigned widest_group[RA_BANKS] = {2, 4, 1};

/* An extension within one register may yet vanish, but a copy surely does, so copies go first.  */
static const float extension_share = 0.01f;

/* What a leader knows beyond its segments.  */
typedef struct lane_facts {
    ref_vec writes;
    ra_mask regs; /* That suit all of its accesses.  */
} lane_facts;

typedef struct coalescer {
    ra_state *s;
    lane_facts *facts;
} coalescer;

typedef struct lanes {
    var_id at[RA_MAX_UNITS]; /* No value has more, and joining makes no group wider.  */
    int count;
} lanes;

static var_id find_leader(ra_state *s, var_id id)
{
    while (s->vars.at[id].leader != id)
        id = s->vars.at[id].leader = s->vars.at[s->vars.at[id].leader].leader;
    return id;
}

static lanes lanes_of(const ra_state *s, var_id leader)
{
    lanes all = {.count = 0};
    for (var_id v = s->vars.at[leader].group; v != NO_ID; v = s->vars.at[v].next_lane)
        all.at[all.count++] = v;
    return all;
}

static void link_lanes(ra_state *s, const var_id *leaders, int count)
{
    for (int i = 0; i < count; i++) {
        ra_var *var = &s->vars.at[leaders[i]];
        var->group = leaders[0];
        var->lane = (uint8_t)i;
        var->next_lane = i + 1 < count ? leaders[i + 1] : NO_ID;
    }
}

/* The units of one access are consecutive vars, and so are those of the groups that they are
   in.  */
static void group_wide_accesses(ra_state *s)
{
    VEC_EACH (access, s->accesses) {
        if (access->count < 2 || access->var < RA_REGS)
            continue;
        var_id first = s->vars.at[access->var].group, leaders[RA_MAX_UNITS];
        int count = 0;
        do
            leaders[count] = first + (var_id)count;
        while (first + (var_id)++count < access->var + access->count ||
               s->vars.at[leaders[count - 1]].next_lane != NO_ID);
        link_lanes(s, leaders, count);
    }
}

static void gather_facts(coalescer *c, var_id id)
{
    const ra_state *s = c->s;
    lane_facts *facts = &c->facts[id];
    facts->regs = s->problem->allocatable[s->vars.at[id].bank];
    VEC_EACH (ref, s->vars.at[id].refs) {
        const ra_access *access = &s->accesses.at[ref->access];
        if (s->steps.at[ref->step].kind == STEP_UNDEFINE)
            continue;
        facts->regs &= access->starts << (id - access->var);
        if (access->role & RA_WRITE)
            VEC_PUSH(s->pool, facts->writes, *ref);
    }
}

/* The lane that a write copies, as far as OBSERVER could tell, or NO_ID.  */
static var_id copied_lane(ra_state *s, ra_ref write, const ra_var *observer)
{
    const ra_step *step = &s->steps.at[write.step];
    if (step->kind != STEP_COPY &&
        !(step->extends && observer->bank == RA_GENERAL && observer->width == RA_4_BYTES))
        return NO_ID;
    return find_leader(s, s->accesses.at[write.access - 1].var);
}

static bool harms(const coalescer *c, ra_ref write, var_id written, var_id other)
{
    const ra_var *var = &c->s->vars.at[other];
    var_id source = copied_lane(c->s, write, var);
    return source != other && source != written &&
           (is_live_at(var, write_point(write.step)) ||
            (c->s->accesses.at[write.access].role & RA_EARLY &&
             is_live_at(var, read_point(write.step))));
}

/* Takes time in proportion to SMALL, so that a large lane can absorb many.  */
static bool interfere(const coalescer *c, var_id small, var_id large)
{
    VEC_EACH (write, c->facts[small].writes)
        if (harms(c, *write, small, large))
            return true;
    const ref_vec *writes = &c->facts[large].writes;
    VEC_EACH (segment, c->s->vars.at[small].segments)
        for (uint32_t i = first_ref_from(writes, segment->from / 2);
             i < writes->len && read_point(writes->at[i].step) < segment->to; i++)
            if (harms(c, writes->at[i], large, small))
                return true;
    return false;
}

static uint32_t size_of(const coalescer *c, var_id leader)
{
    return c->facts[leader].writes.len + c->s->vars.at[leader].segments.len;
}

/* Merges the sorted FROM into the sorted INTO from the back, and gives the first index changed.  */
#define MERGE_SORTED(pool, into, from, key, changed)                                               \
    do {                                                                                           \
        VEC_RESERVE(pool, into, (from).len);                                                       \
        uint32_t mine = (into).len, theirs = (from).len;                                           \
        for ((changed) = (into).len += theirs; theirs;)                                            \
            (into).at[--(changed)] = mine && (into).at[mine - 1].key > (from).at[theirs - 1].key   \
                                         ? (into).at[--mine]                                       \
                                         : (from).at[--theirs];                                    \
    } while (0)

static var_id merge_lanes(coalescer *c, var_id a, var_id b)
{
    ra_state *s = c->s;
    var_id small = size_of(c, a) < size_of(c, b) ? a : b, large = a ^ b ^ small;
    ra_var *into = &s->vars.at[large], *from = &s->vars.at[small];
    uint32_t changed;
    MERGE_SORTED(s->pool, c->facts[large].writes, c->facts[small].writes, step, changed);
    MERGE_SORTED(s->pool, into->segments, from->segments, from, changed);
    uint32_t total = into->segments.len;
    s->budget -= (total - changed) / 16;
    for (into->segments.len = changed; changed < total; changed++)
        append_segment(s->pool, &into->segments, into->segments.at[changed]);
    c->facts[large].regs &= c->facts[small].regs;
    into->width = into->width > from->width ? into->width : from->width;
    into->value = into->value < from->value ? into->value : from->value;
    from->leader = large;
    from->segments.len = 0;
    return large;
}

static ra_mask group_starts(const coalescer *c, const lanes *group, int shift)
{
    ra_mask starts = ~0U;
    for (int i = 0; i < group->count; i++)
        starts &= c->facts[group->at[i]].regs >> (i + shift);
    return starts;
}

/* Joins the groups so that lane 0 of RIGHT is lane SHIFT of LEFT, if nothing forbids it.  */
static ra_refusal try_join(coalescer *c, lanes left, const lanes *right, int shift)
{
    int span = shift + right->count > left.count ? shift + right->count : left.count;
    if (span > left.count && span > right->count &&
        span > (int)widest_group[c->s->vars.at[left.at[0]].bank])
        return REFUSED_LANES;
    ra_mask left_starts = group_starts(c, &left, 0), right_starts = group_starts(c, right, shift);
    ra_mask starts = left_starts & right_starts;
    if (!starts || (are_few(starts) && !(are_few(left_starts) && are_few(right_starts))))
        return REFUSED_REGISTERS;
    for (int i = shift; i < left.count && i - shift < right->count; i++) {
        var_id a = left.at[i], b = right->at[i - shift];
        if (size_of(c, a) < size_of(c, b) ? interfere(c, a, b) : interfere(c, b, a))
            return span > 1 ? REFUSED_LANES : REFUSED_OVERLAP;
    }
    for (int i = 0; i < right->count; i++)
        left.at[shift + i] = shift + i < left.count
                                 ? merge_lanes(c, left.at[shift + i], right->at[i])
                                 : right->at[i];
    link_lanes(c->s, left.at, span);
    return NOT_REFUSED;
}

static ra_refusal try_copy(coalescer *c, step_id step)
{
    ra_state *s = c->s;
    const ra_access *sides = &s->accesses.at[s->steps.at[step].first_access];
    var_id a = find_leader(s, sides[0].var), b = find_leader(s, sides[1].var);
    if (s->vars.at[a].group == s->vars.at[b].group)
        return a == b ? NOT_REFUSED : REFUSED_LANES;
    lanes of_a = lanes_of(s, a), of_b = lanes_of(s, b);
    int shift = s->vars.at[a].lane - s->vars.at[b].lane;
    return shift >= 0 ? try_join(c, of_a, &of_b, shift) : try_join(c, of_b, &of_a, -shift);
}

typedef struct candidate {
    float frequency;
    step_id step;
} candidate;

static int hottest_first(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    if (a->frequency != b->frequency)
        return a->frequency > b->frequency ? -1 : 1;
    return a->step < b->step ? -1 : 1;
}

static bool is_candidate(const ra_state *s, const ra_step *step)
{
    if (step->kind != STEP_COPY && !step->extends)
        return false;
    const ra_access *sides = &s->accesses.at[step->first_access];
    const ra_var *from = &s->vars.at[sides[0].var], *to = &s->vars.at[sides[1].var];
    return sides[0].var >= RA_REGS && sides[1].var >= RA_REGS && from->bank == to->bank &&
           !from->pinned && !to->pinned;
}

/* Gives false if there was nothing to try.  */
static bool join_copies(ra_state *s)
{
    VEC(candidate) copies = {0};
    for (step_id i = 0; i < s->steps.len; i++)
        if (is_candidate(s, &s->steps.at[i]))
            VEC_PUSH(s->pool, copies,
                     {step_frequency(s, i) * (s->steps.at[i].extends ? extension_share : 1), i});
    if (!copies.len)
        return false;
    qsort(copies.at, copies.len, sizeof *copies.at, hottest_first);

    coalescer c = {s, ARENA_ZERO(s->pool, lane_facts, s->vars.len)};
    for (var_id id = RA_REGS; id < s->vars.len; id++)
        gather_facts(&c, id);
    for (uint32_t i = 0; i < copies.len && s->budget > 0; i++)
        s->steps.at[copies.at[i].step].refusal = (uint8_t)try_copy(&c, copies.at[i].step);
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        s->vars.at[id].leader = find_leader(s, id);
        VEC_EACH (segment, s->vars.at[id].segments)
            segment->var = id;
    }
    return true;
}

/* Empties the steps that have done their work: those that undefine, and copies within a lane.  */
static bool drop_idle_steps(ra_state *s)
{
    bool dropped = false;
    VEC_EACH (step, s->steps) {
        access_id first = step->first_access;
        if (step->kind != STEP_UNDEFINE &&
            (step->kind != STEP_COPY || accessed_var(s, first, 0) != accessed_var(s, first + 1, 0)))
            continue;
        if (step->is_insn)
            s->fate[step->insn] = RA_REMOVED;
        step->kind = STEP_IDLE;
        for (access_id a = first; a < step[1].first_access; a++)
            s->accesses.at[a].count = 0;
        dropped = true;
    }
    return dropped;
}

void ra_form_groups(ra_state *s, bool across_copies)
{
    /* With no room to spare, a merge moves the segments and leaves these as they are.  */
    VEC_EACH (var, s->vars) {
        var->segments.cap = var->segments.len;
        var->life = var->segments;
    }
    group_wide_accesses(s);
    /* A second return finds a slot as the last store left it, so each value keeps its own.  */
    bool joined = across_copies && !s->problem->returns_twice && join_copies(s);
    if (drop_idle_steps(s) || joined)
        ra_collect_refs(s);
    ra_end_phase(s, PHASE_COALESCE);
}
