/* Orders blocks by the extended travelling-salesman objective (ext-TSP; Newell and Pupyrev, 2020):
   an edge scores fully if it falls through, and a little if it is a short jump.

   Edges are first joined into chains, heaviest first.  Then pieces of the order change places
   wherever that scores more.  This one move puts the arm of an `if' back in line, and it rotates a
   loop:

       P  H B T  X          =>      P  B T H  X         where H tests, and T jumps back to H

   Last, the chains that are left are put near those that jump to them.  */
#include <stdlib.h>

#include "core/machine/block_order.h"

/* What a taken branch costs, and an unconditional jump besides, in instructions.  */
static const float TAKEN_COST = 0.5F, JUMP_COST = 1;
/* A jump's bytes count as much as running it this often.  For size, they count for nearly all.  */
static const float SIZE_WEIGHT = 0.002F, TIE_BREAK = 0.001F;
/* A copy must save this many jumps in a call for each instruction that it adds.  */
static const float COPY_YIELD = 0.075F;
/* A chain is not placed before one that runs this many times as often.  */
static const float HEAT_RATIO = 16;

enum {
    IMPROVING_ROUNDS = 4,
    /* These keep the work linear: the blocks that one move shifts, the edges of a block that it
       tries, and the blocks in which it looks for the end of a chain.  */
    LONGEST_MOVE = 512,
    EDGES_TRIED = 6,
    LONGEST_CHAIN = 64,
    /* A jump over more instructions than this scores nothing.  */
    SHORT_JUMP = 256,
    LONGEST_COPIED_PATH = 3,
};

/* A way for a block to fall through, and what it saves.  */
typedef struct fall {
    block_id from, to;
    float gain;
} fall;

typedef struct orderer {
    const order_problem *problem;
    arena *pool;
    fall (*ways)[2];  /* By block.  An unused one leads to NO_ID.  */
    VEC(fall) falls;  /* All of them, best first.  */
    id_vec *arrivals; /* By block: the sources of its best few.  */
    block_id *order;
    uint32_t *place; /* By block.  */
    uint32_t count;
} orderer;

/* Gives the edges that leave B and may fall through, of which there are at most two.  */
static unsigned falling_edges(const order_problem *problem, block_id b, edge_id found[2])
{
    unsigned count = 0;
    CFG_EACH_SUCC (e, &problem->graph, b)
        if (problem->edges[*e].may_fall && count < 2)
            found[count++] = *e;
    return count;
}

/* How often B runs an unconditional jump if none of its COUNT EDGES falls through.  */
static float jump_frequency(const order_problem *problem, const edge_id *edges, unsigned count)
{
    float a = problem->edges[edges[0]].frequency, b = problem->edges[edges[count - 1]].frequency;
    return a < b ? a : b;
}

