/* Compares our dominance with GCC's.  */
#include "gcc/gcc.h"
#include "cfganal.h"

#include "gcc/dom/analysis.h"
#include "gcc/passes.h"

static bool same_tree(cdi_direction direction, const dom_tree *ours, const char *kind)
{
    calculate_dominance_info(direction);
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        int theirs = get_immediate_dominator(direction, block)->index;
        if (ours->idom[block->index] != (block_id)theirs) {
            report_verify_failure(nullptr, "the immediate %s of block %d is %u, but GCC finds %d",
                                  kind, block->index, ours->idom[block->index], theirs);
            return false;
        }
    }
    return true;
}

/* GCC's frontiers leave the exit out.  */
static bool same_frontier(const dom_frontiers *ours, block_id block, const_bitmap theirs)
{
    auto_bitmap mine;
    for (uint32_t i = ours->start[block]; i < ours->start[block + 1]; i++)
        if (ours->blocks[i] != EXIT_BLOCK)
            bitmap_set_bit(mine, (int)ours->blocks[i]);
    if (bitmap_equal_p(mine, theirs))
        return true;
    report_verify_failure(nullptr, "the frontier of block %u differs from GCC's", block);
    return false;
}

static bool same_frontiers(const dom_analysis *ours)
{
    auto_vec<bitmap_head> theirs;
    theirs.safe_grow_cleared(ours->graph.n_blocks);
    for (bitmap_head &frontier : theirs)
        bitmap_initialize(&frontier, &bitmap_default_obstack);
    compute_dominance_frontiers(theirs.address());
    bool same = true;
    for (block_id b = 0; b < ours->graph.n_blocks; b++) {
        same = same && same_frontier(&ours->frontiers, b, &theirs[b]);
        bitmap_clear(&theirs[b]);
    }
    return same;
}

/* GCC would choose fake edges of its own, so ours are made real for the time being.  */
static void compare_post_dominators(const dom_analysis *ours)
{
    for (edge_id e = ours->graph.n_edges; e < ours->reversed.n_edges; e++)
        if (basic_block block = BASIC_BLOCK_FOR_FN(cfun, ours->reversed.edges[e].to))
            make_edge(block, EXIT_BLOCK_PTR_FOR_FN(cfun), EDGE_FAKE);
    same_tree(CDI_POST_DOMINATORS, &ours->post_dominators, "post-dominator");
    free_dominance_info(CDI_POST_DOMINATORS);
    remove_fake_exit_edges();
}

void dom_compare_with_gcc(const dom_analysis *analysis)
{
    bool same =
        same_tree(CDI_DOMINATORS, &analysis->dominators, "dominator") && same_frontiers(analysis);
    free_dominance_info(CDI_DOMINATORS);
    if (same)
        compare_post_dominators(analysis);
}
