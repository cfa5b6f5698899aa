/* What each instruction and edit of an answer must obey on its own.  No number from the answer is
   used as an index or a shift before it is found to be in range.  */
#include "core/check/answer_words.h"

enum { MAX_ALTERNATIVES = 64 };

/* A function may number its slots by value or by edit, and a few besides.  */
enum { SPARE_SLOTS = 64 };

typedef struct judge {
    const ra_problem *problem;
    const ra_answer *answer;
    arena *pool;
    /* The target can move what the problem's operands need: a bit for each width, by bank.  */
    uint8_t widths[RA_BANKS];
    bool moves_pairs;
    check_fault fault; /* Says what is being looked at.  */
} judge;

static bool has(ra_mask regs, unsigned reg)
{
    return regs >> reg % RA_BANK_SIZE & 1;
}

static void note_widths(judge *j, const ra_operand *operand)
{
    const ra_view *view = operand->view;
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        if (view->starts[bank] || operand->value / RA_BANK_SIZE == bank)
            j->widths[bank] |= 1U << view->width[bank];
    j->moves_pairs |= view->starts[RA_GENERAL] && view->starts[RA_VECTOR] &&
                      view->count[RA_GENERAL] == 2 && view->count[RA_VECTOR] == 1;
}

static void find_widths(judge *j)
{
    const ra_problem *problem = j->problem;
    for (ra_id o = 0; o < problem->n_operands; o++)
        note_widths(j, &problem->operands[o]);
    for (ra_id value = RA_REGS; value < problem->n_values; value++)
        if (problem->values[value].units[RA_VECTOR])
            j->widths[RA_VECTOR] |= 1U << problem->values[value].width[RA_VECTOR];
    j->widths[RA_GENERAL] = 1U << RA_4_BYTES | 1U << RA_8_BYTES;
    j->widths[RA_VECTOR] |= j->widths[RA_GENERAL];
    j->widths[RA_PREDICATE] &= 1U << RA_SCALABLE_PREDICATE;
}

/* Instructions.  */

static unsigned position_of(const judge *j, ra_id operand)
{
    unsigned position = j->problem->operands[operand].position;
    if (j->answer->fate[j->fault.insn] != RA_SWAPPED)
        return position;
    unsigned first = j->problem->insns[j->fault.insn].form->commutative;
    return position == first ? first + 1 : position == first + 1 ? first : position;
}

static ra_rule rule_at(const ra_insn *insn, unsigned alternative, unsigned position)
{
    if (position < RA_IN_ADDRESS)
        return insn->form->rules[alternative * insn->form->n_positions + position];
    ra_mask others = position == RA_ANYWHERE ? ~0U : 0;
    return (ra_rule){{~0U, others, others}, RA_NO_TIE, false};
}

static ra_rule rule_of(const judge *j, ra_id operand)
{
    return rule_at(&j->problem->insns[j->fault.insn], j->answer->alternative[j->fault.insn],
                   position_of(j, operand));
}

/* The registers of its bank that an operand fills.  Bits beyond the bank's end are kept.  */
static uint64_t extent_of(const judge *j, ra_id operand)
{
    unsigned reg = j->answer->regs[operand];
    unsigned count = j->problem->operands[operand].view->count[reg / RA_BANK_SIZE];
    return ((UINT64_C(1) << count) - 1) << reg % RA_BANK_SIZE;
}

static const char *operand_fault(const judge *j, ra_id id)
{
    const ra_operand *operand = &j->problem->operands[id];
    unsigned reg = j->answer->regs[id], bank = reg / RA_BANK_SIZE;
    if (reg >= RA_REGS)
        return "the operand has no register";
    if (operand->value < RA_REGS)
        return reg == operand->value
                   ? NULL
                   : arena_printf(j->pool, "a hard register has become " REG_FORMAT, REG_NAME(reg));
    const char *reason = NULL;
    if (!has(operand->view->starts[bank], reg))
        reason = "its mode cannot begin there";
    else if (!has(rule_of(j, id).regs[bank], reg))
        reason = "its constraint forbids that";
    else if (extent_of(j, id) & ~(uint64_t)j->problem->allocatable[bank])
        reason = "it takes a register that is not allocatable";
    return reason ? arena_printf(j->pool, "the operand is in " REG_FORMAT ", but %s", REG_NAME(reg),
                                 reason)
                  : NULL;
}

