/* Describes an instruction's operands to the core, which plans its repairs.  */
#pragma once

#include "gcc/target/matching.h"

extern "C" {
#include "core/ra/legalise/repairs.h"
}

/* The operands of an instruction, kept safe from whatever uses recog_data next.  */
struct operands {
    recog_data_d data;
    const pattern_facts *facts;
};

operands save_operands(rtx_insn *insn, const pattern_facts *facts);

/* The mode in which operand POSITION is moved.  */
machine_mode mode_of(const operands *ops, unsigned position);

/* Leaves INSN's operands in recog_data.  */
insn_shape shape_of(rtx_insn *insn, const pattern_facts *facts, arena *pool);
