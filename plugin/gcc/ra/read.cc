/* Reads the function's blocks and edges into the model, in the order of the code.  The entry comes
   first, the exit last, and the block that stands for an edge straight after its source.  */
#include "gcc/gcc.h"

#include "print-rtl.h"
#include "tree-pretty-print.h"

#include "gcc/flow.h"
#include "gcc/internals/internals.h"
#include "gcc/options.h"
#include "gcc/ra/legalise.h"
#include "gcc/shortcuts/shortcuts.h"

extern "C" {
#include "core/ra/model/costs.h"
#include "core/support/format.h"
}

/* Code that never runs still takes up room, so it has this frequency at least.  */
static const float least_frequency = 1.0f / 256;
static const float greatest_frequency = 1e9f;

/* Code on a critical edge needs a new block, and often a jump.  */
static const float edge_surcharge = 1.5f;

struct graph_reader {
    reading *r;
    bool split_edges, weigh;
    VEC(cfg_edge) edges;
    VEC(bool) delivers;
    VEC(basic_block) targets; /* By edge: its target, if that has no number yet.  */
    block_id *ids;            /* By GCC's index.  */
};

static float frequency_of(const graph_reader *g, profile_count count)
{
    if (!g->weigh || !count.initialized_p())
        return 1;
    float ratio = flow_frequency(count);
    if (g->r->fn.for_size)
        return ra_frequency_for_size(ratio);
    return least_frequency + MIN(ratio, greatest_frequency);
}

static ra_block *add_block(reading *r, block_origin origin, float frequency)
{
    *VEC_ADD(r->pool, r->block_origins) = origin;
    ra_block *block = VEC_ADD(r->pool, r->blocks);
    *block = {r->insns.len, r->insns.len, frequency, nullptr, 0, 0};
    return block;
}

static void add_edge(graph_reader *g, block_id from, basic_block target, bool delivers)
{
    *VEC_ADD(g->r->pool, g->edges) = {from, g->r->blocks.len};
    *VEC_ADD(g->r->pool, g->targets) = target;
    *VEC_ADD(g->r->pool, g->delivers) = delivers;
}

static bool branch_has_outputs(const reading *r, const ra_block *block)
{
    if (block->first_insn == block->end_insn || VEC_LAST(r->insns).kind != RA_INSN_BRANCH)
        return false;
    for (operand_id id = VEC_LAST(r->insns).first_operand; id < r->operands.len; id++)
        if (r->operands.at[id].role & RA_WRITE && r->pseudos.at[r->operands.at[id].value])
            return true;
    return false;
}

static void read_edges(graph_reader *g, basic_block source)
{
    reading *r = g->r;
    block_id from = r->blocks.len - 1;
    bool has_outputs = branch_has_outputs(r, &r->blocks.at[from]);
    for (edge e : source->succs) {
        bool to_exit = e->dest == EXIT_BLOCK_PTR_FOR_FN(cfun);
        if (e->flags & EDGE_SIBCALL)
            continue;
        if (e->flags & EDGE_COMPLEX ||
            !(has_outputs || (g->split_edges && EDGE_CRITICAL_P(e) && !to_exit))) {
            add_edge(g, from, e->dest, false);
            continue;
        }
        add_edge(g, from, nullptr, has_outputs);
        add_block(r, {nullptr, e}, frequency_of(g, e->count()) * edge_surcharge);
        add_edge(g, r->blocks.len - 1, e->dest, false);
    }
}

