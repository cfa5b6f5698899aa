#include "core/cfg/order.h"
#include "core/debug/merges.h"
#include "core/debug/transfer.h"

/* A loop that has run so often gets a phi for every place that it writes.  Without that, a value
   that is passed down a chain of N places, one for each turn, would take N rounds.  */
enum { HOPEFUL_ROUNDS = 12 };

/* A block that an edge leads back to.  */
typedef struct loop_header {
    vt_merges merges;
    trie forward;  /* The join of the other edges.  */
    uint32_t last; /* In reverse postorder: the last block with such an edge, or NO_ID.  */
} loop_header;

typedef struct follower {
    vt_history *history;
    cfg_order order;
    vt_machine machine;
    vt_joiner joiner;
    vt_merges merges;
    loop_header *headers; /* In reverse postorder.  */
} follower;

/* Adds to the joiner's paths the states on the edges into the INDEXth block, either those that lead
   back or the others.  */
static void add_paths(follower *f, uint32_t index, bool backward)
{
    const vt_function *fn = f->history->fn;
    CFG_EACH_PRED (e, &fn->graph, f->order.rpo[index]) {
        block_id from = fn->graph.edges[*e].from;
        if (f->order.rpo_index[from] != NO_ID && (f->order.rpo_index[from] >= index) == backward)
            VEC_PUSH(fn->pool, f->joiner.paths, f->history->passages[from].out);
    }
}

static void run(follower *f, uint32_t index)
{
    vt_history *h = f->history;
    block_id block = f->order.rpo[index];
    vt_passage *passage = &h->passages[block];
    *passage = (vt_passage){0, 0, h->values.all.len, h->states.nodes.len, h->changes.len, true};
    f->joiner.paths.len = 0;
    add_paths(f, index, false);
    trie state = f->joiner.paths.len ? f->joiner.paths.at[0] : 0;
    if (f->joiner.paths.len > 1) {
        f->merges.len = 0;
        vt_find_merges(&f->joiner, &f->merges);
        state = vt_apply_merges(h, &f->merges, block, false, state);
    }
    f->headers[index].forward = state;
    passage->in = vt_apply_merges(h, &f->headers[index].merges, block, true, state);
    passage->out = vt_run_block(&f->machine, block, passage->in);
    trie_share(&h->states);
}

/* Addresses in the frame are spared, since all that is known of the slots depends on them.  */
static void doubt_what_is_written(follower *f, uint32_t index)
{
    vt_history *h = f->history;
    const loop_header *header = &f->headers[index];
    uint32_t end = header->last + 1 < f->order.n_reached
                       ? h->passages[f->order.rpo[header->last + 1]].n_changes
                       : NO_ID;
    end = end && end < h->changes.len ? end : h->changes.len;
    for (uint32_t i = h->passages[f->order.rpo[index]].n_changes; i < end; i++) {
        vt_place place = h->changes.at[i].key;
        if (place < h->n_places &&
            vt_as_sum(&h->values, trie_get(&h->states, header->forward, place)).root != VT_FRAME)
            vt_list_place(&f->joiner, place, VT_DOUBTED);
    }
    h->spent_budget = true;
}

/* Weakens the merges of the INDEXth block, and returns true, if an edge back to it refutes them.  */
static bool weaken(follower *f, uint32_t index, bool is_hopeful)
{
    loop_header *header = &f->headers[index];
    block_id block = f->order.rpo[index];
    vt_joiner *j = &f->joiner;
    arena *pool = f->history->fn->pool;
    j->paths.len = 0;
    VEC_PUSH(pool, j->paths, header->forward);
    VEC_PUSH(pool, j->paths, f->history->passages[block].in);
    add_paths(f, index, true);
    uint32_t path = 2;
    while (path < j->paths.len && vt_merges_hold(j, &header->merges, block, j->paths.at[path]))
        path++;
    if (path == j->paths.len)
        return false;
    if (!is_hopeful)
        doubt_what_is_written(f, index);
    vt_find_merges(j, &header->merges);
    return true;
}

static void go_back_to(follower *f, uint32_t index)
{
    vt_history *h = f->history;
    const vt_passage *passage = &h->passages[f->order.rpo[index]];
    vt_values_truncate(&h->values, passage->n_values);
    trie_truncate(&h->states, passage->n_nodes);
    h->changes.len = passage->n_changes;
}

/* Runs the blocks from FIRST up to END, which no edge from a later one enters.  */
static void settle(follower *f, uint32_t first, uint32_t end)
{
    for (uint32_t round = 1, from = first; from != end; round++) {
        for (uint32_t i = from; i < end; i++)
            run(f, i);
        from = end;
        for (uint32_t i = end; i-- > first;)
            if (f->headers[i].last != NO_ID && weaken(f, i, round < HOPEFUL_ROUNDS))
                from = i;
        if (from != end)
            go_back_to(f, from);
    }
}

static void find_headers(follower *f)
{
    const cfg_graph *graph = &f->history->fn->graph;
    const uint32_t *index = f->order.rpo_index;
    for (uint32_t i = 0; i < f->order.n_reached; i++)
        f->headers[i] = (loop_header){.last = NO_ID};
    for (uint32_t i = 0; i < f->order.n_reached; i++)
        CFG_EACH_SUCC (e, graph, f->order.rpo[i])
            if (index[graph->edges[*e].to] <= i)
                f->headers[index[graph->edges[*e].to]].last = i;
}

void vt_follow(vt_history *history, const vt_function *fn)
{
    arena *pool = fn->pool;
    uint32_t n_places = vt_first_slot(fn) + fn->n_private_accesses;
    *history = (vt_history){.fn = fn,
                            .values = vt_values_start(pool, fn->steps.len + 16),
                            .states = trie_start(pool, n_places),
                            .n_places = n_places,
                            .passages = ARENA_ZERO(pool, vt_passage, fn->graph.n_blocks),
                            .changes_end = ARENA_RAW(pool, uint32_t, fn->steps.len)};
    VEC_RESERVE(pool, history->changes, 2 * fn->steps.len);
    VEC_RESERVE(pool, history->states.nodes, 8 * fn->layout.len);
    follower f = {.history = history,
                  .order = cfg_walk(&fn->graph, pool),
                  .machine = vt_machine_start(history),
                  .joiner = {.history = history, .marks = ARENA_ZERO(pool, uint8_t, n_places)},
                  .headers = ARENA_RAW(pool, loop_header, fn->graph.n_blocks)};
    find_headers(&f);
    for (uint32_t first = 0, end = 1; first < f.order.n_reached; first = end++) {
        for (uint32_t i = first; i < end; i++)
            if (f.headers[i].last != NO_ID && f.headers[i].last >= end)
                end = f.headers[i].last + 1;
        settle(&f, first, end);
    }
}
