/* Goes through the code once to learn what the walk will need of each value and each block.  */
#include "core/cfg/backward.h"
#include "core/ra/fast/walker.h"

static const ra_rule anywhere = {{~0U, ~0U, ~0U}, RA_NO_TIE, false};
static const ra_rule in_address = {{[RA_GENERAL] = ~0U}, RA_NO_TIE, false};

static unsigned position_of(const walker *w, insn_id id, const ra_operand *operand)
{
    unsigned position = operand->position;
    if (w->s->fate[id] != RA_SWAPPED)
        return position;
    unsigned first = w->problem->insns[id].form->commutative;
    return position - first < 2 ? 2 * first + 1 - position : position;
}

static const ra_rule *rule_of(const walker *w, insn_id id, const ra_operand *operand)
{
    if (operand->position >= RA_IN_ADDRESS)
        return operand->position == RA_ANYWHERE ? &anywhere : &in_address;
    const ra_form *form = w->problem->insns[id].form;
    return &form->rules[w->s->alternative[id] * form->n_positions + position_of(w, id, operand)];
}

operand_id walk_tied_output(const walker *w, insn_id id, operand_id moved)
{
    const ra_insn *insn = &w->problem->insns[id];
    unsigned tie = rule_of(w, id, &w->problem->operands[moved])->tie;
    for (operand_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++)
        if (position_of(w, id, &w->problem->operands[o]) == tie)
            return o;
    return NO_ID;
}

/* Confines the value of OPERAND so that the operand begins at one of STARTS.  */
static void confine(walker *w, const ra_operand *operand, ra_mask starts)
{
    unsigned bank = w->s->bank_of[operand->value], first = operand->view->first[bank];
    bool inside =
        first + operand->view->count[bank] <= w->problem->values[operand->value].units[bank];
    w->values[operand->value].allowed &=
        inside ? (starts & operand->view->starts[bank]) >> first : 0;
}

/* Makes the output of a tie accept what its input does, and plans the move between them.  */
static bool survey_tie(walker *w, insn_id id, operand_id tied, bool *moves)
{
    operand_id target = walk_tied_output(w, id, tied);
    if (target == NO_ID)
        return true;
    const ra_operand *input = &w->problem->operands[tied], *output = &w->problem->operands[target];
    if (input->value < RA_REGS || output->value < RA_REGS)
        return input->value == output->value;
    unsigned bank = w->s->bank_of[output->value];
    if (input->value == output->value && input->view->first[bank] == output->view->first[bank])
        return true;
    if (*moves || bank != w->s->bank_of[input->value] || input->role != RA_READ ||
        output->role & RA_READ || input->view->count[bank] > output->view->count[bank])
        return false;
    confine(w, output, rule_of(w, id, input)->regs[bank] & input->view->starts[bank]);
    w->timing[tied] |= WALK_MOVED;
    w->timing[target] |= WALK_EARLY;
    return *moves = true;
}

/* True if the one home of its value would put the output ID on top of another operand.  */
static bool overlaps_itself(const walker *w, insn_id insn_id, operand_id id)
{
    const ra_insn *insn = &w->problem->insns[insn_id];
    const ra_operand *operands = w->problem->operands;
    for (operand_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++) {
        if (o == id || operands[o].value != operands[id].value)
            continue;
        bool in_place = !(w->timing[o] & WALK_MOVED) && walk_tied_output(w, insn_id, o) == id;
        if (operands[o].role & RA_WRITE || (w->timing[id] & WALK_EARLY && !in_place))
            return true;
    }
    return false;
}

/* For the few instructions with a tie, an early output or several outputs.  */
static bool survey_timing(walker *w, insn_id id)
{
    const ra_insn *insn = &w->problem->insns[id];
    const ra_operand *operands = w->problem->operands;
    operand_id end = insn->first_operand + insn->n_operands;
    bool moves = false;
    for (operand_id o = insn->first_operand; o < end; o++) {
        const ra_rule *rule = rule_of(w, id, &operands[o]);
        if (operands[o].role & RA_WRITE && (operands[o].role & RA_EARLY || rule->early))
            w->timing[o] |= WALK_EARLY;
        if (rule->tie != RA_NO_TIE && !survey_tie(w, id, o, &moves))
            return false;
    }
    for (operand_id o = insn->first_operand; o < end; o++)
        if (operands[o].value >= RA_REGS && operands[o].role & RA_WRITE &&
            overlaps_itself(w, id, o))
            return false;
    return true;
}

static bool survey_rules(walker *w, insn_id id)
{
    const ra_insn *insn = &w->problem->insns[id];
    const ra_operand *ops = ra_operands_of(w->problem, insn);
    unsigned outputs = 0;
    bool intricate = false;
    for (const ra_operand *operand = ops; operand != ops + insn->n_operands; operand++) {
        const ra_rule *rule = rule_of(w, id, operand);
        intricate |= rule->tie != RA_NO_TIE || rule->early || operand->role & RA_EARLY;
        if (operand->value < RA_REGS)
            continue;
        outputs += !!(operand->role & RA_WRITE);
        confine(w, operand, rule->regs[w->s->bank_of[operand->value]]);
    }
    return !(intricate || outputs > 1) || survey_timing(w, id);
}

/* A copy of several registers becomes moves, which must stay within a bank.  */
static bool survey_copy(walker *w, const ra_operand *to, const ra_operand *from)
{
    unsigned to_bank = w->s->bank_of[to->value], from_bank = w->s->bank_of[from->value];
    if (to_bank != from_bank)
        return to->view->count[to_bank] == 1 && from->view->count[from_bank] == 1;
    if (to->value >= RA_REGS)
        w->values[to->value].origin =
            walk_first_reg(w, to, walk_operand_reg(from, w->values[from->value].origin));
    return true;
}

