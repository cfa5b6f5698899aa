/* Which registers are taken at each point, and by what.  */
#include "core/ra/pieces.h"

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
            track_set(&s->banks[bank].busy, point, point + 1, as_hard(clobbers->all[bank]));
    if (s->partial.level[0])
        track_set(&s->partial, point, point + 1,
                  clobbers->above_8_bytes | as_hard(clobbers->above_16_bytes));
}

/* A bank that no var of ours is in gets no track, except the one that addresses are made in.  */
static void create_tracks(ra_state *s)
{
    track_create(&s->banks[RA_GENERAL].busy, n_points(s), s->pool);
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[id];
        if (!s->banks[var->bank].busy.level[0])
            track_create(&s->banks[var->bank].busy, n_points(s), s->pool);
        if (var->bank == RA_VECTOR && var->width > RA_8_BYTES && !s->partial.level[0])
            track_create(&s->partial, n_points(s), s->pool);
    }
}

void ra_mark_hard_registers(ra_state *s)
{
    const ra_function *fn = s->fn;
    create_tracks(s);
    for (unsigned reg = 0; reg < RA_REGS; reg++) {
        ra_track *busy = &s->banks[reg / RA_BANK_SIZE].busy;
        if (busy->level[0])
            VEC_EACH (segment, s->vars.at[reg].segments)
                track_set(busy, segment->from, segment->to, as_hard(1U << reg % RA_BANK_SIZE));
    }
    for (step_id i = 0; i < s->steps.len; i++) {
        const ra_step *step = &s->steps.at[i];
        const ra_clobbers *clobbers = step->kind == STEP_INSN    ? fn->insns[step->insn].clobbers
                                      : step->kind == STEP_LABEL ? fn->blocks[step->block].arrival
                                                                 : NULL;
        if (clobbers)
            mark_clobbers(s, clobbers, write_point(i));
    }
}

static uint64_t busy_between(const ra_state *s, const ra_piece *piece, unsigned width,
                             ra_point from, ra_point to)
{
    uint64_t busy = track_union(&s->banks[piece->bank].busy, from, to);
    if (piece->bank != RA_VECTOR || width <= RA_8_BYTES)
        return busy;
    uint64_t partial = track_union(&s->partial, from, to);
    return busy | as_hard((ra_mask)partial | (width > RA_16_BYTES ? (ra_mask)(partial >> 32) : 0));
}

static void shrink(ra_room *room, uint64_t busy, unsigned lane)
{
    room->movable &= ~((ra_mask)(busy >> 32) >> lane);
    room->free &= room->movable & ~((ra_mask)busy >> lane);
}

ra_room ra_room_for(const ra_state *s, const ra_piece *piece)
{
    ra_room room = {piece->starts, piece->starts};
    VEC_EACH (segment, piece->segments)
        shrink(&room,
               busy_between(s, piece, s->vars.at[segment->var].width, segment->from, segment->to),
               lane_in(s, piece, segment->var));
    return room;
}

ra_room ra_room_between(const ra_state *s, const ra_piece *piece, ra_point from, ra_point to)
{
    ra_room room = {~0U, ~0U};
    uint64_t busy = from < to ? busy_between(s, piece, piece->width, from, to) : 0;
    MASK_EACH (lane, piece->lanes)
        shrink(&room, busy, lane);
    return room;
}

void ra_occupy(ra_state *s, piece_id id, unsigned index)
{
    ra_piece *piece = piece_at(s, id);
    ra_bank *bank = &s->banks[piece->bank];
    piece->reg = (ra_reg)(piece->bank * RA_BANK_SIZE + index);
    VEC_EACH (segment, piece->segments) {
        unsigned own = index + lane_in(s, piece, segment->var);
        if (!bank->owners[own])
            bank->owners[own] = ARENA_RAW(s->pool, piece_id, n_points(s));
        piece_id *owners = bank->owners[own];
        for (size_t point = segment->from, to = segment->to; point < to; point++)
            owners[point] = id;
        track_set(&bank->busy, segment->from, segment->to, 1U << own);
    }
    VEC_EACH (ref, piece->refs)
        s->accesses.at[ref->access].reg =
            (ra_reg)(piece->reg + accessed_var(s, ref->access, 0)->lane - piece->lowest_lane);
}

void ra_vacate(ra_state *s, piece_id id)
{
    ra_piece *piece = piece_at(s, id);
    VEC_EACH (segment, piece->segments)
        track_clear(&s->banks[piece->bank].busy, segment->from, segment->to,
                    1U << (piece->reg % RA_BANK_SIZE + lane_in(s, piece, segment->var)));
    VEC_EACH (ref, piece->refs)
        s->accesses.at[ref->access].reg = RA_NO_REG;
    s->budget -= piece->length / 16;
    piece->reg = RA_NO_REG;
}

/* Where the stay of OWNER that includes POINT ends, or at least some later point.  */
static ra_point stay_end(const ra_piece *owner, ra_point point)
{
    if (owner->lanes != 1)
        return point + 1;
    return owner->segments.at[segment_after(&owner->segments, point)].to;
}

bool ra_find_blockers(ra_state *s, const ra_piece *piece, unsigned index, piece_id *blockers,
                      unsigned *count, unsigned limit)
{
    const ra_bank *bank = &s->banks[piece->bank];
    VEC_EACH (segment, piece->segments) {
        unsigned own = index + lane_in(s, piece, segment->var);
        for (ra_point point = segment->from;;) {
            s->budget--;
            point = track_find(&bank->busy, point, segment->to, 1U << own);
            if (point >= segment->to)
                break;
            piece_id owner = bank->owners[own][point];
            unsigned seen = 0;
            while (seen < *count && blockers[seen] != owner)
                seen++;
            if (seen == limit)
                return false;
            blockers[seen] = owner;
            *count += seen == *count;
            point = stay_end(piece_at(s, owner), point);
        }
    }
    return true;
}

ra_mask ra_spare_regs(const ra_state *s, unsigned bank, ra_point from, ra_point to)
{
    const ra_function *fn = s->fn;
    const ra_track *busy = &s->banks[bank].busy;
    uint64_t taken = (ra_mask)busy->level[0][from] | track_union(busy, from + 1, to);
    ra_mask ours = fn->allocatable[bank] & (~fn->preserved[bank] | fn->saved[bank] | s->used[bank]);
    return ours & ~(ra_mask)(taken | taken >> 32);
}
