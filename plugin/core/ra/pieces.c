/* Makes a piece of each group, and smaller pieces of larger ones.  */
#include <math.h>
#include <stdlib.h>

#include "core/explain/notes.h"
#include "core/ra/pieces.h"

/* Added to a piece's length in weighing it, so that short pieces are told apart by their uses and
   not by accidents of their length.  */
enum { LENGTH_BIAS = 48 };

/* Derives everything else about a piece from its segments and refs.  */
static void describe(const ra_state *s, ra_piece *piece)
{
    ra_mask lanes = 0;
    VEC_EACH (segment, piece->segments) {
        const ra_var *var = &s->vars.at[segment->var];
        lanes |= 1U << var->lane;
        piece->length += segment->to - segment->from;
        piece->width = var->width > piece->width ? var->width : piece->width;
        piece->bank = var->bank;
        piece->essential |= var->pinned;
    }
    piece->reg = RA_NO_REG;
    piece->retired = !lanes;
    if (!lanes)
        return;
    piece->lowest_lane = (uint8_t)__builtin_ctz(lanes);
    piece->lanes = lanes >> piece->lowest_lane;
    piece->starts = ~0U;
    MASK_EACH (lane, piece->lanes)
        piece->starts &= s->fn->allocatable[piece->bank] >> lane;

    float gain = 0;
    VEC_EACH (ref, piece->refs) {
        unsigned lane = accessed_var(s, ref->access, 0)->lane - piece->lowest_lane;
        piece->starts &= s->accesses.at[ref->access].starts >> lane;
        gain += step_frequency(s, ref->step);
    }
    /* Making a constant again needs no store and no slot.  */
    if (s->vars.at[piece->segments.at[0].var].constant != NO_ID)
        gain /= 2;
    piece->weight = piece->essential ? INFINITY : gain / (float)(piece->length + LENGTH_BIAS);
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

static void gather_lanes(ra_state *s, ra_piece *piece, var_id group)
{
    for (var_id v = group; v != NO_ID; v = s->vars.at[v].next_lane) {
        VEC_EACH (segment, s->vars.at[v].segments)
            VEC_PUSH(s->pool, piece->segments, *segment);
        VEC_EACH (ref, s->vars.at[v].refs)
            if (accessed_var(s, ref->access, 0) == &s->vars.at[v])
                VEC_PUSH(s->pool, piece->refs, *ref);
    }
    if (piece->segments.len)
        qsort(piece->segments.at, piece->segments.len, sizeof(ra_segment), by_start);
    if (piece->refs.len)
        qsort(piece->refs.at, piece->refs.len, sizeof(ra_ref), by_access);
}

static void study_writes(const ra_state *s, ra_var *var)
{
    unsigned writes = 0;
    const ra_step *last = NULL;
    VEC_EACH (ref, var->refs)
        if (s->accesses.at[ref->access].role & RA_WRITE) {
            writes++;
            last = &s->steps.at[ref->step];
            var->write_frequency += step_frequency(s, ref->step);
        }
    if (writes == 1 && last->kind == STEP_INSN && s->accesses.at[last->first_access].count == 1 &&
        s->fn->insns[last->insn].kind == RA_INSN_CONSTANT)
        var->constant = last->insn;
}

void ra_make_pieces(ra_state *s)
{
    VEC_RESERVE(s->pool, s->pieces, s->vars.len - RA_REGS + 16);
    for (var_id id = RA_REGS; id < s->vars.len; id++)
        study_writes(s, &s->vars.at[id]);
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[id];
        if (var->leader != id || var->group != id)
            continue;
        ra_piece piece = {.whole = true};
        if (var->next_lane == NO_ID) {
            piece.segments = var->segments;
            piece.refs = var->refs;
        } else {
            gather_lanes(s, &piece, id);
        }
        describe(s, &piece);
        if (!piece.retired)
            *VEC_ADD(s->pool, s->pieces) = piece;
    }
}

static void add_part(ra_state *s, ra_piece *part, ra_point from, ra_point to, var_id var)
{
    if (from < to)
        VEC_PUSH(s->pool, part->segments, {from, to, var});
}

