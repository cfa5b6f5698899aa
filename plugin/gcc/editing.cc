#include "gcc/gcc.h"
#include "print-rtl.h"

#include "gcc/editing.h"

rtx debug_binding(rtx name, rtx x)
{
    return gen_rtx_VAR_LOCATION(GET_MODE(x) == VOIDmode ? GET_MODE(name) : GET_MODE(x),
                                DEBUG_EXPR_TREE_DECL(name), x, VAR_INIT_STATUS_INITIALIZED);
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
