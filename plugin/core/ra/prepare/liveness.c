/* Finds the points at which each var is live, as segments.

   A var that one block writes before it reads needs only its own accesses.  The others are solved
   64 at a time, a bit for each, so memory is one word a block however many vars there are, and a
   batch visits only the blocks in which one of its vars is live.  That is why this does not use
   core/cfg/backward.h, which would visit every block for every batch.  */
#include "core/ra/state/state.h"

enum { BATCH = 64 };

typedef struct block_bits {
    uint64_t in, out;
    uint64_t written; /* Somewhere in the block.  */
    uint64_t named;
} block_bits;

typedef struct batch {
    ra_state *s;
    block_bits *bits; /* By block.  */
    bool *queued;
    id_vec work;
    block_id low, high; /* No block outside these has a bit.  */
    unsigned count;
    var_id vars[BATCH];
    uint32_t next_ref[BATCH];
    ra_point open[BATCH]; /* Where the segment being built began.  */
} batch;

void ra_collect_refs(ra_state *s)
{
    VEC_EACH (var, s->vars)
        var->refs.len = var->refs.cap = 0;
    for (unsigned filling = 0; filling < 2; filling++) {
        for (step_id i = 0; i < s->steps.len; i++)
            for (access_id a = s->steps.at[i].first_access; a < s->steps.at[i + 1].first_access;
                 a++)
                for (unsigned unit = 0; unit < s->accesses.at[a].count; unit++) {
                    ref_vec *refs = &accessed_var(s, a, unit)->refs;
                    if (filling)
                        refs->at[refs->len++] = (ra_ref){i, a};
                    else
                        refs->cap++;
                }
        if (!filling)
            VEC_EACH (var, s->vars)
                var->refs.at = ARENA_RAW(s->pool, ra_ref, var->refs.cap);
    }
}

/* The roles of all of VAR's accesses in the step of ref *INDEX, which is moved past them.  */
static unsigned take_step(const ra_state *s, const ra_var *var, uint32_t *index)
{
    step_id step = var->refs.at[*index].step;
    unsigned role = 0;
    for (; *index < var->refs.len && var->refs.at[*index].step == step; ++*index)
        role |= s->accesses.at[var->refs.at[*index].access].role;
    return role;
}

/* Adds the segments that VAR's accesses from *INDEX on end before the point LIMIT.  *OPEN is where
   the current one began, or NO_ID.  Gives the point after the last access.  */
static ra_point walk_refs(ra_state *s, var_id id, uint32_t *index, ra_point *open, ra_point reached,
                          ra_point limit)
{
    ra_var *var = &s->vars.at[id];
    while (*index < var->refs.len && read_point(var->refs.at[*index].step) < limit) {
        step_id step = var->refs.at[*index].step;
        unsigned role = take_step(s, var, index);
        if (!(role & RA_READ)) {
            if (*open < reached)
                append_segment(s->pool, &var->segments, (ra_segment){*open, reached, id});
            *open = access_from(step, role);
        }
        reached = s->steps.at[step].kind == STEP_UNDEFINE ? *open : access_to(step, role);
    }
    return reached;
}

static void close_segment(ra_state *s, var_id id, ra_point *open, ra_point to)
{
    if (*open < to)
        append_segment(s->pool, &s->vars.at[id].segments, (ra_segment){*open, to, id});
    *open = NO_ID;
}

static void touch(batch *b, block_id block)
{
    b->low = block < b->low ? block : b->low;
    b->high = block > b->high ? block : b->high;
}

static void add_live_in(batch *b, block_id block, uint64_t bits)
{
    if (!(bits & ~b->bits[block].in))
        return;
    b->bits[block].in |= bits;
    if (!b->queued[block]) {
        b->queued[block] = true;
        VEC_PUSH(b->s->pool, b->work, block);
    }
}

