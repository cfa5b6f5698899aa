#include "core/ra/state/invariants.h"

#include "core/ra/state/occupancy.h"

/* WHAT and INDEX say which thing CLAIM is about.  */
#define PROMISE(s, holds, what, index, claim)                                                      \
    ((holds) ? (void)0                                                                             \
             : ra_fail(s, "after %s, %s %u breaks the rule that it %s",                            \
                       ra_phase_names[(s)->phase], what, (unsigned)(index), claim))

static void check_selection(const ra_state *s)
{
    const ra_problem *problem = s->problem;
    for (insn_id i = 0; i < problem->n_insns; i++) {
        const ra_insn *insn = &problem->insns[i];
        if (s->fate[i] == RA_REMOVED || insn->kind == RA_INSN_COPY ||
            insn->kind == RA_INSN_UNDEFINE)
            continue;
        PROMISE(s, insn->alternatives >> s->alternative[i] & 1, "instruction", i,
                "has an enabled alternative");
        for (unsigned k = 0; k < insn->n_operands; k++) {
            const ra_operand *operand = &ra_operands_of(problem, insn)[k];
            ra_rule rule;
            PROMISE(s,
                    ra_operand_bank(s, insn, s->alternative[i], s->fate[i] == RA_SWAPPED, operand,
                                    &rule) < RA_BANKS,
                    "instruction", i, "has a bank for each operand");
            PROMISE(s,
                    operand->value < RA_REGS ||
                        problem->values[operand->value].units[s->bank_of[operand->value]],
                    "value", operand->value - RA_REGS, "can live in its bank");
        }
    }
}

static void check_steps(const ra_state *s)
{
    for (step_id id = 0; id < s->steps.len; id++) {
        const ra_step *step = &s->steps.at[id];
        const ra_access *first = s->accesses.at + step->first_access;
        uint32_t count = step[1].first_access - step->first_access;
        PROMISE(s, (step->kind == STEP_LABEL) == (id == s->label_of[step->block]), "step", id,
                "is a label just if it opens a block");
        PROMISE(s,
                step->kind != STEP_COPY ||
                    (count == 2 && first[0].role == RA_READ && first[1].role == RA_WRITE),
                "step", id, "copies one source to one destination");
        for (uint32_t k = 0; k < count; k++)
            PROMISE(s,
                    first[k].count <= RA_MAX_UNITS && first[k].var + first[k].count <= s->vars.len,
                    "step", id, "names only vars that exist");
    }
}

static bool covers(const segment_vec *segments, ra_point from, ra_point to)
{
    uint32_t i = segment_after(segments, from);
    return i < segments->len && segments->at[i].from <= from && to <= segments->at[i].to;
}

static void check_live_ranges(const ra_state *s)
{
    for (var_id id = 0; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[id];
        VEC_EACH (segment, var->segments)
            PROMISE(s,
                    segment->from < segment->to &&
                        (segment == var->segments.at || segment[-1].to < segment->from),
                    "var", id, "has segments that are in order and apart");
        VEC_EACH (ref, var->refs) {
            unsigned role = s->accesses.at[ref->access].role;
            PROMISE(s,
                    s->steps.at[ref->step].kind == STEP_UNDEFINE ||
                        covers(&var->segments,
                               role & RA_READ ? read_point(ref->step) : write_point(ref->step),
                               access_to(ref->step, role)),
                    "var", id, "is live at its accesses");
        }
    }
}

static void check_groups(const ra_state *s)
{
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[id], *leader = &s->vars.at[var->leader];
        PROMISE(s,
                leader->leader == var->leader && leader->bank == var->bank &&
                    leader->width >= var->width,
                "var", id, "has a leader that can hold it");
        VEC_EACH (segment, var->life)
            PROMISE(s, covers(&leader->segments, segment->from, segment->to), "var", id,
                    "lives within its leader's range");
    }
    for (access_id a = 0; a < s->accesses.len; a++)
        for (unsigned k = 1; s->accesses.at[a].var >= RA_REGS && k < s->accesses.at[a].count; k++)
            PROMISE(s,
                    accessed_var(s, a, k - 1)->next_lane ==
                        (var_id)(accessed_var(s, a, k) - s->vars.at),
                    "access", a, "has its vars in neighbouring lanes");
}

