/* Finds spills and reloads in allocated RTL, whichever allocator made them.  */
#include "gcc/gcc.h"
#include "sreal.h"

#include "gcc/record/parts.h"

float runs_for_each_call(profile_count count)
{
    profile_count entry = ENTRY_BLOCK_PTR_FOR_FN(cfun)->count;
    return count.initialized_p() ? count.to_sreal_scale(entry).to_double() : 1;
}

static bool is_spill_slot(const_rtx x)
{
    return MEM_P(x) && MEM_EXPR(x) && MEM_EXPR(x) == get_spill_slot_decl(false);
}

bool find_spill_slots(const rtx_insn *insn, vec<const_rtx> *slots)
{
    bool stores = false;
    subrtx_iterator::array_type stack;
    FOR_EACH_SUBRTX (it, stack, PATTERN(insn), NONCONST) {
        stores |= GET_CODE(*it) == SET && is_spill_slot(SET_DEST(*it));
        if (is_spill_slot(*it))
            slots->safe_push(*it);
    }
    return stores;
}

traffic measure_traffic(void)
{
    traffic total = {};
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        rtx_insn *insn;
        FOR_BB_INSNS (block, insn) {
            auto_vec<const_rtx, 2> slots;
            bool stores = NONDEBUG_INSN_P(insn) && find_spill_slots(insn, &slots);
            (stores ? total.spills : total.reloads) += slots.length();
            if (!slots.is_empty())
                total.cost += slots.length() * runs_for_each_call(block->count);
        }
    }
    return total;
}
