/* What each virtual register stands for, according to the target.  */
#include "gcc/gcc.h"

#include "gcc/vregs/vregs.h"

void vregs_define_meanings(meaning *meanings)
{
    auto define = [meanings](unsigned regno, rtx base, poly_int64 offset) {
        meanings[regno - FIRST_VIRTUAL_REGISTER] = {base, offset};
    };
    define(VIRTUAL_INCOMING_ARGS_REGNUM, arg_pointer_rtx, FIRST_PARM_OFFSET(cfun->decl));
    define(VIRTUAL_STACK_VARS_REGNUM, frame_pointer_rtx, targetm.starting_frame_offset());
    define(VIRTUAL_STACK_DYNAMIC_REGNUM, stack_pointer_rtx, STACK_DYNAMIC_OFFSET(cfun->decl));
    define(VIRTUAL_OUTGOING_ARGS_REGNUM, stack_pointer_rtx, STACK_POINTER_OFFSET);
    define(VIRTUAL_CFA_REGNUM, arg_pointer_rtx, ARG_POINTER_CFA_OFFSET(cfun->decl));
    define(VIRTUAL_PREFERRED_STACK_BOUNDARY_REGNUM, const0_rtx,
           crtl->preferred_stack_boundary / BITS_PER_UNIT);
}
