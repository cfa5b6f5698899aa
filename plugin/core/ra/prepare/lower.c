/* Turns instructions into steps, whose operands only ask for some register out of a set.

       a = fma(b, c, d tied to a)      =>      t = d
                                               t = fma(b, c, t)
                                               a = t

   An operand goes through a temporary when it is tied, is wanted in another bank, has very few
   registers to choose from, or is written by a branch.  A copy of several units becomes a copy of
   each.  Most of these copies are coalesced away again.  */
#include "core/ra/state/state.h"

/* A branch's output, and the temporary that carries it to the next block.  */
typedef struct detour {
    const ra_operand *operand;
    var_id temporary;
} detour;

/* How one operand of the instruction being lowered gets its register.  */
typedef struct plan {
    ra_rule rule;
    ra_mask starts;
    var_id var;
    uint8_t bank, count, role;
    uint16_t host; /* The operand whose access it uses: itself, unless it is tied or repeated.  */
    bool detours;
    bool filled; /* Its temporary has been given its input.  */
} plan;

typedef struct lowering {
    ra_state *s;
    block_id block;
    insn_id insn;
    bool after;
    VEC(detour) * delivered; /* By block: its branch's outputs.  */
    VEC(plan) plans;         /* Room for those of one instruction.  */
} lowering;

static var_id add_vars(ra_state *s, unsigned count, unsigned bank, unsigned width, value_id value)
{
    var_id first = s->vars.len;
    VEC_RESERVE(s->pool, s->vars, count);
    for (var_id v = first; v < first + count; v++)
        s->vars.at[v] = (ra_var){.leader = v,
                                 .group = v,
                                 .next_lane = NO_ID,
                                 .value = value,
                                 .constant = NO_ID,
                                 .slot = NO_ID,
                                 .bank = (uint8_t)bank,
                                 .width = (uint8_t)width,
                                 .home = v < RA_REGS ? (ra_reg)v : RA_NO_REG};
    s->vars.len += count;
    return first;
}

static ra_step *add_step(lowering *l, ra_step_kind kind)
{
    ra_step *step = VEC_ADD(l->s->pool, l->s->steps);
    *step =
        (ra_step){l->s->accesses.len, l->insn, l->block, .kind = (uint8_t)kind, .after = l->after};
    return step;
}

static access_id add_access(ra_state *s, var_id var, unsigned count, unsigned role, ra_mask starts)
{
    *VEC_ADD(s->pool, s->accesses) = (ra_access){var, starts, (uint8_t)count, (uint8_t)role,
                                                 var < RA_REGS ? (ra_reg)var : RA_NO_REG};
    return s->accesses.len - 1;
}

static var_id var_of(const ra_state *s, const ra_operand *operand)
{
    if (operand->value < RA_REGS)
        return operand->value;
    return s->first_var[operand->value] + operand->view->first[s->bank_of[operand->value]];
}

/* Copies what VIEW names.  Gives true if that took one step between single registers.  */
static bool add_copy(lowering *l, var_id to, var_id from, const ra_view *view)
{
    ra_state *s = l->s;
    unsigned to_bank = s->vars.at[to].bank, from_bank = s->vars.at[from].bank;
    unsigned count = view->count[from_bank];
    if (to_bank != from_bank) {
        add_step(l, STEP_COPY)->width = view->width[RA_VECTOR];
        add_access(s, from, count, RA_READ, view->starts[from_bank]);
        add_access(s, to, view->count[to_bank], RA_WRITE, view->starts[to_bank]);
        return count == 1 && view->count[to_bank] == 1;
    }
    for (unsigned i = 0; i < count; i++) {
        unsigned unit = to > from && to < from + count ? count - 1 - i : i;
        add_step(l, STEP_COPY)->width = view->width[to_bank];
        add_access(s, from + unit, 1, RA_READ, ~0U);
        add_access(s, to + unit, 1, RA_WRITE, ~0U);
    }
    return count == 1;
}

static void lower_copy(lowering *l, const ra_insn *insn)
{
    ra_state *s = l->s;
    const ra_operand *ops = s->problem->operands + insn->first_operand;
    if (add_copy(l, var_of(s, &ops[0]), var_of(s, &ops[1]), ops[0].view)) {
        VEC_LAST(s->steps).is_insn = true;
        s->access_of[insn->first_operand] = s->accesses.len - 1;
        s->access_of[insn->first_operand + 1] = s->accesses.len - 2;
    } else {
        s->fate[l->insn] = RA_REMOVED;
    }
}

static bool same_part(const ra_state *s, const ra_operand *a, const ra_operand *b, unsigned bank)
{
    return var_of(s, a) == var_of(s, b) && a->view->count[bank] == b->view->count[bank] &&
           a->view->width[bank] == b->view->width[bank];
}

static void share_access(plan *plans, unsigned guest, unsigned host)
{
    plans[guest].host = (uint16_t)host;
    plans[host].starts &= plans[guest].starts;
    plans[host].role |= plans[guest].role;
    if (plans[host].count < plans[guest].count)
        plans[host].count = plans[guest].count;
}

