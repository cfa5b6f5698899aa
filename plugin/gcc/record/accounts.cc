/* The record's account of one allocation.  */
#include "gcc/gcc.h"

#include "gcc/record/parts.h"

extern "C" {
#include "core/cfg/dom.h"
}

/* A slot's offset is so many bytes and so many times the 16 or more of a vector.  */
const char *name_slot(arena *pool, poly_int64 offset)
{
    if (!page.frame_base)
        return nullptr;
    offset += page.locals_offset;
    long scalable = offset.coeffs[1], fixed = offset.coeffs[0] - scalable;
    if (!scalable)
        return words(pool, "[%s%+ld]", page.frame_base, fixed);
    return words(pool, "[%s%+ld%+g*VL]", page.frame_base, fixed, scalable / 16.0);
}

static json::value *json_place(arena *pool, const stack_layout *stack, ra_location where)
{
    if (where.kind == RA_IN_SLOT)
        return json_text(name_slot(pool, slot_offset(stack, where.width, where.index)));
    return json_text(where.kind == RA_IN_REG ? reg_names[gcc_regno(where.index)] : "constant");
}

static void add_classes(json::array *classes, const ra_problem *fn)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        json::object *entry = add_object(classes);
        entry->set("name", json_text(bank_names[bank]));
        entry->set("registers", json_count(popcount_hwi(fn->allocatable[bank])));
    }
}

static void add_blocks(json::array *blocks, const subject *s)
{
    const why_account *account = &s->account;
    const cfg_graph *graph = &s->r->fn.graph;
    dom_tree tree = dom_build(graph, &account->order, s->pool);
    for (block_id b = 0; b < graph->n_blocks; b++) {
        json::object *entry = add_object(blocks);
        if (basic_block own = s->r->block_origins.at[b].block)
            entry->set("index", json_count(own->index));
        entry->set("from", json_count(account->block_from[b]));
        entry->set("to", json_count(account->block_from[b + 1]));
        entry->set("frequency", json_real(account->frequency[b]));
        set_location(entry, "location", s->block_places[b]);
        json::array *successors = add_array(entry, "successors");
        CFG_EACH_SUCC (e, graph, b)
            successors->append(json_count(graph->edges[*e].to));
        if (tree.idom[b] != NO_ID)
            entry->set("dominator", json_count(tree.idom[b]));
        if (account->forest.innermost[b] != LOOP_ROOT)
            entry->set("loop", json_count(account->forest.innermost[b] - 1));
    }
}

/* The record has no loop for the whole function, so its numbers are one less than ours.  */
static void add_loops(json::array *loops, const subject *s)
{
    for (loop_id id = LOOP_ROOT + 1; id < s->account.forest.n_loops; id++) {
        const cfg_loop *loop = &s->account.forest.loops[id];
        json::object *entry = add_object(loops);
        entry->set("header", json_count(loop->header));
        entry->set("irreducible", json_flag(loop->irreducible));
        set_location(entry, "location", s->loop_places[id]);
        if (loop->parent != LOOP_ROOT)
            entry->set("parent", json_count(loop->parent - 1));
    }
}

static bool on_one_line(location_t a, location_t b)
{
    expanded_location first = expand_location(a), second = expand_location(b);
    return first.line == second.line && first.file == second.file;
}

/* Stretches that follow each other on one line of one block are joined.  */
static void add_pressure(json::array *stretches, const subject *s)
{
    const why_stretch *end = s->account.stretches.at + s->account.stretches.len;
    for (const why_stretch *next = s->account.stretches.at; next != end;) {
        why_stretch joined = *next;
        location_t where = place_of(s, joined.block, joined.insn);
        for (; next != end && next->block == joined.block &&
               on_one_line(where, place_of(s, next->block, next->insn));
             next++) {
            joined.to = next->to;
            for (unsigned bank = 0; bank < RA_BANKS; bank++)
                joined.pressure[bank] = MAX(joined.pressure[bank], next->pressure[bank]);
        }
        json::object *entry = add_object(stretches);
        entry->set("from", json_count(joined.from));
        entry->set("to", json_count(joined.to));
        if (s->r->blocks.at[joined.block].first_insn != s->r->blocks.at[joined.block].end_insn)
            set_location(entry, "location", where);
        json::array *live = add_array(entry, "live");
        for (uint32_t count : joined.pressure)
            live->append(json_count(count));
    }
}

static void add_variables(json::array *variables, const subject *s, const stack_layout *stack)
{
    VEC_EACH (variable, s->account.variables) {
        const value_facts *facts = &s->values[variable->value];
        json::object *entry = add_object(variables);
        if (facts->name)
            entry->set("name", json_text(facts->name));
        entry->set("description",
                   json_text(describe_value(s, variable->value, s->block_places[0])));
        entry->set("class", json_count(variable->bank));
        set_location(entry, "location", facts->origin);
        json::array *ranges = add_array(entry, "ranges");
        VEC_EACH (range, variable->ranges) {
            json::object *part = add_object(ranges);
            part->set("from", json_count(range->from));
            part->set("to", json_count(range->to));
            part->set("place", json_place(s->pool, stack, range->where));
        }
    }
}

static void set_cause(json::object *event_entry, const subject *s, const why_event *event)
{
    const ra_reason *reason = &event->reason;
    cause why = describe_cause(s, event, place_of(s, event->block, event->insn));
    json::object *entry = add_object(event_entry, "cause");
    entry->set("kind", json_text(why.kind));
    entry->set("text", json_text(why.text));
    set_location(entry, "location", place_of(s, reason->block, reason->insn));
    entry->set("point", json_count(event->obstacle));
    if (why.callee)
        entry->set("callee", json_text(why.callee));
    if (reason->kind == RA_WHY_PRESSURE || reason->kind == RA_WHY_CLOBBER ||
        reason->kind == RA_WHY_ARRIVAL) {
        entry->set("needed", json_count(reason->needed));
        entry->set("available", json_count(reason->available));
    }
}

static void add_events(json::array *events, const subject *s, const stack_layout *stack)
{
    static const char *const kinds[] = {"copy", "spill", "reload", "repeat"};
    VEC_EACH (event, s->account.events) {
        json::object *entry = add_object(events);
        entry->set("kind", json_text(kinds[event->kind]));
        entry->set("variable", json_count(event->variable));
        entry->set("description", json_text(describe_value(s, event->value, s->block_places[0])));
        entry->set("block", json_count(event->block));
        entry->set("point", json_count(event->point));
        entry->set("frequency", json_real(s->account.frequency[event->block]));
        entry->set("source", json_place(s->pool, stack, event->from));
        entry->set("destination", json_place(s->pool, stack, event->to));
        set_location(entry, "location", place_of(s, event->block, event->insn));
        set_cause(entry, s, event);
    }
}

void record_allocation(const subject *s, const stack_layout *stack)
{
    page.frame_base = reg_names[REGNO(stack->base)];
    page.locals_offset = stack->locals_offset;
    json::object *entry = add_object(page.object, "allocation");
    entry->set("allocator", json_text(s->account.allocator));
    add_classes(add_array(entry, "classes"), &s->r->fn);
    add_blocks(add_array(entry, "blocks"), s);
    add_loops(add_array(entry, "loops"), s);
    add_pressure(add_array(entry, "pressure"), s);
    add_variables(add_array(entry, "variables"), s, stack);
    add_events(add_array(entry, "events"), s, stack);
}
