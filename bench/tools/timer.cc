/* A GCC plugin that times our passes in the same way whoever does their work.

   A phase lasts from the gate of its first pass to the gate of the next pass outside it, so it
   includes dataflow and clean-up.  Load this after rtlbe: GCC then calls it first at each gate.
   Its first argument names a file, which gets a line "PHASE SECONDS" for each phase, and
   "memory KILOBYTES".  With a second argument, "floor", it also times the floor.  With "back" it
   times only the whole back end, from the end of expand, and so reads the clock less often.  */
#include "gcc-plugin.h"
#include "backend.h"
#include "rtl.h"
#include "memmodel.h"
#include "emit-rtl.h"
#include "insn-config.h"
#include "recog.h"
#include "tree-pass.h"

int plugin_is_GPL_compatible;

/* GCC has no dominance pass: that phase is the passes that rtlbe hands its tree to.  */
static struct phase {
    const char *name;
    const char *passes[8];
    double seconds;
} phases[] = {
    {"other", {}, 0},
    {"vregs", {"vregs", "rtlbe_vregs"}, 0},
    {"dom", {"rtlbe_dom", "fwprop1", "fwprop2", "cmpelim", "loop2_init"}, 0},
    {"cse", {"cse1", "cprop", "rtl pre", "cse_local", "cse2", "rtlbe_cse"}, 0},
    {"ira", {"ira", "rtlbe_ira", "reload"}, 0},
    {"epilogue", {"pro_and_epilogue", "rtlbe_epilogue"}, 0},
    {"postreload",
     {"postreload", "ree", "dse2", "sched_fusion", "peephole2", "cprop_hardreg", "rtl_dce",
      "rtlbe_postreload"},
     0},
    {"bbro", {"bbro", "rtlbe_bbro"}, 0},
    {"sched", {"sched1", "sched2", "rtlbe_sched"}, 0},
    {"vartrack", {"vartrack", "rtlbe_vartrack"}, 0},
    {"final", {"final", "rtlbe_final"}, 0},
    {"back", {"*rest_of_compilation"}, 0},
    {"floor", {}, 0},
};

static bool wants_floor;

/* The least that any allocator must do: find each operand, read it and write it back.  */
static void touch_operands()
{
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
        if (!NONDEBUG_INSN_P(insn))
            continue;
        extract_insn(insn);
        for (int i = 0; i < recog_data.n_operands; i++) {
            rtx volatile *place = recog_data.operand_loc[i];
            rtx operand = *place;
            if (REG_P(operand) || MEM_P(operand))
                *place = operand;
        }
    }
}

static phase *find_phase(const char *pass_name)
{
    for (phase &candidate : phases)
        for (const char *name : candidate.passes)
            if (name && strcmp(name, pass_name) == 0)
                return &candidate;
    return phases;
}

static phase *phase_of(const opt_pass *pass)
{
    static phase *by_number[1024];
    size_t number = pass->static_pass_number;
    if (number >= ARRAY_SIZE(by_number))
        return phases;
    if (!by_number[number])
        by_number[number] = find_phase(pass->name);
    return by_number[number];
}

static phase *running = phases;
static phase *const DOM = find_phase("rtlbe_dom");

static bool is_gccs(const opt_pass *pass)
{
    return strncmp(pass->name, "rtlbe", 5) != 0;
}

static void switch_to(phase *next)
{
    static double started;
    timespec clock;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &clock);
    double now = clock.tv_sec + 1e-9 * clock.tv_nsec;
    running->seconds += now - started;
    running = next;
    started = now;
}

static void enter_pass(void *gate_status, void *)
{
    phase *next = phase_of(current_pass);
    if (next == DOM && !(*static_cast<bool *>(gate_status) && is_gccs(current_pass)))
        next = phases;
    if (next == running)
        return;
    if (wants_floor && strcmp(running->name, "ira") == 0) {
        switch_to(&phases[ARRAY_SIZE(phases) - 1]);
        touch_operands();
    }
    switch_to(next);
}

/* Dominance counts only in passes that run, and our gates do not say whether they will.  */
static void execute_pass(void *, void *)
{
    if (running != DOM && phase_of(current_pass) == DOM)
        switch_to(DOM);
}

static phase *const BACK = find_phase("*rest_of_compilation");

static void enter_back_end(void *, void *)
{
    if (running != BACK && current_pass->type == RTL_PASS && current_pass->name[0] == '*')
        switch_to(BACK);
}

static void leave_back_end(void *, void *)
{
    switch_to(phases);
}

/* getrusage would also count the memory of the process that started this one.  */
static long peak_kilobytes()
{
    long peak = 0;
    if (FILE *status = fopen("/proc/self/status", "r")) {
        for (char line[256]; fgets(line, sizeof line, status);)
            sscanf(line, "VmHWM: %ld", &peak);
        fclose(status);
    }
    return peak;
}

static void write_times(void *, void *path)
{
    FILE *out = fopen(static_cast<const char *>(path), "w");
    if (!out)
        return;
    for (const phase &each : phases)
        fprintf(out, "%s %.9f\n", each.name, each.seconds);
    fprintf(out, "memory %ld\n", peak_kilobytes());
    fclose(out);
}

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
    if (plugin->argc < 1)
        return 1;
    const char *extent = plugin->argc > 1 ? plugin->argv[1].key : "";
    wants_floor = strcmp(extent, "floor") == 0;
    if (strcmp(extent, "back") == 0) {
        register_callback(plugin->base_name, PLUGIN_OVERRIDE_GATE, enter_back_end, nullptr);
        register_callback(plugin->base_name, PLUGIN_ALL_PASSES_END, leave_back_end, nullptr);
    } else {
        register_callback(plugin->base_name, PLUGIN_OVERRIDE_GATE, enter_pass, nullptr);
        /* No pass of that phase runs at -O0, where rtlbe would run all others for an onlooker.  */
        if (optimize)
            register_callback(plugin->base_name, PLUGIN_PASS_EXECUTION, execute_pass, nullptr);
    }
    register_callback(plugin->base_name, PLUGIN_FINISH, write_times, plugin->argv[0].value);
    return 0;
}
