#include "core/ra/legalise/repairs.h"

/* In the unit of an alternative's penalty, a quarter of an instruction.  */
enum { NEW_BASE_COST = 4, REGISTER_COST = 8, POOL_COST = 12, STACK_COST = 16, HOPELESS = 4000 };

static const repair NO_REPAIR = {REPAIR_NONE, 0, 0, 0};

typedef struct priced_repair {
    repair first;
    unsigned cost; /* Of all that the alternative needs.  */
} priced_repair;

static unsigned count_of(const insn_shape *insn)
{
    return insn->facts->form.n_positions;
}

static unsigned tie_of(const insn_shape *insn, unsigned alternative, unsigned position)
{
    return insn->facts->matches[alternative * count_of(insn) + position];
}

static bool is_value(const insn_shape *insn, unsigned position)
{
    return insn->operands[position].kind == OPERAND_VALUE;
}

static bool is_hard_reg(const insn_shape *insn, unsigned position)
{
    return insn->operands[position].kind == OPERAND_HARD_REG;
}

static repair simple(repair_kind kind, unsigned position)
{
    return (repair){kind, position, 0, 0};
}

/* Operands that are tied are one place, so they go to the frame together.  */
static repair into_stack(const insn_shape *insn, unsigned alternative, unsigned position)
{
    unsigned tie = tie_of(insn, alternative, position), head = tie == RA_NO_TIE ? position : tie;
    repair result = simple(REPAIR_INTO_STACK, head);
    for (unsigned i = 0; i < count_of(insn); i++)
        if (i == head || tie_of(insn, alternative, i) == head)
            result.sharers |= 1U << i;
    return result;
}

/* A tied input of an asm may be whatever its output may.  */
static bool allows_memory(const insn_shape *insn, unsigned alternative, unsigned position)
{
    unsigned tie = insn->is_asm ? tie_of(insn, alternative, position) : RA_NO_TIE;
    const operand_facts *operand = &insn->facts->operands[tie == RA_NO_TIE ? position : tie];
    return (operand->some_memory | operand->anything) >> alternative & 1;
}

/* What would make operand POSITION fit ALTERNATIVE, whatever the others are.  */
static priced_repair fit_operand(const insn_shape *insn, unsigned alternative, unsigned position)
{
    const operand_shape *operand = &insn->operands[position];
    bool in_memory = allows_memory(insn, alternative, position);
    if (operand->kind == OPERAND_MEMORY && in_memory && !operand->has_pseudo_base)
        return (priced_repair){simple(REPAIR_NEW_BASE, position), NEW_BASE_COST};
    if (operand->in_register >> alternative & 1 && operand->kind != OPERAND_VALUE &&
        !operand->is_only_copied)
        return (priced_repair){simple(REPAIR_INTO_REG, position), REGISTER_COST};
    if (!in_memory || operand->kind == OPERAND_MEMORY)
        return (priced_repair){NO_REPAIR, HOPELESS};
    if (operand->can_be_pooled && tie_of(insn, alternative, position) == RA_NO_TIE)
        return (priced_repair){simple(REPAIR_INTO_POOL, position), POOL_COST};
    return (priced_repair){into_stack(insn, alternative, position), STACK_COST};
}

/* How many operands that are written, or else that are read, overlap the hard register at
   POSITION.  */
static unsigned count_overlaps(const insn_shape *insn, unsigned position, bool written)
{
    unsigned count = 0;
    MASK_EACH (i, insn->operands[position].mentioned_by) {
        const operand_facts *other = &insn->facts->operands[i];
        count += written ? other->is_output
                         : other->is_input || insn->operands[i].kind == OPERAND_MEMORY;
    }
    return count;
}

/* An asm's register variable keeps its register, so what is tied to it must come to it.  */
static repair join_in_register(const insn_shape *insn, unsigned input, unsigned output)
{
    if (insn->is_asm && is_hard_reg(insn, output) && !count_overlaps(insn, output, false))
        return (repair){REPAIR_INTO_PARTNER, input, output, 0};
    if (insn->is_asm && is_hard_reg(insn, input) && !insn->operands[input].is_fixed &&
        is_value(insn, output) && !count_overlaps(insn, input, true) &&
        count_overlaps(insn, input, false) == 1)
        return (repair){REPAIR_BORROW_PARTNER, output, input, 0};
    return simple(REPAIR_INTO_REG, is_value(insn, output) ? input : output);
}

/* What would end the clash that ALTERNATIVE has at POSITION.  */
static priced_repair end_clash(const insn_shape *insn, unsigned alternative, unsigned position)
{
    unsigned tie = tie_of(insn, alternative, position);
    bool in_register = insn->operands[position].in_register >> alternative & 1;
    if (tie == RA_NO_TIE && in_register)
        return (priced_repair){simple(REPAIR_INTO_REG, position), REGISTER_COST};
    if (tie != RA_NO_TIE && in_register && !(is_value(insn, position) && is_value(insn, tie)))
        return (priced_repair){join_in_register(insn, position, tie), REGISTER_COST};
    if (insn->is_asm && !in_register && !insn->operands[position].is_block &&
        allows_memory(insn, alternative, position))
        return (priced_repair){into_stack(insn, alternative, position), STACK_COST};
    return (priced_repair){NO_REPAIR, HOPELESS};
}

