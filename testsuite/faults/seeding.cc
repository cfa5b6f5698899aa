/* Reads the request, and seeds the faults that any pass can have.  */
#include "gcc/gcc.h"

#include "seeding.h"

bool is_seeded(const char *name, const char *prefix)
{
    const char *request = getenv("RTLBE_SEED_FAULT"), *wanted = ACONCAT((prefix, name, nullptr));
    if (!request || !current_function_decl || !startswith(request, wanted))
        return false;
    const char *rest = request + strlen(wanted);
    return !*rest || (*rest == ':' && !strcmp(rest + 1, function_symbol(current_function_decl)));
}

/* A trap makes the function stop the program.  */
static void seed_accident(const char *prefix)
{
    if (is_seeded("crash", prefix))
        raise(SIGSEGV);
    if (is_seeded("kill", prefix))
        raise(SIGKILL);
    if (is_seeded("error", prefix))
        error("rtlbe: seeded error");
    if (is_seeded("trap", prefix)) {
        rtx trap = gen_rtx_ASM_INPUT_loc(VOIDmode, "brk 1", DECL_SOURCE_LOCATION(cfun->decl));
        MEM_VOLATILE_P(trap) = 1;
        emit_insn_before(trap, next_active_insn(get_insns()));
    }
}

#define WRAP_PASS(entry, length, prefix)                                                           \
    WRAP(void, entry, "_Z" #length #entry "PK12pass_context", (const pass_context *context))       \
    {                                                                                              \
        seed_accident(prefix);                                                                     \
        real_##entry(context);                                                                     \
    }

WRAP_PASS(dom_run, 7, "dom-")
WRAP_PASS(ra_run, 6, "ira-")
WRAP_PASS(final_run, 9, "final-")

WRAP(void, vregs_run, "_Z9vregs_runPK12pass_context", (const pass_context *context))
{
    seed_accident("vregs-");
    real_vregs_run(context);
    if (!context->verify)
        seed_vregs_damage();
}

WRAP(void, frame_run, "_Z9frame_runPK12pass_context", (const pass_context *context))
{
    seed_accident("epilogue-");
    seed_before_epilogue();
    real_frame_run(context);
}
