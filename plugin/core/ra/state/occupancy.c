#include "core/ra/state/occupancy.h"

#include "core/ra/state/equal_ranges.h"

static uint64_t as_hard(ra_mask regs)
{
    return (uint64_t)regs << 32;
}

static ra_point n_points(const ra_state *s)
{
    return read_point(s->steps.len) + 2;
}

static void mark_clobbers(ra_state *s, const ra_clobbers *clobbers, ra_point point)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        if (s->banks[bank].busy.level[0])
            range_bits_set(&s->banks[bank].busy, point, point + 1, as_hard(clobbers->all[bank]));
    if (s->partial.level[0])
        range_bits_set(&s->partial, point, point + 1,
                       clobbers->above_8_bytes | as_hard(clobbers->above_16_bytes));
}

/* A bank that no var of ours is in gets no range bits, except the one that addresses are made
   in.  */
static void create_range_bits(ra_state *s)
{
    range_bits_create(&s->banks[RA_GENERAL].busy, n_points(s), s->pool);
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[id];
        if (!s->banks[var->bank].busy.level[0])
            range_bits_create(&s->banks[var->bank].busy, n_points(s), s->pool);
        if (var->bank == RA_VECTOR && var->width > RA_8_BYTES && !s->partial.level[0])
            range_bits_create(&s->partial, n_points(s), s->pool);
    }
}

void ra_mark_hard_registers(ra_state *s)
{
    const ra_problem *problem = s->problem;
    create_range_bits(s);
    for (unsigned reg = 0; reg < RA_REGS; reg++) {
        range_bits *busy = &s->banks[reg / RA_BANK_SIZE].busy;
        if (busy->level[0])
            VEC_EACH (segment, s->vars.at[reg].segments)
                range_bits_set(busy, segment->from, segment->to, as_hard(1U << reg % RA_BANK_SIZE));
    }
    for (step_id i = 0; i < s->steps.len; i++) {
        const ra_step *step = &s->steps.at[i];
        const ra_clobbers *clobbers = step->kind == STEP_INSN ? problem->insns[step->insn].clobbers
                                      : step->kind == STEP_LABEL
                                          ? problem->blocks[step->block].arrival
                                          : NULL;
        if (clobbers)
            mark_clobbers(s, clobbers, write_point(i));
    }
    if (s->thorough)
        ra_find_equal_ranges(s);
}

static uint64_t busy_between(const ra_state *s, const ra_bundle *bundle, unsigned width,
                             ra_point from, ra_point to)
{
    uint64_t busy = range_bits_union(&s->banks[bundle->bank].busy, from, to);
    if (bundle->bank != RA_VECTOR || width <= RA_8_BYTES)
        return busy;
    uint64_t partial = range_bits_union(&s->partial, from, to);
    return busy | as_hard((ra_mask)partial | (width > RA_16_BYTES ? (ra_mask)(partial >> 32) : 0));
}

static void shrink(ra_room *room, uint64_t busy, unsigned lane)
{
    room->movable &= ~((ra_mask)(busy >> 32) >> lane);
    room->free &= room->movable & ~((ra_mask)busy >> lane);
}

/* What is in the way of BUNDLE, which is all of VAR, apart from where it equals REG.  */
static uint64_t busy_beside_equal_ranges(const ra_state *s, const ra_bundle *bundle,
                                         const ra_var *var, var_id reg)
{
    const ra_segment *equal = var->equal_ranges.at, *end = equal + var->equal_ranges.len;
    uint64_t busy = 0;
    VEC_EACH (segment, bundle->segments) {
        ra_point from = segment->from;
        for (; equal != end && equal->from < segment->to; equal++) {
            if (equal->var != reg)
                continue;
            busy |= from < equal->from ? busy_between(s, bundle, var->width, from, equal->from) : 0;
            busy |= (ra_mask)busy_between(s, bundle, var->width, equal->from, equal->to);
            from = equal->to;
        }
        busy |= from < segment->to ? busy_between(s, bundle, var->width, from, segment->to) : 0;
    }
    return busy;
}

static void admit_equal_ranges(const ra_state *s, const ra_bundle *bundle, ra_room *room)
{
    const ra_var *var = &s->vars.at[bundle->segments.at[0].var];
    ra_mask untried = bundle->starts;
    VEC_EACH (equal, var->equal_ranges) {
        ra_mask bit = 1U << equal->var % RA_BANK_SIZE;
        if (!(untried & bit))
            continue;
        untried &= ~bit;
        ra_room own = {bit, bit};
        shrink(&own, busy_beside_equal_ranges(s, bundle, var, equal->var), 0);
        room->movable |= own.movable;
        room->free |= own.free;
    }
}

