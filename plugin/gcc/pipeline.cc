/* Each of our passes stands directly after the one that it replaces, and a marker follows both:

       ira  rtlbe_ira  reload  *rtlbe_end

   When GCC asks whether to run the first of these, we decide whose turn it is, and open and close
   the gates to match.  A fallback is therefore GCC's own pass on an untouched function.  */
#include "gcc/gcc.h"
#include "context.h"
#include "pass_manager.h"

#include "gcc/check/stray.h"
#include "gcc/pipeline.h"
#include "gcc/record.h"
#include "gcc/runner.h"
#include "gcc/shortcuts/shortcuts.h"

/* One of our passes and those of GCC that it replaces.  */
struct stage {
    pass_id id;
    const char *first_name, *last_name;
    pass_function *run;
    void (*yield)(void) = nullptr; /* Prepares for GCC's pass.  */
    unsigned todo = 0;

    opt_pass *first = nullptr, *ours = nullptr, *last = nullptr, *end = nullptr;
    bool due = false, taken = false; /* For the current function.  */
};

static stage stages[] = {
    {PASS_VREGS, "vregs", "vregs", vregs_run},
    {PASS_IRA, "ira", "reload", ra_run, ra_yield_to_gcc},
    {PASS_EPILOGUE, "pro_and_epilogue", "pro_and_epilogue", frame_run, nullptr,
     TODO_df_verify | TODO_df_finish},
    {PASS_EPILOGUE, LATE_FRAME_PASS, LATE_FRAME_PASS, frame_run, nullptr,
     TODO_df_verify | TODO_df_finish},
    {PASS_FINAL, "final", "final", final_run, final_yield_to_gcc},
};

/* Dominance is a service to other passes and replaces none, so it has no stage.  */
static struct {
    opt_pass *pass;
    bool running;
} dom;

static opt_pass *expand_pass;

/* Only -fdump-passes believes this gate: override_gate has the last word.  */
class gated_pass : public rtl_opt_pass
{
  public:
    gated_pass(const char *name, pass_id id, pass_function *run, unsigned todo)
        : rtl_opt_pass({RTL_PASS, name, OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, todo}, g), m_id(id),
          m_run(run)
    {
    }
    bool gate(function *) final
    {
        return m_run && options.mode[m_id] == RUN_REPLACE;
    }
    unsigned execute(function *) final
    {
        runner_execute(m_id, m_run);
        return 0;
    }

  private:
    pass_id m_id;
    pass_function *m_run;
};

/* False while a function written as __RTL has yet to reach the pass that it starts with.  */
static bool has_started(const opt_pass *pass)
{
    if (cfun->pass_startwith && !strcmp(cfun->pass_startwith, pass->name))
        cfun->pass_startwith = nullptr;
    return !cfun->pass_startwith;
}

/* True if each pass that we can replace is ours for the current function, and none is shadowed.  */
static bool replaces_every_pass(void)
{
    for (const stage &s : stages)
        if (options.mode[s.id] != RUN_REPLACE || !runner_wants(s.id))
            return false;
    return options.mode[PASS_DOM] != RUN_SHADOW;
}

static void begin_stage(stage *s, bool open)
{
    if (s->id == PASS_VREGS) {
        runner_begin_function();
        shortcuts_begin_function(replaces_every_pass());
    }
    s->due = open;
    s->taken = open && has_started(s->first) && s->run && runner_wants(s->id);
    if (s->id == PASS_IRA && runner_wants(PASS_EPILOGUE) && runner_inspects(PASS_EPILOGUE))
        remember_stray_accesses();
    runner_begin_pass(s->id);
    if (!s->taken && s->yield)
        s->yield();
}

static bool is_dumped(const opt_pass *pass)
{
    return g->get_dumps()->get_dump_file_info(pass->static_pass_number)->pstate;
}

/* Keeps -fdump-rtl-NAME useful for a pass of GCC's that did not run: it shows what ours left.  */
static void dump_in_place_of(opt_pass *pass)
{
    if (!is_dumped(pass))
        return;
    pass_init_dump_file(pass);
    if (dump_file)
        print_rtl_with_bb(dump_file, get_insns(), dump_flags);
    pass_fini_dump_file(pass);
}

static void end_stage(const stage *s)
{
    if (s->due)
        runner_end_pass(s->id);
    if (s->taken)
        dump_in_place_of(s->last);
}