/* The unwinder restores only what every ABI preserves whole, and a non-local goto nothing.  */
static void read_arrival(reading *r, basic_block source, ra_block *block)
{
    ra_clobbers clobbers = {};
    for (edge e : source->preds) {
        if (!(e->flags & (EDGE_EH | EDGE_ABNORMAL_CALL)))
            continue;
        for (unsigned bank = 0; bank < RA_BANKS; bank++)
            clobbers.all[bank] |= e->flags & EDGE_EH
                                      ? bank_mask(eh_edge_abi.full_and_partial_reg_clobbers(), bank)
                                      : ~0U;
        for (unsigned i = 0; e->flags & EDGE_EH && EH_RETURN_DATA_REGNO(i) != INVALID_REGNUM; i++)
            block->defined |= 1U << EH_RETURN_DATA_REGNO(i);
    }
    if (clobbers.all[RA_GENERAL])
        block->arrival = &(*ARENA_RAW(r->pool, ra_clobbers, 1) = clobbers);
}

static void read_block(graph_reader *g, basic_block source)
{
    reading *r = g->r;
    block_id id = g->ids[source->index] = r->blocks.len;
    ra_block *block = add_block(r, {source, nullptr}, frequency_of(g, source->count));
    read_arrival(r, source, block);
    for (rtx_insn *previous = BB_HEAD(source); previous && previous != BB_END(source);) {
        rtx_insn *insn = NEXT_INSN(previous);
        if (DEBUG_BIND_INSN_P(insn))
            *VEC_ADD(r->pool, r->debug_sites) = {
                insn, id, r->insns.len > block->first_insn ? r->insns.len - 1 : NO_ID};
        if (!NONDEBUG_INSN_P(insn) || read_insn(r, insn, insn == BB_END(source)))
            previous = insn;
    }
    block->end_insn = r->insns.len;
    if (g->split_edges)
        read_pair_hints(r, block);
}

static void read_registers(ra_problem *fn)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        fn->allocatable[bank] = bank_mask(~fixed_reg_set, bank);
        fn->preserved[bank] = bank_mask(~crtl->abi->full_reg_clobbers(), bank);
        fn->saved[bank] = 0;
    }
    fn->allocatable[RA_GENERAL] &= ~(frame_pointer_needed ? 1U << HARD_FRAME_POINTER_REGNUM : 0);
    fn->allocatable[RA_GENERAL] &= ~(may_switch_streaming_mode() ? 1U << R16_REGNUM : 0);
    fn->preserved[RA_GENERAL] |= 1U << LR_REGNUM;
    fn->saved[RA_GENERAL] = crtl->is_leaf ? 0 : 1U << LR_REGNUM;
    for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        if (model_reg(regno) != RA_NO_REG && df_regs_ever_live_p(regno))
            fn->saved[model_reg(regno) / RA_BANK_SIZE] |= 1U << model_reg(regno) % RA_BANK_SIZE;
}

static void reserve(reading *r)
{
    unsigned insns = estimate_real_insns();
    VEC_RESERVE(r->pool, r->insns, insns);
    VEC_RESERVE(r->pool, r->insn_origins, insns);
    VEC_RESERVE(r->pool, r->operands, 2 * insns);
    VEC_RESERVE(r->pool, r->sites, 2 * insns);
    unsigned regs = max_reg_num();
    r->value_ids = {ARENA_ONES(r->pool, value_id, regs + 16), regs + 16, regs + 16};
    r->values = {ARENA_RAW(r->pool, ra_value, regs + RA_REGS), RA_REGS, regs + RA_REGS};
    r->pseudos = {ARENA_ZERO(r->pool, rtx, regs + RA_REGS), RA_REGS, regs + RA_REGS};
}

static const ra_costs *read_costs(const reading *r)
{
    static const reg_class classes[RA_BANKS] = {GENERAL_REGS, FP_REGS, FP_REGS};
    if (!optimize)
        return &ra_default_costs;
    ra_latencies target;
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        machine_mode mode = bank == RA_GENERAL ? E_DImode : E_DFmode;
        target.load[bank] = targetm.memory_move_cost(mode, classes[bank], true);
        target.store[bank] = targetm.memory_move_cost(mode, classes[bank], false);
        for (unsigned from = 0; from < RA_BANKS; from++)
            target.move[bank][from] =
                targetm.register_move_cost(mode, classes[from], classes[bank]);
    }
    return &(*ARENA_RAW(r->pool, ra_costs, 1) = ra_costs_of(&target, r->fn.for_size));
}