/* A pattern's condition may rely on inputs being equal, as a pair's does on having one base.  */
static bool are_duplicates(const judge *j, ra_id a, ra_id b)
{
    const ra_operand *one = &j->problem->operands[a], *other = &j->problem->operands[b];
    if (one->value != other->value || one->role != RA_READ || other->role != RA_READ)
        return false;
    ra_rule rule = rule_of(j, a), other_rule = rule_of(j, b);
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        if ((rule.regs[bank] & one->view->starts[bank]) !=
                (other_rule.regs[bank] & other->view->starts[bank]) ||
            one->view->first[bank] != other->view->first[bank] ||
            one->view->count[bank] != other->view->count[bank] ||
            one->view->width[bank] != other->view->width[bank])
            return false;
    return rule.tie == other_rule.tie;
}

/* What is wrong with the register of operand ID, which is a value's, beside that of OTHER.  */
static const char *neighbour_fault(const judge *j, ra_id id, ra_id other)
{
    const ra_reg *regs = j->answer->regs;
    unsigned role = j->problem->operands[id].role, other_role = j->problem->operands[other].role;
    ra_rule rule = rule_of(j, id), other_rule = rule_of(j, other);
    bool tied = (rule.tie != RA_NO_TIE && rule.tie == position_of(j, other)) ||
                (other_rule.tie != RA_NO_TIE && other_rule.tie == position_of(j, id));
    if (tied || are_duplicates(j, id, other))
        return regs[id] == regs[other]
                   ? NULL
                   : arena_printf(
                         j->pool, "the operand is in " REG_FORMAT ", but %s in " REG_FORMAT,
                         REG_NAME(regs[id]), tied ? "is tied to one" : "must match an equal input",
                         REG_NAME(regs[other]));
    bool early = (role & RA_WRITE && (role & RA_EARLY || rule.early)) ||
                 (other_role & RA_WRITE && (other_role & RA_EARLY || other_rule.early));
    if (!(early || role & other_role & RA_WRITE) ||
        regs[id] / RA_BANK_SIZE != regs[other] / RA_BANK_SIZE ||
        !(extent_of(j, id) & extent_of(j, other)))
        return NULL;
    return arena_printf(j->pool, "the operand in " REG_FORMAT " overlaps another, and %s",
                        REG_NAME(regs[id]), early ? "one is written early" : "both are written");
}

/* What lies outside the problem has not agreed to the other position.  */
static bool can_swap(const ra_problem *problem, const ra_insn *insn)
{
    unsigned found = 0;
    if (!insn->form || insn->form->commutative == RA_NO_TIE)
        return false;
    for (unsigned i = 0; i < insn->n_operands; i++) {
        const ra_operand *operand = &problem->operands[insn->first_operand + i];
        found +=
            operand->value >= RA_REGS && (unsigned)operand->position - insn->form->commutative < 2;
    }
    return found == 2;
}

static const char *choice_fault(const judge *j, const ra_insn *insn)
{
    unsigned fate = j->answer->fate[j->fault.insn];
    unsigned alternative = j->answer->alternative[j->fault.insn];
    if (fate > RA_SWAPPED)
        return arena_printf(j->pool, "%u is not a fate", fate);
    if (fate == RA_REMOVED)
        return insn->kind == RA_INSN_PLAIN || insn->kind == RA_INSN_BRANCH
                   ? "it is removed, but has effects"
                   : NULL;
    if (insn->kind == RA_INSN_UNDEFINE)
        return "it only undefines, and must be removed";
    if (alternative >= MAX_ALTERNATIVES || !(insn->alternatives >> alternative & 1))
        return arena_printf(j->pool, "it does not allow alternative %u", alternative);
    if (fate == RA_SWAPPED && !can_swap(j->problem, insn))
        return "it is swapped, but has no two values that commute";
    return NULL;
}

