#include "core/ra/model/ease.h"

/* The registers of each bank that are left for reading, and for writing.  */
typedef struct room {
    int reads[RA_BANKS], writes[RA_BANKS];
} room;

typedef struct easing {
    const ra_problem *problem;
    const ra_insn *insn;
    const ra_operand *ops;
    ra_rule *rules; /* Of one alternative.  */
    room left;
    bool narrowed;
} easing;

static ra_rule *rule_of(const easing *e, const ra_operand *operand)
{
    return operand->position < RA_IN_ADDRESS ? &e->rules[operand->position] : NULL;
}

/* A bit for each bank that OPERAND may be in.  */
static unsigned banks_of(const easing *e, const ra_operand *operand)
{
    if (operand->value < RA_REGS)
        return 1U << operand->value / RA_BANK_SIZE;
    if (!rule_of(e, operand))
        return 1U << (operand->position == RA_IN_ADDRESS
                          ? RA_GENERAL
                          : e->problem->values[operand->value].natural_bank);
    unsigned banks = 0;
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        banks |= rule_of(e, operand)->regs[bank] & operand->view->starts[bank] ? 1U << bank : 0;
    return banks;
}

/* What an operand does to its registers, with the inputs that are tied to it.  0 for such an input,
   and for one that repeats another.  */
static unsigned role_of(const easing *e, const ra_operand *operand)
{
    const ra_rule *rule = rule_of(e, operand);
    unsigned role = operand->role | (rule && rule->early ? RA_EARLY : 0);
    if (rule && rule->tie != RA_NO_TIE)
        return 0;
    for (const ra_operand *other = e->ops; other != e->ops + e->insn->n_operands; other++)
        if (rule && rule_of(e, other) && rule_of(e, other)->tie == operand->position)
            role |= RA_READ;
        else if (other < operand && role == RA_READ && other->role == RA_READ &&
                 other->value == operand->value && other->view == operand->view &&
                 banks_of(e, other) == banks_of(e, operand))
            return 0;
    return role;
}

static bool take(easing *e, const ra_operand *operand, unsigned bank)
{
    unsigned role = role_of(e, operand);
    int count = operand->view->count[bank];
    if (operand->value < RA_REGS)
        count = __builtin_popcount(ra_operand_regs(operand, (ra_reg)operand->value) &
                                   e->problem->allocatable[bank]);
    int reads = e->left.reads[bank] - (role & (RA_READ | RA_EARLY) ? count : 0);
    int writes = e->left.writes[bank] - (role & RA_WRITE ? count : 0);
    if (reads < 0 || writes < 0)
        return false;
    e->left.reads[bank] = reads;
    e->left.writes[bank] = writes;
    return true;
}

static void confine(easing *e, unsigned position, unsigned bank)
{
    for (unsigned i = 0; i < e->insn->form->n_positions; i++)
        for (unsigned other = 0; other < RA_BANKS; other++)
            if (other != bank && (i == position || e->rules[i].tie == position))
                e->rules[i].regs[other] = 0;
    e->narrowed = true;
}

/* Gives OPERAND its natural bank, or else another of BANKS that has room.  */
static bool choose_bank(easing *e, const ra_operand *operand, unsigned banks)
{
    unsigned bank = e->problem->values[operand->value].natural_bank;
    for (unsigned tried = 0; tried < RA_BANKS; tried++, bank = (bank + 1) % RA_BANKS)
        if (banks >> bank & 1 && take(e, operand, bank)) {
            confine(e, operand->position, bank);
            return true;
        }
    return false;
}

/* Operands that have no choice go first.  */
static bool fits(easing *e)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        e->left.reads[bank] = e->left.writes[bank] =
            __builtin_popcount(e->problem->allocatable[bank]);
    for (unsigned flexible = 0; flexible < 2; flexible++)
        for (const ra_operand *operand = e->ops; operand != e->ops + e->insn->n_operands;
             operand++) {
            unsigned banks = banks_of(e, operand);
            if (!banks)
                return false;
            if ((__builtin_popcount(banks) > 1) != flexible || !role_of(e, operand))
                continue;
            if (flexible ? !choose_bank(e, operand, banks)
                         : !take(e, operand, (unsigned)__builtin_ctz(banks)))
                return false;
        }
    return true;
}

static void *copy_of(const void *items, size_t size, arena *pool)
{
    return memcpy(arena_alloc(pool, size), items, size);
}

bool ra_ease(ra_problem *problem, insn_id id, arena *pool)
{
    ra_insn insn = problem->insns[id];
    if (!insn.form)
        return false;
    size_t n_positions = insn.form->n_positions;
    ra_rule *rules =
        copy_of(insn.form->rules, sizeof *rules * n_positions * insn.form->n_alternatives, pool);
    bool changed = false;
    for (uint64_t left = insn.alternatives; left; left &= left - 1) {
        easing e = {problem, &insn, ra_operands_of(problem, &insn),
                    .rules = rules + (size_t)__builtin_ctzll(left) * n_positions};
        bool kept = fits(&e);
        insn.alternatives &= kept ? UINT64_MAX : ~(left & -left);
        changed |= !kept || e.narrowed;
    }
    if (!changed || !insn.alternatives)
        return false;
    ra_form *form = copy_of(insn.form, sizeof *form, pool);
    ra_insn *insns = copy_of(problem->insns, sizeof insn * problem->n_insns, pool);
    form->rules = rules;
    insn.form = form;
    insns[id] = insn;
    problem->insns = insns;
    return true;
}
