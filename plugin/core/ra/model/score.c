#include "core/ra/model/score.h"

#include "core/cfg/loops.h"

/* For a problem file that gives none, so they are part of that format, and costs.c cannot supply
   them.  A save and its restore are two instructions, but most share theirs with a neighbour's.  A
   pattern's penalties are in quarters of an instruction or so.  */
const ra_costs ra_default_costs = {.move = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}},
                                   .load = {1, 1, 1},
                                   .store = {1, 1, 1},
                                   .save = {1.3f, 1.3f, 1.3f},
                                   .remat = 1,
                                   .penalty = 0.25f};

/* By loop: how often it is entered, or an outer loop is if that is less.  */
static const float *entry_frequencies(const ra_problem *problem, const loop_forest *forest,
                                      arena *pool)
{
    const cfg_graph *graph = &problem->graph;
    float *entries = ARENA_ZERO(pool, float, forest->n_loops);
    entries[LOOP_ROOT] = 1;
    for (loop_id id = 1; id < forest->n_loops; id++) {
        const cfg_loop *loop = &forest->loops[id];
        CFG_EACH_PRED (e, graph, loop->header)
            if (!loop_contains_block(forest, id, graph->edges[*e].from))
                entries[id] += problem->blocks[graph->edges[*e].from].frequency;
        entries[id] = lesser(loop->irreducible ? 1 : entries[id], entries[loop->parent]);
    }
    return entries;
}

const float *ra_save_frequencies(const ra_problem *problem, arena *pool)
{
    cfg_order order = cfg_walk(&problem->graph, pool);
    loop_forest forest = loops_find(&problem->graph, &order, pool);
    const float *entries = entry_frequencies(problem, &forest, pool);
    float *frequencies = ARENA_RAW(pool, float, problem->graph.n_blocks);
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        frequencies[b] = lesser(problem->blocks[b].frequency, entries[forest.innermost[b]]);
    return frequencies;
}

const float *ra_save_prices(const ra_problem *problem, unsigned bank, arena *pool)
{
    const float *frequencies = ra_save_frequencies(problem, pool);
    float *prices = ARENA_RAW(pool, float, problem->graph.n_blocks);
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        prices[b] = ra_save_cost(problem, bank, frequencies[b]);
    return prices;
}

typedef struct scorer {
    const ra_problem *problem;
    const ra_answer *answer;
    const float *save_frequencies;
    float dearest[RA_BANKS][RA_BANK_SIZE]; /* By register: the price of its saves so far.  */
    ra_score score;
} scorer;

static void charge_saves(scorer *sc, block_id block, unsigned bank, ra_mask written)
{
    MASK_EACH (index, written & sc->problem->preserved[bank] & ~sc->problem->saved[bank]) {
        float price = ra_save_cost(sc->problem, bank, sc->save_frequencies[block]);
        if (price > sc->dearest[bank][index])
            sc->dearest[bank][index] = price;
    }
}

static void score_insn(scorer *sc, block_id block, insn_id id)
{
    const ra_problem *problem = sc->problem;
    const ra_insn *insn = &problem->insns[id];
    const ra_operand *ops = ra_operands_of(problem, insn);
    double frequency = problem->blocks[block].frequency;
    for (unsigned i = 0; i < insn->n_operands; i++) {
        ra_reg reg = sc->answer->regs[insn->first_operand + i];
        if (ops[i].role & RA_WRITE && ops[i].value >= RA_REGS)
            charge_saves(sc, block, reg / RA_BANK_SIZE, ra_operand_regs(&ops[i], reg));
    }
    if (insn->form)
        sc->score.penalties += frequency * problem->costs->penalty *
                               insn->form->penalties[sc->answer->alternative[id]];
    if (insn->kind == RA_INSN_CONSTANT)
        sc->score.remats += frequency * ra_remat_cost(problem, id);
    if (insn->kind != RA_INSN_COPY)
        return;
    const ra_reg *sides = sc->answer->regs + insn->first_operand;
    unsigned to = sides[0] / RA_BANK_SIZE, from = sides[1] / RA_BANK_SIZE;
    const uint8_t *count = ops[0].view->count;
    if (sides[0] != sides[1])
        sc->score.moves += frequency * problem->costs->move[to][from] *
                           (count[to] > count[from] ? count[to] : count[from]);
}

static void score_edit(scorer *sc, const ra_edit *edit)
{
    const ra_costs *costs = sc->problem->costs;
    double frequency = sc->problem->blocks[edit->block].frequency;
    unsigned to = edit->to / RA_BANK_SIZE, from = edit->from / RA_BANK_SIZE;
    if (edit->kind == RA_EDIT_STORE) {
        sc->score.stores += frequency * costs->store[from];
        return;
    }
    charge_saves(sc, edit->block, to, ra_edit_regs(edit, edit->to));
    if (edit->kind == RA_EDIT_MOVE)
        sc->score.moves +=
            frequency * costs->move[to][from] * (to != from && edit->width == RA_16_BYTES ? 2 : 1);
    else if (edit->kind == RA_EDIT_LOAD)
        sc->score.loads += frequency * costs->load[to];
    else
        sc->score.remats += frequency * ra_remat_cost(sc->problem, edit->constant);
}

ra_score ra_score_answer(const ra_problem *problem, const ra_answer *answer, arena *pool)
{
    scorer sc = {problem, answer, .save_frequencies = ra_save_frequencies(problem, pool)};
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        for (insn_id i = problem->blocks[b].first_insn; i < problem->blocks[b].end_insn; i++)
            if (answer->fate[i] != RA_REMOVED)
                score_insn(&sc, b, i);
    for (uint32_t i = 0; i < answer->n_edits; i++)
        score_edit(&sc, &answer->edits[i]);
    ra_score *score = &sc.score;
    for (unsigned reg = 0; reg < RA_REGS; reg++)
        score->saves += sc.dearest[reg / RA_BANK_SIZE][reg % RA_BANK_SIZE];
    score->total = score->moves + score->loads + score->stores + score->remats + score->saves +
                   score->penalties;
    return *score;
}
