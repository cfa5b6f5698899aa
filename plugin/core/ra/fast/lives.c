/* Finds where a unit of a global lives, by following each read back until it meets a write.  The
   work is in proportion to the life.  `fast' asks for one value at a time and never lowers the code to
   steps, so it cannot use the live ranges of `best'.  */
#include "core/ra/fast/walker.h"

/* The marks are those of the unit that was last traced through the block.  */
typedef struct block_marks {
    uint32_t named, live_in, live_out;
    ra_point last_named; /* Where the last mention in the block begins to hold the unit.  */
} block_marks;

struct walk_tracer {
    const walker *w;
    block_marks *blocks;
    uint32_t mark;
    id_vec work; /* Blocks into which the unit is live.  */
};

walk_tracer *walk_new_tracer(const walker *w)
{
    walk_tracer *t = ARENA_ZERO(w->s->pool, walk_tracer, 1);
    t->w = w;
    t->blocks = ARENA_ZERO(w->s->pool, block_marks, w->problem->graph.n_blocks);
    return t;
}

/* The unit is live in BLOCK up to the point TO, from its last mention or else from the start.  */
static void reach_back(walk_tracer *t, block_id block, ra_point to, span_vec *spans)
{
    block_marks *marks = &t->blocks[block];
    bool named = marks->named == t->mark;
    ra_point from = named ? marks->last_named : read_point(walk_label_step(t->w, block));
    VEC_PUSH(t->w->s->pool, *spans, {from, to});
    if (!named && marks->live_in != t->mark) {
        marks->live_in = t->mark;
        VEC_PUSH(t->w->s->pool, t->work, block);
    }
}

static void follow_mentions(walk_tracer *t, value_id value, unsigned unit, span_vec *spans)
{
    const walker *w = t->w;
    unsigned bank = w->s->bank_of[value];
    for (uint32_t m = w->values[value].mentions; m != NO_ID; m = w->mentions.at[m].next) {
        const walk_mention *mention = &w->mentions.at[m];
        const ra_view *view = w->problem->operands[mention->operand].view;
        if (unit - view->first[bank] >= view->count[bank])
            continue;
        if (mention->writes)
            VEC_PUSH(w->s->pool, *spans, mention->span);
        else
            reach_back(t, mention->block, mention->span.to, spans);
        t->blocks[mention->block].named = t->mark;
        t->blocks[mention->block].last_named = mention->span.from;
    }
}

void walk_trace_life(walk_tracer *t, value_id value, unsigned unit, span_vec *spans)
{
    const ra_problem *problem = t->w->problem;
    t->mark++;
    follow_mentions(t, value, unit, spans);
    while (t->work.len) {
        block_id live = VEC_POP(t->work);
        CFG_EACH_PRED (e, &problem->graph, live) {
            block_id before = problem->graph.edges[*e].from;
            if (t->blocks[before].live_out == t->mark)
                continue;
            t->blocks[before].live_out = t->mark;
            step_id end = walk_insn_step(before, problem->blocks[before].end_insn);
            reach_back(t, before, read_point(end), spans);
        }
    }
}
