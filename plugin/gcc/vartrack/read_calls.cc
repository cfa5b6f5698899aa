/* Spells a call: the values that it passes, and what it destroys.  */
#include "gcc/gcc.h"

#include "gcc/vartrack/step_reader.h"

static void add_argument(step_reader *r, rtx_insn *call, rtx subject, rtx value, machine_mode mode)
{
    tracking *t = r->t;
    push_value(t, value, mode);
    add_write(r, VT_ARGUMENT, t->fn.n_arguments++);
    VEC_PUSH(t->fn.pool, t->arguments, {call, subject, mode});
}

/* The mode of the integer that CALLEE's argument in REG refers to, if it is such a reference and
   only integers and pointers come before it.  */
static machine_mode referent_mode(tree callee, const_rtx reg)
{
    unsigned regno = R0_REGNUM;
    for (tree each = TYPE_ARG_TYPES(TREE_TYPE(callee)); each; each = TREE_CHAIN(each), regno++) {
        tree type = TREE_VALUE(each);
        if (!SCALAR_INT_MODE_P(TYPE_MODE(type)) || tracked_bits(TYPE_MODE(type)) > 64)
            break;
        if (regno == REGNO(reg) && TREE_CODE(type) == REFERENCE_TYPE &&
            INTEGRAL_TYPE_P(TREE_TYPE(type)))
            return TYPE_MODE(TREE_TYPE(type));
    }
    return VOIDmode;
}

static void read_arguments(step_reader *r, rtx_insn *call)
{
    rtx target = XEXP(XEXP(get_call_rtx_from(call), 0), 0);
    tree callee = SYMBOL_REF_P(target) ? SYMBOL_REF_DECL(target) : NULL_TREE;
    callee = callee && TREE_CODE(callee) == FUNCTION_DECL ? callee : NULL_TREE;
    if (REG_P(target))
        add_argument(r, call, pc_rtx, target, GET_MODE(target));
    for (rtx link = CALL_INSN_FUNCTION_USAGE(call); link; link = XEXP(link, 1)) {
        rtx passed = GET_CODE(XEXP(link, 0)) == USE ? XEXP(XEXP(link, 0), 0) : pc_rtx;
        machine_mode mode = GET_MODE(link);
        if (!tracked_bits(mode) || !(MEM_P(passed) || (REG_P(passed) && REG_NREGS(passed) == 1)))
            continue;
        add_argument(r, call, passed, passed, mode);
        if (callee && REG_P(passed) && (mode = referent_mode(callee, passed)) != VOIDmode) {
            rtx referent = gen_rtx_MEM(mode, passed);
            add_argument(r, call, referent, referent, mode);
        }
    }
    /* The parameters that a clone no longer takes, each with a temporary for its value.  */
    auto **absent =
        callee && DECL_HAS_DEBUG_ARGS_P(callee) ? decl_debug_args_lookup(callee) : nullptr;
    for (unsigned i = 0; absent && i + 1 < vec_safe_length(*absent); i += 2) {
        tree temporary = (**absent)[i + 1];
        machine_mode mode = DECL_MODE(temporary);
        if (DECL_RTL_SET_P(temporary))
            add_argument(r, call, gen_rtx_DEBUG_PARAMETER_REF(mode, (**absent)[i]),
                         DECL_RTL(temporary), mode);
    }
}

/* A call is two steps, since a debugger sees the caller's frame in between.  */
void read_call(step_reader *r, rtx_insn *call)
{
    if (MAY_HAVE_DEBUG_BIND_INSNS)
        read_arguments(r, call);
    add_write(r, VT_FORGET_CELLS);
    if (SIBLING_CALL_P(call) || find_reg_note(call, REG_SETJMP, NULL_RTX))
        add_write(r, VT_FORGET_SLOTS);
    HARD_REG_SET written;
    find_all_hard_reg_sets(call, &written, false);
    add_clobber(r, as_mask(written));
    add_abi_clobbers(r, insn_callee_abi(call));
    end_step(r, call, r->scope);
    if (!SIBLING_CALL_P(call))
        end_step(r, call, r->scope);
}
