/* Places the frame, and then each unit of saves, by a minimum cut of the flow graph.

   A save is priced here as the one instruction that it is, against jumps and text.  The allocator has
   another price, in core/ra/model/costs.c, because it must guess which saves will be paired, and
   weighs them against loads and stores.  */
#include "core/frame/plan.h"

#include <math.h>

#include "core/cfg/loops.h"
#include "core/cfg/min_cut.h"
#include "core/frame/stand_in.h"

/* Prices are in instructions executed for each call of the function.  An instruction of text
   costs little where speed is the aim, and more than running it every time where size is.  */
static const float TEXT_PRICE_FOR_SPEED = 0.03F;
static const float TEXT_PRICE_FOR_SIZE = 2.0F;
/* Code on a critical edge needs a block of its own, and about every second one needs a jump.  */
static const float JUMPS_PER_SPLIT = 0.5F;
/* Without a profile, the trip count of a loop is a guess, and a wrong one can cost without limit.
   So code goes into a loop only behind a branch that is much less likely than this.  */
static const float EVEN_SHARE_OF_LOOP = 0.2F;
static const float MIN_LOOP_CAUTION = 0.5F;
/* A unit has less to gain there than the whole frame has, and as much to lose.  */
static const float LOOP_CAUTION_FOR_UNITS = 16;
/* Moving a value to or from its stand-in often takes the place of a copy that was there before.  */
static const float HANDOVER_SIZE = 0.7F;
/* For size, an epilogue stays at its exit unless that is longer, since equal exits are merged later.  */
static const float EARLY_EPILOGUE_PRICE = 0.5F;
/* Prices become whole numbers, so that equal ones tie.  Their sum stays far below FORBIDDEN.  */
static const float COST_PER_PRICE = 4096.0F, MAX_PRICE = 1e8F, FORBIDDEN = 1e24F;

/* A graph that has not settled after so many rounds gets the frame everywhere.  */
enum { MAX_ROUNDS = 200 };

/* Two nodes whose side is known, and which the graph therefore leaves out.  */
static const cut_node INSIDE = NO_ID - 1, OUTSIDE = NO_ID - 2;

/* The most instructions in a tail that is copied: as much as a jump to it would cost where there is
   a choice, and as much as a large prologue and epilogue where there is none.  */
static const uint32_t SMALL_TAIL = 4;
static const uint32_t LARGE_TAIL = 24;

/* What the planner knows of a block.  */
typedef struct block_facts {
    place_set occupied;
    uint32_t tail_size; /* Of all that follows, if that may be copied.  Otherwise NO_ID.  */
    bool pinned;        /* The frame cannot be taken down after it.  */
} block_facts;

typedef struct planner {
    const frame_function *fn;
    const frame_layout *layout;
    const place_set *live;
    arena *pool;
    frame_plan plan;
    loop_forest loops;
    block_facts *facts;
    float *runs; /* By edge: how often code there must be expected to run.  */
    bool *has_code, *is_guessed_in_loop; /* By edge.  */
    float text_price;
    place_set replaceable; /* The registers for which a stand-in may yet be found.  */
} planner;

/* One thing to hold in some blocks: the frame, or a unit.  */
typedef struct wrap_problem {
    cut_graph cut;  /* It prefers few nodes in, so a block is "in" where the thing is not held.  */
    cut_node *node; /* By block.  */
    float enter_size, leave_size;
    bool whole_frame;
} wrap_problem;

static bool holds_code(const frame_function *fn, block_id block)
{
    return block != fn->exit && block != fn->graph.entry && fn->order.rpo_index[block] != NO_ID;
}

static void find_returning_blocks(const planner *p)
{
    const cfg_graph *graph = &p->fn->graph;
    id_vec pending = {0};
    VEC_PUSH(p->pool, pending, p->fn->exit);
    p->plan.blocks[p->fn->exit].returns = true;
    while (pending.len) {
        block_id block = VEC_POP(pending);
        CFG_EACH_PRED (e, graph, block) {
            block_id from = graph->edges[*e].from;
            if (!p->plan.blocks[from].returns)
                VEC_PUSH(p->pool, pending, from);
            p->plan.blocks[from].returns = true;
        }
    }
}

