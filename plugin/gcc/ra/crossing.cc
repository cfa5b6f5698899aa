/* GCC sends a jump between the hot and cold partitions through a register, and counts on the
   allocator to undo that:

       t = label
       goto *t          =>      goto label

   Left as it was, the jump would land on no BTI instruction, and if a later pass removed it, the
   load would name a label that is gone.  */
#include "gcc/gcc.h"

#include "gcc/ra/crossing.h"

/* A computed goto has abnormal edges, and a switch has a table.  */
static bool has_known_target(basic_block block)
{
    rtx_insn *jump = BB_END(block);
    rtx set = JUMP_P(jump) ? PATTERN(jump) : NULL_RTX;
    return set && GET_CODE(set) == SET && REG_P(SET_SRC(set)) && single_succ_p(block) &&
           !(single_succ_edge(block)->flags & EDGE_COMPLEX) && !tablejump_p(jump, nullptr, nullptr);
}

void make_crossing_jumps_direct(void)
{
    if (!flag_reorder_blocks_and_partition)
        return;
    bool changed = false;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        if (!has_known_target(block))
            continue;
        rtx_insn *jump = BB_END(block);
        rtx label = gen_rtx_LABEL_REF(Pmode, block_label(single_succ(block)));
        bool valid = validate_change(jump, &SET_SRC(PATTERN(jump)), label, false);
        gcc_assert(valid);
        JUMP_LABEL(jump) = nullptr;
        changed = true;
    }
    if (changed || crtl->has_bb_partition) {
        delete_trivially_dead_insns(get_insns(), max_reg_num());
        rebuild_jump_labels(get_insns());
    }
}
