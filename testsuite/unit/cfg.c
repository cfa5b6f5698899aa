/* Orders, dominators, frontiers and loops, each against its definition on random graphs.  Sets of
   blocks are the bits of one word.  */
#include "unit.h"

#include "support/random.h"

#include "core/check/dominators.h"
#include "core/cfg/frontier.h"
#include "core/cfg/loops.h"

enum { N_GRAPHS = 1500, MAX_BLOCKS = 24 };

typedef uint64_t block_set;

#define BIT(b) ((block_set)1 << (b))
#define EVERY_BLOCK (~(block_set)0)

static arena pool;
static uint64_t random_state;

/* Has unreachable blocks, repeated edges, self loops and irreducible loops.  */
static cfg_graph random_graph(uint32_t seed)
{
    arena_reset(&pool);
    random_state = seed;
    uint32_t n = 1 + random_below(&random_state, MAX_BLOCKS),
             n_edges = n + random_below(&random_state, n + 2);
    cfg_edge *edges = ARENA_RAW(&pool, cfg_edge, n_edges);
    for (edge_id e = 0; e < n_edges; e++) {
        bool spine = e > 0 && e < n && random_below(&random_state, 8);
        edges[e] = spine
                       ? (cfg_edge){e - 1 - random_below(&random_state, e < 3 ? e : 3), e}
                       : (cfg_edge){random_below(&random_state, n), random_below(&random_state, n)};
    }
    return cfg_build(n, 0, edges, n_edges, &pool);
}

/* The ends of the paths of at least one edge that start at FROM and go on inside WITHIN.  */
static block_set reach(const cfg_graph *graph, block_id from, block_set within)
{
    block_set found = 0;
    for (block_set before = EVERY_BLOCK; before != found;) {
        before = found;
        for (edge_id e = 0; e < graph->n_edges; e++)
            if ((found | BIT(from)) & BIT(graph->edges[e].from))
                found |= BIT(graph->edges[e].to) & within;
    }
    return found;
}

static block_set reach_from_entry(const cfg_graph *graph, block_set within)
{
    return within & BIT(graph->entry) ? reach(graph, graph->entry, within) | BIT(graph->entry) : 0;
}

static block_set dominated_by(const cfg_graph *graph, block_id a)
{
    return reach_from_entry(graph, EVERY_BLOCK) & ~reach_from_entry(graph, ~BIT(a));
}

static block_set frontier_of(const cfg_graph *graph, block_id a)
{
    block_set dominated = dominated_by(graph, a), frontier = 0;
    for (edge_id e = 0; e < graph->n_edges; e++)
        if (dominated & BIT(graph->edges[e].from))
            frontier |= BIT(graph->edges[e].to);
    return frontier & ~(dominated & ~BIT(a));
}

static block_set set_of(const block_id *blocks, uint32_t count)
{
    block_set set = 0;
    for (uint32_t i = 0; i < count; i++)
        set |= BIT(blocks[i]);
    assert_int_equal(__builtin_popcountll(set), count);
    return set;
}

static dom_tree tree_of(const cfg_graph *graph)
{
    cfg_order order = cfg_walk(graph, &pool);
    return dom_build(graph, &order, &pool);
}

static void only_cycles_run_against_reverse_postorder(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < N_GRAPHS; seed++) {
        cfg_graph graph = random_graph(seed);
        cfg_order order = cfg_walk(&graph, &pool);
        assert_int_equal(set_of(order.rpo, order.n_reached), reach_from_entry(&graph, EVERY_BLOCK));
        for (edge_id e = 0; e < graph.n_edges; e++) {
            cfg_edge edge = graph.edges[e];
            uint32_t from = order.rpo_index[edge.from];
            if (from != NO_ID && order.rpo_index[edge.to] <= from)
                assert_true(reach(&graph, edge.to, EVERY_BLOCK) & BIT(edge.from));
        }
    }
}

