#include "core/ra/assign/wishes.h"

#include "core/ra/assign/choose.h"

/* In steps.  This keeps the search linear.  */
enum { LONGEST_LINGERING = 64 };

/* In points.  A longer bundle does not keep others from a register that it cannot have throughout.  */
enum { LONGEST_VAIN_WISH = 1024 };

void ra_add_wish(ra_state *s, unsigned bank, ra_segment where, ra_mask regs)
{
    if (where.from >= where.to || s->budget <= 0)
        return;
    range_bits *wanted = &s->banks[bank].wanted;
    if (!wanted->level[0])
        range_bits_create(wanted, read_point(s->steps.len), s->pool);
    s->budget -= (where.to - where.from) / 16;
    range_bits_set(wanted, where.from, where.to, regs);
}

ra_mask ra_wanted_by_others(const ra_state *s, const ra_bundle *bundle)
{
    const range_bits *wanted = &s->banks[bundle->bank].wanted;
    ra_mask regs = 0;
    if (wanted->level[0])
        VEC_EACH (segment, bundle->segments)
            regs |= (ra_mask)range_bits_union(wanted, segment->from, segment->to) >>
                    lane_in(s, bundle, segment->var);
    return regs;
}

/* What a step says of whether the hard register REG holds VAR afterwards.  */
typedef enum { KEEPS, EQUATES, PARTS } equality_effect;

static equality_effect effect_on_equality(const ra_state *s, step_id id, const ra_var *reg,
                                          const ra_var *var)
{
    const ra_step *step = &s->steps.at[id];
    if (step->kind == STEP_INSN && s->problem->insns[step->insn].clobbers)
        return PARTS;
    unsigned named = 0;
    bool writes = false;
    for (access_id i = step->first_access; i < step[1].first_access; i++)
        if (s->accesses.at[i].count &&
            (accessed_var(s, i, 0) == reg || accessed_var(s, i, 0) == var)) {
            named++;
            writes |= s->accesses.at[i].role & RA_WRITE;
        }
    return !writes ? KEEPS : step->kind == STEP_COPY && named == 2 ? EQUATES : PARTS;
}

/* The step that runs before ID on the only way there, or NO_ID.  */
static step_id step_before(const ra_state *s, step_id id)
{
    if (s->steps.at[id].kind != STEP_LABEL)
        return id - 1;
    block_id from = cfg_only_predecessor(&s->problem->graph, s->steps.at[id].block);
    return from == NO_ID ? NO_ID : s->label_of[from + 1] - 1;
}

/* A copy to a hard register that held the same value a little earlier goes later on, if nothing else
   takes the register in between.  */
static void wish_to_linger(ra_state *s, step_id copy)
{
    access_id first = s->steps.at[copy].first_access;
    var_id hard = s->accesses.at[first + 1].var;
    const ra_var *var = accessed_var(s, first, 0);
    if (hard >= RA_REGS || s->accesses.at[first].var < RA_REGS || var->bank != hard / RA_BANK_SIZE)
        return;
    equality_effect effect = KEEPS;
    step_id id = copy;
    for (unsigned n = 0;
         effect == KEEPS && n < LONGEST_LINGERING && (id = step_before(s, id)) != NO_ID; n++)
        effect = effect_on_equality(s, id, &s->vars.at[hard], var);
    for (step_id at = copy; effect == EQUATES && at != id;) {
        at = step_before(s, at);
        ra_add_wish(s, var->bank,
                    (ra_segment){read_point(at) + (at == id), read_point(at + 1), NO_ID},
                    1U << hard % RA_BANK_SIZE);
    }
}

void ra_note_wishes(ra_state *s)
{
    if (s->thorough)
        ra_find_paired_loads(s);
    for (step_id id = 0; s->thorough && id < s->steps.len; id++)
        if (s->steps.at[id].kind == STEP_COPY)
            wish_to_linger(s, id);
    VEC_EACH (bundle, s->bundles) {
        ra_affinity affinity;
        ra_find_affinity(s, bundle, &affinity);
        ra_mask hints = affinity.regs ? affinity.regs & ra_room_for(s, bundle).movable : 0;
        /* It may yet be split round the register of most of its copies.  */
        MASK_EACH (index, s->thorough && bundle->length <= LONGEST_VAIN_WISH ? affinity.regs : 0)
            hints |= affinity.gain[index] > affinity.total / 2 ? 1U << index : 0;
        if (hints)
            VEC_EACH (segment, bundle->segments)
                ra_add_wish(s, bundle->bank, *segment, hints << lane_in(s, bundle, segment->var));
    }
}
