#include "gcc/gcc.h"
#include "sreal.h"

#include "gcc/flow.h"

cfg_graph flow_read(arena *pool, edge **edges)
{
    cfg_edge *ends = ARENA_RAW(pool, cfg_edge, n_edges_for_fn(cfun));
    if (edges)
        *edges = ARENA_RAW(pool, edge, n_edges_for_fn(cfun));
    edge_id count = 0;
    basic_block block;
    FOR_ALL_BB_FN (block, cfun)
        for (edge e : block->succs) {
            if (edges)
                (*edges)[count] = e;
            ends[count++] = {(block_id)block->index, (block_id)e->dest->index};
        }
    return cfg_build(last_basic_block_for_fn(cfun), ENTRY_BLOCK, ends, count, pool);
}

float flow_frequency(profile_count count)
{
    profile_count entry = ENTRY_BLOCK_PTR_FOR_FN(cfun)->count;
    return count.initialized_p() ? count.to_sreal_scale(entry).to_double() : 1;
}
