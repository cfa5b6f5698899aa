/* The claims of joins, and the walk over the blocks.  */
#include "core/check/block_events.h"

/* About one general register.  */
typedef struct claim {
    enum __attribute__((packed)) { UNRELATED, LOW_HALVES_AGREE, SHIFTED } relation;
    uint8_t widths[EQ_SIDES];
    bool is_sign_extended[EQ_SIDES];
    int16_t shift;
} claim;

typedef struct claims {
    claim general[EQ_GENERAL_REGS];
    eq_regs unrelated; /* Of the other registers.  */
} claims;

typedef struct join {
    claims claims;
    bool is_due;
} join;

/* A block that waits for its turn, with the states at its start.  */
typedef struct branch {
    block_id block;
    eq_state states[EQ_SIDES];
} branch;

typedef struct prover {
    eq_runner runner;
    join **joins; /* By block.  Null until an edge has arrived.  */
    VEC(branch) branches;
} prover;

/* Few widths are told apart, so that a loop's claims soon settle.  */
static uint8_t coarse_width(unsigned width)
{
    if (width <= 1)
        return 1;
    unsigned power = width <= 8 ? 8 : width <= 16 ? 16 : width <= 32 ? 32 : 64;
    return (uint8_t)(width < power && power < 64 ? power - 1 : power);
}

static claim strongest_claim(algebra *a, alg_term old, alg_term now)
{
    claim c = {UNRELATED,
               {coarse_width(alg_at(a, old)->width), coarse_width(alg_at(a, now)->width)},
               {alg_at(a, old)->is_sign_extended, alg_at(a, now)->is_sign_extended},
               0};
    int64_t from, to;
    bool is_shifted = alg_base(a, old, &from) == alg_base(a, now, &to);
    int64_t shift = (int64_t)((uint64_t)to - (uint64_t)from);
    if (is_shifted && shift == (int16_t)shift) {
        c.relation = SHIFTED;
        c.shift = (int16_t)shift;
    } else if (alg_low(a, 32, old) == alg_low(a, 32, now))
        c.relation = LOW_HALVES_AGREE;
    return c;
}

static claims strongest_claims(algebra *a, const eq_state states[EQ_SIDES])
{
    claims found = {0};
    for (unsigned reg = 0; reg < EQ_REGS; reg++) {
        alg_term old = states[EQ_OLD].regs[reg], now = states[EQ_NEW].regs[reg];
        if (reg < EQ_GENERAL_REGS)
            found.general[reg] = strongest_claim(a, old, now);
        else if (old != now)
            found.unrelated |= (eq_regs)1 << reg;
    }
    return found;
}

/* Leaves in KEPT what OTHER implies too.  True if that is less than it was.  */
static bool weaken(claim *kept, claim other)
{
    bool changed = false;
    if (kept->relation != other.relation || kept->shift != other.shift) {
        bool halves_agree = kept->relation && other.relation && !kept->shift && !other.shift;
        changed = kept->relation != (halves_agree ? LOW_HALVES_AGREE : UNRELATED);
        kept->relation = halves_agree ? LOW_HALVES_AGREE : UNRELATED;
        kept->shift = 0;
    }
    for (int side = EQ_OLD; side < EQ_SIDES; side++) {
        changed |= other.widths[side] > kept->widths[side] ||
                   other.is_sign_extended[side] < kept->is_sign_extended[side];
        if (other.widths[side] > kept->widths[side])
            kept->widths[side] = other.widths[side];
        kept->is_sign_extended[side] &= other.is_sign_extended[side];
    }
    return changed;
}

static void arrive(prover *p, block_id block, claims arriving, eq_regs lost)
{
    arriving.unrelated &= ~lost;
    for (unsigned reg = 0; reg < EQ_GENERAL_REGS && lost; reg++)
        if (lost >> reg & 1)
            arriving.general[reg] = (claim){SHIFTED, {64, 64}, {false, false}, 0};
    join *j = p->joins[block];
    if (!j) {
        j = p->joins[block] = ARENA_RAW(p->runner.algebra.pool, join, 1);
        *j = (join){arriving, true};
        return;
    }
    j->is_due |= (arriving.unrelated & ~j->claims.unrelated) != 0;
    j->claims.unrelated |= arriving.unrelated;
    for (unsigned reg = 0; reg < EQ_GENERAL_REGS; reg++)
        j->is_due |= weaken(&j->claims.general[reg], arriving.general[reg]);
}

