#include "core/frame/model.h"

place_set *frame_find_live(const frame_function *fn, arena *pool)
{
    place_set *live = ARENA_ZERO(pool, place_set, fn->graph.n_blocks);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = fn->order.n_reached; i-- > 0;) {
            block_id block = fn->order.rpo[i];
            const frame_effect *effect = &fn->blocks[block].effect;
            place_set after = 0;
            CFG_EACH_SUCC (e, &fn->graph, block)
                after |= live[fn->graph.edges[*e].to];
            place_set before = effect->reads | fn->blocks[block].peeks | (after & ~effect->kills);
            changed |= before != live[block];
            live[block] = before;
        }
    }
    return live;
}

const place_set *frame_find_occupied(const frame_function *fn, const place_set *live, arena *pool)
{
    place_set *occupied = ARENA_ZERO(pool, place_set, fn->graph.n_blocks);
    place_set *written = ARENA_ZERO(pool, place_set, fn->graph.n_blocks);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < fn->order.n_reached; i++) {
            block_id block = fn->order.rpo[i];
            const frame_effect *effect = &fn->blocks[block].effect;
            place_set carried = 0;
            CFG_EACH_PRED (e, &fn->graph, block)
                carried |= written[fn->graph.edges[*e].from] & live[block];
            occupied[block] = carried | effect->reads | effect->writes;
            changed |= written[block] != (carried | effect->writes);
            written[block] = carried | effect->writes;
        }
    }
    return occupied;
}
