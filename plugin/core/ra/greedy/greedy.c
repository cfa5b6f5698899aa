/* Makes several answers that differ in kind, and keeps one.

   Guessed frequencies are right on average, and often far out for one function: of the calls that are
   guessed to run one time in seven, a fifth are on the usual path.  So each answer's forecast is weighed
   under several plausible frequencies.  Its *regret* is the most by which it loses to another answer under
   any of them, as a share of all that the function then runs.  The answer with the least regret stands.  */
#include <math.h>

#include "core/ra/fast/fast.h"
#include "core/ra/greedy/frequencies.h"
#include "core/ra/greedy/greedy.h"
#include "core/ra/model/forecast.h"

/* What an answer spends, that another might not.  */
enum { SAVES = 1, SPILLS = 2 };

typedef struct strategy {
    const char *name;
    unsigned cures; /* It is tried if the first answer has one of these.  */
    ra_order order;
    float save_weight;
    bool pairs_saves;
    ra_skew skew;
} strategy;

static const strategy strategies[] = {
    {"as guessed", 0, LONGEST_FIRST, 1, false, {1, 1}},
    {"spills before saves", SAVES, LONGEST_FIRST, 3, false, {1, 0.75f}},
    {"saves in pairs, with cold paths warm", SAVES | SPILLS, LONGEST_FIRST, 1, true, {0.3f, 1}},
    {"saves before spills, densest first", SPILLS, DENSEST_FIRST, 0, false, {1, 1.5f}},
};

/* The guess; rare paths, early exits among them, that are common; loops that turn once, or very often.  */
static const ra_skew plausible[] = {{1, 1}, {0.15f, 1}, {1, 0}, {1, 2}};

enum {
    N_STRATEGIES = sizeof strategies / sizeof *strategies,
    N_PLAUSIBLE = sizeof plausible / sizeof *plausible
};

/* Saves or spills are worth another attempt if they are this share of what the function runs.  */
static const float noticeable_share = 0.01f;

/* In a longer function the answers differ mostly by chance, and only a profile tells which is better.
   Bytes are certain, so for size it is worth going on for longer.  */
enum { MOST_INSNS_IF_GUESSED = 600, MOST_INSNS_FOR_SIZE = 3000 };

typedef struct candidate {
    const strategy *strategy;
    ra_state state;
    ra_answer answer;
    float costs[N_PLAUSIBLE];
} candidate;

typedef struct chooser {
    ra_state *s;
    ra_state grouped;
    cfg_order order;
    loop_forest loops;
    candidate candidates[N_STRATEGIES];
    unsigned count;
} chooser;

/* Adds a candidate, unless it gets stuck.  */
static void attempt(chooser *c, const strategy *how)
{
    ra_state *s = c->s;
    if (s->host.dump && c->count)
        fprintf(s->host.dump, "Another attempt: %s.\n", how->name);
    ra_fork(s, &c->grouped);
    s->problem = ra_skew_frequencies(s->problem, &c->loops, how->skew, s->pool);
    s->save_frequency = ra_save_frequencies(s->problem, &c->loops, s->pool);
    s->save_weight = how->save_weight;
    s->pairs_saves = how->pairs_saves;
    ra_make_bundles(s);
    ra_assign_greedily(s, how->order);
    if (ra_is_stuck(s))
        return;
    ra_join_reloads(s);
    ra_recolour(s);
    s->retreats |= s->budget <= 0 ? RA_RETREAT_BUDGET_SPENT : 0;
    ra_resolve(s);
    c->candidates[c->count++] = (candidate){how, *s, *s->answer, {0}};
}

static double count_insns_run(const ra_problem *problem)
{
    double count = 0;
    for (const ra_block *b = problem->blocks; b != problem->blocks + problem->graph.n_blocks; b++)
        count += (double)b->frequency * (b->end_insn - b->first_insn);
    return count;
}

