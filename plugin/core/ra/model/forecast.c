#include "core/ra/model/forecast.h"

#include "core/ra/model/places.h"
#include "core/ra/model/score.h"

/* How many edits back the other half of a pair is sought.  */
enum { PAIR_WINDOW = 3 };

/* A number for what each general register holds.  */
typedef struct contents {
    uint32_t of[RA_BANK_SIZE];
} contents;

typedef struct block_use {
    ra_mask written[RA_BANKS]; /* The registers that need a save.  */
    ra_mask read[RA_BANKS];
    float copies_to_saved; /* The price of the copies into those.  */
    bool calls, has_slots;
} block_use;

typedef struct forecaster {
    const ra_problem *problem;
    const dom_tree *dominators;
    const ra_answer *answer;
    arena *pool;
    float *prices;   /* By block.  */
    block_use *uses; /* By block.  */
    contents *at_end;

    block_id block;
    uint32_t n_contents;
    const ra_edit *next_edit;
    const ra_edit *unpaired[PAIR_WINDOW];

    /* By block, for placing something.  */
    bool *needs, *holds;
    float *runs_below;
} forecaster;

/* The body.  */

static ra_mask needing_saves(const ra_problem *problem, unsigned bank)
{
    return problem->preserved[bank] & ~problem->saved[bank];
}

static void note_write(forecaster *f, unsigned bank, ra_mask regs)
{
    f->uses[f->block].written[bank] |= regs & needing_saves(f->problem, bank);
    MASK_EACH (index, bank == RA_GENERAL ? regs : 0)
        f->at_end[f->block].of[index] = ++f->n_contents;
}

static void note_copy(forecaster *f, ra_reg to, ra_reg from, float price)
{
    uint32_t *held = f->at_end[f->block].of;
    bool general = to < RA_BANK_SIZE && from < RA_BANK_SIZE;
    if (general && held[to] == held[from])
        return;
    note_write(f, to / RA_BANK_SIZE, ra_run_of(to, 1));
    if (general)
        held[to] = held[from];
    f->prices[f->block] += price;
    if (ra_run_of(to, 1) & needing_saves(f->problem, to / RA_BANK_SIZE))
        f->uses[f->block].copies_to_saved += price;
}

static bool completes_pair(forecaster *f, const ra_edit *edit)
{
    for (const ra_edit **other = f->unpaired; other != f->unpaired + PAIR_WINDOW; other++)
        if (*other && (*other)->kind == edit->kind && (*other)->width == edit->width &&
            edit->width <= RA_16_BYTES &&
            ((*other)->slot == edit->slot + 1 || (*other)->slot + 1 == edit->slot) &&
            ((*other)->to ^ edit->to) < RA_BANK_SIZE &&
            ((*other)->from ^ edit->from) < RA_BANK_SIZE) {
            *other = NULL;
            return true;
        }
    f->unpaired[(edit - f->answer->edits) % PAIR_WINDOW] = edit;
    return false;
}

static void pass_edits(forecaster *f, insn_id insn, bool after)
{
    const ra_edit *end = f->answer->edits + f->answer->n_edits;
    for (; f->next_edit != end && ra_edit_is_at(f->next_edit, (ra_moment){f->block, insn}, after);
         f->next_edit++) {
        const ra_edit *edit = f->next_edit;
        if (edit->kind == RA_EDIT_MOVE) {
            note_copy(f, edit->to, edit->from, ra_edit_price(f->problem, edit));
            continue;
        }
        if (edit->kind != RA_EDIT_STORE)
            note_write(f, edit->to / RA_BANK_SIZE, ra_edit_regs(edit, edit->to));
        f->uses[f->block].has_slots |= ra_edit_uses_slot(edit);
        if (!ra_edit_uses_slot(edit) || !completes_pair(f, edit))
            f->prices[f->block] += ra_edit_price(f->problem, edit);
    }
}

