/* Runs the frame's code on symbols.  A scalable frame is linear in the vector length, so it is run
   at the least length and at the greatest.  */
#include "core/check/framing.h"

enum { MOST_QUADS = 15, MAX_FOLLOWED = 8 };

/* A number, or an address relative to the stack pointer on entry.  */
typedef struct symbol {
    enum { UNKNOWN, NUMBER, ADDRESS } kind;
    int64_t value;
} symbol;

typedef struct machine {
    symbol followed[MAX_FOLLOWED];
    framing_regs intact; /* Registers that surely hold the caller's value.  */
    framing_regs stored; /* Registers whose slot surely holds the caller's value.  */
    bool reached;
} machine;

typedef struct runner {
    const framing_problem *p;
    int64_t quads;
    /* The registers that the frame's code computes, the stack pointer first.  */
    unsigned followed[MAX_FOLLOWED], n_followed;
    struct {
        int64_t address, size;
    } slots[FRAMING_REGS]; /* Where each register has been seen to be saved.  */
    framing_regs has_slot;
    bool *drops;
    bool settled; /* Until the states are, they promise too much to be judged.  */
    framing_step_id step;
    framing_finding finding;
} runner;

static void reject(runner *r, framing_regs regs, const char *problem)
{
    if (r->settled && regs && !r->finding.problem)
        r->finding = (framing_finding){problem, framing_first(regs), r->step};
}

static int64_t amount(const runner *r, framing_number number)
{
    return number.fixed + number.per_quad * r->quads;
}

static bool same(symbol a, symbol b)
{
    return a.kind == b.kind && (a.kind == UNKNOWN || a.value == b.value);
}

static symbol combine(enum framing_operator op, symbol a, symbol b)
{
    uint64_t left = (uint64_t)a.value, right = (uint64_t)b.value;
    if (a.kind == UNKNOWN || b.kind != NUMBER)
        return (symbol){0};
    if (op == TERM_ADD || op == TERM_SUBTRACT)
        return (symbol){a.kind, (int64_t)(op == TERM_ADD ? left + right : left - right)};
    if (a.kind != NUMBER)
        return (symbol){0};
    if (op == TERM_MULTIPLY || op == TERM_AND)
        return (symbol){NUMBER, (int64_t)(op == TERM_AND ? left & right : left * right)};
    if (right >= 64)
        return (symbol){0};
    return (symbol){NUMBER, op == TERM_SHIFT_LEFT ? (int64_t)(left << right) : a.value >> right};
}

static symbol evaluate(const runner *r, const machine *m, const framing_term *term)
{
    if (!term)
        return (symbol){0};
    if (term->op == TERM_NUMBER)
        return (symbol){NUMBER, amount(r, term->number)};
    if (term->op != TERM_REG)
        return combine(term->op, evaluate(r, m, term->left), evaluate(r, m, term->right));
    for (unsigned i = 0; i < r->n_followed; i++)
        if (r->followed[i] == term->reg)
            return m->followed[i];
    return (symbol){0};
}

/* The registers whose saved values overlap the addresses from START up to END.  */
static framing_regs saved_within(const runner *r, const machine *m, int64_t start, int64_t end)
{
    framing_regs found = 0;
    for (framing_regs left = m->stored; left; left &= left - 1) {
        unsigned reg = framing_first(left);
        if (r->slots[reg].address < end && start < r->slots[reg].address + r->slots[reg].size)
            found |= framing_reg(reg);
    }
    return found;
}

static void store(runner *r, const machine *before, machine *m, const framing_action *action)
{
    symbol address = evaluate(r, before, action->term);
    int64_t size = amount(r, action->size);
    if (address.kind != ADDRESS)
        return;
    m->stored &= ~saved_within(r, m, address.value, address.value + size);
    framing_regs reg = action->reg == NO_ID ? 0 : framing_reg(action->reg) & r->p->preserved;
    if (reg & before->intact & ~r->has_slot) {
        r->slots[action->reg].address = address.value;
        r->slots[action->reg].size = size;
        r->has_slot |= reg;
    }
    if (reg & before->intact && r->slots[action->reg].address == address.value)
        m->stored |= reg;
}

