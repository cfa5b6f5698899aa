/* Reads the request, and seeds the faults that any pass can have.  */
#include "gcc/gcc.h"

#include "gcc/runner.h"
#include "gcc/shadow.h"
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

WRAP(void, execute, "_Z14runner_execute7pass_id", (pass_id pass))
{
    if (in_shadow_process())
        shadow_note_progress(pass);
    seed_accident(ACONCAT((pass_table[pass].name, "-", nullptr)));
    if (pass == PASS_EPILOGUE)
        seed_before_epilogue();
    real_execute(pass);
    if (pass == PASS_VREGS && !options.verify && !flag_checking)
        seed_vregs_damage();
}