/* A call is known by its writing the link register, which is a preserved one.  */
static void pass_insn(forecaster *f, insn_id id)
{
    const ra_problem *problem = f->problem;
    const ra_insn *insn = &problem->insns[id];
    const ra_operand *ops = ra_operands_of(problem, insn);
    const ra_reg *regs = f->answer->regs + insn->first_operand;
    for (unsigned i = 0; i < insn->n_operands; i++)
        if (ops[i].role & RA_READ)
            f->uses[f->block].read[regs[i] / RA_BANK_SIZE] |= ra_operand_regs(&ops[i], regs[i]);
    if (insn->kind == RA_INSN_COPY) {
        note_copy(f, regs[0], regs[1], ra_copy_price(problem, f->answer, id));
        return;
    }
    f->prices[f->block] += ra_penalty_price(problem, f->answer, id);
    if (insn->kind == RA_INSN_CONSTANT)
        f->prices[f->block] += ra_remat_cost(problem, id);
    if (insn->clobbers) {
        note_write(f, RA_GENERAL,
                   insn->clobbers->all[RA_GENERAL] & ~problem->preserved[RA_GENERAL]);
        memset((void *)f->unpaired, 0, sizeof f->unpaired);
    }
    for (unsigned i = 0; i < insn->n_operands; i++) {
        if (!(ops[i].role & RA_WRITE))
            continue;
        unsigned bank = regs[i] / RA_BANK_SIZE;
        ra_mask written = ra_operand_regs(&ops[i], regs[i]);
        f->uses[f->block].calls |= written & problem->preserved[bank] & problem->saved[bank];
        note_write(f, bank, written);
    }
}

static void pass_block(forecaster *f, block_id b)
{
    block_id before = cfg_only_predecessor(&f->problem->graph, b);
    if (before < b)
        f->at_end[b] = f->at_end[before];
    for (unsigned index = 0; before >= b && index < RA_BANK_SIZE; index++)
        f->at_end[b].of[index] = ++f->n_contents;
    f->block = b;
    memset((void *)f->unpaired, 0, sizeof f->unpaired);
    pass_edits(f, NO_ID, false);
    for (insn_id i = f->problem->blocks[b].first_insn; i < f->problem->blocks[b].end_insn; i++) {
        pass_edits(f, i, false);
        if (f->answer->fate[i] != RA_REMOVED)
            pass_insn(f, i);
        pass_edits(f, i, true);
    }
}

/* The frame and the saves.  */

/* Marks in HOLDS the blocks that run least and between them dominate all that NEEDS marks, and what
   they dominate.  Gives how often they run.  For size there is one, the entry.  */
static float place(forecaster *f)
{
    const dom_tree *tree = f->dominators;
    float runs = 0;
    memset(f->runs_below, 0, f->problem->graph.n_blocks * sizeof *f->runs_below);
    for (uint32_t i = tree->n_reached; i-- > 0;) {
        block_id b = tree->preorder[i];
        float own = f->problem->blocks[b].frequency, below = f->runs_below[b];
        f->holds[b] = f->needs[b] || (below > 0 && (own <= below || f->problem->for_size));
        runs = f->holds[b] ? own : below;
        if (i)
            f->runs_below[tree->idom[b]] += runs;
    }
    for (uint32_t i = 1; i < tree->n_reached; i++)
        f->holds[tree->preorder[i]] |= f->holds[tree->idom[tree->preorder[i]]];
    return runs;
}

static bool is_topmost(const forecaster *f, const bool *holds, block_id b)
{
    return holds[b] && (f->dominators->idom[b] == NO_ID || !holds[f->dominators->idom[b]]);
}

static void charge(forecaster *f, const bool *holds, float price)
{
    for (block_id b = 0; b < f->problem->graph.n_blocks; b++)
        f->prices[b] += is_topmost(f, holds, b) ? price : 0;
}

/* Where the frame holds.  A call saves the frame record and sets the frame pointer; slots alone move
   the stack pointer twice.  Without either, the saves make the frame as they go.  */
static const bool *place_frame(forecaster *f)
{
    const ra_costs *costs = f->problem->costs;
    uint32_t n_blocks = f->problem->graph.n_blocks;
    bool calls = false, has_slots = false;
    for (block_id b = 0; b < n_blocks; b++) {
        calls |= f->uses[b].calls;
        has_slots |= f->uses[b].has_slots;
        f->needs[b] = f->uses[b].calls || f->uses[b].has_slots;
    }
    for (block_id b = 0; !calls && b < n_blocks; b++)
        f->needs[b] |= f->uses[b].written[RA_GENERAL] | f->uses[b].written[RA_VECTOR];
    place(f);
    float move = costs->move[RA_GENERAL][RA_GENERAL];
    charge(f, f->holds,
           calls       ? costs->store[RA_GENERAL] + costs->load[RA_GENERAL] + move
           : has_slots ? 2 * move
                       : 0);
    return memcpy(ARENA_RAW(f->pool, bool, n_blocks), f->holds, n_blocks * sizeof *f->holds);
}

