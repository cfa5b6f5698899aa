/* SSA names against reaching definitions, on small random graphs.  */
#include "unit.h"

#include "support/random.h"

#include "core/ssa/ssa.h"

enum { BLOCKS = 9, GRAPHS = 2000, PSEUDO = 2, UNASSIGNED = BLOCKS };

/* Some blocks have one instruction, which assigns the only pseudo.  */
static ex_function make_function(uint64_t seed, arena *pool)
{
    ex_function fn = {.pool = pool, .first_pseudo = PSEUDO, .frame_pointers = {0, 1}};
    cfg_edge *edges = ARENA_RAW(pool, cfg_edge, 2 * BLOCKS);
    uint32_t n_edges = 0;
    fn.blocks = ARENA_ZERO(pool, ex_block, BLOCKS);
    for (var_id var = 0; var <= PSEUDO; var++)
        VEC_PUSH(pool, fn.vars, {0});
    for (block_id b = 0; b < BLOCKS; b++) {
        for (uint32_t k = 1 + random_below(&seed, 2); k--;)
            edges[n_edges++] = (cfg_edge){b, 1 + random_below(&seed, BLOCKS - 1)};
        fn.blocks[b].first = fn.insns.len;
        if (b && !random_below(&seed, 3)) {
            VEC_PUSH(pool, fn.insns, {fn.nodes.len, fn.nodes.len + 2, b, EX_ASSIGNS});
            VEC_PUSH(pool, fn.nodes, {0, 1, 0, EX_UNKNOWN, 0});
            VEC_PUSH(pool, fn.nodes, {PSEUDO, 2, 0, EX_SET, 0});
        }
        fn.blocks[b].end = fn.insns.len;
    }
    fn.graph = cfg_build(BLOCKS, 0, edges, n_edges, pool);
    return fn;
}

/* By block, a bit for each block whose assignment reaches its start.  */
static void find_reaching(const ex_function *fn, uint32_t reaching[BLOCKS])
{
    memset(reaching, 0, BLOCKS * sizeof *reaching);
    reaching[0] = 1U << UNASSIGNED;
    for (int round = 0; round < 2 * BLOCKS; round++)
        for (edge_id e = 0; e < fn->graph.n_edges; e++) {
            block_id from = fn->graph.edges[e].from;
            bool assigns = reaching[from] && fn->blocks[from].end != fn->blocks[from].first;
            reaching[fn->graph.edges[e].to] |= assigns ? 1U << from : reaching[from];
        }
}

static void a_name_has_an_instruction_exactly_if_only_that_reaches(void **state)
{
    (void)state;
    arena pool = {0};
    unsigned n_assigned = 0, n_merged = 0;
    for (uint64_t seed = 0; seed < GRAPHS; seed++, arena_reset(&pool)) {
        ex_function fn = make_function(seed, &pool);
        uint32_t reaching[BLOCKS];
        find_reaching(&fn, reaching);
        ssa_form ssa;
        ssa_build(&ssa, &fn);
        for (uint32_t i = 0; i < ssa.dom.n_reached; i++) {
            block_id b = ssa.dom.preorder[i];
            ssa_enter(&ssa, b);
            name_id current = ssa_current(&ssa, PSEUDO);
            ssa_name name = ssa.names.at[current];
            bool is_single = !(reaching[b] & (reaching[b] - 1)) && reaching[b] != 1U << UNASSIGNED;
            assert_int_equal(name.insn != NO_ID, is_single);
            if (is_single)
                assert_int_equal(reaching[b], 1U << name.block);
            n_assigned += is_single;
            n_merged += !is_single && name.era == NO_ID;
            if (fn.blocks[b].end != fn.blocks[b].first)
                ssa_assign(&ssa, PSEUDO, fn.blocks[b].first);
        }
    }
    assert_true(n_assigned > GRAPHS && n_merged > GRAPHS);
    arena_release(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_has_an_instruction_exactly_if_only_that_reaches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
