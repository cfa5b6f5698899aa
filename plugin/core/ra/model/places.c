#include "core/ra/model/places.h"

const ra_stay *ra_stay_at(const stay_vec *stays, ra_point point)
{
    uint32_t low = PARTITION_POINT(i, 0, stays->len, stays->at[i].from <= point);
    return low && point < stays->at[low - 1].to ? &stays->at[low - 1] : NULL;
}

ra_reg ra_home_register(const ra_allocation *done, value_id value)
{
    const ra_location *homes = done->homes + done->first_unit[value];
    unsigned count = ra_count_units(done, value);
    for (unsigned unit = 0; unit < count; unit++)
        if (homes[unit].kind != RA_IN_REG || homes[unit].index != homes[0].index + unit)
            return RA_NO_REG;
    return count ? (ra_reg)homes[0].index : RA_NO_REG;
}

static const ra_unit *unit_of(const ra_allocation *done, value_id value, unsigned unit)
{
    return &done->places->units[done->first_unit[value] + unit];
}

value_id ra_namesake(const ra_allocation *done, value_id value, unsigned unit)
{
    return done->places->units[unit_of(done, value, unit)->variable].namesake;
}

/* The point that is reached once INSN and all the edits that are attached to it have run.  */
static ra_point point_after(const ra_places *places, block_id block, insn_id insn)
{
    step_id step = insn == NO_ID ? places->label_of[block] : places->step_of[insn];
    while (step + 1 < places->label_of[block + 1] && places->steps[step + 1].insn == insn)
        step++;
    return write_point(step);
}

ra_location ra_locate(const ra_allocation *done, value_id value, unsigned unit, block_id block,
                      insn_id insn)
{
    const ra_unit *own = unit_of(done, value, unit),
                  *variable = &done->places->units[own->variable];
    if (own->lost)
        return (ra_location){.kind = RA_NOWHERE};
    if (variable->constant != NO_ID)
        return (ra_location){RA_REMATERIALISED, variable->width, variable->constant};
    ra_point point = point_after(done->places, block, insn);
    if (!segments_cover(&own->life, point))
        return (ra_location){.kind = RA_NOWHERE};
    const ra_stay *stay = ra_stay_at(&variable->stays, point);
    return stay ? stay->where : variable->elsewhere;
}

insn_id ra_last_seen(const ra_allocation *done, value_id value, unsigned unit, block_id block,
                     insn_id insn)
{
    const ra_places *places = done->places;
    if (insn == NO_ID || ra_locate(done, value, unit, block, insn).kind != RA_NOWHERE)
        return insn;
    const segment_vec *life = &unit_of(done, value, unit)->life;
    ra_point point = point_after(places, block, insn);
    uint32_t i = segment_after(life, point);
    if (i == 0 || life->at[i - 1].to <= read_point(places->label_of[block]) ||
        (i < life->len && life->at[i].from <= point))
        return insn;
    ra_point last = life->at[i - 1].to - 1;
    insn_id user = places->steps[last / 2].insn;
    if (last == write_point(last / 2) || user == NO_ID)
        return user;
    return user == done->problem->blocks[block].first_insn ? NO_ID : user - 1;
}

static void add_range(arena *pool, stay_vec *ranges, ra_stay range)
{
    if (range.from < range.to && range.where.kind != RA_NOWHERE)
        *VEC_ADD(pool, *ranges) = range;
}

void ra_list_ranges(const ra_unit *unit, stay_vec *ranges, arena *pool)
{
    uint32_t next = 0;
    VEC_EACH (segment, unit->segments) {
        ra_point from = segment->from;
        for (; next < unit->stays.len && unit->stays.at[next].from < segment->to; next++) {
            const ra_stay *stay = &unit->stays.at[next];
            add_range(pool, ranges, (ra_stay){from, stay->from, unit->elsewhere});
            add_range(pool, ranges, *stay);
            from = stay->to > from ? stay->to : from;
        }
        add_range(pool, ranges, (ra_stay){from, segment->to, unit->elsewhere});
    }
}
