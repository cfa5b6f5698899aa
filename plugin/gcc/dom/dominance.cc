/* The dom pass: gives our dominators to those passes of GCC's that can take them, and explains,
   verifies and compares them.  */
#include "gcc/gcc.h"

#include "gcc/dom/analysis.h"
#include "gcc/flow.h"
#include "gcc/internals/internals.h"
#include "gcc/passes.h"

extern "C" {
#include "core/check/dominators.h"
}

/* Each of these asks for dominators before it changes the flow graph, and then owns them.  Others
   clean the graph up first, which does not keep a tree up to date.  */
static const char *const PASSES_TO_FEED[] = {"fwprop1", "loop2_init", "fwprop2", "cmpelim"};

static dom_tree build_tree(const pass_context *context, const cfg_graph *graph,
                           const cfg_order *order)
{
    bool forward = graph->entry == ENTRY_BLOCK;
    dom_tree tree = dom_build(graph, order, context->scratch);
    block_id wrong = context->verify ? dom_check(graph, &tree, context->scratch) : NO_ID;
    if (wrong != NO_ID)
        report_verify_failure(nullptr, "block %u has the wrong immediate %s", wrong,
                              forward ? "dominator" : "post-dominator");
    return tree;
}

static dom_analysis analyse(const pass_context *context)
{
    arena *pool = context->scratch;
    dom_analysis result = {};
    result.graph = flow_read(pool, nullptr);
    result.reversed = cfg_reverse(&result.graph, EXIT_BLOCK, pool);
    cfg_order forward = cfg_walk(&result.graph, pool), backward = cfg_walk(&result.reversed, pool);
    result.dominators = build_tree(context, &result.graph, &forward);
    result.post_dominators = build_tree(context, &result.reversed, &backward);
    result.loops = loops_find(&result.graph, &forward, pool);
    if (context->dump || context->compare)
        result.frontiers = dom_find_frontiers(&result.graph, &result.dominators, pool);
    return result;
}

static void run(const pass_context *context)
{
    if (!context->dump && !context->verify && !context->compare)
        return;
    dom_analysis analysis = analyse(context);
    if (context->compare)
        dom_compare_with_gcc(&analysis);
    if (context->dump)
        dom_print(context->dump, &analysis);
    if (context->dump && context->dump_flags & TDF_GRAPH)
        dom_draw(&analysis);
}

static bool can_feed(const opt_pass *pass)
{
    for (const char *name : PASSES_TO_FEED)
        if (pass->name && !strcmp(pass->name, name))
            return true;
    return false;
}

/* GCC orders a block's children by their arrival, and leaves the exit out of the tree.  Doing the
   same keeps every walk of the tree, and so the code, as it would have been.  */
static void hand_over(const pass_context *context)
{
    if (dom_info_available_p(CDI_DOMINATORS))
        return;
    cfg_graph graph = flow_read(context->scratch, nullptr);
    cfg_order order = cfg_walk(&graph, context->scratch);
    dom_tree tree = build_tree(context, &graph, &order);
    basic_block block;
    set_dom_info_availability(CDI_DOMINATORS, DOM_NO_FAST_QUERY);
    FOR_ALL_BB_FN (block, cfun)
        add_to_dominance_info(CDI_DOMINATORS, block);
    FOR_EACH_BB_FN (block, cfun)
        if (tree.idom[block->index] != NO_ID)
            set_immediate_dominator(CDI_DOMINATORS, block,
                                    BASIC_BLOCK_FOR_FN(cfun, tree.idom[block->index]));
}

/* Trees are made where they are used, so the pass itself only shows and checks them.  */
bool dom_is_inspected(void)
{
    return is_dumped(current_pass) || pass_is_inspected(PASS_DOM);
}

const pass_entry dom_entry = {run, nullptr, nullptr, nullptr, can_feed, hand_over};
