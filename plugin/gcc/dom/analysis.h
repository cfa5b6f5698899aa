/* All that we know of the current function's dominance.  */
#pragma once

extern "C" {
#include "core/cfg/frontier.h"
#include "core/cfg/loops.h"
}

struct dom_analysis {
    cfg_graph graph, reversed;
    dom_tree dominators, post_dominators;
    dom_frontiers frontiers;
    loop_forest loops;
};

/* Lists each block's dominators, frontier and loop.  */
void dom_print(FILE *out, const dom_analysis *analysis);

/* Adds the flow graph and both trees to the Graphviz file that GCC keeps beside the dump.  */
void dom_draw(const dom_analysis *analysis);

/* Reports the first difference from what GCC finds.  */
void dom_compare_with_gcc(const dom_analysis *analysis);