static void check_tree(const cfg_graph *graph)
{
    dom_tree tree = tree_of(graph);
    block_set dominators[MAX_BLOCKS] = {0};
    for (block_id a = 0; a < graph->n_blocks; a++) {
        block_set dominated = dominated_by(graph, a);
        for (block_id b = 0; b < graph->n_blocks; b++) {
            assert_int_equal(dom_dominates(&tree, a, b), dominated >> b & 1);
            dominators[b] |= (dominated >> b & 1) << a;
        }
        if (dominated)
            assert_int_equal(set_of(tree.preorder + tree.enter[a], tree.size[a]), dominated);
    }
    for (block_id a = 0; a < graph->n_blocks; a++) {
        block_set above = tree.idom[a] == NO_ID ? 0 : dominators[tree.idom[a]];
        assert_int_equal(above, dominators[a] & ~BIT(a));
        assert_int_equal(tree.depth[a], __builtin_popcountll(above));
    }
}

static void dominators_meet_their_definition(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < N_GRAPHS; seed++) {
        cfg_graph graph = random_graph(seed);
        check_tree(&graph);
    }
}

/* The tree of a graph with one edge moved is well formed, and is often wrong for the original.  */
static void checker_accepts_only_the_right_tree(void **state)
{
    (void)state;
    uint32_t n_rejected = 0;
    for (uint32_t seed = 0; seed < 4 * N_GRAPHS; seed++) {
        cfg_graph graph = random_graph(seed);
        cfg_edge *edges = ARENA_RAW(&pool, cfg_edge, graph.n_edges);
        memcpy(edges, graph.edges, graph.n_edges * sizeof *edges);
        edges[random_below(&random_state, graph.n_edges)].from =
            random_below(&random_state, graph.n_blocks);
        cfg_graph other = cfg_build(graph.n_blocks, 0, edges, graph.n_edges, &pool);
        dom_tree right = tree_of(&graph), tried = tree_of(&other);
        bool same = !memcmp(right.idom, tried.idom, graph.n_blocks * sizeof *right.idom);
        assert_int_equal(dom_check(&graph, &tried, &pool) == NO_ID, same);
        n_rejected += !same;
    }
    assert_true(n_rejected > N_GRAPHS);
}

static void fake_edges_go_only_where_the_exit_is_out_of_reach(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < N_GRAPHS; seed++) {
        cfg_graph graph = random_graph(seed);
        block_id exit = graph.n_blocks - 1;
        cfg_graph reversed = cfg_reverse(&graph, exit, &pool);
        assert_int_equal(reach_from_entry(&reversed, EVERY_BLOCK), BIT(graph.n_blocks) - 1);
        for (edge_id e = graph.n_edges; e < reversed.n_edges; e++)
            assert_false(reach(&graph, reversed.edges[e].to, EVERY_BLOCK) & BIT(exit));
        check_tree(&reversed);
    }
}

static void frontiers_and_closures_meet_their_definitions(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < N_GRAPHS; seed++) {
        cfg_graph graph = random_graph(seed);
        dom_tree tree = tree_of(&graph);
        dom_frontiers found = dom_find_frontiers(&graph, &tree, &pool);
        block_set frontiers[MAX_BLOCKS];
        for (block_id b = 0; b < graph.n_blocks; b++) {
            frontiers[b] = frontier_of(&graph, b);
            assert_int_equal(
                set_of(found.blocks + found.start[b], found.start[b + 1] - found.start[b]),
                frontiers[b]);
        }
        for (int query = 0; query < 3; query++) {
            block_id given[] = {random_below(&random_state, graph.n_blocks),
                                random_below(&random_state, graph.n_blocks)};
            block_set closure = frontiers[given[0]] | frontiers[given[1]];
            for (uint32_t i = 0; i < graph.n_blocks * graph.n_blocks; i++)
                if (closure & BIT(i % graph.n_blocks))
                    closure |= frontiers[i % graph.n_blocks];
            assert_int_equal(set_of(found.closure, dom_close_frontiers(&found, given, 2)), closure);
        }
    }
}

