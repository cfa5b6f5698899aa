#include "core/debug/ranges.h"
#include "core/debug/holders.h"

typedef struct variable_state {
    vt_id location;
    bool is_queued, awaits_scope;
    bool is_makeshift; /* A better location may turn up.  */
} variable_state;

typedef struct sweep {
    const vt_function *fn;
    vt_values *values;
    vt_holders holders;
    vt_ranges ranges;
    variable_state *variables; /* By place.  */
    /* Lists of variables: by the place that they name, by the root that they lack, and by the scope
       that they wait for.  */
    uint32_t *users, *seekers, *outsiders;
    id_vec queue;
    vt_scope_id scope;
} sweep;

static vt_scope_id scope_of(const sweep *s, vt_place variable)
{
    return s->fn->variables.at[variable - VT_FIRST_VARIABLE];
}

static bool is_within(const sweep *s, vt_scope_id inner, vt_scope_id outer)
{
    return inner >= outer && inner < s->fn->scopes.at[outer].end;
}

static void enqueue(sweep *s, vt_place variable)
{
    if (!s->variables[variable].is_queued)
        VEC_PUSH(s->fn->pool, s->queue, variable);
    s->variables[variable].is_queued = true;
}

static void enqueue_list(sweep *s, uint32_t *list)
{
    for (; *list; *list = s->holders.links.at[*list].next)
        enqueue(s, s->holders.links.at[*list].item);
}

static void change(sweep *s, trie_entry entry)
{
    vt_holders *h = &s->holders;
    vt_place place = entry.key;
    if (place >= h->history->n_places) {
        s->ranges.arguments[place - h->history->n_places] = vt_find_location(h, entry.value);
        return;
    }
    h->contents[place] = entry.value;
    if (vt_is_variable(s->fn, place)) {
        if (scope_of(s, place) != NO_ID)
            enqueue(s, place);
        return;
    }
    enqueue_list(s, &s->users[place]);
    for (vt_id value = vt_held_in(h, place); value; value = vt_core(s->values, value)) {
        value = vt_as_sum(s->values, value).root;
        if (h->links.at[h->lists[value]].item != place || !h->lists[value])
            vt_add_link(h, &h->lists[value], place);
        enqueue_list(s, &s->seekers[value]);
    }
}

static void watch_places(sweep *s, vt_id location, vt_place variable)
{
    const vt_value *node = vt_at(s->values, location);
    if (node->kind == VT_HELD)
        vt_add_link(&s->holders, &s->users[node->label], variable);
    if (node->a > VT_FRAME)
        watch_places(s, node->a, variable);
    if (node->kind != VT_SUM && node->b)
        watch_places(s, node->b, variable);
    if (node->kind != VT_SUM && node->c)
        watch_places(s, node->c, variable);
}

static vt_id choose_location(sweep *s, vt_place variable)
{
    variable_state *v = &s->variables[variable];
    vt_holders *h = &s->holders;
    vt_id value = h->contents[variable];
    if (!value)
        return VT_NONE;
    vt_id kept = v->location && vt_value_at(h, v->location) == value ? v->location : VT_NONE;
    if (kept && !v->is_makeshift)
        return kept;
    if (!is_within(s, s->scope, scope_of(s, variable))) {
        if (!v->awaits_scope)
            vt_add_link(h, &s->outsiders[scope_of(s, variable)], variable);
        v->awaits_scope = true;
        return kept;
    }
    vt_id found = vt_find_location(h, value);
    VEC_EACH (root, h->missed)
        vt_add_link(h, &s->seekers[*root], variable);
    v->is_makeshift = h->missed.len;
    return kept && v->is_makeshift ? kept : found;
}

static void enter_scope(sweep *s, vt_scope_id scope)
{
    for (vt_scope_id entered = scope; !is_within(s, s->scope, entered);
         entered = s->fn->scopes.at[entered].parent) {
        for (uint32_t link = s->outsiders[entered]; link; link = s->holders.links.at[link].next)
            s->variables[s->holders.links.at[link].item].awaits_scope = false;
        enqueue_list(s, &s->outsiders[entered]);
    }
    s->scope = scope;
}

static void bring_up_to_date(sweep *s, vt_step_id step)
{
    uint32_t first_located = s->ranges.notes.len;
    VEC_EACH (variable, s->queue) {
        variable_state *v = &s->variables[*variable];
        vt_note note = {step, *variable, choose_location(s, *variable)};
        v->is_queued = false;
        if (note.location)
            watch_places(s, note.location, *variable);
        if (note.location == v->location)
            continue;
        v->location = note.location;
        VEC_PUSH(s->fn->pool, s->ranges.notes, note);
        if (!note.location) {
            VEC_LAST(s->ranges.notes) = s->ranges.notes.at[first_located];
            s->ranges.notes.at[first_located++] = note;
        }
    }
    s->queue.len = 0;
}

static void sweep_block(sweep *s, block_id block)
{
    const vt_history *history = s->holders.history;
    uint32_t next = history->passages[block].n_changes;
    for (vt_step_id step = s->fn->blocks[block].first; step < s->fn->blocks[block].end; step++) {
        if (s->fn->steps.at[step].scope != NO_ID) {
            enter_scope(s, s->fn->steps.at[step].scope);
            bring_up_to_date(s, step);
        }
        for (; next < history->changes_end[step]; next++)
            change(s, history->changes.at[next]);
    }
}

vt_ranges vt_find_ranges(vt_history *history)
{
    const vt_function *fn = history->fn;
    arena *pool = fn->pool;
    sweep s = {.fn = fn,
               .values = &history->values,
               .holders = vt_holders_start(history),
               .ranges = {.arguments = ARENA_ZERO(pool, vt_id, fn->n_arguments)},
               .variables = ARENA_ZERO(pool, variable_state, vt_first_slot(fn)),
               .users = ARENA_ZERO(pool, uint32_t, history->n_places),
               .seekers = ARENA_ZERO(pool, uint32_t, history->values.all.len),
               .outsiders = ARENA_ZERO(pool, uint32_t, fn->scopes.len)};
    VEC_RESERVE(pool, s.ranges.notes, fn->steps.len);
    trie state = 0;
    trie_entries differences = {0};
    VEC_EACH (block, fn->layout) {
        const vt_passage *passage = &history->passages[*block];
        if (!passage->is_reached)
            continue;
        differences.len = 0;
        trie_compare(&history->states, state, passage->in, &differences);
        VEC_EACH (difference, differences)
            change(&s, *difference);
        sweep_block(&s, *block);
        state = passage->out;
    }
    return s.ranges;
}
