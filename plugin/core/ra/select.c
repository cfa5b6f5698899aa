/* Chooses a bank for each value and an alternative for each instruction.

       t = [p]          ldr w0, [x1]                 ldr s0, [x1]
       f = float t      scvtf s0, w0         =>      scvtf s0, s0

   Every value starts in its natural bank.  Where that makes an instruction dear, its values try
   the other banks, each with the values that are copies of it, and then with those that it is
   computed with.  Instructions that will be removed because nothing reads their results are found
   first, so that they sway nothing.  */
#include "core/ra/state.h"

/* Costs are in the unit of a form's penalties, which is a quarter of an instruction or so.  */
enum {
    TRANSFER_COST = 8, /* A move between banks is slower than most instructions.  */
    TIE_COST = 3,      /* A copy, against which a pattern's own way round (movprfx) should win.  */
    STRAY_COST = 1,    /* A copy that only hard registers on either side of a tie call for.  */
    NO_WAY = 1 << 20,
    MAX_CLUSTER = 16, /* Copies of one value that are tried together.  */
    ROUNDS = 2,
};

typedef struct selection {
    ra_state *s;
    insn_id *last_insn; /* By value: the last that names it.  */
    /* By value: a hard register that it is copied to or from, and the frequency of its first
       instruction.  */
    ra_reg *partner;
    float *first_frequency;
    uint32_t *cost;  /* By instruction.  */
    uint32_t *start; /* By value: where its instructions begin in USERS.  */
    insn_id *users;
    float *frequency; /* By instruction.  */
} selection;

static const ra_operand *operands_of(const ra_function *fn, const ra_insn *insn)
{
    return fn->operands + insn->first_operand;
}

static bool is_unread(const ra_function *fn, const ra_insn *insn, const uint32_t *reads)
{
    if (insn->kind == RA_INSN_PLAIN || insn->kind == RA_INSN_BRANCH)
        return false;
    const ra_operand *ops = operands_of(fn, insn);
    for (unsigned i = 0; i < insn->n_operands; i++)
        if (ops[i].role & RA_WRITE && (ops[i].value < RA_REGS || reads[ops[i].value]))
            return false;
    return true;
}

static void remove_unread(selection *sel)
{
    const ra_function *fn = sel->s->fn;
    uint32_t *reads = ARENA_ZERO(sel->s->pool, uint32_t, fn->n_values);
    for (operand_id o = 0; o < fn->n_operands; o++)
        reads[fn->operands[o].value] += fn->operands[o].role & RA_READ;
    for (insn_id i = fn->n_insns; i-- > 0;) {
        const ra_operand *ops = operands_of(fn, &fn->insns[i]);
        bool unread = is_unread(fn, &fn->insns[i], reads);
        sel->s->fate[i] = unread ? RA_REMOVED : RA_KEPT;
        for (unsigned k = 0; k < fn->insns[i].n_operands; k++)
            if (unread) {
                reads[ops[k].value] -= ops[k].role & RA_READ;
                sel->s->lost_a_write[ops[k].value] |= ops[k].role & RA_WRITE;
            } else if (sel->last_insn[ops[k].value] == NO_ID) {
                sel->last_insn[ops[k].value] = i;
            }
    }
}

/* Finds the frequencies and the partners, which many functions never need.  */
static void study_values(selection *sel)
{
    const ra_function *fn = sel->s->fn;
    if (sel->partner)
        return;
    sel->partner = ARENA_ONES(sel->s->pool, ra_reg, fn->n_values);
    sel->first_frequency = ARENA_RAW(sel->s->pool, float, fn->n_values);
    sel->frequency = ARENA_RAW(sel->s->pool, float, fn->n_insns);
    for (block_id b = fn->graph.n_blocks; b-- > 0;)
        for (insn_id i = fn->blocks[b].first_insn; i < fn->blocks[b].end_insn; i++) {
            const ra_operand *ops = operands_of(fn, &fn->insns[i]);
            sel->frequency[i] = fn->blocks[b].frequency;
            for (unsigned k = 0; k < fn->insns[i].n_operands; k++) {
                sel->first_frequency[ops[k].value] = fn->blocks[b].frequency;
                if (fn->insns[i].kind == RA_INSN_COPY && ops[!k].value < RA_REGS)
                    sel->partner[ops[k].value] = (ra_reg)ops[!k].value;
            }
            if (fn->insns[i].kind == RA_INSN_COPY && sel->partner[ops[0].value] == RA_NO_REG)
                sel->partner[ops[0].value] = sel->partner[ops[1].value];
        }
}

