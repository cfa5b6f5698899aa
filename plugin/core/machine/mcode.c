/* The model's lists, its liveness, and the way from a pass to the host.  */
#include "core/machine/mcode.h"
#include "core/cfg/backward.h"

void mc_link(mc_function *fn, insn_id id, block_id block, insn_id next)
{
    mc_insn *insn = mc_at(fn, id);
    insn_id *from_below = next == NO_ID ? &fn->blocks[block].last : &mc_at(fn, next)->prev;
    insn->block = block;
    insn->next = next;
    insn->prev = *from_below;
    *(insn->prev == NO_ID ? &fn->blocks[block].first : &mc_at(fn, insn->prev)->next) = id;
    *from_below = id;
}

/* The instruction keeps its own links, so that a walk can go on from it.  */
void mc_unlink(mc_function *fn, insn_id id)
{
    mc_insn *insn = mc_at(fn, id);
    mc_block *block = &fn->blocks[insn->block];
    *(insn->prev == NO_ID ? &block->first : &mc_at(fn, insn->prev)->next) = insn->next;
    *(insn->next == NO_ID ? &block->last : &mc_at(fn, insn->next)->prev) = insn->prev;
    insn->block = NO_ID;
}

typedef struct liveness {
    mc_function *fn;
    mc_regs *exposed, *killed; /* By block.  */
} liveness;

static bool transfer(void *facts, block_id b)
{
    const liveness *l = facts;
    const cfg_graph *graph = &l->fn->graph;
    mc_block *block = &l->fn->blocks[b];
    mc_regs out = l->fn->reserved | (b == l->fn->exit ? l->fn->live_at_exit : 0);
    CFG_EACH_SUCC (e, graph, b)
        out |= l->fn->blocks[graph->edges[*e].to].live_in;
    mc_regs in = (out & ~l->killed[b]) | l->exposed[b] | l->fn->reserved, before = block->live_in;
    block->live_out = out;
    block->live_in = in;
    return in != before;
}

void mc_find_liveness(mc_function *fn)
{
    uint32_t n_blocks = fn->graph.n_blocks;
    liveness l = {fn, ARENA_RAW(fn->pool, mc_regs, n_blocks),
                  ARENA_RAW(fn->pool, mc_regs, n_blocks)};
    for (block_id b = 0; b < n_blocks; b++) {
        mc_regs exposed = 0, killed = 0;
        for (insn_id id = fn->blocks[b].first; id != NO_ID; id = mc_at(fn, id)->next) {
            exposed |= mc_at(fn, id)->reads & ~killed;
            killed |= mc_at(fn, id)->kills;
        }
        l.exposed[b] = exposed;
        l.killed[b] = killed;
        fn->blocks[b].live_in = 0;
    }
    cfg_solve_backward(&fn->graph, transfer, &l, fn->pool);
    for (block_id b = 0; b < n_blocks; b++) {
        mc_regs live = fn->blocks[b].live_out;
        for (insn_id id = fn->blocks[b].last; id != NO_ID; id = mc_at(fn, id)->prev) {
            mc_at(fn, id)->live_after = live;
            live = mc_live_before(fn, mc_at(fn, id));
        }
    }
    fn->tracks_liveness = true;
}

void mc_update_liveness(mc_function *fn, block_id block, insn_id next)
{
    mc_regs live = next == NO_ID ? fn->blocks[block].live_out : mc_live_before(fn, mc_at(fn, next));
    insn_id id = next == NO_ID ? fn->blocks[block].last : mc_at(fn, next)->prev;
    for (; id != NO_ID && mc_at(fn, id)->live_after != live; id = mc_at(fn, id)->prev) {
        mc_at(fn, id)->live_after = live;
        live = mc_live_before(fn, mc_at(fn, id));
    }
}

bool mc_propose(mc_function *fn, change_kind kind)
{
    mc_change change = {.kind = kind, .edits = fn->edits.at, .n_edits = fn->edits.len};
    fn->edits.len = 0;
    return fn->host->apply(fn, &change);
}

bool mc_propose_deleting(mc_function *fn, insn_id id, mc_reg holder, change_kind kind)
{
    MC_EDIT(fn, MC_DELETE, .insn = id, .to = holder);
    return mc_propose(fn, kind);
}

bool mc_withdraw(mc_function *fn)
{
    fn->edits.len = 0;
    return false;
}
