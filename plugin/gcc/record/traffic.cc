/* Finds spills and reloads in allocated RTL, whichever allocator made them.  */
#include "gcc/gcc.h"

#include "gcc/record/parts.h"
#include "gcc/target/aliasing.h"

bool find_spill_slots(const rtx_insn *insn, vec<const_rtx> *slots)
{
    bool stores = false;
    each_expression(PATTERN(insn), [&](rtx x) {
        stores |= GET_CODE(x) == SET && is_spill_slot(SET_DEST(x));
        if (is_spill_slot(x))
            slots->safe_push(x);
    });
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
                total.cost += slots.length() * flow_frequency(block->count);
        }
    }
    return total;
}