static void load(runner *r, const machine *before, machine *m, const framing_action *action)
{
    framing_regs reg = framing_reg(action->reg);
    symbol slot = {ADDRESS, r->slots[action->reg].address};
    if (action->verb == ACTION_RETRIEVE ||
        (reg & before->stored && same(evaluate(r, before, action->term), slot) &&
         amount(r, action->size) == r->slots[action->reg].size)) {
        m->intact |= reg;
        m->stored &= ~reg;
    } else {
        reject(r, reg & r->p->preserved, "is restored from where it is not saved");
    }
}

static void forget(const runner *r, machine *m, framing_regs changed)
{
    m->intact &= ~changed;
    for (unsigned i = 0; i < r->n_followed; i++)
        if (changed & framing_reg(r->followed[i]))
            m->followed[i] = (symbol){0};
}

static void run_frame_step(runner *r, machine *m, const framing_step *step)
{
    const machine before = *m;
    forget(r, m, step->changes);
    for (const framing_action *action = step->actions; action; action = action->next)
        if (action->verb == ACTION_STORE)
            store(r, &before, m, action);
        else if (action->verb != ACTION_COMPUTE)
            load(r, &before, m, action);
        else
            for (unsigned i = 0; i < r->n_followed; i++)
                if (r->followed[i] == action->reg)
                    m->followed[i] = evaluate(r, &before, action->term);
    symbol was = before.followed[0], now = m->followed[0];
    if (now.kind != ADDRESS)
        return;
    /* A signal's handler may overwrite whatever lies below the stack pointer.  */
    m->stored &= ~saved_within(r, m, INT64_MIN, now.value);
    r->drops[r->step] |= r->settled && now.value > -amount(r, r->p->frame_size) &&
                         (was.kind != ADDRESS || was.value < now.value);
}

static void check_exit(runner *r, const machine *m)
{
    if (!same(m->followed[0], (symbol){ADDRESS, 0}) && !r->p->returns_elsewhere)
        reject(r, framing_reg(r->p->stack_pointer), "does not balance at an exit");
    reject(r, r->p->preserved & ~m->intact, "is not restored at an exit");
}

static void check_accesses(runner *r, const machine *m, const framing_step *step)
{
    if (step->out_of_bounds)
        return;
    for (const framing_action *action = step->actions; action; action = action->next) {
        symbol address = evaluate(r, m, action->term);
        if (address.kind != ADDRESS)
            continue;
        if (action->verb == ACTION_LOAD && address.value < m->followed[0].value)
            reject(r, framing_reg(r->p->stack_pointer), "is above what the body reads");
        /* __builtin_eh_return hands over its results in the slots.  */
        if (action->verb == ACTION_STORE && !r->p->returns_elsewhere)
            reject(r, saved_within(r, m, address.value, address.value + amount(r, action->size)),
                   "has its slot overwritten by the body");
    }
}

/* The body moves the stack pointer only for alloca, or to put back a value that it had.  It writes
   the frame pointer only to leave for another frame, or on arriving from one.  */
static void run_body_step(runner *r, machine *m, const framing_step *step)
{
    const framing_problem *p = r->p;
    symbol framed = {ADDRESS, -amount(r, p->frame_size)};
    if (!same(m->followed[0], framed) && !(p->has_dynamic_stack && m->followed[0].kind == UNKNOWN))
        reject(r, step->uses & p->pointers, "is used where there is no frame");
    check_accesses(r, m, step);
    framing_regs changed = step->changes;
    for (unsigned i = 0; step->destroys && i < FRAMING_GRANULES; i++)
        changed |= step->destroys->granule[i] & (i ? p->kept.granule[i] : ~(framing_regs)0);
    reject(r, changed & p->preserved & ~p->pointers & ~m->stored, "is written before it is saved");
    framing_regs moved = p->has_dynamic_stack ? framing_reg(p->stack_pointer) : 0;
    forget(r, m, changed & (~p->pointers | moved));
}

