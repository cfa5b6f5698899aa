#include "core/ra/model/ease.h"

/* The registers of each bank that are left for reading, and for writing.  */
typedef struct room {
    ra_mask reads[RA_BANKS], writes[RA_BANKS];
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

/* The registers of BANK at which OPERAND may begin.  */
static ra_mask starts_of(const easing *e, const ra_operand *operand, unsigned bank)
{
    const ra_rule *rule = rule_of(e, operand);
    return operand->view->starts[bank] & (rule ? rule->regs[bank] : ~(ra_mask)0);
}

/* Takes the highest registers that will do, since the small classes are the low ones.  */
static bool take(easing *e, const ra_operand *operand, unsigned bank)
{
    unsigned role = role_of(e, operand);
    ra_mask *reads = &e->left.reads[bank], *writes = &e->left.writes[bank], taken = 0;
    bool is_read = role & (RA_READ | RA_EARLY), is_written = role & RA_WRITE;
    if (operand->value < RA_REGS)
        taken = ra_operand_regs(operand, (ra_reg)operand->value);
    else
        MASK_EACH (start, starts_of(e, operand, bank)) {
            ra_mask regs = ra_operand_regs(operand, (ra_reg)(bank * RA_BANK_SIZE + start));
            if (!(is_read && regs & ~*reads) && !(is_written && regs & ~*writes))
                taken = regs;
        }
    *reads &= is_read ? ~taken : ~(ra_mask)0;
    *writes &= is_written ? ~taken : ~(ra_mask)0;
    return taken;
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

/* Operands take their registers in this order: those with the least choice first.  */
enum { HARD, TUPLE, SMALL_CLASS, ONE_BANK, ANY_BANK, TURNS };

static unsigned turn_of(const easing *e, const ra_operand *operand, unsigned banks)
{
    unsigned bank = (unsigned)__builtin_ctz(banks);
    return operand->value < RA_REGS                                              ? HARD
           : banks & (banks - 1)                                                 ? ANY_BANK
           : operand->view->count[bank] > 1                                      ? TUPLE
           : __builtin_popcount(starts_of(e, operand, bank)) <= RA_BANK_SIZE / 2 ? SMALL_CLASS
                                                                                 : ONE_BANK;
}

static bool fits(easing *e)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        e->left.reads[bank] = e->left.writes[bank] = e->problem->allocatable[bank];
    for (unsigned turn = 0; turn < TURNS; turn++)
        for (const ra_operand *operand = e->ops; operand != e->ops + e->insn->n_operands;
             operand++) {
            unsigned banks = banks_of(e, operand);
            if (!banks)
                return false;
            if (turn_of(e, operand, banks) != turn || !role_of(e, operand))
                continue;
            if (turn == ANY_BANK ? !choose_bank(e, operand, banks)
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
