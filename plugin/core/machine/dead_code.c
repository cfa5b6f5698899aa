/* Removes instructions whose results nobody reads, and stores to the frame that nobody loads.  */
#include "core/machine/postreload.h"
#include "core/support/bitset.h"

/* A chain of dead values through more blocks than this stays in part.  */
enum { DEAD_CODE_ROUNDS = 3 };

/* True if less is now live at the start of the block.  */
static bool sweep_block(mc_function *fn, block_id b)
{
    bool removed = false;
    for (insn_id id = fn->blocks[b].last; id != NO_ID; id = mc_at(fn, id)->prev) {
        const mc_insn *insn = mc_at(fn, id);
        if (!(insn->traits & (MC_STAYS | MC_WRITES_MEMORY)) && !(insn->writes & insn->live_after))
            removed |= mc_propose_deleting(fn, id, MC_NO_REG, CHANGE_DEAD_CODE);
    }
    const mc_block *block = &fn->blocks[b];
    return removed &&
           block->live_in != (block->first == NO_ID ? block->live_out
                                                    : mc_live_before(fn, mc_at(fn, block->first)));
}

void mc_remove_dead_code(mc_function *fn)
{
    for (int round = 0; round < DEAD_CODE_ROUNDS; round++) {
        bool spreads = false;
        MC_EACH_BLOCK (b, fn)
            spreads |= sweep_block(fn, b);
        if (!spreads)
            break;
        mc_find_liveness(fn);
    }
}

static bool is_frame_access(const mc_insn *insn)
{
    return insn->access.base == MC_STACK_POINTER && !insn->access.write_back &&
           !mc_source_bits(insn, MC_STACK_POINTER);
}

/* True if INSN may make a pointer into the frame, or read a part of it that is not known.  */
static bool exposes_frame(const mc_insn *insn)
{
    if (insn->traits & (MC_CALLS | MC_UNWINDS) || mc_has(insn->kills, MC_STACK_POINTER))
        return false;
    return mc_has(insn->reads, MC_FRAME_POINTER) ||
           (mc_has(insn->reads, MC_STACK_POINTER) && !is_frame_access(insn));
}

static bool is_unread(const mc_function *fn, const mc_access *access, const bitset_word *loaded)
{
    if (access->offset < fn->private_start || access->offset + access->size > fn->private_end)
        return false;
    for (int32_t byte = access->offset; byte < access->offset + access->size; byte++)
        if (bitset_has(loaded, (size_t)byte))
            return false;
    return true;
}

bool mc_remove_dead_stores(mc_function *fn)
{
    if (fn->private_start >= fn->private_end)
        return false;
    bitset_word *loaded = bitset_new(fn->pool, (size_t)fn->private_end);
    VEC_EACH (insn, fn->insns) {
        if (insn->block == NO_ID)
            continue;
        if (exposes_frame(insn))
            return false;
        if (!is_frame_access(insn) || !(insn->traits & MC_READS_MEMORY))
            continue;
        for (int32_t byte = insn->access.offset; byte < insn->access.offset + insn->access.size;
             byte++)
            if (byte >= 0 && byte < fn->private_end)
                bitset_add(loaded, (size_t)byte);
    }
    bool removed = false;
    MC_EACH_BLOCK (b, fn)
        MC_EACH_INSN (id, fn, b) {
            const mc_insn *insn = mc_at(fn, id);
            if (insn->operation == MC_STORE && insn->traits & MC_LOCAL && is_frame_access(insn) &&
                is_unread(fn, &insn->access, loaded))
                removed |= mc_propose_deleting(fn, id, MC_NO_REG, CHANGE_DEAD_STORE);
        }
    return removed;
}
