#include "core/ra/model/validate.h"

#include "core/ra/model/syntax.h"

static bool bank_has_width(unsigned bank, unsigned width)
{
    if (bank == RA_PREDICATE)
        return width == RA_SCALABLE_PREDICATE;
    return width <= (bank == RA_GENERAL ? RA_8_BYTES : RA_SCALABLE_VECTOR);
}

/* True if one move takes SHAPE from a vector register to general ones.  */
static bool crosses_banks(const ra_view *shape)
{
    bool pair = shape->width[RA_VECTOR] == RA_16_BYTES;
    return shape->count[RA_VECTOR] == 1 && shape->count[RA_GENERAL] == (pair ? 2 : 1) &&
           shape->width[RA_GENERAL] == (pair ? RA_8_BYTES : shape->width[RA_VECTOR]) &&
           !(pair && shape->starts[RA_GENERAL] & ~(ra_mask)RA_EVEN_REGS);
}

const char *ra_shape_fault(const ra_view *shape)
{
    const ra_mask *starts = shape->starts;
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        if (starts[bank] & ~ra_starts_that_fit(shape->count[bank]))
            return "the shape starts at a register where it does not fit";
        if (starts[bank] && !bank_has_width(bank, shape->width[bank]))
            return "the widths are 4 or 8 for x, 4, 8, 16 or z for v, and p for p";
    }
    if (starts[RA_PREDICATE] && starts[RA_GENERAL] | starts[RA_VECTOR])
        return "a shape that starts in p registers can start in no others";
    if (starts[RA_GENERAL] && starts[RA_VECTOR] && !crosses_banks(shape))
        return "a shape in both x and v is one register of the same width in each, "
               "or x:2*8 at even registers and v:1*16";
    return NULL;
}

const char *ra_alternative_fault(const ra_form *form, unsigned alternative)
{
    const ra_rule *rules = form->rules + alternative * form->n_positions;
    if (form->commutative != RA_NO_TIE && form->commutative + 1 >= form->n_positions)
        return "the positions that commute are not both in the form";
    for (const ra_rule *rule = rules; rule != rules + form->n_positions; rule++)
        if (rule->tie != RA_NO_TIE &&
            (rule->tie >= form->n_positions || rules[rule->tie].tie != RA_NO_TIE))
            return "a tie must name a position of the form that is not tied itself";
    return NULL;
}

static const char *part_fault(const ra_value *value, const ra_view *view)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        if (!value->units[bank])
            continue;
        if (!view->starts[bank] || view->first[bank] + view->count[bank] > value->units[bank] ||
            view->width[bank] > value->width[bank] ||
            (view->count[bank] > 1 && view->width[bank] != value->width[bank]))
            return "an operand's shape is no part of its value, in a bank where that can live";
    }
    bool whole = value->units[RA_GENERAL] && value->units[RA_VECTOR];
    return whole && view->first[RA_GENERAL] ? "a value that is named in halves can live only in x"
                                            : NULL;
}

static const char *operand_fault(const ra_problem *problem, const ra_insn *insn,
                                 const ra_operand *op)
{
    if (op->position < RA_IN_ADDRESS && !(insn->form && op->position < insn->form->n_positions))
        return "an operand has a position that the instruction's form lacks";
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        if ((insn->kind == RA_INSN_COPY || insn->kind == RA_INSN_CONSTANT) &&
            op->view->count[bank] == 1 && op->view->starts[bank] &&
            problem->allocatable[bank] & ~op->view->starts[bank])
            return "a copy or a constant of one register must be able to start at any that is "
                   "allocatable";
    if (op->value >= RA_REGS)
        return part_fault(&problem->values[op->value], op->view);
    unsigned bank = op->value / RA_BANK_SIZE;
    bool fits = ra_starts_that_fit(op->view->count[bank]) >> op->value % RA_BANK_SIZE & 1;
    return fits && bank_has_width(bank, op->view->width[bank])
               ? NULL
               : "a hard register's shape does not fit its bank";
}

static bool lives_in(const ra_problem *problem, const ra_operand *op, unsigned bank)
{
    return op->value < RA_REGS ? op->value / RA_BANK_SIZE == bank
                               : problem->values[op->value].units[bank] != 0;
}

static const char *copy_fault(const ra_problem *problem, const ra_operand *ops)
{
    for (unsigned i = 0; i < 2; i++)
        for (unsigned bank = 0; bank < RA_BANKS; bank++) {
            const ra_view *own = ops[i].view, *other = ops[!i].view;
            if (lives_in(problem, &ops[i], bank) &&
                (!own->starts[bank] || !other->starts[bank] ||
                 own->count[bank] != other->count[bank] || own->width[bank] != other->width[bank]))
                return "the sides of a copy differ in size";
            ra_mask regs = ((1U << own->count[bank]) - 1) << ops[i].value % RA_BANK_SIZE;
            if (ops[i].value / RA_BANK_SIZE == bank && regs & ~problem->allocatable[bank])
                return "a copy names a register that is not allocatable";
        }
    return NULL;
}

/* True if INSN has one operand for each of ROLES, which ends in 0.  */
static bool has_roles(const ra_insn *insn, const ra_operand *ops, const uint8_t *roles)
{
    unsigned i = 0;
    while (i < insn->n_operands && ops[i].role == roles[i])
        i++;
    return i == insn->n_operands && !roles[i];
}

static bool is_value_of(const ra_operand *op, unsigned width)
{
    return op->value >= RA_REGS && op->view->count[RA_GENERAL] == 1 &&
           op->view->width[RA_GENERAL] == width;
}