/* True if operands A and B of one value cannot both work on the value's own registers.  */
static bool must_part(const ra_operand *ops, const plan *plans, unsigned a, unsigned b)
{
    if (ops[a].value != ops[b].value || ops[a].value < RA_REGS)
        return false;
    if (plans[a].role & RA_WRITE)
        return plans[a].role & RA_EARLY || plans[b].role & RA_WRITE;
    return plans[a].count > 1 && plans[a].var != plans[b].var && !(plans[b].role & RA_WRITE);
}

static void plan_detours(const ra_state *s, const ra_insn *insn, plan *plans)
{
    const ra_operand *ops = s->problem->operands + insn->first_operand;
    for (unsigned i = 0; i < insn->n_operands; i++)
        for (unsigned k = 0; k < insn->n_operands && ops[i].value >= RA_REGS; k++) {
            if (k == i || ops[k].value < RA_REGS)
                continue;
            if (plans[i].rule.tie == ops[k].position && plans[i].rule.tie != RA_NO_TIE) {
                unsigned bank = plans[i].bank = plans[k].bank;
                plans[i].count = ops[i].view->count[bank];
                plans[i].starts = plans[i].rule.regs[bank] & ops[i].view->starts[bank];
                share_access(plans, i, k);
                plans[i].detours = plans[k].detours = true;
            } else if (must_part(ops, plans, i, k)) {
                plans[i].detours = true;
            }
        }
    /* Equal inputs stay equal, since the pattern's condition may rely on that.  */
    for (unsigned i = 1; i < insn->n_operands; i++)
        for (unsigned k = 0; k < i && plans[i].detours && plans[i].host == i; k++)
            if (plans[k].detours && plans[k].host == k && plans[i].role == RA_READ &&
                plans[k].role == RA_READ && plans[i].bank == plans[k].bank &&
                same_part(s, &ops[i], &ops[k], plans[i].bank))
                share_access(plans, i, k);
}

/* Gives false if every operand can simply use its value's registers.  */
static bool plan_operands(const lowering *l, const ra_insn *insn, plan *plans)
{
    const ra_state *s = l->s;
    const ra_operand *ops = s->problem->operands + insn->first_operand;
    unsigned writes = 0;
    bool intricate = false;
    for (unsigned i = 0; i < insn->n_operands; i++) {
        plan *p = &plans[i];
        unsigned bank = ra_operand_bank(s, insn, s->alternative[l->insn],
                                        s->fate[l->insn] == RA_SWAPPED, &ops[i], &p->rule);
        p->bank = (uint8_t)bank;
        p->count = ops[i].view->count[bank];
        p->role = ops[i].role | (p->rule.early && ops[i].role & RA_WRITE ? RA_EARLY : 0);
        p->starts = p->rule.regs[bank] & ops[i].view->starts[bank];
        p->var = var_of(s, &ops[i]);
        p->host = (uint16_t)i;
        p->detours = p->filled = false;
        if (ops[i].value < RA_REGS)
            continue;
        writes += p->role & RA_WRITE ? 1 : 0;
        p->detours = bank != s->bank_of[ops[i].value] ||
                     (insn->kind == RA_INSN_BRANCH && p->role & RA_WRITE) || are_few(p->starts);
        intricate |= p->detours || p->rule.tie != RA_NO_TIE || p->role & RA_EARLY || p->count > 1;
    }
    if (!intricate && writes < 2)
        return false;
    plan_detours(s, insn, plans);
    return true;
}

static void enter_detours(lowering *l, const ra_insn *insn, plan *plans)
{
    ra_state *s = l->s;
    const ra_operand *ops = s->problem->operands + insn->first_operand;
    for (unsigned i = 0; i < insn->n_operands; i++)
        if (plans[i].detours && plans[i].host == i)
            plans[i].var = add_vars(s, plans[i].count, plans[i].bank,
                                    ops[i].view->width[plans[i].bank], ops[i].value);
    for (unsigned i = 0; i < insn->n_operands; i++) {
        plan *host = &plans[plans[i].host];
        if (!plans[i].detours || !(ops[i].role & RA_READ) || host->filled)
            continue;
        host->filled = true;
        if (host->count > ops[i].view->count[host->bank]) {
            add_step(l, STEP_UNDEFINE);
            add_access(s, host->var, host->count, RA_WRITE, ~0U);
        }
        add_copy(l, host->var, var_of(s, &ops[i]), ops[i].view);
    }
}

static void leave_detours(lowering *l, const ra_insn *insn, const plan *plans)
{
    ra_state *s = l->s;
    const ra_operand *ops = s->problem->operands + insn->first_operand;
    l->after = true;
    for (unsigned i = 0; i < insn->n_operands; i++) {
        if (!plans[i].detours || !(ops[i].role & RA_WRITE))
            continue;
        if (insn->kind != RA_INSN_BRANCH) {
            add_copy(l, var_of(s, &ops[i]), plans[i].var, ops[i].view);
            continue;
        }
        for (unsigned unit = 0; unit < plans[i].count; unit++)
            s->vars.at[plans[i].var + unit].pinned = true;
        VEC_PUSH(s->pool, l->delivered[l->block], {&ops[i], plans[i].var});
    }
}

