/* Finds which names are equal at the start of each block, by supposing that all are and parting
   them until the edges agree, and then runs each block once more to list its demands.  */
#include "tools/bound/demands.h"

#include <stdlib.h>

#include "core/support/union_find.h"
#include "tools/bound/names.h"
#include "tools/bound/ways.h"

/* The memory for what is live at the starts of all blocks is in proportion to this.  */
enum { MAX_INCOMING = 1 << 23 };

/* What a name holds: a number that is its block's own, or the constant that an instruction makes
   with CONSTANT added, or NO_ID if it may be undefined.  */
typedef uint32_t content;
static const content CONSTANT = 1U << 31;

typedef struct arrival {
    id_vec names;      /* Those that are live.  */
    content *contents; /* For each of them.  Null until an edge has been followed.  */
} arrival;

typedef struct finder {
    const ra_problem *problem;
    arena *pool;
    bound_demands *found;
    bound_names names;
    arrival *arrivals; /* By block.  */
    content *held;     /* By name, while a block runs.  */
    content next;
    /* The rest serve the last run only.  */
    bool listing;
    id_vec datum_of;          /* By number, in this block.  */
    datum_id *constant_datum; /* By name.  Stale if it is not of this block.  */
    datum_id first_datum;
} finder;

static bool is_constant(content what)
{
    return what != NO_ID && what & CONSTANT;
}

/* Null for what is not followed.  */
static datum_id *datum_entry(finder *f, content what)
{
    if (is_constant(what)) {
        name_id name = f->names.of_constant[what - CONSTANT];
        return name == NO_ID ? NULL : &f->constant_datum[name];
    }
    while (what != NO_ID && f->datum_of.len <= what)
        VEC_PUSH(f->pool, f->datum_of, NO_ID);
    return what == NO_ID ? NULL : &f->datum_of.at[what];
}

static datum_id datum_for(finder *f, content what)
{
    datum_id *entry = datum_entry(f, what);
    if (entry && (*entry == NO_ID || *entry < f->first_datum)) {
        *entry = f->found->data.len;
        VEC_PUSH(f->pool, f->found->data, {NULL, is_constant(what) ? what - CONSTANT : NO_ID, 0});
    }
    return entry ? *entry : NO_ID;
}

static void clobber(finder *f, const ra_clobbers *clobbers)
{
    for (unsigned bank = 0; clobbers && bank < RA_BANKS; bank++)
        MASK_EACH (index, clobbers->all[bank])
            f->held[bank * RA_BANK_SIZE + index] = NO_ID;
    if (!f->listing || !clobbers)
        return;
    VEC_LAST(f->found->steps).has_clobbers = true;
    memcpy(VEC_LAST(f->found->steps).clobbered, clobbers->all, sizeof clobbers->all);
}

static void begin_step(finder *f)
{
    uint32_t next = f->found->demands.len;
    if (f->listing)
        VEC_PUSH(f->pool, f->found->steps, {.first_demand = next, .end_demand = next});
}

static void demand(finder *f, content what, demand_kind kind, const ra_operand *operand,
                   unsigned reg)
{
    datum_id datum = f->listing ? datum_for(f, what) : NO_ID;
    if (datum == NO_ID)
        return;
    VEC_PUSH(f->pool, f->found->demands, {datum, (uint8_t)kind, 0, (ra_reg)reg, operand});
    VEC_LAST(f->found->steps).end_demand++;
    f->found->data.at[datum].last_step = f->found->steps.len - 1;
}

static void make_in_hard_register(finder *f, unsigned reg)
{
    bool ours = f->problem->allocatable[reg / RA_BANK_SIZE] >> reg % RA_BANK_SIZE & 1;
    f->held[reg] = ours ? f->next++ : NO_ID;
    demand(f, f->held[reg], DEMAND_MAKE, NULL, reg);
}