static int by_gain(const void *left, const void *right)
{
    const fall *a = left, *b = right;
    if (a->gain != b->gain)
        return a->gain < b->gain ? 1 : -1;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

static void find_falls(orderer *o)
{
    const order_problem *problem = o->problem;
    for (uint32_t i = 0; i < o->count; i++) {
        block_id b = problem->present[i];
        edge_id edges[2];
        unsigned count = falling_edges(problem, b, edges);
        o->ways[b][0].to = o->ways[b][1].to = NO_ID;
        for (unsigned k = 0; k < count; k++) {
            block_id to = problem->graph.edges[edges[k]].to;
            if (to == b || to == problem->present[0] ||
                problem->blocks[to].is_cold != problem->blocks[b].is_cold)
                continue;
            float saved = TAKEN_COST * problem->edges[edges[k]].frequency +
                          JUMP_COST * jump_frequency(problem, edges, count);
            float gain = problem->for_size ? 1 + saved / (1 + saved) / 2 : saved + SIZE_WEIGHT;
            /* Where nothing else decides, the order stays as the source has it.  */
            if (i + 1 < o->count && problem->present[i + 1] == to)
                gain *= 1 + TIE_BREAK;
            o->ways[b][k] = (fall){b, to, gain};
            VEC_PUSH(o->pool, o->falls, o->ways[b][k]);
        }
    }
    if (o->falls.len)
        qsort(o->falls.at, o->falls.len, sizeof(fall), by_gain);
    VEC_EACH (way, o->falls)
        if (o->arrivals[way->to].len < EDGES_TRIED)
            VEC_PUSH(o->pool, o->arrivals[way->to], way->from);
}

static float gain_of(const orderer *o, block_id from, block_id to)
{
    const fall *ways = o->ways[from];
    return ways[0].to == to ? ways[0].gain : ways[1].to == to ? ways[1].gain : 0;
}

static void join_chains(orderer *o)
{
    uint32_t n_blocks = o->problem->graph.n_blocks;
    block_id *next = ARENA_ONES(o->pool, block_id, n_blocks);
    bool *is_entered = ARENA_ZERO(o->pool, bool, n_blocks);
    block_id *other_end = ARENA_RAW(o->pool, block_id, n_blocks); /* For the ends of a chain.  */
    for (block_id b = 0; b < n_blocks; b++)
        other_end[b] = b;
    VEC_EACH (way, o->falls) {
        block_id head = other_end[way->from], tail = other_end[way->to];
        if (next[way->from] != NO_ID || is_entered[way->to] || head == way->to)
            continue;
        next[way->from] = way->to;
        is_entered[way->to] = true;
        other_end[head] = tail;
        other_end[tail] = head;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < o->count; i++)
        if (!is_entered[o->problem->present[i]])
            for (block_id b = o->problem->present[i]; b != NO_ID; b = next[b])
                o->order[o->place[b] = count++] = b;
}

/* The order is taken as a ring.  Nothing falls into the first block, so that link scores
   nothing.  */
static block_id after(const orderer *o, uint32_t place)
{
    return o->order[place + 1 == o->count ? 0 : place + 1];
}

static float link_gain(const orderer *o, uint32_t place)
{
    return gain_of(o, o->order[place], after(o, place));
}

/* A move cuts the order after three places, and exchanges the two pieces between them.  */
typedef struct move {
    uint32_t cuts[3];
    float gain;
} move;

/* Considers the move that puts the block after place V behind place U, and also cuts after T.  */
static void consider(const orderer *o, uint32_t u, uint32_t v, uint32_t t, move *best)
{
    move m = {{u, v, t}, 0};
    if (v < t && t < u)
        m = (move){{v, t, u}, 0};
    else if (t < u && u < v)
        m = (move){{t, u, v}, 0};
    else if (!(u < v && v < t))
        return;
    for (int k = 0; k < 3; k++)
        m.gain += gain_of(o, o->order[m.cuts[k]], after(o, m.cuts[(k + 1) % 3]));
    /* A gain within the rounding error is none.  */
    m.gain -= (link_gain(o, u) + link_gain(o, v) + link_gain(o, t)) * (1 + TIE_BREAK / 16);
    if (m.gain > best->gain && m.cuts[2] - m.cuts[0] <= LONGEST_MOVE)
        *best = m;
}

static void reverse(block_id *first, block_id *last)
{
    for (; first < last; first++, last--) {
        block_id held = *first;
        *first = *last;
        *last = held;
    }
}

static void make_move(orderer *o, const move *m)
{
    reverse(o->order + m->cuts[0] + 1, o->order + m->cuts[1]);
    reverse(o->order + m->cuts[1] + 1, o->order + m->cuts[2]);
    reverse(o->order + m->cuts[0] + 1, o->order + m->cuts[2]);
    for (uint32_t i = m->cuts[0] + 1; i <= m->cuts[2]; i++)
        o->place[o->order[i]] = i;
}

/* Makes WAY fall through if the third cut can be chosen so that this pays.  */
static bool improve(orderer *o, const fall *way)
{
    uint32_t u = o->place[way->from], v = o->place[way->to] - 1;
    if (u == v)
        return false;
    move best = {.gain = 0};
    VEC_EACH (source, o->arrivals[after(o, u)])
        consider(o, u, v, o->place[*source], &best);
    for (int k = 0; k < 2; k++)
        if (o->ways[o->order[v]][k].to != NO_ID)
            consider(o, u, v, o->place[o->ways[o->order[v]][k].to] - 1, &best);
    for (uint32_t t = v + 1; t < o->count && t - v <= LONGEST_CHAIN && t != u; t++) {
        consider(o, u, v, t, &best);
        if (link_gain(o, t) == 0)
            break;
    }
    if (best.gain > 0)
        make_move(o, &best);
    return best.gain > 0;
}

typedef struct chain {
    uint32_t start, end; /* Places.  */
    uint32_t rank;       /* Of its first block in the present order.  */
    float heat;          /* The greatest frequency in it.  */
    float score;
    bool is_apart; /* It is not in the first block's partition.  */
    bool is_placed;
} chain;

static int by_heat(const void *left, const void *right)
{
    const chain *a = left, *b = right;
    if ((a->start == 0) != (b->start == 0))
        return a->start == 0 ? -1 : 1;
    if (a->is_apart != b->is_apart)
        return a->is_apart - b->is_apart;
    if (a->heat != b->heat)
        return a->heat < b->heat ? 1 : -1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

typedef struct placer {
    const orderer *o;
    chain *chains;
    uint32_t *chain_of; /* By block.  */
    uint32_t *depth;    /* By block: the instructions before it in its chain.  */
    block_id *result;
    uint32_t n_placed;
    id_vec scored;
} placer;

/* Adds the score of the edge E, whose placed end lies DISTANCE instructions back.  */
static void score_edge(placer *p, edge_id e, block_id end, uint32_t distance)
{
    uint32_t index = p->chain_of[end];
    if (index == NO_ID || p->chains[index].is_placed || distance + p->depth[end] >= SHORT_JUMP)
        return;
    if (p->chains[index].score == 0)
        VEC_PUSH(p->o->pool, p->scored, index);
    p->chains[index].score += (p->o->problem->edges[e].frequency + SIZE_WEIGHT) *
                              (float)(SHORT_JUMP - distance - p->depth[end]);
}

/* The chain with the best short jumps to and from the end of what is placed, or else HOTTEST.  */
static chain *choose_chain(placer *p, chain *hottest)
{
    const order_problem *problem = p->o->problem;
    const cfg_graph *graph = &problem->graph;
    p->scored.len = 0;
    for (uint32_t i = p->n_placed, distance = 0, work = 0; i-- && work < SHORT_JUMP;) {
        block_id b = p->result[i];
        CFG_EACH_SUCC (e, graph, b)
            if (problem->edges[*e].may_fall && work++ < SHORT_JUMP)
                score_edge(p, *e, graph->edges[*e].to, distance);
            else
                break;
        distance += problem->blocks[b].size;
        work += problem->blocks[b].size + 1;
        VEC_EACH (source, p->o->arrivals[b]) {
            edge_id edges[2];
            for (unsigned k = falling_edges(problem, *source, edges); k--;)
                if (graph->edges[edges[k]].to == b)
                    score_edge(p, edges[k], *source, distance);
        }
    }
    chain *best = hottest;
    VEC_EACH (index, p->scored) {
        chain *c = &p->chains[*index];
        if (c->score > best->score && c->is_apart == hottest->is_apart &&
            c->heat * HEAT_RATIO >= hottest->heat)
            best = c;
    }
    VEC_EACH (index, p->scored)
        p->chains[*index].score = 0;
    return best;
}

static block_id *place_chains(const orderer *o)
{
    const order_problem *problem = o->problem;
    uint32_t n_blocks = problem->graph.n_blocks, n_chains = 0;
    placer p = {.o = o,
                .chains = ARENA_RAW(o->pool, chain, o->count),
                .chain_of = ARENA_ONES(o->pool, uint32_t, n_blocks),
                .depth = ARENA_RAW(o->pool, uint32_t, n_blocks),
                .result = ARENA_RAW(o->pool, block_id, o->count)};
    uint32_t *rank = ARENA_RAW(o->pool, uint32_t, n_blocks);
    for (uint32_t i = 0; i < o->count; i++)
        rank[problem->present[i]] = i;
    for (uint32_t i = 0, depth = 0; i < o->count; i++) {
        const order_block *block = &problem->blocks[o->order[i]];
        if (i == 0 || link_gain(o, i - 1) == 0) {
            p.chains[n_chains++] =
                (chain){.start = i,
                        .rank = rank[o->order[i]],
                        .is_apart = block->is_cold != problem->blocks[o->order[0]].is_cold};
            depth = 0;
        }
        chain *c = &p.chains[n_chains - 1];
        c->end = i + 1;
        c->heat = block->frequency > c->heat ? block->frequency : c->heat;
        p.depth[o->order[i]] = depth;
        depth += block->size;
    }
    qsort(p.chains, n_chains, sizeof(chain), by_heat);
    for (uint32_t k = 0; k < n_chains; k++)
        for (uint32_t i = p.chains[k].start; i < p.chains[k].end; i++)
            p.chain_of[o->order[i]] = k;
    for (chain *hottest = p.chains; p.n_placed < o->count;) {
        while (hottest->is_placed)
            hottest++;
        chain *c = choose_chain(&p, hottest);
        c->is_placed = true;
        for (uint32_t i = c->start; i < c->end; i++)
            p.result[p.n_placed++] = o->order[i];
    }
    return p.result;
}

block_id *order_blocks(const order_problem *problem, arena *pool)
{
    uint32_t n_blocks = problem->graph.n_blocks;
    orderer o = {.problem = problem,
                 .pool = pool,
                 .ways = arena_alloc(pool, n_blocks * sizeof *o.ways),
                 .arrivals = ARENA_ZERO(pool, id_vec, n_blocks),
                 .order = ARENA_RAW(pool, block_id, problem->n_present),
                 .place = ARENA_RAW(pool, uint32_t, n_blocks),
                 .count = problem->n_present};
    find_falls(&o);
    join_chains(&o);
    bool improved = true;
    for (int round = 0; improved && round < IMPROVING_ROUNDS; round++) {
        improved = false;
        VEC_EACH (way, o.falls)
            improved |= improve(&o, way);
    }
    return place_chains(&o);
}

block_id *order_partitions(const order_problem *problem, arena *pool)
{
    block_id *order = ARENA_RAW(pool, block_id, problem->n_present), *next = order;
    bool first = problem->blocks[problem->present[0]].is_cold;
    for (int apart = 0; apart < 2; apart++)
        for (uint32_t i = 0; i < problem->n_present; i++)
            if ((problem->blocks[problem->present[i]].is_cold != first) == apart)
                *next++ = problem->present[i];
    return order;
}

/* Gives COPY the length with which it replaces a jump that runs FREQUENCY times, if one pays.  */
static bool choose_length(const order_problem *problem, order_copy *copy, float frequency)
{
    const order_block *from = &problem->blocks[copy->from];
    uint32_t size = 0;
    block_id b = copy->to;
    for (copy->length = 1; copy->length <= LONGEST_COPIED_PATH; copy->length++) {
        const order_block *block = &problem->blocks[b];
        size += block->size;
        if (!block->is_copyable || b == copy->from || block->is_cold != from->is_cold)
            return false;
        edge_id edges[2];
        unsigned count = falling_edges(problem, b, edges);
        if (count == 1 && cfg_n_succs(&problem->graph, b) == 1) {
            b = problem->graph.edges[edges[0]].to;
            continue;
        }
        /* A copy that ends in a test may still need a jump for its rarer way.  */
        if (count == 2 && block->frequency > 0)
            frequency *= 1 - jump_frequency(problem, edges, count) / block->frequency;
        uint32_t added = size + (count == 2);
        return added <= 1 || (!from->for_size && size <= problem->largest_copy &&
                              frequency >= COPY_YIELD * (float)(added - 1));
    }
    return false;
}

order_copies order_choose_copies(const order_problem *problem, const block_id *order, arena *pool)
{
    order_copies copies = {0};
    for (uint32_t i = 0; i < problem->n_present; i++) {
        edge_id edges[2];
        unsigned count = falling_edges(problem, order[i], edges);
        bool falls = false;
        for (unsigned k = 0; k < count && i + 1 < problem->n_present; k++)
            falls |= problem->graph.edges[edges[k]].to == order[i + 1];
        if (falls || !count)
            continue;
        float frequency = jump_frequency(problem, edges, count);
        edge_id rarer = edges[problem->edges[edges[0]].frequency == frequency ? 0 : count - 1];
        order_copy copy = {order[i], problem->graph.edges[rarer].to, 0};
        if (cfg_n_preds(&problem->graph, copy.to) > 1 && choose_length(problem, &copy, frequency))
            VEC_PUSH(pool, copies, copy);
    }
    return copies;
}