static void lower_operation(lowering *l, const ra_insn *insn)
{
    ra_state *s = l->s;
    VEC_RESERVE(s->pool, l->plans, insn->n_operands);
    plan *plans = l->plans.at;
    bool intricate = plan_operands(l, insn, plans);
    if (intricate)
        enter_detours(l, insn, plans);
    add_step(l, STEP_INSN)->is_insn = true;
    access_id *accesses = s->access_of + insn->first_operand;
    for (unsigned i = 0; i < insn->n_operands; i++)
        if (plans[i].host == i)
            accesses[i] =
                add_access(s, plans[i].var, plans[i].count, plans[i].role, plans[i].starts);
    if (!intricate) {
        VEC_LAST(s->steps).extends = insn->kind == RA_INSN_EXTEND;
        return;
    }
    for (unsigned i = 0; i < insn->n_operands; i++)
        accesses[i] = accesses[plans[i].host];
    leave_detours(l, insn, plans);
}

static void lower_insn(lowering *l, const ra_insn *insn)
{
    ra_state *s = l->s;
    if (insn->kind == RA_INSN_COPY) {
        lower_copy(l, insn);
    } else if (insn->kind == RA_INSN_UNDEFINE) {
        const ra_operand *operand = &s->problem->operands[insn->first_operand];
        add_step(l, STEP_UNDEFINE);
        add_access(s, var_of(s, operand), operand->view->count[s->bank_of[operand->value]],
                   RA_WRITE, ~0U);
        s->fate[l->insn] = RA_REMOVED;
    } else {
        lower_operation(l, insn);
    }
}

static void add_hard_accesses(ra_state *s, ra_mask regs, unsigned role)
{
    MASK_EACH (index, regs)
        add_access(s, index, 1, role, ~0U);
}

static void lower_block(lowering *l, block_id b)
{
    ra_state *s = l->s;
    const ra_problem *problem = s->problem;
    const ra_block *block = &problem->blocks[b];
    *l = (lowering){s, b, NO_ID, true, l->delivered, l->plans};
    s->label_of[b] = s->steps.len;
    add_step(l, STEP_LABEL);
    add_hard_accesses(s, block->defined, RA_WRITE);
    CFG_EACH_PRED (e, &problem->graph, b)
        if (problem->delivers[*e])
            VEC_EACH (output, l->delivered[problem->graph.edges[*e].from])
                add_copy(l, var_of(s, output->operand), output->temporary, output->operand->view);

    for (insn_id i = block->first_insn; i < block->end_insn; i++) {
        l->insn = i;
        l->after = false;
        if (s->fate[i] != RA_REMOVED)
            lower_insn(l, &problem->insns[i]);
        s->step_of[i] = s->steps.len - 1;
    }
    if (l->insn == NO_ID || problem->insns[l->insn].kind != RA_INSN_BRANCH) {
        l->after = true;
        add_step(l, STEP_IDLE);
        add_hard_accesses(s, block->live_out, RA_READ);
    }
}

void ra_lower(ra_state *s)
{
    const ra_problem *problem = s->problem;
    uint32_t n_blocks = problem->graph.n_blocks;
    s->first_var = ARENA_RAW(s->pool, var_id, problem->n_values);
    s->step_of = ARENA_RAW(s->pool, step_id, problem->n_insns);
    s->access_of = ARENA_ONES(s->pool, access_id, problem->n_operands);
    s->label_of = ARENA_RAW(s->pool, step_id, n_blocks + 1);
    VEC_RESERVE(s->pool, s->vars, problem->n_values + problem->n_values / 4);
    VEC_RESERVE(s->pool, s->steps, problem->n_insns + problem->n_insns / 4 + 2 * n_blocks + 1);
    VEC_RESERVE(s->pool, s->accesses, problem->n_operands + problem->n_operands / 4);

    for (value_id v = 0; v < problem->n_values; v++) {
        unsigned bank = s->bank_of[v];
        s->first_var[v] = v < RA_REGS ? add_vars(s, 1, bank, RA_8_BYTES, NO_ID)
                                      : add_vars(s, problem->values[v].units[bank], bank,
                                                 problem->values[v].width[bank], v);
    }
    lowering l = {.s = s, .delivered = ARENA_ZERO(s->pool, __typeof__(*l.delivered), n_blocks)};
    for (block_id b = 0; b < n_blocks; b++)
        lower_block(&l, b);
    s->label_of[n_blocks] = s->steps.len;
    add_step(&l, STEP_IDLE);
    s->steps.len--;
    ra_end_phase(s, PHASE_LOWER);
}