/* Several inputs may be tied to one register, so only one of an instruction's is used up.  */
static void use_operands(finder *f, const ra_insn *insn, const ra_operand *ops)
{
    bool overwritten = false;
    for (const ra_operand *op = ops; f->listing && op != ops + insn->n_operands; op++) {
        if (!(op->role & RA_READ))
            continue;
        name_run run = bound_names_of(&f->names, op);

        bool hard = op->value < RA_REGS;
        bool uses_up = !hard && !overwritten &&
                       (op->role & RA_WRITE || bound_is_always_tied(f->problem, insn, op));
        overwritten |= uses_up;
        for (unsigned i = 0; i < run.count; i++)
            demand(f, f->held[run.first + i], uses_up && i == 0 ? DEMAND_USE_UP : DEMAND_USE,
                   hard ? NULL : op, hard ? run.first + i : RA_NO_REG);
    }
}

static void write_operand(finder *f, insn_id id, const ra_operand *op)
{
    const ra_insn *insn = &f->problem->insns[id];
    name_run run = bound_names_of(&f->names, op);
    bool is_made = f->names.needed[id] && (op->value < RA_REGS || insn->kind != RA_INSN_BRANCH);
    for (name_id name = run.first; name < run.first + run.count; name++) {
        if (!is_made) {
            f->held[name] = NO_ID;
        } else if (op->value < RA_REGS) {
            make_in_hard_register(f, name);
        } else if (insn->kind == RA_INSN_CONSTANT) {
            /* One instruction that makes several registers would be several edits.  */
            bool single = run.count == 1 && op->view->count[RA_GENERAL] < 2;
            f->held[name] = single ? CONSTANT + ra_first_maker(f->problem, id) : NO_ID;
        } else {
            bool extends = insn->kind == RA_INSN_EXTEND;
            name_run source = bound_names_of(&f->names, extends ? op - 1 : op);
            f->held[name] = !extends ? f->next++ : source.count ? f->held[source.first] : NO_ID;
            demand(f, f->held[name], DEMAND_MAKE, op, RA_NO_REG);
        }
    }
}

static void run_copy(finder *f, const ra_operand *ops)
{
    name_run to = bound_names_of(&f->names, &ops[0]), from = bound_names_of(&f->names, &ops[1]);
    content moved[RA_MAX_UNITS];
    for (unsigned i = 0; i < to.count; i++)
        moved[i] = i < bound_copied_names(&f->names, ops) ? f->held[from.first + i] : NO_ID;
    memcpy(f->held + to.first, moved, to.count * sizeof *moved);
}

static void run_insn(finder *f, const ra_block *block, insn_id id)
{
    const ra_insn *insn = &f->problem->insns[id];
    const ra_operand *ops = ra_operands_of(f->problem, insn);
    if (insn->kind == RA_INSN_COPY) {
        run_copy(f, ops);
        return;
    }
    begin_step(f);
    if (f->names.needed[id])
        use_operands(f, insn, ops);

    clobber(f, insn->clobbers);
    for (unsigned i = 0; i < insn->n_operands; i++)
        if (ops[i].role & RA_WRITE)
            write_operand(f, id, &ops[i]);
    if (f->listing && f->names.needed[id] && insn->kind != RA_INSN_CONSTANT)
        bound_find_ways(f->problem, insn, block->frequency, f->found, f->pool);
}

/* Leaves in HELD what the names that are live after the block hold.  */
static void run_block(finder *f, block_id id)
{
    const ra_block *block = &f->problem->blocks[id];
    const arrival *in = &f->arrivals[id];
    f->next = in->names.len;
    for (uint32_t i = 0; i < in->names.len; i++)
        f->held[in->names.at[i]] = in->contents[i];
    begin_step(f);
    clobber(f, block->arrival);
    for (uint32_t i = 0; id == 0 && !block->arrival && i < in->names.len; i++)
        if (in->names.at[i] < RA_REGS)
            make_in_hard_register(f, in->names.at[i]);
    MASK_EACH (reg, block->defined)
        make_in_hard_register(f, reg);
    for (insn_id i = block->first_insn; i < block->end_insn; i++)
        run_insn(f, block, i);
    begin_step(f);
    MASK_EACH (reg, block->live_out)
        demand(f, f->held[reg], DEMAND_USE, NULL, reg);
}