/* What follows a last read in one part must be in the rest's register before that read.  */
static void divide_segment(ra_state *s, ra_segment segment, const ra_interval *interval,
                           const ra_interval *end, ra_piece *parts, ra_piece *rest)
{
    ra_point from = segment.from, rest_from = from;
    for (; interval != end && interval->from < segment.to; interval++) {
        if (interval->to <= from)
            continue;
        if (interval->from > from)
            add_part(s, rest, rest_from, interval->from, segment.var);
        ra_point to = interval->to < segment.to ? interval->to : segment.to;
        add_part(s, &parts[interval->part], interval->from > from ? interval->from : from, to,
                 segment.var);
        from = to;
        rest_from = to & ~1U;
    }
    if (from < segment.to)
        add_part(s, rest, rest_from, segment.to, segment.var);
}

piece_id ra_divide(ra_state *s, piece_id id, const interval_vec *intervals, uint32_t n_parts)
{
    if (s->fn->explain)
        ra_note_division(s, id);
    piece_id first = s->pieces.len;
    VEC_RESERVE(s->pool, s->pieces, n_parts + 1);
    s->pieces.len += n_parts + 1;
    ra_piece *old = piece_at(s, id), *parts = piece_at(s, first), *rest = parts + n_parts;
    for (ra_piece *part = parts; part <= rest; part++)
        *part = (ra_piece){.splits = (uint8_t)(old->splits + 1)};
    old->retired = true;

    const ra_interval *end = intervals->at + intervals->len, *interval = intervals->at;
    VEC_EACH (segment, old->segments) {
        while (interval != end && interval->to <= segment->from)
            interval++;
        divide_segment(s, *segment, interval, end, parts, rest);
    }
    interval = intervals->at;
    VEC_EACH (ref, old->refs) {
        while (interval != end && interval->to <= read_point(ref->step))
            interval++;
        bool inside = interval != end && interval->from <= write_point(ref->step);
        ra_piece *owner = inside ? &parts[interval->part] : rest;
        VEC_PUSH(s->pool, owner->refs, *ref);
    }
    for (ra_piece *part = parts; part <= rest; part++) {
        if (old->lanes != 1 && part->segments.len)
            qsort(part->segments.at, part->segments.len, sizeof(ra_segment), by_start);
        describe(s, part);
    }
    return first;
}

/* Lets a step do without a register for an access whose var is in memory, if it can.  */
static bool folds(ra_state *s, ra_ref ref)
{
    ra_step *step = &s->steps.at[ref.step];
    const ra_var *var = accessed_var(s, ref.access, 0);
    if (step->kind == STEP_INSN)
        return step->insn == var->constant;
    const ra_var *other = accessed_var(s, copy_partner(s, ref), 0);
    if (step->in_memory || s->accesses.at[ref.access].count > 1 ||
        (other->bank != var->bank && (var->width > RA_8_BYTES || var->constant != NO_ID)) ||
        s->accesses.at[copy_partner(s, ref)].count > 1)
        return false;
    step->in_memory = true;
    return true;
}

/* Adds what REF needs to the segments of an essential piece.  */
static void cover(ra_state *s, ra_piece *piece, ra_ref ref)
{
    const ra_access *access = &s->accesses.at[ref.access];
    VEC_PUSH(s->pool, piece->refs, ref);
    for (unsigned unit = 0; unit < access->count; unit++) {
        ra_segment need = {access_from(ref.step, access->role), access_to(ref.step, access->role),
                           s->vars.at[access->var + unit].leader};
        ra_segment *same = NULL;
        VEC_EACH (segment, piece->segments)
            same = segment->var == need.var ? segment : same;
        if (!same) {
            VEC_PUSH(s->pool, piece->segments, need);
            continue;
        }
        same->from = need.from < same->from ? need.from : same->from;
        same->to = need.to > same->to ? need.to : same->to;
    }
}

void ra_spill(ra_state *s, piece_id id, ra_cause cause)
{
    if (s->fn->explain)
        ra_note_spill(s, id, cause);
    piece_at(s, id)->retired = true;
    VEC_EACH (segment, piece_at(s, id)->segments)
        if (!s->vars.at[segment->var].cause)
            s->vars.at[segment->var].cause = (uint8_t)cause;
    ref_vec refs = piece_at(s, id)->refs;
    for (uint32_t i = 0; i < refs.len;) {
        ra_piece piece = {.essential = true};
        for (step_id step = refs.at[i].step; i < refs.len && refs.at[i].step == step; i++)
            if (!folds(s, refs.at[i]))
                cover(s, &piece, refs.at[i]);
        if (!piece.refs.len)
            continue;
        qsort(piece.segments.at, piece.segments.len, sizeof(ra_segment), by_start);
        describe(s, &piece);
        *VEC_ADD(s->pool, s->pieces) = piece;
    }
}