/* Places the saves of REGS.  Those of them that frameless code writes are saved with the frame.  */
static float place_saves(forecaster *f, const bool *framed, unsigned bank, ra_mask regs,
                         ra_mask stood_in)
{
    for (block_id b = 0; b < f->problem->graph.n_blocks; b++)
        f->needs[b] = framed[b] && (regs & (stood_in | f->uses[b].written[bank]));
    return place(f);
}

/* The frameless blocks that a framed one leads to, without going round a loop.  */
static const bool *find_followers(const forecaster *f, const bool *framed)
{
    const cfg_graph *graph = &f->problem->graph;
    bool *follows = ARENA_ZERO(f->pool, bool, graph->n_blocks);
    for (uint32_t i = 0; i < f->dominators->n_reached; i++) {
        block_id b = f->dominators->preorder[i];
        CFG_EACH_PRED (e, graph, b)
            follows[b] |=
                !framed[b] && (framed[graph->edges[*e].from] || follows[graph->edges[*e].from]);
    }
    return follows;
}

/* Frameless code keeps a value in a stand-in.  It is moved into its own register with the frame, and back
   again if such code reads it afterwards.  */
static void charge_saves(forecaster *f, const bool *framed, const bool *follows_frame,
                         unsigned bank)
{
    const ra_costs *costs = f->problem->costs;
    ra_mask written = 0, stood_in = 0, handed_back = 0;
    for (block_id b = 0; b < f->problem->graph.n_blocks; b++) {
        written |= f->uses[b].written[bank];
        stood_in |= framed[b] ? 0 : f->uses[b].written[bank];
        handed_back |= follows_frame[b] ? f->uses[b].read[bank] : 0;
    }
    int handovers = __builtin_popcount(stood_in) + __builtin_popcount(written & handed_back);
    if (handovers)
        charge(f, framed, costs->move[bank][bank] * (float)handovers);
    float runs[RA_BANK_SIZE];
    MASK_EACH (index, written)
        runs[index] = place_saves(f, framed, bank, 1U << index, stood_in);
    while (written) {
        ra_mask pair = 0;
        for (unsigned half = 0; half < 2 && written; half++) {
            unsigned most = (unsigned)__builtin_ctz(written);
            MASK_EACH (index, written)
                most = runs[index] > runs[most] ? index : most;
            pair |= 1U << most;
            written &= ~pair;
        }
        place_saves(f, framed, bank, pair, stood_in);
        charge(f, f->holds, ra_saved_pair_cost(costs, bank));
    }
}

const float *ra_forecast(const ra_problem *problem, const dom_tree *dominators,
                         const ra_answer *answer, arena *pool)
{
    uint32_t n_blocks = problem->graph.n_blocks;
    forecaster f = {problem,
                    dominators,
                    answer,
                    pool,
                    .prices = ARENA_ZERO(pool, float, n_blocks),
                    .uses = ARENA_ZERO(pool, block_use, n_blocks),
                    .at_end = ARENA_RAW(pool, contents, n_blocks),
                    .next_edit = answer->edits,
                    .needs = ARENA_RAW(pool, bool, n_blocks),
                    .holds = ARENA_ZERO(pool, bool, n_blocks),
                    .runs_below = ARENA_RAW(pool, float, n_blocks)};
    for (block_id b = 0; b < n_blocks; b++)
        pass_block(&f, b);
    const bool *framed = place_frame(&f);
    for (block_id b = 0; b < n_blocks; b++)
        f.prices[b] -= framed[b] ? 0 : f.uses[b].copies_to_saved;
    const bool *follows_frame = find_followers(&f, framed);
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        charge_saves(&f, framed, follows_frame, bank);
    return f.prices;
}
