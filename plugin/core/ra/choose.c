/* A register is good if copies vanish with it, bad if a prologue must save it, and a little bad if
   another piece will want it.  */
#include "core/ra/choose.h"

/* A save and a restore are two instructions, but most share theirs with a neighbour's.  */
static const float save_cost = 1.3f;

/* Tips the balance between registers that are otherwise equal.  */
static const float nudge = 1e-4f;

/* The register at which a piece would start to make REF's copy vanish, or RA_BANK_SIZE or more.  */
static unsigned hint_of(const ra_state *s, const ra_piece *piece, ra_ref ref)
{
    if (s->steps.at[ref.step].kind != STEP_COPY)
        return RA_BANK_SIZE;
    ra_reg other = s->accesses.at[copy_partner(s, ref)].reg;
    if (other / RA_BANK_SIZE != piece->bank)
        return RA_BANK_SIZE;
    return other % RA_BANK_SIZE - (accessed_var(s, ref.access, 0)->lane - piece->lowest_lane);
}

ra_mask ra_hints(const ra_state *s, const ra_piece *piece)
{
    ra_mask hints = 0;
    VEC_EACH (ref, piece->refs) {
        unsigned hint = hint_of(s, piece, *ref);
        hints |= hint < RA_BANK_SIZE ? 1U << hint : 0;
    }
    return hints;
}

/* Saves go with the prologue, or around the piece if that is colder.  */
static float save_price(const ra_state *s, const ra_piece *piece)
{
    float hottest = 0;
    if (!s->thorough || s->fn->for_size)
        return save_cost * s->frame_frequency;
    VEC_EACH (segment, piece->segments)
        for (block_id b = block_at(s, segment->from); block_from(s, b) < segment->to; b++) {
            float frequency = s->fn->blocks[b].frequency;
            hottest = frequency > hottest ? frequency : hottest;
            if (2 * hottest >= save_cost * s->frame_frequency || s->budget <= 0)
                return save_cost * s->frame_frequency;
        }
    return 2 * hottest;
}

static ra_mask to_be_saved(const ra_state *s, const ra_piece *piece, unsigned index)
{
    return piece->lanes << index & s->fn->preserved[piece->bank] & ~s->fn->saved[piece->bank];
}

static float unpaid(const ra_state *s, const ra_piece *piece, unsigned index, float price)
{
    float sum = 0;
    MASK_EACH (reg, to_be_saved(s, piece, index))
        if (price > s->banks[piece->bank].paid[reg])
            sum += price - s->banks[piece->bank].paid[reg];
    return sum;
}

/* The starts at which some lane of a piece would be one of REGS.  */
static ra_mask touching(const ra_piece *piece, ra_mask regs)
{
    ra_mask starts = 0;
    MASK_EACH (lane, piece->lanes)
        starts |= regs >> lane;
    return starts;
}

ra_mask ra_paid_regs(const ra_state *s, const ra_piece *piece)
{
    ra_mask dear = touching(piece, s->fn->preserved[piece->bank]), regs = ~dear;
    float price = save_price(s, piece);
    MASK_EACH (index, dear & piece->starts)
        regs |= unpaid(s, piece, index, price) > 0 ? 0 : 1U << index;
    return regs & piece->starts;
}

static ra_mask wanted_by_others(const ra_state *s, const ra_piece *piece)
{
    const ra_track *wanted = &s->banks[piece->bank].wanted;
    ra_mask regs = 0;
    if (wanted->level[0])
        VEC_EACH (segment, piece->segments)
            regs |= (ra_mask)track_union(wanted, segment->from, segment->to) >>
                    lane_in(s, piece, segment->var);
    return regs;
}

static ra_mask lowest(ra_mask regs)
{
    return regs & -regs;
}

ra_choice ra_choose(const ra_state *s, const ra_piece *piece, ra_mask regs)
{
    float gain[RA_BANK_SIZE], copies = 0;
    ra_mask hints = 0;
    VEC_EACH (ref, piece->refs) {
        unsigned hint = hint_of(s, piece, *ref);
        if (hint >= RA_BANK_SIZE)
            continue;
        float frequency = step_frequency(s, ref->step);
        gain[hint] = (hints >> hint & 1 ? gain[hint] : 0) + frequency;
        hints |= 1U << hint;
        copies += frequency;
    }

    ra_mask dear = touching(piece, s->fn->preserved[piece->bank]), cheap = regs & ~dear;
    ra_mask wanted = wanted_by_others(s, piece);
    ra_mask plain = cheap ? lowest(cheap & ~wanted ? cheap & ~wanted : cheap) : regs;
    ra_mask candidates = plain | (hints & regs);
    float price = candidates & dear ? save_price(s, piece) : 0, least = 0;
    ra_choice best = {RA_BANK_SIZE, 0, 0};
    MASK_EACH (index, candidates) {
        ra_choice choice = {index, copies - (hints >> index & 1 ? gain[index] : 0),
                            dear >> index & 1 ? unpaid(s, piece, index, price) : 0};
        float cost = choice.copies + choice.saves + (wanted >> index & 1 ? nudge : 0);
        if (best.index == RA_BANK_SIZE || cost < least) {
            best = choice;
            least = cost;
        }
    }
    return best;
}

void ra_grant(ra_state *s, piece_id id, unsigned index)
{
    const ra_piece *piece = piece_at(s, id);
    float *paid = s->banks[piece->bank].paid;
    MASK_EACH (reg, to_be_saved(s, piece, index)) {
        float price = save_price(s, piece);
        paid[reg] = price > paid[reg] ? price : paid[reg];
    }
    ra_occupy(s, id, index);
}

void ra_note_wishes(ra_state *s)
{
    VEC_EACH (piece, s->pieces) {
        ra_mask hints = piece->retired ? 0 : ra_hints(s, piece);
        hints &= hints ? ra_room_for(s, piece).movable : 0;
        if (!hints)
            continue;
        ra_track *wanted = &s->banks[piece->bank].wanted;
        if (!wanted->level[0])
            track_create(wanted, read_point(s->steps.len), s->pool);
        VEC_EACH (segment, piece->segments) {
            s->budget -= (segment->to - segment->from) / 16;
            if (s->budget > 0)
                track_set(wanted, segment->from, segment->to,
                          hints << lane_in(s, piece, segment->var));
        }
    }
}