static void check_bundles(const ra_state *s)
{
    uint32_t *holders = ARENA_ZERO(s->pool, uint32_t, s->accesses.len);
    VEC_EACH (bundle, s->bundles)
        if (!bundle->retired)
            VEC_EACH (ref, bundle->refs)
                holders[ref->access]++;
    for (access_id a = 0; a < s->accesses.len; a++)
        PROMISE(s, holders[a] == (s->accesses.at[a].count && s->accesses.at[a].var >= RA_REGS),
                "access", a, "belongs to one bundle");
}

static void check_bundle_register(const ra_state *s, bundle_id id)
{
    const ra_bundle *bundle = bundle_at(s, id);
    unsigned index = bundle->reg % RA_BANK_SIZE;
    PROMISE(s, bundle->reg / RA_BANK_SIZE == bundle->bank && bundle->starts >> index & 1, "bundle",
            id, "has a register that its operands accept");
    PROMISE(s, ra_room_for(s, bundle).movable >> index & 1, "bundle", id,
            "meets no hard register or clobber");
    const ra_bank *bank = &s->banks[bundle->bank];
    VEC_EACH (segment, bundle->segments) {
        unsigned own = index + lane_in(s, bundle, segment->var);
        for (ra_point point = segment->from; point < segment->to; point++)
            PROMISE(s, bank->owners[own][point] == id && bank->busy.level[0][point] >> own & 1,
                    "bundle", id, "has its register to itself");
    }
}

static void check_assignment(const ra_state *s)
{
    for (bundle_id id = 0; id < s->bundles.len; id++)
        if (!bundle_at(s, id)->retired)
            check_bundle_register(s, id);
    for (step_id id = 0; id < s->steps.len; id++) {
        const ra_step *step = &s->steps.at[id];
        unsigned lacking = 0;
        for (access_id a = step->first_access; a < step[1].first_access; a++)
            lacking += s->accesses.at[a].count && s->accesses.at[a].reg == RA_NO_REG;
        bool is_constant =
            step->kind == STEP_INSN && s->problem->insns[step->insn].kind == RA_INSN_CONSTANT;
        PROMISE(s, lacking <= (unsigned)(step->in_memory || is_constant), "step", id,
                "has the registers that it needs");
    }
}

static void check_edits(const ra_state *s)
{
    const ra_answer *answer = s->answer;
    for (uint32_t i = 0; i < answer->n_edits; i++) {
        const ra_edit *edit = &answer->edits[i];
        PROMISE(s, !ra_edit_uses_slot(edit) || edit->slot < answer->n_slots[edit->width], "edit", i,
                "has a slot that exists");
        PROMISE(s,
                !i || edit[-1].block < edit->block ||
                    (edit[-1].block == edit->block &&
                     (insn_id)(edit[-1].insn + 1) <= (insn_id)(edit->insn + 1)),
                "edit", i, "follows the one before it");
    }
}

void ra_check_invariants(const ra_state *s)
{
    switch (s->phase) {
    case PHASE_SELECT:
        check_selection(s);
        break;
    case PHASE_LOWER:
        check_steps(s);
        break;
    case PHASE_LIVENESS:
        check_live_ranges(s);
        break;
    case PHASE_COALESCE:
        check_live_ranges(s);
        check_groups(s);
        break;
    case PHASE_BUNDLES:
        check_bundles(s);
        break;
    case PHASE_RESOLVE:
        check_edits(s);
        break;
    default:
        check_assignment(s);
    }
}
