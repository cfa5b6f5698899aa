#include "tools/bound/names.h"

#include "core/cfg/backward.h"

/* Each constant is a datum in every block that can reach it, so only the hottest are followed.  */
enum { MAX_CONSTANTS = 24 };

static const uint64_t most_bits = UINT64_C(1) << 27;

static bool counts_differ(const uint8_t *counts)
{
    return counts[RA_GENERAL] && counts[RA_VECTOR] && counts[RA_GENERAL] != counts[RA_VECTOR];
}

/* A unit that may be the upper half of a register has no name.  */
static void number_units(bound_names *names, arena *pool)
{
    const ra_problem *problem = names->problem;
    bool *joined = ARENA_ZERO(pool, bool, problem->n_values);
    for (const ra_operand *op = problem->operands; op != problem->operands + problem->n_operands;
         op++)
        joined[op->value] |= op->view->starts[RA_GENERAL] && op->view->starts[RA_VECTOR] &&
                             counts_differ(op->view->count);
    names->first = ARENA_RAW(pool, name_id, problem->n_values + 1);
    for (value_id id = 0; id < problem->n_values; id++) {
        const ra_value *value = &problem->values[id];
        names->first[id] = names->count;
        bool single = id < RA_REGS || joined[id] || counts_differ(value->units);
        names->count += single ? 1 : value->units[value->natural_bank];
    }
    names->first[problem->n_values] = names->count;
}

static void name_constants(bound_names *names, const cfg_order *order, arena *pool)
{
    const ra_problem *problem = names->problem;
    names->of_constant = ARENA_ONES(pool, name_id, problem->n_insns);
    for (unsigned n = 0; n < MAX_CONSTANTS; n++) {
        insn_id hottest = NO_ID;
        float most = 0;
        for (uint32_t i = 0; i < order->n_reached; i++) {
            const ra_block *block = &problem->blocks[order->rpo[i]];
            for (insn_id id = block->first_insn; id < block->end_insn; id++)
                if (block->frequency > most && problem->insns[id].kind == RA_INSN_CONSTANT &&
                    names->of_constant[ra_first_maker(problem, id)] == NO_ID) {
                    hottest = ra_first_maker(problem, id);
                    most = block->frequency;
                }
        }
        if (hottest != NO_ID)
            names->of_constant[hottest] = names->count++;
    }
}

name_run bound_names_of(const bound_names *names, const ra_operand *operand)
{
    const ra_view *view = operand->view;
    value_id id = operand->value;
    if (id < RA_REGS)
        return (name_run){id, view->count[id / RA_BANK_SIZE]};
    unsigned bank = names->problem->values[id].natural_bank;
    unsigned named = names->first[id + 1] - names->first[id], first = view->first[bank];
    unsigned left = first < named ? named - first : 0;
    return (name_run){names->first[id] + first,
                      view->count[bank] < left ? view->count[bank] : left};
}

unsigned bound_copied_names(const bound_names *names, const ra_operand *operands)
{
    unsigned to = bound_names_of(names, &operands[0]).count;
    unsigned from = bound_names_of(names, &operands[1]).count;
    return to < from ? to : from;
}

static void add_run(bitset_word *live, name_run run)
{
    for (unsigned i = 0; i < run.count; i++)
        bitset_add(live, run.first + i);
}

/* Gives a bit for each name of RUN that was live.  */
static unsigned remove_run(bitset_word *live, name_run run)
{
    unsigned were_live = 0;
    for (unsigned i = 0; i < run.count; i++) {
        were_live |= (unsigned)bitset_has(live, run.first + i) << i;
        bitset_remove(live, run.first + i);
    }
    return were_live;
}

static void pass_copy(const bound_names *names, const ra_operand *ops, bitset_word *live)
{
    unsigned wanted = remove_run(live, bound_names_of(names, &ops[0]));
    MASK_EACH (i, wanted & ((1U << bound_copied_names(names, ops)) - 1))
        bitset_add(live, bound_names_of(names, &ops[1]).first + i);
}

/* Takes LIVE from after an instruction to before it.  */
static void pass_insn(bound_names *names, insn_id id, bitset_word *live)
{
    const ra_insn *insn = &names->problem->insns[id];
    const ra_operand *ops = ra_operands_of(names->problem, insn);
    if (insn->kind == RA_INSN_COPY) {
        pass_copy(names, ops, live);
        return;
    }
    bool needed = insn->kind == RA_INSN_PLAIN || insn->kind == RA_INSN_BRANCH;
    for (unsigned i = 0; i < insn->n_operands; i++)
        if (ops[i].role & RA_WRITE)
            needed |= remove_run(live, bound_names_of(names, &ops[i])) != 0;
    names->needed[id] = needed && insn->kind != RA_INSN_UNDEFINE;
    for (unsigned i = 0; needed && i < insn->n_operands; i++)
        if (ops[i].role & RA_READ)
            add_run(live, bound_names_of(names, &ops[i]));
    name_id constant = names->of_constant[ra_first_maker(names->problem, id)];
    if (needed && constant != NO_ID)
        bitset_add(live, constant);
}

typedef struct live_names {
    bound_names *names;
    const cfg_order *order;
    bitset_word *live; /* Within the block in hand.  */
} live_names;

static bool pass_block(void *facts, block_id id)
{
    bound_names *names = ((live_names *)facts)->names;
    bitset_word *live = ((live_names *)facts)->live;
    if (((live_names *)facts)->order->rpo_index[id] == NO_ID)
        return false;
    const ra_problem *problem = names->problem;
    const ra_block *block = &problem->blocks[id];
    size_t words = bitset_words(names->count), size = words * sizeof *live;
    CFG_EACH_SUCC (e, &problem->graph, id)
        for (size_t i = 0; i < words; i++)
            names->live_out[id][i] |= names->live_in[problem->graph.edges[*e].to][i];
    memcpy(live, names->live_out[id], size);
    MASK_EACH (reg, block->live_out)
        bitset_add(live, reg);
    for (insn_id i = block->end_insn; i-- > block->first_insn;)
        pass_insn(names, i, live);
    MASK_EACH (reg, block->defined)
        bitset_remove(live, reg);
    bool grown = memcmp(names->live_in[id], live, size) != 0;
    memcpy(names->live_in[id], live, size);
    return grown;
}

bool bound_find_names(const ra_problem *problem, const cfg_order *order, bound_names *names,
                      arena *pool)
{
    uint32_t n_blocks = problem->graph.n_blocks;
    *names = (bound_names){.problem = problem,
                           .needed = ARENA_ZERO(pool, bool, problem->n_insns),
                           .live_in = ARENA_RAW(pool, bitset_word *, n_blocks),
                           .live_out = ARENA_RAW(pool, bitset_word *, n_blocks)};
    number_units(names, pool);
    name_constants(names, order, pool);
    if ((uint64_t)n_blocks * names->count > most_bits)
        return false;
    for (block_id b = 0; b < n_blocks; b++) {
        names->live_in[b] = bitset_new(pool, names->count);
        names->live_out[b] = bitset_new(pool, names->count);
    }
    live_names facts = {names, order, bitset_new(pool, names->count)};
    cfg_solve_backward(&problem->graph, pass_block, &facts, pool);
    return true;
}
