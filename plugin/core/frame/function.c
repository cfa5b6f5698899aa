#include "core/frame/function.h"

#include "core/cfg/backward.h"

typedef struct live_places {
    const frame_function *fn;
    place_set *into; /* By block.  */
} live_places;

static bool carry_live_places(void *facts, block_id id)
{
    const live_places *live = facts;
    const frame_block *block = &live->fn->blocks[id];
    place_set after = 0, was = live->into[id];
    if (live->fn->order.rpo_index[id] == NO_ID)
        return false;
    CFG_EACH_SUCC (e, &live->fn->graph, id)
        after |= live->into[live->fn->graph.edges[*e].to];
    live->into[id] = block->effect.reads | block->peeks | (after & ~block->effect.kills);
    return live->into[id] != was;
}

place_set *frame_find_live(const frame_function *fn, arena *pool)
{
    live_places live = {fn, ARENA_ZERO(pool, place_set, fn->graph.n_blocks)};
    cfg_solve_backward(&fn->graph, carry_live_places, &live, pool);
    return live.into;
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