/* Operands are fitted from the last to the first, and clashes are ended after that.  */
static priced_repair plan_alternative(const insn_shape *insn, unsigned alternative)
{
    priced_repair plan = {NO_REPAIR, 0};
    if (insn->clashes[alternative] != RA_NO_TIE)
        plan = end_clash(insn, alternative, insn->clashes[alternative]);
    plan.cost += insn->facts->form.penalties[alternative];
    for (unsigned i = 0; i < count_of(insn); i++)
        if (!(insn->operands[i].accepted >> alternative & 1)) {
            priced_repair fit = fit_operand(insn, alternative, i);
            plan = (priced_repair){fit.first, plan.cost + fit.cost};
        }
    return plan;
}

static priced_repair cheapest_plan(const insn_shape *insn)
{
    priced_repair best = {NO_REPAIR, HOPELESS};
    for (alternative_set left = insn->facts->enabled; left; left &= left - 1) {
        priced_repair plan = plan_alternative(insn, (unsigned)__builtin_ctzll(left));
        best = plan.cost < best.cost ? plan : best;
    }
    return best;
}

/* The alternatives that take each operand, taken alone.  */
static alternative_set accepted_by_all(const insn_shape *insn)
{
    alternative_set found = insn->facts->enabled;
    for (unsigned i = 0; i < count_of(insn); i++)
        found &= insn->operands[i].accepted;
    return found;
}

alternative_set viable_alternatives(const insn_shape *insn)
{
    alternative_set found = accepted_by_all(insn);
    for (alternative_set left = found; left; left &= left - 1)
        if (insn->clashes[__builtin_ctzll(left)] != RA_NO_TIE)
            found &= ~(left & -left);
    return found;
}

/* An allocator swaps only values that it places, and an earlier pass may have chosen hard registers
   that fit the other order alone.  */
static bool is_hard_pair(const insn_shape *insn)
{
    unsigned first = insn->facts->form.commutative;
    return insn->operands[first].is_whole_register && insn->operands[first + 1].is_whole_register &&
           (is_hard_reg(insn, first) || is_hard_reg(insn, first + 1));
}

repair plan_repair(const insn_shape *insn, const insn_shape *swapped)
{
    priced_repair best = cheapest_plan(insn);
    bool swaps =
        swapped && (insn->is_asm ? best.cost == HOPELESS && cheapest_plan(swapped).cost < HOPELESS
                                 : is_hard_pair(insn) && viable_alternatives(swapped));
    return swaps ? simple(REPAIR_SWAP, insn->facts->form.commutative) : best.first;
}

repair plan_free_result(const insn_shape *insn)
{
    if (insn->is_asm || insn->facts->operands[0].is_input || !is_hard_reg(insn, 0) ||
        insn->operands[0].is_fixed)
        return NO_REPAIR;
    for (alternative_set left = accepted_by_all(insn); left; left &= left - 1) {
        unsigned alternative = (unsigned)__builtin_ctzll(left), clash = insn->clashes[alternative];
        if (clash != RA_NO_TIE && tie_of(insn, alternative, clash) == 0 && is_value(insn, clash))
            return simple(REPAIR_INTO_REG, 0);
    }
    return NO_REPAIR;
}

/* The alternatives in which a place in the frame could stand for an operand, and so free a
   register.  The operand may be memory whose address takes registers, if it is only a value to the
   asm: that is so where anything will do, or where some alternative takes it in a register.  */
static alternative_set frees_register_in(const insn_shape *insn, unsigned position)
{
    const operand_facts *facts = &insn->facts->operands[position];
    const operand_shape *operand = &insn->operands[position];
    if (operand->kind == OPERAND_VALUE)
        return facts->some_memory | facts->anything;
    if (!operand->can_be_copied || !operand->n_pseudos)
        return 0;
    return facts->anything | (operand->in_register && !facts->is_output ? facts->some_memory : 0);
}

repair plan_relief(const insn_shape *insn)
{
    alternative_set viable = viable_alternatives(insn);
    for (unsigned i = 0; i < count_of(insn); i++) {
        alternative_set in_memory = frees_register_in(insn, i) & viable;
        if (in_memory)
            return into_stack(insn, (unsigned)__builtin_ctzll(in_memory), i);
    }
    /* Where anything will do, GCC's combiner may leave an expression that no instruction computes
       and no template can print.  */
    for (unsigned i = 0; i < count_of(insn); i++) {
        const operand_facts *facts = &insn->facts->operands[i];
        if (facts->anything & viable && !facts->is_output && insn->operands[i].n_pseudos)
            return simple(REPAIR_TERM_INTO_STACK, i);
    }
    /* A base and an index take two registers, where their sum takes one.  */
    for (unsigned i = 0; i < count_of(insn); i++) {
        bool is_memory = insn->operands[i].kind == OPERAND_MEMORY;
        if (insn->operands[i].n_pseudos > 1 && (is_memory || insn->facts->operands[i].address))
            return simple(is_memory ? REPAIR_NEW_BASE : REPAIR_INTO_REG, i);
    }
    return NO_REPAIR;
}

alternative_set alternatives_undoing(const insn_shape *insn, repair plan)
{
    alternative_set undoing = 0;
    for (unsigned i = 0; plan.kind == REPAIR_INTO_STACK && i < insn->facts->form.n_alternatives;
         i++)
        undoing |= (alternative_set)!allows_memory(insn, i, plan.position) << i;
    return viable_alternatives(insn) & ~undoing ? insn->facts->enabled & undoing : 0;
}
