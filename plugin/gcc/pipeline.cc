#include "gcc/gcc.h"
#include "context.h"
#include "pass_manager.h"

#include "gcc/options.h"
#include "gcc/pipeline.h"

#pragma weak vregs_run
#pragma weak ra_run
#pragma weak frame_run
#pragma weak final_run
#pragma weak ra_yield_to_gcc

struct stage {
    pass_id id;
    const char *first, *last;
    void (*run)(const pass_context *);
    unsigned todo;
    bool ours;
};

static stage stages[] = {
    {PASS_VREGS, "vregs", "vregs", vregs_run, 0, false},
    {PASS_IRA, "ira", "reload", ra_run, 0, false},
    {PASS_EPILOGUE, "pro_and_epilogue", "pro_and_epilogue", frame_run,
     TODO_df_verify | TODO_df_finish, false},
    {PASS_FINAL, "final", "final", final_run, 0, false},
};
static arena scratch;
static bool selected;
static unsigned long selected_count;

static const char *seeded_fault(void)
{
    const char *request = getenv("RTLBE_SEED_FAULT");
    if (!request)
        return nullptr;
    const char *colon = strchr(request, ':');
    if (!colon)
        return request;
    return strcmp(colon + 1, function_symbol(current_function_decl))
               ? nullptr
               : xstrndup(request, colon - request);
}

class our_pass : public rtl_opt_pass
{
  public:
    our_pass(const pass_data &data, stage *s) : rtl_opt_pass(data, g), m_stage(s)
    {
    }
    bool gate(function *) final
    {
        return m_stage->ours;
    }
    unsigned execute(function *) final
    {
        pass_context context = {&scratch,       dump_file,      options.verify || flag_checking,
                                options.effort, seeded_fault(), dump_flags};
        m_stage->run(&context);
        arena_reset(&scratch);
        return 0;
    }

  private:
    stage *m_stage;
};

static void override_gate(void *gate_status, void *)
{
    bool *open = (bool *)gate_status;
    if (current_pass->type != RTL_PASS)
        return;
    for (stage &s : stages) {
        if (!strcmp(current_pass->name, s.first)) {
            if (s.id == PASS_VREGS)
                selected =
                    options_select(current_function_decl) && selected_count++ < options.limit;
            s.ours = *open && selected && s.run && options.mode[s.id] == RUN_REPLACE;
            if (s.id == PASS_IRA && !s.ours && ra_yield_to_gcc)
                ra_yield_to_gcc();
            if (s.id == PASS_FINAL && !s.ours)
                final_yield_to_gcc();
        } else if (strcmp(current_pass->name, s.last))
            continue;
        *open &= !s.ours;
    }
}

void report_verify_failure(const char *pass, const rtx_insn *insn, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = xvasprintf(format, arguments);
    va_end(arguments);
    error_at(DECL_SOURCE_LOCATION(current_function_decl), "rtlbe: %s fails verification in %qs: %s",
             pass, function_symbol(current_function_decl), message);
    if (insn)
        debug_rtx(insn);
    free(message);
}

void pipeline_install(const char *plugin_name)
{
    for (stage &s : stages) {
        const char *name = concat("rtlbe_", pass_names[s.id], nullptr);
        pass_data data = {RTL_PASS, name, OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, s.todo};
        register_pass(new our_pass(data, &s), PASS_POS_INSERT_AFTER, s.first, 1);
        if (options.dump[s.id])
            g->get_dumps()->dump_switch_p(ACONCAT(("rtl-", name, options.dump[s.id], nullptr)));
    }
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, override_gate, nullptr);
}