static void find_pinned_blocks(const planner *p)
{
    const cfg_graph *graph = &p->fn->graph;
    id_vec pending = {0};
    for (block_id b = 0; b < graph->n_blocks; b++) {
        p->facts[b].pinned = p->layout->lasts_to_exit || p->fn->blocks[b].effect.leaks;
        if (p->facts[b].pinned)
            VEC_PUSH(p->pool, pending, b);
    }
    while (pending.len) {
        block_id block = VEC_POP(pending);
        CFG_EACH_SUCC (e, graph, block) {
            block_id to = graph->edges[*e].to;
            if (!p->facts[to].pinned)
                VEC_PUSH(p->pool, pending, to);
            p->facts[to].pinned = true;
        }
    }
}

/* A tail needs no frame, has no loop, and is small.  A successor that closes a loop has not been
   measured yet, and so still has NO_ID.  */
static uint32_t measure_tail(const planner *p, block_id block)
{
    const frame_function *fn = p->fn;
    if (p->plan.blocks[block].needs || !fn->blocks[block].copyable)
        return NO_ID;
    CFG_EACH_PRED (e, &fn->graph, block)
        if (fn->edges[*e].sealed)
            return NO_ID;
    uint64_t size = fn->blocks[block].size;
    CFG_EACH_SUCC (e, &fn->graph, block)
        size += p->facts[fn->graph.edges[*e].to].tail_size;
    if (p->facts[block].pinned)
        return size <= LARGE_TAIL ? (uint32_t)size : NO_ID;
    return !fn->for_size && size <= SMALL_TAIL ? (uint32_t)size : NO_ID;
}

/* The callee-saved registers that BLOCK could do without, as far as the block alone can tell.  */
static place_set dispensable_in(const planner *p, block_id block)
{
    place_set occupied = p->facts[block].occupied, dispensable = 0;
    for (int f = 0; f < N_FAMILIES; f++) {
        const frame_family *family = &p->layout->families[f];
        place_set saved = occupied & family->saved & p->replaceable & ~p->fn->blocks[block].bound;
        if (saved &&
            place_count(saved) <= place_count(family->scratch & ~occupied & ~p->live[block]))
            dispensable |= saved;
    }
    return dispensable;
}

static void find_needs(const planner *p)
{
    const frame_function *fn = p->fn;
    for (block_id b = 0; b < fn->graph.n_blocks; b++) {
        const frame_effect *effect = &fn->blocks[b].effect;
        place_set pointers = (effect->reads | effect->writes) & p->layout->pointers;
        if (p->layout->covers_loops && holds_code(fn, b) && p->loops.innermost[b] != LOOP_ROOT)
            pointers = p->layout->pointers;
        p->facts[b].tail_size = b == fn->exit ? 0 : NO_ID;
        if (b != fn->exit)
            p->plan.blocks[b].needs =
                pointers | (p->facts[b].occupied & p->layout->contents & ~dispensable_in(p, b));
    }
    for (uint32_t i = fn->order.n_reached - 1; i > 0; i--)
        if (fn->order.rpo[i] != fn->exit)
            p->facts[fn->order.rpo[i]].tail_size = measure_tail(p, fn->order.rpo[i]);
}

static void study_blocks(const planner *p)
{
    const place_set *occupied = frame_find_occupied(p->fn, p->live, p->pool);
    for (block_id b = 0; b < p->fn->graph.n_blocks; b++)
        p->facts[b].occupied = occupied[b];
    find_returning_blocks(p);
    find_pinned_blocks(p);
}

static void expect_runs(const planner *p)
{
    const frame_function *fn = p->fn;
    const loop_forest *forest = &p->loops;
    for (edge_id e = 0; e < fn->graph.n_edges; e++) {
        cfg_edge edge = fn->graph.edges[e];
        loop_id loop = forest->innermost[edge.from];
        while (!loop_contains_block(forest, loop, edge.to))
            loop = forest->loops[loop].parent;
        p->runs[e] = fn->edges[e].frequency;
        if (loop == LOOP_ROOT || fn->measured || p->runs[e] == 0)
            continue;
        float header = fn->blocks[forest->loops[loop].header].frequency;
        float caution = (header > p->runs[e] ? p->runs[e] / header : 1) / EVEN_SHARE_OF_LOOP;
        p->runs[e] *= caution > MIN_LOOP_CAUTION ? caution : MIN_LOOP_CAUTION;
        p->is_guessed_in_loop[e] = true;
    }
}

static float cost_of(float price)
{
    return floorf((price < MAX_PRICE ? price : MAX_PRICE) * COST_PER_PRICE);
}

