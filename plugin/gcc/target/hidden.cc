/* The audit of the patterns in these sequences, whose result is in docs/duties.md, found:

   probe_stack_range        Its loop compares, and so sets the flags.
   probe_sve_stack_clash    The same, and it counts its distance down in place.
   any other                Prints one instruction, or none, that does what the pattern says.

   Those two are volatile, as whatever prints a loop must be.  So that a new one is not trusted, every
   volatile pattern but the empty one is taken to do the worst that they do.  */
#include "gcc/gcc.h"

#include "gcc/target/hidden.h"

HARD_REG_SET hidden_clobbers(const rtx_insn *insn)
{
    HARD_REG_SET clobbers = {};
    each_expression(PATTERN(insn), [&](rtx x) {
        if (GET_CODE(x) == UNSPEC_VOLATILE && XINT(x, 1) != UNSPECV_BLOCKAGE) {
            find_all_hard_regs(x, &clobbers);
            SET_HARD_REG_BIT(clobbers, CC_REGNUM);
        }
    });
    CLEAR_HARD_REG_BIT(clobbers, STACK_POINTER_REGNUM);
    return clobbers;
}