/* Which of SAVES and SPILLS the first answer has enough of.  */
static unsigned find_expenses(const chooser *c)
{
    const ra_state *s = c->s;
    const ra_problem *problem = c->grouped.problem;
    if (!problem->measured &&
        problem->n_insns > (problem->for_size ? MOST_INSNS_FOR_SIZE : MOST_INSNS_IF_GUESSED))
        return 0;
    double saves = 0, spills = 0, least = noticeable_share * count_insns_run(problem);
    for (unsigned reg = 0; reg < RA_REGS; reg++)
        saves += s->banks[reg / RA_BANK_SIZE].paid[reg % RA_BANK_SIZE];
    for (uint32_t i = 0; i < s->answer->n_edits; i++) {
        const ra_edit *edit = &s->answer->edits[i];
        /* In a loop it may run in every turn.  */
        loop_id loop = c->loops.innermost[edit->block];
        block_id block = loop == LOOP_ROOT ? edit->block : c->loops.loops[loop].header;
        if (ra_edit_uses_slot(edit))
            spills += problem->blocks[block].frequency * ra_edit_price(problem, edit);
    }
    return (saves > least ? SAVES : 0) | (spills > least ? SPILLS : 0);
}

static void weigh_candidates(chooser *c)
{
    const ra_problem *problem = c->grouped.problem;
    arena *pool = c->s->pool;
    dom_tree dominators = dom_build(&problem->graph, &c->order, pool);
    const float *prices[N_STRATEGIES];
    for (unsigned i = 0; i < c->count; i++)
        prices[i] = ra_forecast(problem, &dominators, &c->candidates[i].answer, pool);
    for (unsigned k = 0; k < N_PLAUSIBLE; k++) {
        const ra_problem *world = ra_skew_frequencies(problem, &c->loops, plausible[k], pool);
        double all = count_insns_run(world);
        for (unsigned i = 0; i < c->count; i++) {
            double cost = 0;
            for (block_id b = 0; b < problem->graph.n_blocks; b++)
                cost += (double)prices[i][b] * world->blocks[b].frequency;
            c->candidates[i].costs[k] = (float)(cost / (all + 1));
        }
    }
}

static float regret_of(const chooser *c, const candidate *own)
{
    float regret = 0;
    for (const candidate *other = c->candidates; other != c->candidates + c->count; other++)
        for (unsigned k = 0; k < N_PLAUSIBLE; k++)
            regret = fmaxf(regret, own->costs[k] - other->costs[k]);
    return regret;
}

static const candidate *choose(chooser *c)
{
    const candidate *best = c->candidates;
    if (c->count == 1)
        return best;
    weigh_candidates(c);
    FILE *dump = c->s->host.dump;
    for (const candidate *own = c->candidates; own != c->candidates + c->count; own++) {
        best = regret_of(c, own) < regret_of(c, best) ? own : best;
        if (dump)
            fprintf(dump, "  forecast %.1f%%, regret %.1f%%: %s\n", 100 * own->costs[0],
                    100 * regret_of(c, own), own->strategy->name);
    }
    if (dump)
        fprintf(dump, "This answer stands: %s.\n", best->strategy->name);
    return best;
}

void ra_allocate_best(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
    ra_state *s = ra_state_of(host);
    chooser *c = ARENA_RAW(s->pool, chooser, 1);
    c->s = s;
    c->count = 0;
    c->order = cfg_walk(&problem->graph, s->pool);
    c->loops = loops_find(&problem->graph, &c->order, s->pool);
    s->problem = ra_raise_switch_loop_frequency(problem, &c->loops, s->pool);
    s->thorough = true;
    if (ra_prepare_groups(s, true)) {
        c->grouped = *s;
        attempt(c, strategies);
    }
    if (c->count) {
        unsigned expenses = find_expenses(c);
        for (const strategy *how = strategies; how != strategies + N_STRATEGIES; how++)
            if (how->cures & expenses)
                attempt(c, how);
        const candidate *best = choose(c);
        *s = best->state;
        *answer = best->answer;
    }
    s->problem = problem;
    /* Coalescing can tie an instruction's operands together in a way that no registers satisfy.  */
    if (!c->count && s->phase > PHASE_SELECT) {
        ra_start_over(s);
        ra_allocate_fast(problem, answer, host);
        s->retreats |= RA_RETREAT_TO_FAST;
    }
}
