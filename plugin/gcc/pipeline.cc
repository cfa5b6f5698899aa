/* Places our passes among GCC's, and opens the gates.  A pass that replaces some stands directly
   after the first of them, and a marker follows the last:

       ira  rtlbe_ira  reload  *rtlbe_end

   When GCC asks whether to run the first of these, we decide whose turn it is.  A pass may also
   replace some that lie elsewhere.  Their gates are closed, and it is told which of them were
   open.  */
#include "gcc/gcc.h"
#include "context.h"

#include "gcc/internals/internals.h"
#include "gcc/pipeline.h"
#include "gcc/record.h"
#include "gcc/runner.h"
#include "gcc/shortcuts/shortcuts.h"
#include "gcc/target/splitting.h"

/* One of our passes at one place in the pipeline.  FIRST and LAST are those that it replaces.  */
struct stage {
    pass_id id;
    opt_pass *first, *ours, *last, *end;
    bool was_open, due, taken; /* For the current function.  */
};

/* One of GCC's passes whose work a later pass of ours does.  */
struct absorbed_pass {
    pass_id id;
    opt_pass *pass;
    bool was_open; /* For the current function.  */
};

static vec<stage> stages;
static vec<absorbed_pass> absorbed;
static opt_pass *expand_pass, *final_pass;

/* Only -fdump-passes believes this gate: override_gate has the last word.  */
class gated_pass : public rtl_opt_pass
{
  public:
    /* PASS_COUNT makes a marker, which never runs.  */
    gated_pass(const char *name, pass_id id, bool stands_alone = false)
        : rtl_opt_pass({RTL_PASS, name, OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, work_after(id)}, g),
          m_id(id), m_stands_alone(stands_alone)
    {
    }
    bool gate(function *) final
    {
        return m_id != PASS_COUNT && options.mode[m_id] == RUN_REPLACE;
    }
    unsigned execute(function *) final
    {
        if (m_stands_alone)
            runner_begin_pass(m_id);
        runner_execute(m_id);
        if (m_stands_alone)
            runner_end_pass(m_id);
        return 0;
    }

  private:
    static unsigned work_after(pass_id id)
    {
        bool tidies = id != PASS_COUNT && pass_table[id].traits & USES_DATAFLOW;
        return tidies ? TODO_df_verify | TODO_df_finish : 0;
    }
    pass_id m_id;
    bool m_stands_alone; /* It is not enclosed by a pass that it replaces and a marker.  */
};

/* False while a function written as __RTL has yet to reach the pass that it starts with.  */
static bool has_started(const opt_pass *pass)
{
    if (cfun->pass_startwith && !strcmp(cfun->pass_startwith, pass->name))
        cfun->pass_startwith = nullptr;
    return !cfun->pass_startwith;
}

static bool is_ours_now(pass_id id)
{
    return has_started(current_pass) && runner_wants(id) && pass_table[id].when();
}

static void begin_function(void)
{
    for (absorbed_pass &each : absorbed)
        each.was_open = false;
    runner_begin_function();
    shortcuts_begin_function(runner_wants(PASS_VREGS) && !options_have_mode(RUN_SHADOW, AT_O0) &&
                             !options_have_mode(RUN_OFF, AT_O0));
}

static void begin_stage(stage *s, bool open)
{
    if (s == stages.begin())
        begin_function();
    s->due = s->was_open = open;
    for (const absorbed_pass &each : absorbed)
        s->due |= each.id == s->id && each.was_open;
    s->taken = s->due && is_ours_now(s->id);
    runner_begin_pass(s->id);
    if (!s->taken && pass_table[s->id].entry.yield)
        pass_table[s->id].entry.yield();
}

/* This keeps -fdump-rtl-NAME useful for a pass of GCC's that did not run.  */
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

static void gate_absorbed_pass(absorbed_pass *a, bool *open)
{
    a->was_open = *open && has_started(current_pass);
    if (a->was_open && is_ours_now(a->id)) {
        *open = false;
        dump_in_place_of(a->pass);
    } else if (a->was_open)
        runner_start_charging(a->id);
}

bool gcc_would_run(const char *name)
{
    for (const absorbed_pass &each : absorbed)
        if (!strcmp(each.pass->name, name))
            return each.was_open;
    for (const stage &s : stages)
        if (s.first && !strcmp(s.first->name, name))
            return s.was_open;
    gcc_unreachable();
}

