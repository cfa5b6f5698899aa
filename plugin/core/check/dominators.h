/* Checks a dominator tree against the definition, sharing nothing with the code that built it.  */
#pragma once

#include "core/cfg/dom.h"

/* Gives a block whose place in TREE is wrong, or NO_ID.  */
block_id dom_check(const cfg_graph *graph, const dom_tree *tree, arena *pool);
