#include "gcc/gcc.h"
#include "print-rtl.h"

#include "gcc/editing.h"

rtx variable_binding(tree decl, rtx x)
{
    return gen_rtx_VAR_LOCATION(GET_MODE(x) == VOIDmode ? DECL_MODE(decl) : GET_MODE(x), decl, x,
                                VAR_INIT_STATUS_INITIALIZED);
}

rtx debug_binding(rtx name, rtx x)
{
    return variable_binding(DEBUG_EXPR_TREE_DECL(name), x);
}

rtx_insn *bind_after(rtx_insn *insn, rtx binding)
{
    if (!control_flow_insn_p(insn))
        return emit_debug_insn_after(binding, insn);
    emit_debug_insn_before(
        variable_binding(PAT_VAR_LOCATION_DECL(binding), gen_rtx_UNKNOWN_VAR_LOC()), insn);
    return nullptr;
}

rtx name_before(rtx x, rtx_insn *insn, rtx like)
{
    rtx name = make_debug_expr_from_rtl(like ? like : x);
    emit_debug_insn_before(debug_binding(name, x), insn);
    return name;
}

void log_pattern(FILE *dump, char sign, const rtx_insn *insn, const_rtx pattern)
{
    pretty_printer text;
    print_pattern(&text, pattern, 0);
    fprintf(dump, "  %c %5d: %s\n", sign, INSN_UID(insn), pp_formatted_text(&text));
}