static void run_block(runner *r, machine *m, const framing_block *block)
{
    for (r->step = block->first_step; r->step < block->end_step; r->step++) {
        const framing_step *step = &r->p->after.steps[r->step];
        if (step->leaves)
            check_exit(r, m);
        else if (step->kind == FRAMING_FRAME)
            run_frame_step(r, m, step);
        else
            run_body_step(r, m, step);
    }
    r->step = block->first_step < block->end_step ? block->end_step - 1 : NO_ID;
}

/* Gives true if INTO changes.  The unwind tables have one answer for each instruction.  */
static bool meet(runner *r, machine *into, const machine *from)
{
    if (!into->reached) {
        *into = *from;
        return true;
    }
    if (!same(into->followed[0], from->followed[0]) && !r->p->has_dynamic_stack)
        reject(r, framing_reg(r->p->stack_pointer), "differs between paths that meet");
    reject(r, from->stored ^ into->stored, "is saved on only some of the paths that meet");
    bool changed = into->intact & ~from->intact || into->stored & ~from->stored;
    into->intact &= from->intact;
    into->stored &= from->stored;
    for (unsigned i = 0; i < r->n_followed; i++)
        if (into->followed[i].kind != UNKNOWN && !same(into->followed[i], from->followed[i])) {
            into->followed[i] = (symbol){0};
            changed = true;
        }
    return changed;
}

static bool run_function(runner *r, machine *on_entry)
{
    const framing_problem *p = r->p;
    bool changed = false;
    for (uint32_t i = 0; i < p->order.n_reached; i++) {
        block_id b = p->order.rpo[i];
        machine m = on_entry[b];
        run_block(r, &m, &p->after.blocks[b]);
        CFG_EACH_SUCC (e, &p->graph, b)
            if (p->graph.edges[*e].to != p->exit)
                changed |= meet(r, &on_entry[p->graph.edges[*e].to], &m);
            else if (p->after.blocks[b].reads_result &&
                     (r->step == NO_ID || !p->after.steps[r->step].leaves))
                reject(r, framing_reg(p->return_address), "is not returned to");
    }
    return changed;
}

/* A register for which there is no room is not followed, and so proves nothing.  */
static void choose_followed(runner *r)
{
    const framing_code *code = &r->p->after;
    framing_regs chosen = framing_reg(r->followed[r->n_followed++] = r->p->stack_pointer);
    for (const framing_step *step = code->steps; step != code->steps + code->n_steps; step++)
        for (const framing_action *action = step->actions; action; action = action->next)
            if (action->verb == ACTION_COMPUTE && !(chosen & framing_reg(action->reg)) &&
                r->n_followed < MAX_FOLLOWED)
                chosen |= framing_reg(r->followed[r->n_followed++] = action->reg);
}

static framing_finding check_at(const framing_problem *p, int64_t quads, bool *drops, arena *pool)
{
    runner r = {.p = p, .quads = quads, .drops = drops};
    choose_followed(&r);
    machine *on_entry = ARENA_ZERO(pool, machine, p->graph.n_blocks);
    on_entry[p->graph.entry] =
        (machine){.followed = {{ADDRESS, 0}}, .intact = p->preserved, .reached = true};
    while (run_function(&r, on_entry))
        ;
    r.settled = true;
    run_function(&r, on_entry);
    return r.finding;
}

framing_finding framing_check_stack(const framing_problem *problem, bool *drops, arena *pool)
{
    framing_finding finding = check_at(problem, 0, drops, pool);
    if (!finding.problem && problem->frame_size.per_quad)
        finding = check_at(problem, MOST_QUADS, drops, pool);
    return finding;
}
