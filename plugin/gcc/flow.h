/* The current function's flow graph, as the core sees it.  */
#pragma once

extern "C" {
#include "core/cfg/graph.h"
}

/* A block's number is its index in GCC, so an unused index is a block that nothing reaches.  If
   EDGES is not null, it gets GCC's edges by their numbers.  */
cfg_graph flow_read(arena *pool, edge **edges);

/* How often code with COUNT runs for each call of the function.  1 if that is unknown.  */
float flow_frequency(profile_count count);