static void seed(batch *b, unsigned lane)
{
    const ra_var *var = &b->s->vars.at[b->vars[lane]];
    uint64_t bit = (uint64_t)1 << lane;
    for (uint32_t i = 0; i < var->refs.len;) {
        block_id block = b->s->steps.at[var->refs.at[i].step].block;
        unsigned role = take_step(b->s, var, &i);
        if (role & RA_READ && !(b->bits[block].written & bit))
            add_live_in(b, block, bit);
        if (role & RA_WRITE)
            b->bits[block].written |= bit;
        b->bits[block].named |= bit;
        touch(b, block);
    }
}

/* Sweeps from the last block to the first, which settles most of them in one go.  A block that is
   asked for again by an earlier one waits for the next sweep.  */
static void propagate(batch *b)
{
    const cfg_graph *graph = &b->s->problem->graph;
    while (b->work.len) {
        block_id top = 0;
        VEC_EACH (block, b->work)
            top = b->queued[*block] && *block > top ? *block : top;
        b->work.len = 0;
        for (block_id block = top + 1; block-- > b->low;) {
            if (!b->queued[block])
                continue;
            b->queued[block] = false;
            CFG_EACH_PRED (e, graph, block) {
                block_id from = graph->edges[*e].from;
                b->bits[from].out |= b->bits[block].in;
                touch(b, from);
                add_live_in(b, from, b->bits[block].in & ~b->bits[from].written);
            }
        }
    }
}

static void emit_segments(batch *b)
{
    ra_state *s = b->s;
    uint64_t carried = 0;
    for (block_id block = b->low; block <= b->high; block++) {
        block_bits bits = b->bits[block];
        b->bits[block] = (block_bits){0};
        ra_point from = block_from(s, block);
        for (uint64_t left = (carried ^ bits.in) | bits.named; left; left &= left - 1) {
            unsigned lane = (unsigned)__builtin_ctzll(left);
            uint64_t bit = (uint64_t)1 << lane;
            if (!(bits.in & bit))
                close_segment(s, b->vars[lane], &b->open[lane], from);
            else if (!(carried & bit))
                b->open[lane] = from;
            ra_point reached = walk_refs(s, b->vars[lane], &b->next_ref[lane], &b->open[lane], from,
                                         block_to(s, block));
            if (!(bits.out & bit))
                close_segment(s, b->vars[lane], &b->open[lane], reached);
        }
        carried = bits.out;
    }
    for (unsigned lane = 0; lane < b->count; lane++)
        close_segment(s, b->vars[lane], &b->open[lane], block_to(s, b->high));
}

static void solve(batch *b)
{
    b->low = NO_ID;
    b->high = 0;
    for (unsigned lane = 0; lane < b->count; lane++) {
        b->next_ref[lane] = 0;
        b->open[lane] = NO_ID;
        seed(b, lane);
    }
    propagate(b);
    emit_segments(b);
    b->count = 0;
}

static bool is_local(const ra_state *s, const ra_var *var)
{
    uint32_t index = 0;
    return s->steps.at[var->refs.at[0].step].block == s->steps.at[VEC_LAST(var->refs).step].block &&
           !(take_step(s, var, &index) & RA_READ);
}

void ra_find_live_ranges(ra_state *s)
{
    uint32_t n_blocks = s->problem->graph.n_blocks;
    batch b = {.s = s,
               .bits = ARENA_ZERO(s->pool, block_bits, n_blocks),
               .queued = ARENA_ZERO(s->pool, bool, n_blocks)};
    ra_collect_refs(s);
    for (var_id id = 0; id < s->vars.len; id++) {
        ra_var *var = &s->vars.at[id];
        if (!var->refs.len)
            continue;
        var->segments = (segment_vec){ARENA_RAW(s->pool, ra_segment, 1), 0, 1};
        if (is_local(s, var)) {
            uint32_t index = 0;
            ra_point open = NO_ID, reached = walk_refs(s, id, &index, &open, 0, NO_ID);
            close_segment(s, id, &open, reached);
            continue;
        }
        b.vars[b.count++] = id;
        if (b.count == BATCH)
            solve(&b);
    }
    if (b.count)
        solve(&b);
    ra_end_phase(s, PHASE_LIVENESS);
}