/* The answer pays COST if it has FROM inside and TO outside.  */
static void charge(wrap_problem *w, cut_node from, cut_node to, float cost)
{
    if (from == OUTSIDE || to == INSIDE || (from == INSIDE && to == OUTSIDE) || cost == 0)
        return;
    if (from == INSIDE)
        cut_charge(&w->cut, to, cost, 0);
    else if (to == OUTSIDE)
        cut_charge(&w->cut, from, 0, cost);
    else
        cut_link(&w->cut, to, from, cost == FORBIDDEN ? INFINITY : cost, 0);
}

static bool is_tail(const planner *p, block_id block)
{
    return p->facts[block].tail_size != NO_ID;
}

static bool may_enter(const planner *p, const wrap_problem *w, edge_id e)
{
    cfg_edge edge = p->fn->graph.edges[e];
    if (edge.from == p->fn->graph.entry)
        return true;
    return !p->fn->edges[e].sealed &&
           !(w->whole_frame && p->live[edge.to] & p->layout->prologue_clobbers);
}

/* Nothing is restored on the way to a dead end, where later passes would take it for dead code.
   A tail is not left but copied.  */
static bool may_leave(const planner *p, const wrap_problem *w, edge_id e)
{
    cfg_edge edge = p->fn->graph.edges[e];
    if (edge.to == p->fn->exit || (w->whole_frame && is_tail(p, edge.to)))
        return true;
    if (p->fn->edges[e].sealed || !p->plan.blocks[edge.to].returns)
        return false;
    return !w->whole_frame ||
           !(p->facts[edge.from].pinned || p->live[edge.to] & p->layout->epilogue_clobbers);
}

/* The price of SIZE instructions on E, apart from their text.  */
static float running_price(const planner *p, edge_id e, float size, bool on_edge)
{
    const cfg_graph *graph = &p->fn->graph;
    cfg_edge edge = graph->edges[e];
    bool splits = on_edge && !p->has_code[e] && cfg_n_succs(graph, edge.from) > 1 &&
                  cfg_n_preds(graph, edge.to) > 1;
    return p->runs[e] * size + (splits ? JUMPS_PER_SPLIT * (p->runs[e] + p->text_price) : 0);
}

/* The edges into one block share their code, so its text is paid for once: through a node that is
   inside if any predecessor is, and another that is outside if any predecessor is.  */
static void charge_edges_into(const planner *p, wrap_problem *w, block_id block)
{
    const cfg_graph *graph = &p->fn->graph;
    cut_node to = w->node[block], any_inside = NO_ID, any_outside = NO_ID;
    bool on_edge = block != p->fn->exit && !(w->whole_frame && is_tail(p, block));
    float handover = w->whole_frame && on_edge
                         ? HANDOVER_SIZE * (float)place_count(p->live[block] & p->replaceable)
                         : 0;
    float copy_size = on_edge ? 0 : (float)p->facts[block].tail_size;
    float enter_size = w->enter_size + handover, leave_size = w->leave_size + handover;
    float enter_text = enter_size * p->text_price;
    float leave_text = (leave_size + copy_size) * p->text_price;
    leave_text += p->fn->for_size && on_edge ? EARLY_EPILOGUE_PRICE : 0;
    if (cfg_n_preds(graph, block) > 1 && block != p->fn->exit) {
        any_inside = to == INSIDE ? to : cut_add_node(&w->cut);
        any_outside = cut_add_node(&w->cut);
        charge(w, any_inside, to, cost_of(leave_text));
        charge(w, to, any_outside, cost_of(enter_text));
        enter_text = leave_text = 0;
    }
    CFG_EACH_PRED (e, graph, block) {
        cut_node from = w->node[graph->edges[*e].from];
        if (!w->whole_frame && from == OUTSIDE && p->plan.blocks[block].copied)
            continue; /* The edge will lead to the copy.  */
        float enter = running_price(p, *e, enter_size, on_edge) + enter_text;
        float leave = running_price(p, *e, leave_size, on_edge) + leave_text;
        charge(w, to, from, may_enter(p, w, *e) ? cost_of(enter) : FORBIDDEN);
        charge(w, from, to, may_leave(p, w, *e) ? cost_of(leave) : FORBIDDEN);
        if (any_inside != NO_ID) {
            charge(w, from, any_inside, FORBIDDEN);
            charge(w, any_outside, from, FORBIDDEN);
        }
    }
}

static void note_code_on_edges(const planner *p, const bool *held)
{
    for (edge_id e = 0; e < p->fn->graph.n_edges; e++)
        p->has_code[e] |= held[p->fn->graph.edges[e].from] != held[p->fn->graph.edges[e].to];
}