ra_room ra_room_for(const ra_state *s, const ra_bundle *bundle)
{
    ra_room room = {bundle->starts, bundle->starts};
    VEC_EACH (segment, bundle->segments)
        shrink(&room,
               busy_between(s, bundle, s->vars.at[segment->var].width, segment->from, segment->to),
               lane_in(s, bundle, segment->var));
    if (bundle->whole && bundle->lanes == 1)
        admit_equal_ranges(s, bundle, &room);
    return room;
}

ra_room ra_room_between(const ra_state *s, const ra_bundle *bundle, ra_point from, ra_point to)
{
    ra_room room = {~0U, ~0U};
    uint64_t busy = from < to ? busy_between(s, bundle, bundle->width, from, to) : 0;
    MASK_EACH (lane, bundle->lanes)
        shrink(&room, busy, lane);
    return room;
}

void ra_occupy(ra_state *s, bundle_id id, unsigned index)
{
    ra_bundle *bundle = bundle_at(s, id);
    ra_bank *bank = &s->banks[bundle->bank];
    bundle->reg = (ra_reg)(bundle->bank * RA_BANK_SIZE + index);
    VEC_EACH (segment, bundle->segments) {
        unsigned own = index + lane_in(s, bundle, segment->var);
        if (!bank->owners[own])
            bank->owners[own] = ARENA_RAW(s->pool, bundle_id, n_points(s));
        bundle_id *owners = bank->owners[own];
        for (size_t point = segment->from, to = segment->to; point < to; point++)
            owners[point] = id;
        range_bits_set(&bank->busy, segment->from, segment->to, 1U << own);
    }
    VEC_EACH (ref, bundle->refs)
        s->accesses.at[ref->access].reg =
            (ra_reg)(bundle->reg + accessed_var(s, ref->access, 0)->lane - bundle->lowest_lane);
}

void ra_vacate(ra_state *s, bundle_id id)
{
    ra_bundle *bundle = bundle_at(s, id);
    VEC_EACH (segment, bundle->segments)
        range_bits_clear(&s->banks[bundle->bank].busy, segment->from, segment->to,
                         1U << (bundle->reg % RA_BANK_SIZE + lane_in(s, bundle, segment->var)));
    VEC_EACH (ref, bundle->refs)
        s->accesses.at[ref->access].reg = RA_NO_REG;
    s->budget -= bundle->length / 16;
    bundle->reg = RA_NO_REG;
}

/* Where the stay of OWNER that includes POINT ends, or at least some later point.  */
static ra_point stay_end(const ra_bundle *owner, ra_point point)
{
    if (owner->lanes != 1)
        return point + 1;
    return owner->segments.at[segment_after(&owner->segments, point)].to;
}

bool ra_find_blockers(ra_state *s, const ra_bundle *bundle, unsigned index, bundle_id *blockers,
                      unsigned *count, unsigned limit, float heaviest)
{
    const ra_bank *bank = &s->banks[bundle->bank];
    VEC_EACH (segment, bundle->segments) {
        unsigned own = index + lane_in(s, bundle, segment->var);
        for (ra_point point = segment->from;;) {
            s->budget--;
            point = range_bits_find(&bank->busy, point, segment->to, 1U << own);
            if (point >= segment->to)
                break;
            bundle_id owner = bank->owners[own][point];
            unsigned seen = 0;
            while (seen < *count && blockers[seen] != owner)
                seen++;
            if (seen == limit || bundle_at(s, owner)->weight > heaviest)
                return false;
            blockers[seen] = owner;
            *count += seen == *count;
            point = stay_end(bundle_at(s, owner), point);
        }
    }
    return true;
}

unsigned ra_holder_of(const ra_state *s, const ra_bundle *bundle, var_id var, ra_point point)
{
    const ra_bank *bank = &s->banks[bundle->bank];
    MASK_EACH (index, (ra_mask)bank->busy.level[0][point]) {
        const ra_bundle *owner = bundle_at(s, bank->owners[index][point]);
        if (owner != bundle && owner->lanes == 1 && owner->segments.at[0].var == var)
            return index;
    }
    return RA_BANK_SIZE;
}

ra_mask ra_spare_regs(const ra_state *s, unsigned bank, ra_point from, ra_point to)
{
    const range_bits *busy = &s->banks[bank].busy;
    uint64_t taken = (ra_mask)busy->level[0][from] | range_bits_union(busy, from + 1, to);
    return ra_paid_for(s->problem, bank, s->used[bank]) & ~(ra_mask)(taken | taken >> 32);
}