/* A name, with what it was thought to hold at the start of a block and what an edge brings.  */
typedef struct meeting {
    content before, brought;
    uint32_t index;
} meeting;

static int by_contents(const void *left, const void *right)
{
    const meeting *a = left, *b = right;
    if (a->before != b->before)
        return a->before < b->before ? -1 : 1;
    if (a->brought != b->brought)
        return a->brought < b->brought ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

/* Equal names are numbered by the first of them.  True if anything has changed.  */
static bool follow_edge(finder *f, arrival *in, meeting *meetings)
{
    bool is_first = !in->contents, changed = is_first;
    if (is_first)
        in->contents = ARENA_ZERO(f->pool, content, in->names.len);
    for (uint32_t i = 0; i < in->names.len; i++) {
        content brought = f->held[in->names.at[i]];
        meetings[i] = (meeting){is_first ? brought : in->contents[i], brought, i};
    }
    qsort(meetings, in->names.len, sizeof *meetings, by_contents);
    for (const meeting *m = meetings, *leader = m; m != meetings + in->names.len; m++) {
        if (m->before != leader->before || m->brought != leader->brought)
            leader = m;
        content now = m->before == NO_ID || m->brought == NO_ID           ? NO_ID
                      : m->before == m->brought && is_constant(m->before) ? m->before
                                                                          : leader->index;
        changed |= in->contents[m->index] != now;
        in->contents[m->index] = now;
    }
    return changed;
}

static void find_equal_names(finder *f)
{
    const cfg_graph *graph = &f->problem->graph;
    const cfg_order *order = &f->found->order;
    meeting *meetings = ARENA_RAW(f->pool, meeting, f->names.count);
    for (insn_id i = 0; i < f->problem->n_insns; i++)
        if (f->names.of_constant[i] != NO_ID)
            f->held[f->names.of_constant[i]] = CONSTANT + i;
    follow_edge(f, &f->arrivals[0], meetings);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < order->n_reached; i++) {
            run_block(f, order->rpo[i]);
            CFG_EACH_SUCC (e, graph, order->rpo[i])
                changed |= follow_edge(f, &f->arrivals[graph->edges[*e].to], meetings);
        }
    }
}

static bool list_arrivals(finder *f)
{
    uint32_t total = 0;
    f->arrivals = ARENA_ZERO(f->pool, arrival, f->problem->graph.n_blocks);
    for (block_id b = 0; b < f->problem->graph.n_blocks && total < MAX_INCOMING; b++) {
        for (name_id name = 0; name < f->names.count; name++)
            if (bitset_has(f->names.live_in[b], name))
                VEC_PUSH(f->pool, f->arrivals[b].names, name);
        total += f->arrivals[b].names.len;
    }
    return total < MAX_INCOMING;
}

/* Gives the block's incoming data their numbers, and the datum of each name that arrives.  */
static const datum_id *list_incoming(finder *f, block_id id)
{
    const arrival *in = &f->arrivals[id];
    datum_id *data = ARENA_RAW(f->pool, datum_id, in->names.len);
    f->datum_of.len = 0;
    f->first_datum = f->found->blocks[id].first_datum = f->found->data.len;
    for (uint32_t i = 0; i < in->names.len; i++)
        if ((data[i] = datum_for(f, in->contents[i])) != NO_ID)
            f->found->data.at[data[i]].last_step = f->found->steps.len;
    f->found->blocks[id].end_incoming = f->found->data.len;
    return data;
}