unsigned ra_operand_bank(const ra_state *s, const ra_insn *insn, unsigned alternative, bool swapped,
                         const ra_operand *operand, ra_rule *rule)
{
    unsigned position = operand->position, own = s->bank_of[operand->value];
    if (position == RA_ANYWHERE || operand->value < RA_REGS) {
        *rule = (ra_rule){{~0U, ~0U, ~0U}, RA_NO_TIE, false};
        if (position < RA_IN_ADDRESS)
            rule->early = insn->form->rules[alternative * insn->form->n_positions + position].early;
        if (operand->value < RA_REGS)
            return own;
    } else if (position == RA_IN_ADDRESS) {
        *rule = (ra_rule){{[RA_GENERAL] = ~0U}, RA_NO_TIE, false};
    } else {
        const ra_form *form = insn->form;
        if (swapped && position - form->commutative < 2)
            position = 2U * form->commutative + 1 - position;
        *rule = form->rules[alternative * form->n_positions + position];
    }
    for (unsigned i = 0, bank = own; i < RA_BANKS; i++, bank = (bank + 1) % RA_BANKS)
        if (rule->regs[bank] & operand->view->starts[bank])
            return bank;
    return RA_BANKS;
}

/* What it probably costs for INPUT to hand its register to the output at POSITION.  A value that
   was made in a much colder block is taken to live round a loop.  */
static uint32_t tie_cost(selection *sel, insn_id id, const ra_operand *input, unsigned position)
{
    const ra_insn *insn = &sel->s->fn->insns[id];
    const ra_operand *output = operands_of(sel->s->fn, insn), *last = output + insn->n_operands - 1;
    while (output != last && output->position != position)
        output++;
    if (output->value == input->value)
        return 0;
    study_values(sel);
    if (sel->last_insn[input->value] != id ||
        sel->frequency[id] > 2 * sel->first_frequency[input->value])
        return TIE_COST;
    ra_reg wanted = sel->partner[output->value];
    return wanted == RA_NO_REG || wanted == sel->partner[input->value] ? 0 : STRAY_COST;
}

static uint32_t alternative_cost(selection *sel, insn_id id, unsigned alternative, bool swapped)
{
    const ra_state *s = sel->s;
    const ra_insn *insn = &s->fn->insns[id];
    const ra_operand *ops = operands_of(s->fn, insn);
    uint32_t cost = insn->form ? insn->form->penalties[alternative] : 0;
    for (unsigned i = 0; i < insn->n_operands; i++) {
        ra_rule rule;
        unsigned bank = ra_operand_bank(s, insn, alternative, swapped, &ops[i], &rule);
        if (bank == RA_BANKS)
            return NO_WAY;
        if (bank != s->bank_of[ops[i].value])
            cost +=
                ops[i].role & RA_READ && ops[i].role & RA_WRITE ? 2 * TRANSFER_COST : TRANSFER_COST;
        else if (rule.tie != RA_NO_TIE)
            cost += tie_cost(sel, id, &ops[i], rule.tie);
    }
    return cost;
}

/* True if both operands of the commutative pair are values that we place.  */
static bool can_swap(const ra_function *fn, const ra_insn *insn)
{
    if (!insn->form || insn->form->commutative == RA_NO_TIE)
        return false;
    const ra_operand *ops = operands_of(fn, insn);
    unsigned found = 0;
    for (unsigned i = 0; i < insn->n_operands; i++)
        found += ops[i].value >= RA_REGS && (unsigned)ops[i].position - insn->form->commutative < 2;
    return found == 2;
}