/* For a pass that replaces none.  An analysis may be inspected at any level.  */
static void gate_added_pass(const stage *s, bool *open)
{
    const pass_spec &spec = pass_table[s->id];
    if (current_pass == s->ours)
        *open = (optimize || spec.traits & AT_O0 || spec.entry.serve) && is_ours_now(s->id);
    else if (*open && optimize && spec.entry.serves && runner_wants(s->id) &&
             !cfun->pass_startwith && spec.entry.serves(current_pass))
        runner_serve(s->id);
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
    if (current_pass == final_pass)
        frame_finish_unwind_tables();
    if (HAS_MISSPLIT_INSNS && !strcmp(current_pass->name, "split2") &&
        (is_ours_now(PASS_CSE) || is_ours_now(PASS_IRA) || is_ours_now(PASS_POSTRELOAD)))
        replace_missplit_insns();
    if (*open && ra_forbids(current_pass) && runner_wants(PASS_IRA))
        *open = false;
    runner_stop_charging();
    watch_if_conversion(*open);
    for (absorbed_pass &each : absorbed)
        if (current_pass == each.pass)
            gate_absorbed_pass(&each, open);
    for (stage &s : stages) {
        if (current_pass == s.first)
            begin_stage(&s, *open);
        if (!s.first)
            gate_added_pass(&s, open);
        else if (current_pass == s.first || current_pass == s.last)
            *open &= !s.taken;
        else if (current_pass == s.ours)
            *open = s.taken;
        else if (current_pass == s.end)
            end_stage(&s);
    }
    shortcuts_gate(open);
}

/* Registers the pass rtlbe_NAME and its dump.  */
static opt_pass *add_pass(pass_id id)
{
    const pass_place &place = pass_table[id].place;
    opt_pass *pass = new gated_pass(concat("rtlbe_", pass_table[id].name, nullptr), id,
                                    place.relation != pass_place::REPLACING);
    bool is_before = place.relation == pass_place::BEFORE;
    register_pass(pass, is_before ? PASS_POS_INSERT_BEFORE : PASS_POS_INSERT_AFTER, place.first, 1);
    if (options.dump[id])
        enable_dump(pass, options.dump[id]);
    runner_set_dump(id, pass->static_pass_number);
    return pass;
}

static void add_replacing_stage(pass_id id, opt_pass *first, opt_pass *ours, const char *last_name)
{
    opt_pass *last = find_pass(first, last_name);
    opt_pass *end =
        splice_pass(new gated_pass("*rtlbe_end", PASS_COUNT), last == first ? ours : last, nullptr);
    stages.safe_push({id, first, ours, last, end, false, false, false});
}

/* The stage at the alternative place shares the dump of the first, since only one of them runs.  */
static void add_stages(pass_id id)
{
    const pass_place &place = pass_table[id].place;
    opt_pass *ours = add_pass(id);
    if (place.relation != pass_place::REPLACING)
        stages.safe_push({id, nullptr, ours, nullptr, nullptr, false, false, false});
    else
        add_replacing_stage(id, find_pass(nullptr, place.first), ours, place.last);
    for (const char *name : place.absorbed)
        for (opt_pass *pass = name ? find_pass(nullptr, name) : nullptr; pass;
             pass = pass->next ? find_pass(pass->next, name) : nullptr)
            absorbed.safe_push({id, pass, false});
    if (place.again) {
        opt_pass *second = new gated_pass(ours->name, id, true);
        splice_pass(second, find_pass(nullptr, place.again), ours);
        stages.safe_push({id, nullptr, second, nullptr, nullptr, false, false, false});
    }
    if (opt_pass *other = place.alternative ? find_pass(nullptr, place.alternative) : nullptr)
        add_replacing_stage(id, other, splice_pass(new gated_pass(ours->name, id), other, ours),
                            other->name);
}

/* A later plugin may have put a pass directly after GCC's.  It expects that work to be done.  */
static void start_unit(void *, void *plugin_name)
{
    for (const stage &s : stages)
        if (s.first)
            move_pass_up(s.ours, s.first);
    shortcuts_install((const char *)plugin_name);
}

void pipeline_install(const char *plugin_name)
{
    runner_install();
    expand_pass = find_pass(nullptr, "expand");
    final_pass = find_pass(nullptr, "final");
    for (int pass = 0; pass < PASS_COUNT; pass++)
        add_stages(pass_id(pass));
    if (options.record)
        register_callback(plugin_name, PLUGIN_START_UNIT, record_begin_unit, nullptr);
    register_callback(plugin_name, PLUGIN_START_UNIT, start_unit, (void *)plugin_name);
    register_callback(
        plugin_name, PLUGIN_ALL_IPA_PASSES_START, [](void *, void *) { final_note_toplevel_asm(); },
        nullptr);
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, override_gate, nullptr);
    register_callback(
        plugin_name, PLUGIN_FINISH, [](void *, void *) { runner_finish(); }, nullptr);
}