static const bool *solve(const planner *p, wrap_problem *w)
{
    const frame_function *fn = p->fn;
    for (uint32_t i = 1; i < fn->order.n_reached; i++)
        charge_edges_into(p, w, fn->order.rpo[i]);
    bool settled = cut_label(&w->cut, MAX_ROUNDS);
    bool *held = ARENA_RAW(p->pool, bool, fn->graph.n_blocks);
    for (block_id b = 0; b < fn->graph.n_blocks; b++)
        held[b] = w->node[b] == INSIDE ||
                  (w->node[b] != OUTSIDE && !(settled && cut_is_in(&w->cut, w->node[b])));
    return held;
}

/* No code goes into a tail: it runs as each predecessor does, and is copied if they differ.  */
static void settle_tail(const planner *p, block_id block)
{
    frame_state *state = &p->plan.blocks[block];
    bool framed = false, frameless = false;
    CFG_EACH_PRED (e, &p->fn->graph, block) {
        const frame_state *from = &p->plan.blocks[p->fn->graph.edges[*e].from];
        framed |= from->framed;
        frameless |= !from->framed || from->copied;
    }
    state->framed = framed;
    state->copied = framed && frameless;
}

/* Gives the blocks that the cut has put inside the frame.  */
static const bool *cut_frame(const planner *p)
{
    const frame_function *fn = p->fn;
    wrap_problem w = {{.pool = p->pool},
                      ARENA_RAW(p->pool, cut_node, fn->graph.n_blocks),
                      (float)p->layout->prologue_size,
                      (float)p->layout->epilogue_size,
                      true};
    for (block_id b = 0; b < fn->graph.n_blocks; b++)
        if (!holds_code(fn, b))
            w.node[b] = OUTSIDE;
        else
            w.node[b] = p->plan.blocks[b].needs ? INSIDE : cut_add_node(&w.cut);
    const bool *held = solve(p, &w);
    for (uint32_t i = 1; i < fn->order.n_reached; i++) {
        block_id block = fn->order.rpo[i];
        p->plan.blocks[block].framed = held[block];
        p->plan.blocks[block].copied = false;
        if (block != fn->exit && is_tail(p, block))
            settle_tail(p, block);
    }
    return held;
}

/* Gives the registers that frameless code occupies, and for which no stand-in is free.  */
static place_set replace_registers(planner *p)
{
    place_set wanted = 0;
    for (block_id b = 0; b < p->fn->graph.n_blocks; b++)
        if (!p->plan.blocks[b].framed || p->plan.blocks[b].copied)
            wanted |= p->facts[b].occupied & p->replaceable;
    p->plan.replaced = 0;
    return wanted ? frame_find_stand_ins(p->fn, p->layout, p->live, wanted, &p->plan) : 0;
}

/* Each cut hopes for stand-ins, and is made again without those that could not be found.  A
   register that is live on entry holds the caller's value, which no stand-in has.  */
static void wrap_frame(planner *p)
{
    for (int f = 0; f < N_FAMILIES; f++)
        p->replaceable |= p->layout->families[f].saved & ~p->live[p->fn->graph.entry];
    const bool *held;
    place_set failed = 0;
    do {
        p->replaceable &= ~failed;
        find_needs(p);
        held = cut_frame(p);
        failed = replace_registers(p);
    } while (failed);
    note_code_on_edges(p, held);
}

/* From here on a copied block stands for its framed version alone, which runs less often.  */
static void discount_copies(const planner *p)
{
    const cfg_graph *graph = &p->fn->graph;
    for (uint32_t i = 1; i < p->fn->order.n_reached; i++) {
        block_id block = p->fn->order.rpo[i];
        float framed = 0, all = p->fn->blocks[block].frequency;
        if (!p->plan.blocks[block].copied || all == 0)
            continue;
        CFG_EACH_PRED (e, graph, block)
            framed += p->plan.blocks[graph->edges[*e].from].framed ? p->runs[*e] : 0;
        CFG_EACH_SUCC (e, graph, block)
            p->runs[*e] *= framed / all;
    }
}

/* Where a set of registers is best kept saved.  */
typedef struct saving {
    place_set registers;
    const bool *held;
    bool everywhere; /* That there is a frame.  */
    float runs;      /* Of the saves.  */
} saving;

