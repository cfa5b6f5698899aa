/* Minimum cuts against exhaustive search, and frame plans against what the code requires.  */
#include "unit.h"

#include <math.h>

#include "support/random.h"

#include "core/cfg/min_cut.h"
#include "core/frame/plan.h"

static arena pool;
static uint64_t random_state;

enum { N_NODES = 9, N_CHARGES = 20 };

typedef struct charge {
    cut_node from, to;
    float cost;
} charge;

/* IN has a bit for each node.  A charge from a node to itself is paid if it is in, or if it is
   negative then if it is out.  */
static double cost_of(const charge *charges, unsigned in)
{
    double total = 0;
    for (const charge *c = charges; c < charges + N_CHARGES; c++)
        if (c->from == c->to ? (in >> c->from & 1) == (c->cost > 0)
                             : in >> c->from & 1 && !(in >> c->to & 1))
            total += fabsf(c->cost);
    return total;
}

static void cut_is_the_smallest_of_the_cheapest(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 2000; seed++) {
        arena_reset(&pool);
        random_state = seed;
        cut_graph graph = {.pool = &pool};
        while (cut_add_node(&graph) < N_NODES - 1)
            ;
        charge charges[N_CHARGES];
        for (charge *c = charges; c < charges + N_CHARGES; c++) {
            c->from = random_below(&random_state, N_NODES);
            c->to = random_below(&random_state, 2) ? c->from : random_below(&random_state, N_NODES);
            c->cost = (float)random_below(&random_state, 6);
            if (!random_below(&random_state, 8))
                c->cost = c->from == c->to ? 1e24F : INFINITY;
            else if (c->from == c->to && random_below(&random_state, 3))
                c->cost = -c->cost;
            if (c->from == c->to)
                cut_charge(&graph, c->from, c->cost, 0);
            cut_link(&graph, c->from, c->to, c->cost, 0);
        }
        assert_true(cut_label(&graph, CUT_USUAL_ROUNDS));
        unsigned found = 0;
        for (cut_node v = 0; v < N_NODES; v++)
            found |= (unsigned)cut_is_in(&graph, v) << v;
        for (unsigned other = 0; other < 1U << N_NODES; other++)
            assert_true(cost_of(charges, other) >=
                        cost_of(charges, found) + ((found & ~other) != 0));
    }
}

/* The places of the random functions.  Blocks 0 and 1 are the entry and the exit.  */
enum { SCRATCH = 1, POINTER = 2, FIRST_UNIT = 4, SECOND_UNIT = 8, N_BLOCKS = 12 };

static frame_function random_function(void)
{
    cfg_edge *ends = ARENA_RAW(&pool, cfg_edge, 2 * N_BLOCKS);
    frame_edge *edges = ARENA_ZERO(&pool, frame_edge, 2 * N_BLOCKS);
    frame_block *blocks = ARENA_ZERO(&pool, frame_block, N_BLOCKS);
    uint32_t n = 0;
    ends[n] = (cfg_edge){0, 2};
    edges[n++].frequency = 1;
    for (block_id b = 2; b < N_BLOCKS; b++) {
        for (int i = 0; i < 2 && (i == 0 || b + 1 < N_BLOCKS); i++) {
            block_id to = i == 0                           ? b + 1
                          : random_below(&random_state, 4) ? b + 2 + random_below(&random_state, 4)
                                                           : 2 + random_below(&random_state, b - 1);
            ends[n] = (cfg_edge){b, to < N_BLOCKS ? to : 1};
            edges[n].frequency = 1.0F / (float)(1 + b * random_below(&random_state, 9));
            edges[n++].sealed = !random_below(&random_state, 12);
        }
        place_set place = place_bit(random_below(&random_state, 10)) & 15;
        blocks[b] =
            (frame_block){.frequency = 1, .size = random_below(&random_state, 4), .copyable = true};
        blocks[b].effect = random_below(&random_state, 3)
                               ? (frame_effect){.writes = place, .kills = place}
                               : (frame_effect){.reads = place};
        blocks[b].effect.leaks = place == POINTER && random_below(&random_state, 2);
    }
    frame_function fn = {.exit = 1, .blocks = blocks, .edges = edges};
    fn.graph = cfg_build(N_BLOCKS, 0, ends, n, &pool);
    fn.order = cfg_walk(&fn.graph, &pool);
    return fn;
}

/* What a run of the function has done so far.  */
typedef struct run {
    bool framed, leaked, in_copy;
    place_set saved, written, lost;
} run;

static void take_edge(const frame_function *fn, const frame_plan *plan, edge_id e, run *r)
{
    cfg_edge edge = fn->graph.edges[e];
    const frame_state *to = &plan->blocks[edge.to];
    if (r->in_copy)
        assert_true(to->copied);
    r->in_copy = to->copied && !r->framed;
    bool framed = to->framed && !r->in_copy;
    place_set saved = framed ? to->saved | ((FIRST_UNIT | SECOND_UNIT) & ~plan->separate) : 0;
    if (fn->edges[e].sealed)
        assert_true(framed == r->framed && saved == r->saved && !r->in_copy);
    assert_true(framed || !r->leaked);
    r->lost |= r->written & r->saved & ~saved;
    if (framed && !r->framed && edge.from != fn->graph.entry)
        r->lost |= SCRATCH;
    r->framed = framed;
    r->saved = saved;
}

static void run_block(const frame_effect *effect, run *r)
{
    place_set touched = effect->reads | effect->writes;
    assert_true(r->framed || !(touched & POINTER));
    assert_false(touched & (FIRST_UNIT | SECOND_UNIT) & ~r->saved);
    assert_false(effect->reads & r->lost);
    r->written |= effect->writes;
    r->lost &= ~effect->kills;
    r->leaked |= effect->leaks;
}

static void plans_are_safe_on_random_runs(void **state)
{
    (void)state;
    const frame_layout layout = {.contents = FIRST_UNIT | SECOND_UNIT,
                                 .pointers = POINTER,
                                 .prologue_clobbers = SCRATCH,
                                 .prologue_size = 3,
                                 .epilogue_size = 2,
                                 .n_units = 2,
                                 .units = {FIRST_UNIT, SECOND_UNIT}};
    uint32_t n_separate = 0, n_shrunk = 0, n_copied = 0;
    for (uint32_t seed = 0; seed < 3000; seed++) {
        arena_reset(&pool);
        random_state = seed;
        frame_function fn = random_function();
        frame_plan plan = frame_make_plan(&fn, &layout, frame_find_live(&fn, &pool), &pool);
        n_separate += plan.separate != 0;
        n_shrunk += !plan.blocks[2].framed;
        n_copied += plan.blocks[N_BLOCKS - 1].copied;
        for (int attempt = 0; attempt < 20; attempt++) {
            run r = {0};
            for (block_id b = 0;;) {
                edge_id e = fn.graph.succs[fn.graph.succ_start[b] +
                                           random_below(&random_state, cfg_n_succs(&fn.graph, b))];
                b = fn.graph.edges[e].to;
                if (b == fn.exit)
                    break;
                take_edge(&fn, &plan, e, &r);
                run_block(&fn.blocks[b].effect, &r);
            }
        }
    }
    assert_true(n_separate > 100 && n_shrunk > 100 && n_copied > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cut_is_the_smallest_of_the_cheapest),
        cmocka_unit_test(plans_are_safe_on_random_runs),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_release(&pool);
    return failures;
}
