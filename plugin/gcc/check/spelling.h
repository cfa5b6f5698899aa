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

/* True if the function's flow graph is still OLD.  */
bool has_flow_graph(const cfg_graph *old, arena *pool);

/* Reports the fault in VERDICT, if it has one, at its instruction on either side.  */
void report_verdict(eq_verdict verdict, const spelling *old, const spelling *now);
