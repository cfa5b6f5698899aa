#include "gcc/gcc.h"

#include "gcc/faults.h"

const char *fault_requested(void)
{
    static const char *const request = getenv("RTLBE_SEED_FAULT");
    const char *colon = request ? strchr(request, ':') : nullptr;
    if (!colon)
        return request;
    static const char *const name = xstrndup(request, colon - request);
    return strcmp(colon + 1, function_symbol(current_function_decl)) ? nullptr : name;
}

bool fault_is(const char *fault, pass_id pass, const char *kind)
{
    return fault && !strcmp(fault, ACONCAT((pass_names[pass], "-", kind, nullptr)));
}

void fault_seed_common(const char *fault, pass_id pass)
{
    if (fault_is(fault, pass, "crash"))
        raise(SIGSEGV);
    if (fault_is(fault, pass, "kill"))
        raise(SIGKILL);
    if (fault_is(fault, pass, "error"))
        error("rtlbe: seeded error");
    if (fault_is(fault, pass, "trap")) {
        rtx trap = gen_rtx_ASM_INPUT_loc(VOIDmode, "brk 1", DECL_SOURCE_LOCATION(cfun->decl));
        MEM_VOLATILE_P(trap) = 1;
        emit_insn_before(trap, next_active_insn(get_insns()));
    }
}