static const char *insn_fault(judge *j)
{
    const ra_insn *insn = &j->problem->insns[j->fault.insn];
    const ra_operand *operands = j->problem->operands;
    ra_id first = insn->first_operand, end = first + insn->n_operands;
    j->fault.value = RA_NO_ID;
    const char *fault = choice_fault(j, insn);
    if (fault || j->answer->fate[j->fault.insn] == RA_REMOVED)
        return fault;
    for (ra_id o = first; o < end && !fault; o++) {
        j->fault.value = operands[o].value;
        fault = operand_fault(j, o);
        if (!fault && insn->kind == RA_INSN_COPY && __builtin_popcountll(extent_of(j, o)) > 1)
            fault = "a copy of several registers must be removed, and made of edits";
    }
    for (ra_id o = first; o < end && !fault; o++) {
        j->fault.value = operands[o].value;
        for (ra_id other = first; other < end && !fault && operands[o].value >= RA_REGS; other++)
            fault = other == o ? NULL : neighbour_fault(j, o, other);
    }
    return fault;
}

/* Edits.  */

/* Rises along the code: the start of a block, then before and after each instruction.  */
static uint64_t time_of(const ra_edit *edit)
{
    uint64_t within = edit->insn == RA_NO_ID ? 0 : 1 + 2 * (uint64_t)edit->insn + edit->after;
    return (uint64_t)edit->block << 32 | within;
}

static const char *place_fault(judge *j, const ra_edit *edit)
{
    const ra_problem *problem = j->problem;
    if (edit->block >= problem->graph.n_blocks)
        return "is in a block that does not exist";
    const ra_block *block = &problem->blocks[j->fault.block = edit->block];
    if (edit->insn != RA_NO_ID && (edit->insn < block->first_insn || edit->insn >= block->end_insn))
        return "is beside an instruction that its block does not have";
    j->fault.insn = edit->insn;
    if (edit->value != RA_NO_ID && edit->value >= problem->n_values)
        return "is for a value that does not exist";
    j->fault.value = edit->value;
    if (memcmp(&edit->after, &(bool){false}, sizeof(bool)) &&
        memcmp(&edit->after, &(bool){true}, sizeof(bool)))
        return "is neither before nor after";
    if (edit != j->answer->edits && time_of(edit) < time_of(edit - 1))
        return "is listed after one that runs later";
    if (edit->insn != RA_NO_ID && edit->after && problem->insns[edit->insn].kind == RA_INSN_BRANCH)
        return "follows a branch";
    if (block->first_insn == block->end_insn &&
        problem->graph.succ_start[edit->block] == problem->graph.succ_start[edit->block + 1])
        return "is in an exit block, which holds no code";
    return NULL;
}

static bool is_pair_move(const ra_edit *edit)
{
    return edit->kind == RA_EDIT_MOVE && edit->width == RA_16_BYTES &&
           (edit->to < RA_BANK_SIZE) != (edit->from < RA_BANK_SIZE);
}

static const char *side_fault(const judge *j, const ra_edit *edit, unsigned reg)
{
    if (reg >= RA_REGS)
        return "lacks a register";
    unsigned bank = reg / RA_BANK_SIZE;
    bool pair = bank == RA_GENERAL && is_pair_move(edit) && j->moves_pairs;
    if (!pair && !(j->widths[bank] >> edit->width & 1))
        return arena_printf(j->pool, "has a width that nothing in the function has in " REG_FORMAT,
                            REG_NAME(reg));
    if (pair && reg % 2)
        return "moves a pair that begins at an odd register";
    for (unsigned each = reg; each <= reg + pair; each++)
        if (!has(j->problem->allocatable[bank], each))
            return arena_printf(j->pool, "takes " REG_FORMAT ", which is not allocatable",
                                REG_NAME(each));
    return NULL;
}

static const char *remat_fault(const judge *j, const ra_edit *edit)
{
    const ra_problem *problem = j->problem;
    if (edit->constant >= problem->n_insns ||
        problem->insns[edit->constant].kind != RA_INSN_CONSTANT)
        return "rematerialises what is not a constant";
    const ra_insn *insn = &problem->insns[edit->constant];
    const ra_operand *operand = &problem->operands[insn->first_operand];
    unsigned bank = edit->to / RA_BANK_SIZE;
    if (operand->view->count[bank] == 1 && has(operand->view->starts[bank], edit->to))
        for (uint64_t left = insn->alternatives; left; left &= left - 1)
            if (rule_at(insn, (unsigned)__builtin_ctzll(left), operand->position).regs[bank])
                return NULL;
    return arena_printf(j->pool, "rematerialises a constant that cannot be made in " REG_FORMAT,
                        REG_NAME(edit->to));
}