static const char *kind_fault(const ra_problem *problem, const ra_insn *insn, const ra_operand *ops)
{
    switch (insn->kind) {
    case RA_INSN_COPY:
        return has_roles(insn, ops, (uint8_t[]){RA_WRITE, RA_READ, 0}) && !insn->form
                   ? copy_fault(problem, ops)
                   : "a copy has a def, then a use, and no form";
    case RA_INSN_EXTEND:
        return has_roles(insn, ops, (uint8_t[]){RA_READ, RA_WRITE, 0}) &&
                       is_value_of(&ops[0], RA_4_BYTES) && is_value_of(&ops[1], RA_8_BYTES)
                   ? NULL
                   : "an extension has a use of 4 bytes, then a def of 8, both of values";
    case RA_INSN_CONSTANT:
    case RA_INSN_UNDEFINE:
        return has_roles(insn, ops, (uint8_t[]){RA_WRITE, 0}) && ops[0].value >= RA_REGS
                   ? NULL
                   : "this kind of instruction has one operand, a def of a value";
    default:
        return NULL;
    }
}

static bool share_units(const ra_problem *problem, const ra_operand *a, const ra_operand *b)
{
    if (a->value != b->value || a->value < RA_REGS)
        return false;
    unsigned bank = problem->values[a->value].natural_bank;
    return ra_run_of(a->view->first[bank], a->view->count[bank]) &
           ra_run_of(b->view->first[bank], b->view->count[bank]);
}

/* What is wrong with INPUT, which is tied to the position TIE, beside OTHER.  */
static const char *tie_fault(const ra_problem *problem, const ra_operand *input, unsigned tie,
                             const ra_operand *other, unsigned other_tie)
{
    bool same = input->value == other->value &&
                (input->value < RA_REGS || share_units(problem, input, other));
    if (other->position != tie)
        return other_tie == tie && !same ? "inputs that are tied to one output must be the same"
                                         : NULL;
    if (input->role != RA_READ || !(other->role & RA_WRITE))
        return "a tie must lead from a use to an output";
    bool must_be_same = other->role & RA_READ || input->value < RA_REGS || other->value < RA_REGS;
    return must_be_same && !same ? "a tie to an update or a hard register must join equals" : NULL;
}

static const char *pair_fault(const ra_problem *problem, const ra_insn *insn, const ra_operand *a,
                              const ra_operand *b)
{
    if (a->role & b->role & RA_WRITE && share_units(problem, a, b))
        return "two operands write the same unit";
    if (a->position >= RA_IN_ADDRESS || b->position >= RA_IN_ADDRESS)
        return NULL;
    const char *fault = a->position == b->position ? "two operands have one position" : NULL;
    for (uint64_t left = insn->alternatives; left && !fault; left &= left - 1) {
        const ra_rule *rules = insn->form->rules + __builtin_ctzll(left) * insn->form->n_positions;
        if (rules[a->position].tie != RA_NO_TIE)
            fault = tie_fault(problem, a, rules[a->position].tie, b, rules[b->position].tie);
    }
    return fault;
}

static bool same_size(const ra_view *a, const ra_view *b)
{
    return !memcmp(a->count, b->count, sizeof a->count) &&
           !memcmp(a->width, b->width, sizeof a->width);
}

/* True if constant ID may stand for the one that it repeats, wherever either is made.  */
static bool repeats_its_like(const ra_problem *problem, insn_id id)
{
    const ra_insn *own = &problem->insns[id];
    if (own->kind != RA_INSN_CONSTANT || own->repeats > id)
        return false;
    const ra_insn *first = own - own->repeats;
    return first->kind == RA_INSN_CONSTANT && !first->repeats && own->n_operands == 1 &&
           own->remat_cost == first->remat_cost &&
           same_size(ra_operands_of(problem, own)->view, ra_operands_of(problem, first)->view);
}

const char *ra_insn_fault(const ra_problem *problem, block_id block, insn_id id)
{
    const ra_block *home = &problem->blocks[block];
    const ra_insn *insn = &problem->insns[id];
    const ra_operand *ops = problem->operands + insn->first_operand;
    if (insn->kind == RA_INSN_BRANCH && (id + 1 != home->end_insn || home->live_out))
        return "a branch must end its block, which can then have no live-out registers";
    if (id + insn->pair_hint < home->first_insn || id + insn->pair_hint >= home->end_insn)
        return "an instruction can pair only with another of its block";
    if (insn->repeats && !repeats_its_like(problem, id))
        return "a constant can repeat only an earlier one of its size and cost that repeats none";
    if (insn->clobbers && insn->kind != RA_INSN_PLAIN && insn->kind != RA_INSN_BRANCH)
        return "only a plain instruction or a branch can have clobbers";
    const char *fault = NULL;
    for (unsigned i = 0; i < insn->n_operands && !fault; i++)
        fault = operand_fault(problem, insn, &ops[i]);
    for (unsigned i = 0; i < insn->n_operands && !fault; i++)
        for (unsigned k = 0; k < insn->n_operands && !fault; k++)
            fault = i == k ? NULL : pair_fault(problem, insn, &ops[i], &ops[k]);
    return fault ? fault : kind_fault(problem, insn, ops);
}

const char *ra_edge_fault(const ra_problem *problem, edge_id id)
{
    cfg_edge edge = problem->graph.edges[id];
    if (edge.to == 0)
        return "no edge can lead to block 0, which is the entry";
    if (problem->delivers[id] &&
        (edge.to <= edge.from || cfg_n_preds(&problem->graph, edge.to) != 1))
        return "an edge that delivers must be the only way into a later block";
    const ra_block *to = &problem->blocks[edge.to];
    if (problem->delivers[id] && to->first_insn == to->end_insn &&
        !cfg_n_succs(&problem->graph, edge.to))
        return "an edge that delivers cannot lead to an empty exit";
    return NULL;
}