static saving place_saves(const planner *p, place_set registers)
{
    const frame_function *fn = p->fn;
    const frame_state *states = p->plan.blocks;
    wrap_problem w = {
        {.pool = p->pool}, ARENA_RAW(p->pool, cut_node, fn->graph.n_blocks), 1, 1, false};
    for (block_id b = 0; b < fn->graph.n_blocks; b++)
        if (!states[b].framed)
            w.node[b] = OUTSIDE;
        else
            w.node[b] = p->facts[b].occupied & registers ? INSIDE : cut_add_node(&w.cut);
    saving result = {registers, solve(p, &w), true, 0};
    for (block_id b = 0; b < fn->graph.n_blocks; b++)
        result.everywhere &= result.held[b] == states[b].framed;
    for (edge_id e = 0; e < fn->graph.n_edges; e++)
        if (!result.held[fn->graph.edges[e].from] && result.held[fn->graph.edges[e].to])
            result.runs += p->runs[e];
    return result;
}

/* The most often saved come first, and those that are saved in the same blocks come together.  */
static bool is_saved_sooner(const planner *p, const saving *a, const saving *b)
{
    if (a->everywhere || b->everywhere)
        return !b->everywhere;
    if (a->runs != b->runs)
        return a->runs > b->runs;
    return memcmp(a->held, b->held, p->fn->graph.n_blocks * sizeof *a->held) > 0;
}

/* Deals the registers of FAMILY out to its units anew, so that a pair is needed at the same times.
   Gives false if they are all needed wherever there is a frame.  */
static bool pair_registers(planner *p, place_set family)
{
    saving sorted[MAX_UNITS];
    uint32_t count = 0, next = 0;
    PLACE_EACH (reg, family) {
        saving found = place_saves(p, place_bit(reg));
        uint32_t at = count++;
        for (; at > 0 && is_saved_sooner(p, &found, &sorted[at - 1]); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = found;
    }
    for (uint32_t i = 0; i < p->layout->n_units; i++) {
        if (!(p->layout->units[i] & family))
            continue;
        p->plan.units[i] = 0;
        for (uint32_t left = place_count(p->layout->units[i]); left > 0; left--)
            p->plan.units[i] |= sorted[next++].registers;
    }
    return count && !sorted[count - 1].everywhere;
}

/* A unit stays in the prologue if it is the target's own, and is saved wherever there is a frame.  */
static void wrap_unit(planner *p, uint32_t index)
{
    saving unit = place_saves(p, p->plan.units[index]);
    if (unit.everywhere && unit.registers == p->layout->units[index])
        return;
    p->plan.separate |= unit.registers;
    for (block_id b = 0; b < p->fn->graph.n_blocks; b++)
        p->plan.blocks[b].saved |= unit.held[b] ? unit.registers : 0;
    note_code_on_edges(p, unit.held);
}

static void wrap_units(planner *p)
{
    const frame_layout *layout = p->layout;
    place_set settled = 0;
    discount_copies(p);
    for (edge_id e = 0; e < p->fn->graph.n_edges; e++)
        p->runs[e] *= p->is_guessed_in_loop[e] ? LOOP_CAUTION_FOR_UNITS : 1;
    memcpy(p->plan.units, layout->units, layout->n_units * sizeof *layout->units);
    for (int f = 0; f < N_FAMILIES; f++) {
        place_set family = 0;
        for (uint32_t i = 0; i < layout->n_units; i++)
            family |= layout->units[i] & ~layout->families[f].saved ? 0 : layout->units[i];
        if (place_count(family) > 2 && !pair_registers(p, family))
            settled |= family;
    }
    for (uint32_t i = 0; i < layout->n_units; i++)
        if (layout->units[i] & ~settled)
            wrap_unit(p, i);
}

frame_plan frame_make_plan(const frame_function *fn, const frame_layout *layout,
                           const place_set *live, arena *pool)
{
    planner p = {.fn = fn,
                 .layout = layout,
                 .live = live,
                 .pool = pool,
                 .plan = {.blocks = ARENA_ZERO(pool, frame_state, fn->graph.n_blocks)},
                 .loops = loops_find(&fn->graph, &fn->order, pool),
                 .facts = ARENA_RAW(pool, block_facts, fn->graph.n_blocks),
                 .runs = ARENA_RAW(pool, float, fn->graph.n_edges),
                 .has_code = ARENA_ZERO(pool, bool, fn->graph.n_edges),
                 .is_guessed_in_loop = ARENA_ZERO(pool, bool, fn->graph.n_edges),
                 .text_price = fn->for_size ? TEXT_PRICE_FOR_SIZE : TEXT_PRICE_FOR_SPEED};
    study_blocks(&p);
    expect_runs(&p);
    wrap_frame(&p);
    wrap_units(&p);
    return p.plan;
}
