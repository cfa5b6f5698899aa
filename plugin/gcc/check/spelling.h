/* Spells the current function's RTL for the proof of equivalence.  It shares nothing with the
   reader of the machine model.  */
#pragma once

extern "C" {
#include "core/check/equivalence.h"
}

struct spelt_access {
    rtx mem; /* A copy.  */
    bool stores;
};

struct spelling {
    eq_code code;
    VEC(spelt_access) accesses;
    VEC(rtx_insn *) insns; /* Like CODE.insns.  */
};

eq_regs spelt_registers(const_hard_reg_set set);

spelling spell_function(arena *pool);
