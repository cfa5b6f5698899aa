/* Makes a remark of each finding and each loop, and sends remarks where they are wanted.  */
#include "gcc/gcc.h"

#include "gcc/internals/internals.h"
#include "gcc/record/parts.h"
#include "gcc/shadow.h"

typedef VEC(remark) remark_vec;

/* The shadow process has its streams closed, but still knows what they were for.  */
static bool shadow_takes_remarks(void)
{
    pass_id pass = reload_completed ? PASS_EPILOGUE : PASS_IRA;
    return in_shadow_process() && options.mode[pass] == RUN_SHADOW &&
           wants_missed_remarks(current_pass);
}

bool explanation_wanted(void)
{
    return options.record || dump_enabled_p() || shadow_takes_remarks();
}

void publish_remark(const remark *r)
{
    if (dump_enabled_p())
        dump_printf_loc(MSG_MISSED_OPTIMIZATION, dump_user_location_t::from_location_t(r->where),
                        "rtlbe: %s\n", r->text);
    if (shadow_takes_remarks()) {
        expanded_location at = expand_location(r->where);
        char *line = xasprintf("%s:%d:%d: missed: rtlbe: %s\n", at.file ? at.file : progname,
                               at.line, at.column, r->text);
        append_text(&own_notebook.remarks, line);
        free(line);
    }
    if (!options.record)
        return;
    json::object *entry = add_object(page.remarks);
    entry->set("kind", json_text(r->kind));
    entry->set("cause", json_text(r->cause));
    entry->set("text", json_text(r->text));
    entry->set("cost", json_real(r->cost));
    set_location(entry, "location", r->where);
    if (r->variable != NO_ID)
        entry->set("variable", json_count(r->variable));
    json::array *events = r->events.len ? add_array(entry, "events") : nullptr;
    VEC_EACH (event, r->events)
        events->append(json_count(*event));
}

/* OTHERS is how many more findings would read the same.  */
static remark remark_on_finding(const subject *s, const why_finding *finding, unsigned others)
{
    static const struct {
        const char *kind, *verb;
    } phrases[] = {
        {"copy", "copied"}, {"spill", "spilled"}, {"spill", "reloaded"}, {"repeat", "made again"}};
    const why_event *worst = finding->hottest;
    const why_event *shown = finding->hottest_store ? finding->hottest_store : worst;
    location_t where = place_of(s, shown->block, shown->insn);
    cause why = describe_cause(s, worst, where);
    const char *text = words(s->pool, "%s %s %s here: %s", describe_value(s, worst->value, where),
                             others ? words(s->pool, "and %u more like it are", others) : "is",
                             phrases[shown->kind].verb, why.text);
    return {phrases[shown->kind].kind, why.kind, where, finding->cost, text, worst->variable};
}

/* An unrolled loop has many temporaries that a reader cannot tell apart, so they share a
   remark.  */
static void remark_on_findings(const subject *s, remark_vec *remarks)
{
    struct shared {
        uint32_t index, others;
    };
    hash_map<nofree_string_hash, shared> seen;
    VEC_EACH (finding, s->account.findings) {
        remark fresh = remark_on_finding(s, finding, 0);
        expanded_location at = expand_location(fresh.where);
        const char *key = words(s->pool, "%s:%d:%s", at.file ? at.file : "", at.line, fresh.text);
        remark *first;
        if (shared *known = seen.get(key)) {
            first = &remarks->at[known->index];
            /* Findings under one name are one variable to the reader.  */
            known->others += !s->values[finding->hottest->value].name;
            first->text = remark_on_finding(s, finding, known->others).text;
            first->cost += fresh.cost;
        } else {
            seen.put(key, {remarks->len, 0});
            VEC_PUSH(s->pool, *remarks, fresh);
            first = &VEC_LAST(*remarks);
        }
        VEC_EACH (event, finding->events)
            VEC_PUSH(s->pool, first->events, *event);
    }
}

/* Such as "1 spill and 2.5 reloads".  */
static const char *count_events(const subject *s, loop_id id)
{
    static const char *const nouns[][2] = {{"copy", "copies"},
                                           {"spill", "spills"},
                                           {"reload", "reloads"},
                                           {"remade constant", "remade constants"}};
    float iterations = s->account.frequency[s->account.forest.loops[id].header];
    const char *list = "", *last = nullptr;
    for (unsigned kind : {RA_EDIT_STORE, RA_EDIT_LOAD, RA_EDIT_REMAT, RA_EDIT_MOVE}) {
        float runs = s->account.loops[id].runs[kind] / iterations;
        if (runs == 0)
            continue;
        const char *number = words(s->pool, runs < 10 ? "%.2g" : "%.0f", runs);
        if (last)
            list = words(s->pool, "%s%s%s", list, *list ? ", " : "", last);
        last = words(s->pool, "%s %s", number, nouns[kind][strcmp(number, "1") != 0]);
    }
    return words(s->pool, "%s%s%s", list, *list ? " and " : "", last);
}

static remark remark_on_loop(const subject *s, loop_id id, float outranks)
{
    const why_loop *loop = &s->account.loops[id];
    const why_event *worst = loop->worst->hottest;
    const ra_reason *reason = &worst->reason;
    location_t where = s->loop_places[id];
    const char *line = name_line(s->pool, place_of(s, reason->block, reason->insn), where);
    cause why = describe_cause(s, worst, where);
    const char *counts = count_events(s, id), *text;
    if (reason->kind == RA_WHY_PRESSURE &&
        loop_contains_block(&s->account.forest, id, reason->block))
        text = words(s->pool, "loop needs %s: %s an iteration",
                     count_shortage(s, worst, words(s->pool, " at %s", line)), counts);
    else if (why.culprit)
        text = words(s->pool, "loop makes way for %s: %s an iteration", why.culprit, counts);
    else
        text = words(s->pool, "loop has %s an iteration", counts);
    return {"loop", why.kind, where, loop->cost, text, NO_ID, outranks};
}

/* The remarks on a loop's variables also count the stores before it, and its summary should still
   come ahead of them.  */
static float heat(const void *item)
{
    const remark *r = static_cast<const remark *>(item);
    return MAX(r->cost, r->outranks);
}

static int hottest_first(const void *left, const void *right, void *)
{
    return (heat(left) < heat(right)) - (heat(left) > heat(right));
}

static void remark_on_allocation(const subject *s)
{
    const why_account *account = &s->account;
    float *found_in = ARENA_ZERO(s->pool, float, account->forest.n_loops);
    VEC_EACH (finding, account->findings)
        found_in[finding->loop] += finding->cost;
    remark_vec remarks = {};
    for (loop_id id = LOOP_ROOT + 1; id < account->forest.n_loops; id++)
        if (account->loops[id].cost > 0 && account->frequency[account->forest.loops[id].header] > 0)
            VEC_PUSH(s->pool, remarks, remark_on_loop(s, id, found_in[id]));
    remark_on_findings(s, &remarks);
    if (remarks.len)
        gcc_stablesort_r(remarks.at, remarks.len, sizeof(remark), hottest_first, nullptr);
    VEC_EACH (each, remarks)
        publish_remark(each);
}

void explain_allocation(const reading *r, const ra_allocation *result, const stack_layout *stack)
{
    subject s = study_allocation(r, result);
    remark_on_allocation(&s);
    if (options.record)
        record_allocation(&s, stack);
}