/* Every gate also marks the end of the pass before it.  */
static void gate_dom(bool *open)
{
    if (dom.running)
        runner_end_pass(PASS_DOM);
    dom.running = false;
    bool wanted = runner_wants(PASS_DOM) && !cfun->pass_startwith;
    if (current_pass == dom.pass) {
        /* Trees are made where they are used, so the pass itself only shows and checks them.  */
        dom.running = wanted;
        *open = wanted && (is_dumped(dom.pass) || runner_inspects(PASS_DOM));
        runner_begin_pass(PASS_DOM);
    } else if (wanted && *open && dom_can_feed(current_pass)) {
        runner_begin_pass(PASS_DOM);
        runner_execute(PASS_DOM, dom_hand_over);
        runner_end_pass(PASS_DOM);
    }
}

static void override_gate(void *gate_status, void *)
{
    if (current_pass->type != RTL_PASS)
        return;
    bool *open = (bool *)gate_status;
    if (current_pass == expand_pass) {
        explain_before_expansion();
        if (!cfun->pass_startwith && runner_will_replace(PASS_IRA))
            ra_before_expansion();
    }
    gate_dom(open);
    for (stage &s : stages) {
        if (current_pass == s.first)
            begin_stage(&s, *open);
        if (current_pass == s.first || current_pass == s.last)
            *open &= !s.taken;
        else if (current_pass == s.ours)
            *open = s.taken;
        else if (current_pass == s.end)
            end_stage(&s);
    }
    shortcuts_gate(open);
}

static opt_pass *find_pass(opt_pass *list, const char *name)
{
    for (opt_pass *pass = list; pass; pass = pass->next) {
        if (pass->type == RTL_PASS && pass->name && !strcmp(pass->name, name))
            return pass;
        if (opt_pass *found = find_pass(pass->sub, name))
            return found;
    }
    return nullptr;
}

/* Registers the pass rtlbe_NAME, and its dump, after the pass called PREDECESSOR.  */
static opt_pass *add_pass(pass_id id, pass_function *run, unsigned todo, const char *predecessor)
{
    opt_pass *pass = new gated_pass(concat("rtlbe_", pass_names[id], nullptr), id, run, todo);
    register_pass(pass, PASS_POS_INSERT_AFTER, predecessor, 1);
    /* GCC has read its -fdump flags already, and knew none of these passes then.  */
    if (options.dump[id])
        g->get_dumps()->dump_switch_p(ACONCAT(("rtl-", pass->name, options.dump[id], nullptr)));
    runner_set_dump(id, pass->static_pass_number);
    return pass;
}

/* Puts PASS after PREDECESSOR without giving it a dump of its own.  */
static opt_pass *splice(opt_pass *pass, int dump_number, opt_pass *predecessor)
{
    pass->static_pass_number = dump_number;
    pass->todo_flags_start = TODO_mark_first_instance; /* Lets a pass be placed after it.  */
    pass->next = predecessor->next;
    return predecessor->next = pass;
}

/* A second stage of one pass shares the dump of the first, since only one of them runs.  */
static void add_stage(stage *s)
{
    s->first = find_pass(g->get_passes()->all_passes, s->first_name);
    s->last = find_pass(s->first, s->last_name);
    s->end = splice(new gated_pass("*rtlbe_end", s->id, nullptr, 0), -1, s->last);
    const opt_pass *twin = s != stages && s[-1].id == s->id ? s[-1].ours : nullptr;
    s->ours = twin ? splice(new gated_pass(twin->name, s->id, s->run, s->todo),
                            twin->static_pass_number, s->first)
                   : add_pass(s->id, s->run, s->todo, s->first_name);
}

/* A later plugin may have put a pass directly after GCC's.  It expects that work to be done.  */
static void close_ranks(void)
{
    for (stage &s : stages)
        for (opt_pass *pass = s.first; pass; pass = pass->next)
            if (pass->next == s.ours) {
                pass->next = s.ours->next;
                s.ours->next = s.first->next;
                s.first->next = s.ours;
                break;
            }
}

static void start_unit(void *, void *plugin_name)
{
    close_ranks();
    shortcuts_install((const char *)plugin_name);
}

static void start_ipa(void *, void *)
{
    final_note_toplevel_asm();
}

static void finish(void *, void *)
{
    runner_finish();
}

void pipeline_install(const char *plugin_name)
{
    runner_install();
    expand_pass = find_pass(g->get_passes()->all_passes, "expand");
    for (stage &s : stages) {
        if (s.first_name)
            add_stage(&s);
        if (s.id == PASS_VREGS)
            dom.pass = add_pass(PASS_DOM, dom_run, 0, s.end->name);
    }
    if (options.record)
        register_callback(plugin_name, PLUGIN_START_UNIT, record_begin_unit, nullptr);
    register_callback(plugin_name, PLUGIN_START_UNIT, start_unit, (void *)plugin_name);
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, start_ipa, nullptr);
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, override_gate, nullptr);
    register_callback(plugin_name, PLUGIN_FINISH, finish, nullptr);
}
