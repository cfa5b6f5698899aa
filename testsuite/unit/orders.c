/* The order of blocks, against the best of all orders on small random graphs.  */
#include "unit.h"

#include "support/random.h"

#include "core/machine/block_order.h"

enum { BLOCKS = 7, GRAPHS = 300 };

typedef struct example {
    order_problem problem;
    cfg_edge ends[2 * BLOCKS];
    order_edge edges[2 * BLOCKS];
    order_block blocks[BLOCKS];
    block_id present[BLOCKS];
} example;

static void make_example(example *x, uint64_t seed, bool has_cold, arena *pool)
{
    uint32_t n_edges = 0;
    for (block_id b = 0; b < BLOCKS; b++) {
        x->present[b] = b;
        x->blocks[b] = (order_block){0, 3, has_cold && b && !random_below(&seed, 3), false, false};
        uint32_t first = random_below(&seed, BLOCKS - 1);
        for (uint32_t k = random_below(&seed, 3); k--; n_edges++) {
            x->ends[n_edges] = (cfg_edge){b, 1 + (first + k) % (BLOCKS - 1)};
            x->edges[n_edges] = (order_edge){(float)(1 + random_below(&seed, 100)), true};
            x->blocks[b].frequency += x->edges[n_edges].frequency;
        }
    }
    x->problem = (order_problem){cfg_build(BLOCKS, 0, x->ends, n_edges, pool),
                                 x->blocks,
                                 x->edges,
                                 x->present,
                                 BLOCKS,
                                 false,
                                 0};
}

/* Half of each taken branch, and each unconditional jump in full.  */
static float cost_of(const example *x, const block_id *order)
{
    float cost = 0;
    for (int i = 0; i < BLOCKS; i++) {
        float rarest = 0;
        bool falls = false;
        CFG_EACH_SUCC (e, &x->problem.graph, order[i]) {
            float frequency = x->edges[*e].frequency;
            bool is_next = i + 1 < BLOCKS && x->ends[*e].to == order[i + 1];
            cost += is_next ? 0 : frequency / 2;
            falls |= is_next;
            rarest = rarest == 0 || frequency < rarest ? frequency : rarest;
        }
        cost += falls ? 0 : rarest;
    }
    return cost;
}

static float least_cost(const example *x, block_id *order, int fixed)
{
    float best = cost_of(x, order);
    for (int i = fixed; i < BLOCKS; i++) {
        block_id held = order[fixed];
        order[fixed] = order[i];
        order[i] = held;
        float cost = least_cost(x, order, fixed + 1);
        best = cost < best ? cost : best;
        order[i] = order[fixed];
        order[fixed] = held;
    }
    return best;
}

static void orders_are_nearly_the_best(void **state)
{
    (void)state;
    arena pool = {0};
    float ours = 0, best = 0;
    for (uint64_t seed = 1; seed <= GRAPHS; seed++) {
        example x;
        make_example(&x, seed, false, &pool);
        ours += cost_of(&x, order_blocks(&x.problem, &pool));
        best += least_cost(&x, x.present, 1);
    }
    assert_true(ours >= best && ours <= 1.035F * best);
    arena_release(&pool);
}

static void each_block_comes_once_and_cold_ones_last(void **state)
{
    (void)state;
    arena pool = {0};
    for (uint64_t seed = 1; seed <= GRAPHS; seed++) {
        example x;
        make_example(&x, seed, true, &pool);
        const block_id *order = (seed % 4 ? order_blocks : order_partitions)(&x.problem, &pool);
        unsigned seen = 0;
        for (int i = 0; i < BLOCKS; i++) {
            seen |= 1U << order[i];
            assert_true(!i || x.blocks[order[i - 1]].is_cold <= x.blocks[order[i]].is_cold);
        }
        assert_int_equal(order[0], 0);
        assert_int_equal(seen, (1U << BLOCKS) - 1);
    }
    arena_release(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(orders_are_nearly_the_best),
                                       cmocka_unit_test(each_block_comes_once_and_cold_ones_last)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
