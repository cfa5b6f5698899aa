/* A loop needs a register for each integer that it reads outside the block that makes it, and has
   what its inner loops leave.  */
#include "core/ssa/loop_room.h"

/* So many such integers leave enough registers for temporaries.  Across a call, only the
   callee-saved ones help.  */
enum { ROOM = 20, ROOM_WITH_CALLS = 9 };

static void measure(loop_room *room)
{
    const ex_function *fn = room->fn;
    uint32_t n_loops = room->loops.n_loops;
    int32_t *held = ARENA_ZERO(fn->pool, int32_t, n_loops);
    bool *calls = ARENA_ZERO(fn->pool, bool, n_loops);
    block_id *set_in = ARENA_ONES(fn->pool, block_id, fn->vars.len);
    loop_id *counted_in = ARENA_ONES(fn->pool, loop_id, fn->vars.len);
    for (uint32_t i = 0; i < room->order->n_reached; i++) {
        block_id b = room->order->rpo[i];
        loop_id loop = room->loops.innermost[b];
        for (insn_id insn = fn->blocks[b].first; loop && insn < fn->blocks[b].end; insn++) {
            calls[loop] |= (fn->insns.at[insn].traits & EX_CALLS) != 0;
            for (node_id id = fn->insns.at[insn].first; id < fn->insns.at[insn].end; id++) {
                const ex_node *node = ex_at(fn, id);
                var_id var = (var_id)node->label;
                if (node->operation == EX_SET)
                    set_in[var] = b;
                else if (node->operation == EX_READ && fn->vars.at[var].is_integer &&
                         set_in[var] != b && counted_in[var] != loop) {
                    counted_in[var] = loop;
                    held[loop]++;
                }
            }
        }
    }
    room->spare = ARENA_RAW(fn->pool, int32_t, n_loops);
    int32_t *inner = ARENA_ZERO(fn->pool, int32_t, n_loops);
    for (loop_id loop = n_loops - 1; loop != LOOP_ROOT; loop--) {
        loop_id parent = room->loops.loops[loop].parent;
        int32_t needed = held[loop] + inner[loop];
        room->spare[loop] = (calls[loop] ? ROOM_WITH_CALLS : ROOM) - needed;
        inner[parent] = needed > inner[parent] ? needed : inner[parent];
        calls[parent] |= calls[loop];
    }
}

bool loop_room_take(loop_room *room, loop_id loop)
{
    if (!room->spare)
        measure(room);
    return room->spare[loop]-- > 0;
}