/* A swap would part inputs that are tied to one output because they are equal.  */
static bool has_one_tie(const ra_form *form, unsigned alternative)
{
    unsigned ties = 0;
    for (unsigned i = 0; i < form->n_positions; i++)
        ties += form->rules[alternative * form->n_positions + i].tie != RA_NO_TIE;
    return ties == 1;
}

/* Takes the cheapest way to do an instruction with the banks as they are, and gives its cost.  */
static uint32_t choose_alternative(selection *sel, insn_id id)
{
    ra_state *s = sel->s;
    const ra_insn *insn = &s->fn->insns[id];
    if (insn->kind == RA_INSN_UNDEFINE)
        return 0;
    if (insn->kind == RA_INSN_COPY) {
        const ra_operand *ops = operands_of(s->fn, insn);
        return s->bank_of[ops[0].value] == s->bank_of[ops[1].value] ? 0 : TRANSFER_COST;
    }
    uint32_t best = NO_WAY;
    for (uint64_t left = insn->alternatives; left && best; left &= left - 1) {
        unsigned alternative = (unsigned)__builtin_ctzll(left);
        for (unsigned swapped = 0; swapped < 2; swapped++) {
            if (swapped && !(best && can_swap(s->fn, insn) && has_one_tie(insn->form, alternative)))
                break;
            uint32_t cost = alternative_cost(sel, id, alternative, swapped);
            if (cost < best) {
                best = cost;
                s->alternative[id] = (uint8_t)alternative;
                s->fate[id] = swapped ? RA_SWAPPED : RA_KEPT;
            }
        }
    }
    return best;
}

static void index_users(selection *sel)
{
    const ra_function *fn = sel->s->fn;
    sel->start = ARENA_ZERO(sel->s->pool, uint32_t, fn->n_values + 2);
    sel->users = ARENA_RAW(sel->s->pool, insn_id, fn->n_operands);
    for (operand_id o = 0; o < fn->n_operands; o++)
        sel->start[fn->operands[o].value + 2]++;
    for (value_id v = 0; v < fn->n_values; v++)
        sel->start[v + 2] += sel->start[v + 1];
    for (insn_id i = 0; i < fn->n_insns; i++)
        for (unsigned k = 0; k < fn->insns[i].n_operands; k++)
            sel->users[sel->start[operands_of(fn, &fn->insns[i])[k].value + 1]++] = i;
}

/* Moves the COUNT values of CLUSTER to BANK, and gives the change in cost.  */
static float move_cluster(selection *sel, const value_id *cluster, unsigned count, unsigned bank)
{
    for (unsigned c = 0; c < count; c++)
        sel->s->bank_of[cluster[c]] = (uint8_t)bank;
    float change = 0;
    for (unsigned c = 0; c < count; c++)
        for (uint32_t u = sel->start[cluster[c]]; u < sel->start[cluster[c] + 1]; u++) {
            insn_id i = sel->users[u];
            if (sel->s->fate[i] == RA_REMOVED)
                continue;
            uint32_t cost = choose_alternative(sel, i);
            change += ((float)cost - (float)sel->cost[i]) * sel->frequency[i];
            sel->cost[i] = cost;
        }
    return change;
}

/* True if some alternative of INSN takes both A and B in BANK.  */
static bool takes_both(const ra_insn *insn, const ra_operand *a, const ra_operand *b, unsigned bank)
{
    if (!insn->form || a->position >= RA_IN_ADDRESS || b->position >= RA_IN_ADDRESS)
        return false;
    for (uint64_t left = insn->alternatives; left; left &= left - 1) {
        const ra_rule *rules =
            insn->form->rules + (size_t)__builtin_ctzll(left) * insn->form->n_positions;
        if (rules[a->position].regs[bank] && rules[b->position].regs[bank])
            return true;
    }
    return false;
}

/* Adds to the COUNT values of CLUSTER those that INSN names with VALUE, if they are in the same
   bank and could be in BANK.  Gives the new count.  */
