/* Makes the -arg forms of -fzero-call-used-regs cover the argument registers of preserve_none.

   GCC selects x0 to x7 alone.  So it is asked for the form without -arg, and the registers that
   carry no argument are then left out.  */
#include "gcc/gcc.h"
#include "stringpool.h"
#include "attribs.h"
#include "opts.h"

#include "gcc/conventions/attributes.h"
#include "gcc/target/hooks.h"

static decltype(targetm.calls.zero_call_used_regs) stock_zero_registers;
static bool only_arguments; /* In the current function.  */

static HARD_REG_SET zero_registers(HARD_REG_SET selected)
{
    HARD_REG_SET unusual = hard_registers(abi_argument_registers(), R0_REGNUM);
    for (unsigned regno = 0; only_arguments && regno < FIRST_PSEUDO_REGISTER; regno++)
        if (!FUNCTION_ARG_REGNO_P(regno) && !TEST_HARD_REG_BIT(unusual, regno))
            CLEAR_HARD_REG_BIT(selected, regno);
    return hard_reg_set_empty_p(selected) ? selected : stock_zero_registers(selected);
}

static const char ATTRIBUTE[] = "zero_call_used_regs";

static unsigned chosen_form(tree function)
{
    tree attribute = lookup_attribute(ATTRIBUTE, DECL_ATTRIBUTES(function));
    for (const auto *form = zero_call_used_regs_opts; attribute && form->name; form++)
        if (!strcmp(form->name, TREE_STRING_POINTER(TREE_VALUE(TREE_VALUE(attribute)))))
            return form->flag;
    return flag_zero_call_used_regs;
}

void zeroing_prepare(bool moves_arguments)
{
    unsigned chosen = chosen_form(current_function_decl);
    only_arguments = moves_arguments && chosen & zero_regs_flags::ONLY_ARG;
    for (const auto *form = zero_call_used_regs_opts; only_arguments && form->name; form++)
        if (form->flag == (chosen & ~zero_regs_flags::ONLY_ARG)) {
            tree name = build_string(strlen(form->name) + 1, form->name);
            DECL_ATTRIBUTES(current_function_decl) =
                tree_cons(get_identifier(ATTRIBUTE), build_tree_list(NULL_TREE, name),
                          DECL_ATTRIBUTES(current_function_decl));
        }
}

void zeroing_install(void)
{
    stock_zero_registers = replace_hook(targetm.calls.zero_call_used_regs, zero_registers);
}