/* Gives one register the most general values that meet the claim C.  */
static void assume(algebra *a, claim c, alg_term *values[EQ_SIDES])
{
    unsigned narrower = c.widths[EQ_OLD] < c.widths[EQ_NEW] ? c.widths[EQ_OLD] : c.widths[EQ_NEW];
    if (c.relation == SHIFTED) {
        *values[EQ_OLD] =
            alg_symbol(a, c.shift ? c.widths[EQ_OLD] : narrower,
                       c.is_sign_extended[EQ_OLD] || (!c.shift && c.is_sign_extended[EQ_NEW]));
        *values[EQ_NEW] = alg_offset(a, *values[EQ_OLD], c.shift);
        return;
    }
    alg_term low = alg_symbol(a, narrower < 32 ? narrower : 32, false);
    for (int side = EQ_OLD; side < EQ_SIDES; side++)
        if (c.relation == UNRELATED)
            *values[side] = alg_symbol(a, c.widths[side], c.is_sign_extended[side]);
        else if (c.widths[side] <= 32)
            *values[side] = low;
        else if (c.is_sign_extended[side])
            *values[side] = alg_apply(a, ALG_SIGN_EXTEND, 32, 64, &low, 1);
        else
            *values[side] = alg_pad(a, 64, 32, low, alg_symbol(a, 0, false));
}

static void enter_join(prover *p, block_id block, eq_state states[EQ_SIDES])
{
    algebra *a = &p->runner.algebra;
    const claims *c = &p->joins[block]->claims;
    alg_reset(a);
    states[EQ_OLD].epoch = states[EQ_NEW].epoch = 0;
    for (unsigned reg = 0; reg < EQ_REGS; reg++) {
        alg_term *values[] = {&states[EQ_OLD].regs[reg], &states[EQ_NEW].regs[reg]};
        if (reg < EQ_GENERAL_REGS)
            assume(a, c->general[reg], values);
        else {
            *values[EQ_OLD] = *values[EQ_NEW] = alg_symbol(a, ALG_WHOLE, false);
            if (c->unrelated >> reg & 1)
                *values[EQ_NEW] = alg_symbol(a, ALG_WHOLE, false);
        }
    }
}

static bool agree_at_exit(prover *p, const eq_state states[EQ_SIDES])
{
    const eq_problem *problem = p->runner.problem;
    for (unsigned reg = 0; reg < EQ_REGS; reg++)
        if ((problem->seen_at_exit | problem->reserved) >> reg & 1 &&
            states[EQ_OLD].regs[reg] != states[EQ_NEW].regs[reg]) {
            p->runner.verdict.fault = "the caller finds another value in a register";
            p->runner.verdict.uid = NO_ID;
            return false;
        }
    return true;
}

/* Runs ROOT and all the blocks that go on from it.  */
static bool run_tree(prover *p, block_id root)
{
    const eq_problem *problem = p->runner.problem;
    const cfg_graph *graph = &problem->graph;
    arena *pool = p->runner.algebra.pool;
    branch *start = VEC_ADD(pool, p->branches);
    start->block = root;
    enter_join(p, root, start->states);
    while (p->branches.len) {
        branch here = VEC_POP(p->branches);
        if (!eq_run_block(&p->runner, here.block, here.states))
            return false;
        claims leaving;
        bool has_claims = false;
        CFG_EACH_SUCC (e, graph, here.block) {
            block_id to = graph->edges[*e].to;
            if (to == problem->exit) {
                if (!agree_at_exit(p, here.states))
                    return false;
            } else if (cfg_n_preds(graph, to) == 1 && !problem->lost_on_edge[*e]) {
                *VEC_ADD(pool, p->branches) = here;
                VEC_LAST(p->branches).block = to;
            } else {
                if (!has_claims)
                    leaving = strongest_claims(&p->runner.algebra, here.states);
                has_claims = true;
                arrive(p, to, leaving, problem->lost_on_edge[*e]);
            }
        }
    }
    return true;
}

eq_verdict eq_prove(const eq_problem *problem, arena *pool)
{
    const cfg_graph *graph = &problem->graph;
    cfg_order order = cfg_walk(graph, pool);
    prover p = {.joins = ARENA_ZERO(pool, join *, graph->n_blocks)};
    eq_runner_init(&p.runner, problem, pool);
    arrive(&p, graph->entry, (claims){0}, ~(eq_regs)0);
    for (bool again = true; again;) {
        again = false;
        for (uint32_t i = 0; i < order.n_reached; i++) {
            join *j = p.joins[order.rpo[i]];
            if (!j || !j->is_due)
                continue;
            j->is_due = false;
            again = true;
            if (!run_tree(&p, order.rpo[i]))
                return p.runner.verdict;
        }
    }
    return p.runner.verdict;
}