static unsigned gather_from(const ra_state *s, const ra_insn *insn, value_id value,
                            value_id *cluster, unsigned count, unsigned bank)
{
    const ra_operand *ops = operands_of(s->fn, insn), *own = ops;
    while (own->value != value)
        own++;
    for (unsigned i = 0; i < insn->n_operands && count < MAX_CLUSTER; i++) {
        value_id other = ops[i].value;
        bool wanted = other >= RA_REGS && s->bank_of[other] == s->bank_of[value] &&
                      s->fn->values[other].units[bank];
        for (unsigned k = 0; k < count; k++)
            wanted &= cluster[k] != other;
        if (wanted && (insn->kind == RA_INSN_COPY || takes_both(insn, own, &ops[i], bank)))
            cluster[count++] = other;
    }
    return count;
}

/* Extends the COUNT values of CLUSTER through copies, and with ALL through any instruction.  */
static unsigned gather(const selection *sel, value_id *cluster, unsigned count, unsigned bank,
                       bool all)
{
    for (unsigned c = 0; c < count; c++)
        for (uint32_t u = sel->start[cluster[c]]; u < sel->start[cluster[c] + 1]; u++) {
            const ra_insn *insn = &sel->s->fn->insns[sel->users[u]];
            if (all || insn->kind == RA_INSN_COPY)
                count = gather_from(sel->s, insn, cluster[c], cluster, count, bank);
        }
    return count;
}

static bool try_cluster(selection *sel, const value_id *cluster, unsigned count, unsigned bank)
{
    unsigned before = sel->s->bank_of[cluster[0]];
    if (move_cluster(sel, cluster, count, bank) < 0)
        return true;
    move_cluster(sel, cluster, count, before);
    return false;
}

static void try_other_banks(selection *sel, value_id value, bool transfers)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        value_id cluster[MAX_CLUSTER] = {value};
        if (bank == sel->s->bank_of[value] || !sel->s->fn->values[value].units[bank])
            continue;
        if (try_cluster(sel, cluster, 1, bank))
            return;
        unsigned count = gather(sel, cluster, 1, bank, false);
        if (count > 1 && try_cluster(sel, cluster, count, bank))
            return;
        unsigned more = transfers ? gather(sel, cluster, count, bank, true) : count;
        if (more > count && try_cluster(sel, cluster, more, bank))
            return;
    }
}

static void improve_banks(selection *sel)
{
    const ra_function *fn = sel->s->fn;
    uint8_t *tried = ARENA_ZERO(sel->s->pool, uint8_t, fn->n_values);
    index_users(sel);
    study_values(sel);
    for (unsigned round = 1; round <= ROUNDS; round++)
        for (insn_id i = 0; i < fn->n_insns; i++)
            for (unsigned k = 0; sel->cost[i] && k < fn->insns[i].n_operands; k++) {
                value_id value = operands_of(fn, &fn->insns[i])[k].value;
                if (value >= RA_REGS && tried[value] < round) {
                    tried[value] = (uint8_t)round;
                    try_other_banks(sel, value, sel->s->thorough && sel->cost[i] >= TRANSFER_COST);
                }
            }
}

void ra_select(ra_state *s)
{
    const ra_function *fn = s->fn;
    s->bank_of = ARENA_RAW(s->pool, uint8_t, fn->n_values);
    s->lost_a_write = ARENA_ZERO(s->pool, bool, fn->n_values);
    s->fate = ARENA_RAW(s->pool, uint8_t, fn->n_insns);
    s->alternative = ARENA_ZERO(s->pool, uint8_t, fn->n_insns);
    for (value_id v = 0; v < fn->n_values; v++)
        s->bank_of[v] = v < RA_REGS ? (uint8_t)(v / RA_BANK_SIZE) : fn->values[v].natural_bank;

    selection sel = {.s = s,
                     .last_insn = ARENA_ONES(s->pool, insn_id, fn->n_values),
                     .cost = ARENA_ZERO(s->pool, uint32_t, fn->n_insns)};
    remove_unread(&sel);
    bool dear = false;
    for (insn_id i = 0; i < fn->n_insns; i++)
        if (s->fate[i] != RA_REMOVED) {
            sel.cost[i] = choose_alternative(&sel, i);
            dear |= sel.cost[i] != 0;
            if (sel.cost[i] == NO_WAY)
                s->impossible = i;
        }
    if (dear && s->impossible == NO_ID)
        improve_banks(&sel);
}