/* The datum of each name that leaves by an edge to TARGET.  */
static const datum_id *list_outgoing(finder *f, block_id target)
{
    const arrival *in = &f->arrivals[target];
    datum_id *data = ARENA_RAW(f->pool, datum_id, in->names.len);
    for (uint32_t i = 0; i < in->names.len; i++) {
        data[i] = in->contents[i] == NO_ID ? NO_ID : datum_for(f, f->held[in->names.at[i]]);
        if (data[i] != NO_ID)
            f->found->data.at[data[i]].last_step = NO_ID;
    }
    return data;
}

static void list_demands(finder *f)
{
    const cfg_graph *graph = &f->problem->graph;
    bound_demands *found = f->found;
    const datum_id **incoming = ARENA_ZERO(f->pool, const datum_id *, graph->n_blocks);
    found->sources = ARENA_ZERO(f->pool, const datum_id *, graph->n_edges);
    f->listing = true;
    for (uint32_t i = 0; i < found->order.n_reached; i++) {
        block_id block = found->order.rpo[i];
        incoming[block] = list_incoming(f, block);
        found->blocks[block].first_step = found->steps.len;
        run_block(f, block);
        found->blocks[block].end_step = found->steps.len;
        CFG_EACH_SUCC (e, graph, block)
            found->sources[*e] = list_outgoing(f, graph->edges[*e].to);
    }
    for (edge_id e = 0; e < graph->n_edges; e++) {
        if (!found->sources[e])
            continue;
        block_id to = graph->edges[e].to;
        const bound_block *target = &found->blocks[to];
        datum_id *sources =
            ARENA_ONES(f->pool, datum_id, target->end_incoming - target->first_datum);
        for (uint32_t i = 0; i < f->arrivals[to].names.len; i++)
            if (incoming[to][i] != NO_ID)
                sources[incoming[to][i] - target->first_datum] = found->sources[e][i];
        found->sources[e] = sources;
    }
}

static void find_webs(const ra_problem *problem, bound_demands *found, arena *pool)
{
    datum_id *parents = ARENA_RAW(pool, datum_id, found->data.len);
    bound_web *webs = ARENA_ZERO(pool, bound_web, found->data.len);
    for (datum_id id = 0; id < found->data.len; id++)
        parents[id] = id;
    for (edge_id e = 0; e < problem->graph.n_edges; e++) {
        const bound_block *to = &found->blocks[problem->graph.edges[e].to];
        for (datum_id id = to->first_datum; found->sources[e] && id < to->end_incoming; id++)
            if (found->sources[e][id - to->first_datum] != NO_ID)
                parents[find_root(parents, id)] =
                    find_root(parents, found->sources[e][id - to->first_datum]);
    }
    for (datum_id id = 0; id < found->data.len; id++)
        found->data.at[id].web = &webs[find_root(parents, id)];
    VEC_EACH (each, found->demands) {
        bound_web *web = &webs[find_root(parents, each->datum)];
        unsigned banks = each->reg == RA_NO_REG ? each->banks : 1U << each->reg / RA_BANK_SIZE;
        if (each->reg != RA_NO_REG)
            web->hard[each->reg / RA_BANK_SIZE] |= 1U << each->reg % RA_BANK_SIZE;
        if (banks && !(banks & (banks - 1)))
            web->home = (uint8_t)__builtin_ctz(banks);
        web->banks |= (uint8_t)banks;
    }
}

bool bound_find_demands(const ra_problem *problem, bound_demands *found, arena *pool)
{
    *found = (bound_demands){.order = cfg_walk(&problem->graph, pool),
                             .blocks = ARENA_ZERO(pool, bound_block, problem->graph.n_blocks)};
    finder f = {problem, pool, .found = found};
    if (!bound_find_names(problem, &found->order, &f.names, pool) || !list_arrivals(&f))
        return false;
    f.held = ARENA_ONES(pool, content, f.names.count);
    f.constant_datum = ARENA_ONES(pool, datum_id, f.names.count);
    find_equal_names(&f);
    list_demands(&f);
    find_webs(problem, found, pool);
    return true;
}