static const char *edit_fault(judge *j, const ra_edit *edit)
{
    j->fault = (check_fault){NULL, RA_NO_ID, RA_NO_ID, RA_NO_ID};
    const char *fault = place_fault(j, edit);
    if (fault || edit->kind > RA_EDIT_REMAT || edit->width >= RA_WIDTHS)
        return fault ? fault : "has a kind or a width that does not exist";
    bool reads = edit->kind == RA_EDIT_MOVE || edit->kind == RA_EDIT_STORE;
    if ((reads && (fault = side_fault(j, edit, edit->from))) ||
        (edit->kind != RA_EDIT_STORE && (fault = side_fault(j, edit, edit->to))))
        return fault;
    if (edit->kind == RA_EDIT_REMAT)
        return remat_fault(j, edit);
    if (edit->kind != RA_EDIT_MOVE && edit->slot >= j->answer->n_slots[edit->width])
        return "takes a slot beyond those that the answer counts";
    return NULL;
}

static const char *outline_fault(const judge *j)
{
    const ra_problem *problem = j->problem;
    const ra_answer *answer = j->answer;
    if (answer->impossible != RA_NO_ID)
        return "the allocator found no registers for an instruction";
    if ((problem->n_insns && (!answer->fate || !answer->alternative)) ||
        (problem->n_operands && !answer->regs) || (answer->n_edits && !answer->edits))
        return "one of the answer's arrays is missing";
    if (problem->n_values > CHECK_MAX_ITEMS)
        return "the function has too many values to be checked";
    uint64_t most = (uint64_t)RA_MAX_UNITS * (problem->n_values - RA_REGS) + answer->n_edits;
    for (unsigned width = 0; width < RA_WIDTHS; width++) {
        if (answer->n_slots[width] > most + SPARE_SLOTS || answer->n_slots[width] > CHECK_MAX_ITEMS)
            return "the answer counts more slots than it could use";
        if (answer->n_slots[width] &&
            !((j->widths[RA_VECTOR] | j->widths[RA_PREDICATE]) >> width & 1))
            return "the answer counts slots of a width that nothing in the function has";
    }
    return NULL;
}

static const char *insns_fault(judge *j)
{
    const ra_problem *problem = j->problem;
    for (j->fault.block = 0; j->fault.block < problem->graph.n_blocks; j->fault.block++) {
        const ra_block *block = &problem->blocks[j->fault.block];
        for (j->fault.insn = block->first_insn; j->fault.insn < block->end_insn; j->fault.insn++) {
            const char *fault = insn_fault(j);
            if (fault)
                return fault;
        }
    }
    return NULL;
}

static const char *edits_fault(judge *j)
{
    for (uint32_t i = 0; i < j->answer->n_edits; i++) {
        const char *fault = edit_fault(j, &j->answer->edits[i]);
        if (fault)
            return arena_printf(j->pool, "edit %u %s", i, fault);
    }
    return NULL;
}

check_fault check_rules_obeyed(const ra_problem *problem, const ra_answer *answer, arena *pool)
{
    judge j = {problem, answer, pool, .fault = {NULL, RA_NO_ID, RA_NO_ID, RA_NO_ID}};
    find_widths(&j);
    if (answer->impossible < problem->n_insns)
        j.fault.insn = answer->impossible;
    const char *message = outline_fault(&j);
    message = message ? message : insns_fault(&j);
    message = message ? message : edits_fault(&j);
    j.fault.message = message;
    return j.fault;
}

const char *check_answer(const ra_problem *problem, const ra_answer *answer, ra_id *insn,
                         ra_id *value, arena *pool)
{
    check_fault fault = check_rules_obeyed(problem, answer, pool);
    if (!fault.message)
        fault = check_values_held(problem, answer, NULL, pool);
    *insn = fault.insn;
    *value = fault.value;
    if (fault.message && fault.insn == RA_NO_ID && fault.block != RA_NO_ID)
        return arena_printf(pool, "in block %u, %s", fault.block, fault.message);
    return fault.message;
}