static void finish_model(graph_reader *g)
{
    reading *r = g->r;
    for (edge_id e = 0; e < g->edges.len; e++)
        if (g->targets.at[e])
            g->edges.at[e].to = g->ids[g->targets.at[e]->index];
    for (value_id id = RA_REGS; id < r->values.len; id++) {
        ra_value *value = &r->values.at[id];
        for (unsigned tries = 0; tries < RA_BANKS && !value->units[value->natural_bank]; tries++)
            value->natural_bank = (value->natural_bank + 1) % RA_BANKS;
    }
    ra_problem *fn = &r->fn;
    fn->graph = cfg_build(r->blocks.len, 0, g->edges.at, g->edges.len, r->pool);
    fn->delivers = g->delivers.at;
    fn->blocks = r->blocks.at;
    fn->insns = r->insns.at;
    fn->operands = r->operands.at;
    fn->values = r->values.at;
    fn->n_insns = r->insns.len;
    fn->n_operands = r->operands.len;
    fn->n_values = r->values.len;
    fn->costs = read_costs(r);
    fn->measured = profile_status_for_fn(cfun) == PROFILE_READ;
    fn->own_slots = !flag_ira_share_spill_slots;
    fn->returns_twice = cfun->calls_setjmp || cfun->has_nonlocal_label;
    *VEC_ADD(r->pool, r->insn_origins) = {nullptr, r->sites.len, MADE_AS_WRITTEN, false};
}

static void read_once(reading *r, bool split_edges)
{
    reserve(r);
    read_registers(&r->fn);
    r->fn.for_size = optimize_function_for_size_p(cfun);
    graph_reader g = {r,
                      split_edges,
                      optimize != 0,
                      {},
                      {},
                      {},
                      ARENA_RAW(r->pool, block_id, last_basic_block_for_fn(cfun))};
    basic_block source;
    FOR_ALL_BB_FN (source, cfun) {
        read_block(&g, source);
        read_edges(&g, source);
    }
    VEC_LAST(r->blocks).live_out =
        bank_mask(registers_read_at_exit(), RA_GENERAL) & ~(1U << STACK_POINTER_REGNUM);
    if (split_edges)
        find_repeated_constants(r);
    finish_model(&g);
}

void read_function(reading *r, legaliser *fixes, bool split_edges, arena *pool)
{
    do {
        if (fixes->stale) {
            note_retreat(RETREAT_REPEATED);
            settle_changes(fixes);
        }
        *r = {};
        r->pool = pool;
        r->fixes = fixes;
        read_once(r, split_edges);
    } while (fixes->stale);
}

void name_problem(reading *r)
{
    const char **values = ARENA_ZERO(r->pool, const char *, r->values.len);
    const char **insns = ARENA_RAW(r->pool, const char *, r->insns.len);
    for (value_id id = RA_REGS; id < r->values.len; id++) {
        rtx pseudo = r->pseudos.at[id];
        char *name =
            pseudo && REG_EXPR(pseudo) ? print_generic_expr_to_str(REG_EXPR(pseudo)) : nullptr;
        values[id] = !pseudo ? "scratch"
                             : arena_printf(r->pool, name ? "r%u:%s (%s)" : "r%u:%s", REGNO(pseudo),
                                            GET_MODE_NAME(GET_MODE(pseudo)), name);
        free(name);
    }
    for (insn_id id = 0; id < r->insns.len; id++)
        insns[id] =
            arena_printf(r->pool, "%s", str_pattern_slim(PATTERN(r->insn_origins.at[id].insn)));
    r->fn.name = function_symbol(current_function_decl);
    r->fn.value_names = values;
    r->fn.insn_names = insns;
}
