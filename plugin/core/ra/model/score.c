#include "core/ra/model/score.h"

/* For a problem file that gives none, so they are part of that format, and costs.c cannot supply
   them.  A save and its restore are two instructions, but most share theirs with a neighbour's.  A
   pattern's penalties are in quarters of an instruction or so.  */
const ra_costs ra_default_costs = {.move = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}},
                                   .load = {1, 1, 1},
                                   .store = {1, 1, 1},
                                   .save = {1.3f, 1.3f, 1.3f},
                                   .remat = 1,
                                   .penalty = 0.25f};

float ra_loop_entries(const ra_problem *problem, const loop_forest *forest, loop_id loop)
{
    const cfg_graph *graph = &problem->graph;
    float entries = 0;
    CFG_EACH_PRED (e, graph, forest->loops[loop].header)
        if (!loop_contains_block(forest, loop, graph->edges[*e].from))
            entries += problem->blocks[graph->edges[*e].from].frequency;
    return entries;
}

const float *ra_save_frequencies(const ra_problem *problem, const loop_forest *forest, arena *pool)
{
    /* By loop: how often it is entered, or an outer loop is if that is less.  */
    float *entries = ARENA_RAW(pool, float, forest->n_loops);
    entries[LOOP_ROOT] = 1;
    for (loop_id id = 1; id < forest->n_loops; id++)
        entries[id] =
            lesser(forest->loops[id].irreducible ? 1 : ra_loop_entries(problem, forest, id),
                   entries[forest->loops[id].parent]);
    float *frequencies = ARENA_RAW(pool, float, problem->graph.n_blocks);
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        frequencies[b] = lesser(problem->blocks[b].frequency, entries[forest->innermost[b]]);
    return frequencies;
}

const float *ra_find_save_frequencies(const ra_problem *problem, arena *pool)
{
    cfg_order order = cfg_walk(&problem->graph, pool);
    loop_forest forest = loops_find(&problem->graph, &order, pool);
    return ra_save_frequencies(problem, &forest, pool);
}

const float *ra_save_prices(const ra_problem *problem, unsigned bank, arena *pool)
{
    const float *frequencies = ra_find_save_frequencies(problem, pool);
    float *prices = ARENA_RAW(pool, float, problem->graph.n_blocks);
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        prices[b] = ra_save_cost(problem, bank, frequencies[b]);
    return prices;
}

float ra_edit_price(const ra_problem *problem, const ra_edit *edit)
{
    const ra_costs *costs = problem->costs;
    unsigned to = edit->to / RA_BANK_SIZE, from = edit->from / RA_BANK_SIZE;
    if (edit->kind == RA_EDIT_MOVE)
        return costs->move[to][from] * (to != from && edit->width == RA_16_BYTES ? 2.0f : 1.0f);
    return edit->kind == RA_EDIT_STORE  ? costs->store[from]
           : edit->kind == RA_EDIT_LOAD ? costs->load[to]
                                        : ra_remat_cost(problem, edit->constant);
}

float ra_copy_price(const ra_problem *problem, const ra_answer *answer, insn_id copy)
{
    const ra_insn *insn = &problem->insns[copy];
    const ra_reg *sides = answer->regs + insn->first_operand;
    unsigned to = sides[0] / RA_BANK_SIZE, from = sides[1] / RA_BANK_SIZE;
    const uint8_t *count = ra_operands_of(problem, insn)->view->count;
    unsigned moves = count[to] > count[from] ? count[to] : count[from];
    return sides[0] == sides[1] ? 0 : problem->costs->move[to][from] * (float)moves;
}

float ra_penalty_price(const ra_problem *problem, const ra_answer *answer, insn_id insn)
{
    const ra_form *form = problem->insns[insn].form;
    return form ? problem->costs->penalty * (float)form->penalties[answer->alternative[insn]] : 0;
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
    sc->score.penalties += frequency * ra_penalty_price(problem, sc->answer, id);
    if (insn->kind == RA_INSN_CONSTANT)
        sc->score.remats += frequency * ra_remat_cost(problem, id);
    if (insn->kind == RA_INSN_COPY)
        sc->score.moves += frequency * ra_copy_price(problem, sc->answer, id);
}

static void score_edit(scorer *sc, const ra_edit *edit)
{
    double *part = edit->kind == RA_EDIT_MOVE    ? &sc->score.moves
                   : edit->kind == RA_EDIT_LOAD  ? &sc->score.loads
                   : edit->kind == RA_EDIT_STORE ? &sc->score.stores
                                                 : &sc->score.remats;
    *part += (double)sc->problem->blocks[edit->block].frequency * ra_edit_price(sc->problem, edit);
    if (edit->kind != RA_EDIT_STORE)
        charge_saves(sc, edit->block, edit->to / RA_BANK_SIZE, ra_edit_regs(edit, edit->to));
}

ra_score ra_score_answer(const ra_problem *problem, const ra_answer *answer, arena *pool)
{
    scorer sc = {problem, answer, .save_frequencies = ra_find_save_frequencies(problem, pool)};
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
