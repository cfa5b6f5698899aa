/* What the target's prologues and epilogues do that their RTL does not say.  */
#pragma once

/* The registers that the text of INSN, which is part of such a sequence, may destroy besides those
   that its pattern sets.  */
HARD_REG_SET hidden_clobbers(const rtx_insn *insn);
