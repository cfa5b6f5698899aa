/* Ties an allocation to the source: a name for each value, and a place for each instruction, block
   and loop.  */
#include "gcc/gcc.h"

#include "gcc/record/parts.h"

const char *const bank_names[RA_BANKS] = {"general", "vector", "predicate"};

/* The allocator's own frequencies have surcharges, and are all 1 where size is the aim.  */
static const float *estimate_frequencies(const reading *r)
{
    float *frequency = ARENA_RAW(r->pool, float, r->blocks.len);
    for (block_id b = 0; b < r->blocks.len; b++) {
        block_origin origin = r->block_origins.at[b];
        frequency[b] = flow_frequency(origin.block ? origin.block->count : origin.on_edge->count());
    }
    return frequency;
}

/* Code without a place of its own takes that of the code before it.  */
static void place_code(subject *s)
{
    const reading *r = s->r;
    s->insn_places = ARENA_RAW(s->pool, location_t, r->insns.len);
    s->block_places = ARENA_RAW(s->pool, location_t, r->blocks.len);
    location_t latest = DECL_SOURCE_LOCATION(current_function_decl);
    for (block_id b = 0; b < r->blocks.len; b++) {
        const ra_block *block = &r->blocks.at[b];
        for (insn_id i = block->end_insn; i-- > block->first_insn;)
            if ((s->insn_places[i] = user_location(r->insn_origins.at[i].insn)))
                latest = s->insn_places[i];
        s->block_places[b] = latest;
        for (insn_id i = block->first_insn; i < block->end_insn; i++)
            latest = s->insn_places[i] = s->insn_places[i] ? s->insn_places[i] : latest;
    }
}

location_t place_of(const subject *s, block_id block, insn_id insn)
{
    return insn == NO_ID ? s->block_places[block] : s->insn_places[insn];
}

/* A loop's statement is where its test is, which is its earliest way out or back.  */
static void place_loops(subject *s)
{
    const loop_forest *forest = &s->account.forest;
    const cfg_graph *graph = &s->r->fn.graph;
    s->loop_places = ARENA_ZERO(s->pool, location_t, forest->n_loops);
    for (edge_id e = 0; e < graph->n_edges; e++) {
        cfg_edge edge = graph->edges[e];
        const ra_block *source = &s->r->blocks.at[edge.from];
        loop_id loop = forest->innermost[edge.from];
        if (source->first_insn == source->end_insn || loop_contains_block(forest, loop, edge.to))
            continue;
        location_t test = s->insn_places[source->end_insn - 1], *place = &s->loop_places[loop];
        if (!*place || linemap_location_before_p(line_table, test, *place))
            *place = test;
    }
    for (loop_id loop = 0; loop < forest->n_loops; loop++)
        if (!s->loop_places[loop])
            s->loop_places[loop] = s->block_places[forest->loops[loop].header];
}

/* The optimisers call what they make of `sum' vect_sum_12.8 or sum_lsm.5.  */
static const char *describe_temporary(arena *pool, rtx pseudo, const rtx_insn *maker)
{
    tree expression = pseudo ? REG_EXPR(pseudo) : NULL_TREE;
    tree identifier = !expression                         ? NULL_TREE
                      : TREE_CODE(expression) == SSA_NAME ? SSA_NAME_IDENTIFIER(expression)
                      : DECL_P(expression)                ? DECL_NAME(expression)
                                                          : NULL_TREE;
    const char *name = identifier ? IDENTIFIER_POINTER(identifier) : "";
    if (startswith(name, "ivtmp"))
        return "an induction variable";
    const char *stem = name + strlen("vect_"), *end = strrchr(name, '_');
    if (startswith(name, "vect_") && end > stem && ISALPHA(*stem) && ISDIGIT(end[1]) &&
        !startswith(stem, "patt_") && !startswith(stem, "pretmp_") && !startswith(stem, "vec_"))
        return words(pool, "a vector of '%.*s'", int(end - stem), stem);
    if ((end = strstr(name, "_lsm.")) && !strchr(name, '$'))
        return words(pool, "a copy of '%.*s'", int(end - name), name);
    if (expression && TREE_CODE(expression) == RESULT_DECL)
        return "the result";
    rtx set = single_set(maker);
    if (set && (CONSTANT_P(SET_SRC(set)) || (MEM_P(SET_SRC(set)) && MEM_READONLY_P(SET_SRC(set)))))
        return "a constant";
    return set && is_frame_address(SET_SRC(set)) ? "a stack address" : "a temporary";
}

static const char *name_pseudo(arena *pool, rtx pseudo)
{
    tree expression = pseudo ? REG_EXPR(pseudo) : NULL_TREE;
    if (expression && TREE_CODE(expression) == RESULT_DECL)
        return result_name();
    return user_name(pool, expression);
}

static void study_values(subject *s)
{
    const reading *r = s->r;
    s->values = ARENA_ZERO(s->pool, value_facts, r->values.len);
    for (unsigned role : {RA_WRITE, RA_READ})
        for (insn_id i = 0; i < r->insns.len; i++)
            for (unsigned k = 0; k < r->insns.at[i].n_operands; k++) {
                const ra_operand *operand = &r->operands.at[r->insns.at[i].first_operand + k];
                if (!(operand->role & role) || s->values[operand->value].what)
                    continue;
                rtx pseudo = r->pseudos.at[operand->value];
                s->values[operand->value] = {
                    name_pseudo(s->pool, pseudo),
                    describe_temporary(s->pool, pseudo, r->insn_origins.at[i].insn),
                    s->insn_places[i]};
            }
}

/* Under -g, a temporary that has taken a variable's place is still bound to that variable, perhaps
   by way of a debug temporary.  */
static void name_by_bindings(const subject *s)
{
    hash_map<tree, value_id> bound;
    VEC_EACH (site, s->r->debug_sites) {
        tree variable = INSN_VAR_LOCATION_DECL(site->insn);
        rtx x = INSN_VAR_LOCATION_LOC(site->insn);
        value_id *known = GET_CODE(x) == DEBUG_EXPR ? bound.get(DEBUG_EXPR_TREE_DECL(x)) : nullptr;
        value_id value = known ? *known : is_pseudo(x) ? value_of(s->r, x) : NO_ID;
        if (TREE_CODE(variable) == DEBUG_EXPR_DECL)
            bound.put(variable, value);
        else if (value != NO_ID && !s->values[value].name)
            s->values[value].name = user_name(s->pool, variable);
    }
}

static const value_id *find_namesakes(const subject *s)
{
    value_id *namesake = ARENA_ONES(s->pool, value_id, s->r->values.len);
    hash_map<nofree_string_hash, value_id> first;
    for (value_id id = RA_REGS; id < s->r->values.len; id++)
        if (const char *name = s->values[id].name) {
            if (!first.get(name))
                first.put(name, id);
            namesake[id] = *first.get(name);
        }
    return namesake;
}

const char *describe_value(const subject *s, value_id value, location_t from)
{
    const value_facts *facts = &s->values[value];
    if (facts->name)
        return words(s->pool, "'%s'", facts->name);
    return words(s->pool, "%s from %s", facts->what, name_line(s->pool, facts->origin, from));
}

subject study_allocation(const reading *r, const ra_allocation *result)
{
    subject s = {};
    s.r = r;
    s.pool = r->pool;
    place_code(&s);
    study_values(&s);
    name_by_bindings(&s);
    s.account = why_account_for(result, find_namesakes(&s), estimate_frequencies(r), s.pool);
    place_loops(&s);
    return s;
}