static block_set cycles_through(const cfg_graph *graph, block_id block, block_set within)
{
    block_set after = reach(graph, block, within), members = 0;
    for (block_id b = 0; b < graph->n_blocks; b++)
        if (after & BIT(b) && reach(graph, b, within) & BIT(block))
            members |= BIT(b);
    return members;
}

static void check_loop(const cfg_graph *graph, const cfg_order *order, const loop_forest *forest,
                       loop_id id, block_set members)
{
    const cfg_loop *loop = &forest->loops[id];
    bool side_entry = false;
    for (edge_id e = 0; e < graph->n_edges; e++) {
        cfg_edge edge = graph->edges[e];
        side_entry |= order->pre_index[edge.from] != NO_ID && !(members & BIT(edge.from)) &&
                      members & BIT(edge.to) && edge.to != loop->header;
    }
    assert_int_equal(loop->irreducible, side_entry);
    assert_int_equal(loop->depth, forest->loops[loop->parent].depth + 1);
    for (block_id b = 0; b < graph->n_blocks; b++) {
        assert_int_equal(loop_contains_block(forest, id, b), members >> b & 1);
        if (members & BIT(b))
            assert_true(order->pre_index[loop->header] <= order->pre_index[b]);
    }
}

static void loops_are_nested_strong_components(void **state)
{
    (void)state;
    uint32_t n_irreducible = 0;
    for (uint32_t seed = 0; seed < N_GRAPHS; seed++) {
        cfg_graph graph = random_graph(seed);
        cfg_order order = cfg_walk(&graph, &pool);
        loop_forest forest = loops_find(&graph, &order, &pool);
        block_set body[MAX_BLOCKS + 1] = {reach_from_entry(&graph, EVERY_BLOCK)};
        for (loop_id id = 1; id < forest.n_loops; id++) {
            const cfg_loop *loop = &forest.loops[id];
            block_set members = cycles_through(&graph, loop->header, body[loop->parent]);
            assert_true(members & BIT(loop->header));
            check_loop(&graph, &order, &forest, id, members);
            body[id] = members & ~BIT(loop->header);
            n_irreducible += loop->irreducible;
        }
        for (block_id b = 0; b < graph.n_blocks; b++)
            if (body[forest.innermost[b]] & BIT(b))
                assert_false(cycles_through(&graph, b, body[forest.innermost[b]]));
    }
    assert_true(n_irreducible > N_GRAPHS / 10);
}

/* A chain whose second half loops back to its first, and whose entry also jumps to the middle:
   recursion would overflow the stack, and quadratic work would never end.  */
static void deep_irreducible_nest_is_handled(void **state)
{
    (void)state;
    enum { N = 200000, HALF = N / 2 };
    arena_reset(&pool);
    VEC(cfg_edge) edges = {0};
    for (block_id b = 0; b + 1 < N; b++)
        VEC_PUSH(&pool, edges, {b, b + 1});
    for (block_id b = 1; b < HALF; b++) {
        VEC_PUSH(&pool, edges, {N - b, b});
        VEC_PUSH(&pool, edges, {0, HALF});
    }
    cfg_graph graph = cfg_build(N, 0, edges.at, edges.len, &pool);
    cfg_order order = cfg_walk(&graph, &pool);
    loop_forest forest = loops_find(&graph, &order, &pool);
    assert_int_equal(forest.loops[forest.innermost[HALF]].depth, HALF - 1);
    assert_true(forest.loops[forest.innermost[HALF]].irreducible);
    dom_tree tree = dom_build(&graph, &order, &pool);
    assert_int_equal(tree.idom[HALF - 1], 0);
    assert_true(dom_dominates(&tree, HALF, N - 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_cycles_run_against_reverse_postorder),
        cmocka_unit_test(dominators_meet_their_definition),
        cmocka_unit_test(checker_accepts_only_the_right_tree),
        cmocka_unit_test(fake_edges_go_only_where_the_exit_is_out_of_reach),
        cmocka_unit_test(frontiers_and_closures_meet_their_definitions),
        cmocka_unit_test(loops_are_nested_strong_components),
        cmocka_unit_test(deep_irreducible_nest_is_handled),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_release(&pool);
    return failures;
}
