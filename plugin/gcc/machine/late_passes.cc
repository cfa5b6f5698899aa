/* The passes `postreload' and `sched'.  Each does only the work of those of GCC's passes that would
   have run.  */
#include "gcc/gcc.h"

#include "gcc/machine/session.h"
#include "gcc/runner.h"
#include "gcc/target/aliasing.h"

extern "C" {
#include "core/machine/list_schedule.h"
#include "core/machine/postreload.h"
}

/* Of GCC's later passes, only its variable tracking relies on base addresses.  */
static void prepare_for_gcc_tracking(void)
{
    if (flag_var_tracking && !runner_wants(PASS_VARTRACK))
        refresh_base_addresses();
}

/* Where earlier passes leave these notes may depend on debug binds, and -fcompare-debug would take
   that for a difference in the code.  */
static void drop_deleted_notes(void)
{
    basic_block block;
    rtx_insn *insn, *next;
    FOR_EACH_BB_FN (block, cfun)
        FOR_BB_INSNS_SAFE (block, insn, next)
            if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_DELETED)
                remove_insn(insn);
}

static void clean_up(const pass_context *context)
{
    mc_work work = {};
    work.dead_code = gcc_would_run("rtl_dce");
    work.dead_stores = gcc_would_run("dse2");
    work.copies = gcc_would_run("cprop_hardreg");
    work.repeats = gcc_would_run("postreload");
    work.extensions = gcc_would_run("ree");
    work.pairs = gcc_would_run("peephole2");
    work.distant_pairs = gcc_would_run("sched_fusion");
    work.write_back = work.repeats && flag_auto_inc_dec && !optimize_debug;
    if (!flag_schedule_insns_after_reload)
        drop_deleted_notes();
    machine_session s;
    machine_open(&s, context);
    mc_clean_up(&s.fn, &work);
    machine_close(&s);
    if (!flag_schedule_insns_after_reload)
        prepare_for_gcc_tracking();
}

const pass_entry postreload_entry = {clean_up};

static void schedule(const pass_context *context)
{
    if (!gcc_would_run("sched2"))
        return;
    drop_deleted_notes();
    machine_session s;
    machine_open(&s, context);
    mc_schedule(&s.fn, gcc_would_run("sched1"));
    machine_close(&s);
    prepare_for_gcc_tracking();
}

const pass_entry sched_entry = {schedule};