/* Notes that BLOCK reads or writes the units that OPERAND names, and gives its value.  */
static walk_value *note_access(walker *w, const ra_operand *operand, block_id block, bool writes)
{
    walk_value *value = &w->values[operand->value];
    unsigned bank = w->s->bank_of[operand->value];
    unsigned units = ((1U << operand->view->count[bank]) - 1) << operand->view->first[bank];
    value->global |=
        (value->block != block && value->block != NO_ID) || (!writes && units & ~value->written);
    value->block = block;
    value->written |= (uint8_t)(writes ? units : 0);
    return value;
}

/* A value that is written again after it has died needs its life traced, as one that crosses blocks
   does.  */
static void extend_life(walker *w, walk_value *value, const ra_operand *operand, walk_span span,
                        bool writes)
{
    unsigned bank = w->s->bank_of[operand->value];
    walk_span *life = &w->lives[value->first_unit + operand->view->first[bank]];
    for (unsigned k = operand->view->count[bank]; k > 0; k--, life++) {
        value->global |= writes && life->to && life->to < span.from;
        life->from = life->to && life->from < span.from ? life->from : span.from;
        life->to = life->to > span.to ? life->to : span.to;
    }
}

/* Looks at the operands of instruction ID that have ROLE, which is RA_READ or RA_WRITE.  */
static inline bool survey_accesses(walker *w, block_id block, insn_id id, unsigned role)
{
    const ra_insn *insn = &w->problem->insns[id];
    walk_block *hard = &w->blocks[block];
    for (operand_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++) {
        const ra_operand *operand = &w->problem->operands[o];
        if (!(operand->role & role))
            continue;
        if (operand->value < RA_REGS) {
            unsigned bank = operand->value / RA_BANK_SIZE;
            ra_mask regs = ra_operand_regs(operand, (ra_reg)operand->value);
            if (role == RA_READ)
                hard->live_in.in[bank] |= regs & ~hard->written.in[bank];
            else
                hard->written.in[bank] |= regs;
            continue;
        }
        if (!w->values[operand->value].allowed)
            return false;
        walk_value *value = note_access(w, operand, block, role == RA_WRITE);
        step_id step = walk_insn_step(block, id);
        extend_life(w, value, operand,
                    role == RA_READ ? walk_read_span(w, o, step) : walk_write_span(w, o, step),
                    role == RA_WRITE);
        value->first_insn = value->first_insn == NO_ID ? id : value->first_insn;
    }
    return true;
}

static bool survey_insn(walker *w, block_id block, insn_id id)
{
    const ra_insn *insn = &w->problem->insns[id];
    const ra_operand *ops = ra_operands_of(w->problem, insn);
    if (insn->kind == RA_INSN_UNDEFINE) {
        note_access(w, ops, block, true);
        return true;
    }
    return survey_rules(w, id) && survey_accesses(w, block, id, RA_READ) &&
           survey_accesses(w, block, id, RA_WRITE) &&
           (insn->kind != RA_INSN_COPY || survey_copy(w, &ops[0], &ops[1]));
}

/* A block's LIVE_IN begins as the hard registers that it reads itself.  */
static bool carry_hard_registers(void *facts, block_id id)
{
    const walker *w = facts;
    walk_block *block = &w->blocks[id];
    bool grown = false;
    block->live_out.in[RA_GENERAL] |= w->problem->blocks[id].live_out;
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        ra_mask *in = &block->live_in.in[bank], *out = &block->live_out.in[bank];
        CFG_EACH_SUCC (e, &w->problem->graph, id)
            *out |= w->blocks[w->problem->graph.edges[*e].to].live_in.in[bank];
        *out &= w->problem->allocatable[bank];
        grown |= *out & ~block->written.in[bank] & ~*in;
        *in = (*in | (*out & ~block->written.in[bank])) & w->problem->allocatable[bank];
    }
    return grown;
}

static void create_values(walker *w)
{
    const ra_problem *problem = w->problem;
    w->values = ARENA_RAW(w->s->pool, walk_value, problem->n_values);
    w->n_units = RA_REGS;
    for (value_id id = RA_REGS; id < problem->n_values; id++) {
        unsigned bank = w->s->bank_of[id], units = problem->values[id].units[bank];
        ra_mask allowed = problem->allocatable[bank];
        for (unsigned unit = 1; unit < units; unit++)
            allowed &= problem->allocatable[bank] >> unit;
        w->values[id] = (walk_value){allowed, NO_ID, NO_ID,     w->n_units, NO_ID,    NO_ID,
                                     0,       false, RA_NO_REG, RA_NO_REG,  RA_NO_REG};
        w->n_units += units;
    }
    for (value_id id = 0; id < RA_REGS; id++)
        w->values[id].home = w->values[id].origin = (ra_reg)id;
    w->lives = ARENA_ZERO(w->s->pool, walk_span, w->n_units);
}

bool walk_survey(walker *w)
{
    const ra_problem *problem = w->problem;
    create_values(w);
    w->timing = ARENA_ZERO(w->s->pool, uint8_t, problem->n_operands);
    w->blocks = ARENA_ZERO(w->s->pool, walk_block, problem->graph.n_blocks);
    for (block_id b = 0; b < problem->graph.n_blocks; b++) {
        w->blocks[b].written.in[RA_GENERAL] = problem->blocks[b].defined;
        for (insn_id i = problem->blocks[b].first_insn; i < problem->blocks[b].end_insn; i++)
            if (w->s->fate[i] != RA_REMOVED && !survey_insn(w, b, i))
                return false;
    }
    cfg_solve_backward(&problem->graph, carry_hard_registers, w, w->s->pool);
    return true;
}
