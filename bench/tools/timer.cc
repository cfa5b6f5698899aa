/* A GCC plugin that times the five passes in the same way whoever does their work.

   A phase lasts from the gate of its first pass to the gate of the next pass outside it, so it
   includes dataflow and clean-up.  Load this after rtlbe: GCC then calls it first at each gate.
   Its one argument names a file, which gets a line "PHASE SECONDS" for each phase, and
   "memory KILOBYTES".  */
#include "gcc-plugin.h"
#include "tree-pass.h"

int plugin_is_GPL_compatible;

/* GCC has no dominance pass: that phase is the passes that rtlbe hands its tree to.  */
static struct phase {
    const char *name;
    const char *passes[5];
    double seconds;
} phases[] = {
    {"other", {}, 0},
    {"vregs", {"vregs", "rtlbe_vregs"}, 0},
    {"dom", {"rtlbe_dom", "fwprop1", "fwprop2", "cmpelim", "loop2_init"}, 0},
    {"ira", {"ira", "rtlbe_ira", "reload"}, 0},
    {"epilogue", {"pro_and_epilogue", "rtlbe_epilogue"}, 0},
    {"final", {"final", "rtlbe_final"}, 0},
};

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

static void enter_pass(void *, void *)
{
    static phase *running = phases;
    static double started;
    phase *next = phase_of(current_pass);
    if (next == running)
        return;
    timespec clock;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &clock);
    double now = clock.tv_sec + 1e-9 * clock.tv_nsec;
    running->seconds += now - started;
    running = next;
    started = now;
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
    if (plugin->argc != 1)
        return 1;
    register_callback(plugin->base_name, PLUGIN_OVERRIDE_GATE, enter_pass, nullptr);
    register_callback(plugin->base_name, PLUGIN_FINISH, write_times, plugin->argv[0].value);
    return 0;
}
