#include "core/check/known_values.h"
#include "core/cfg/frontier.h"
#include "core/check/evaluation.h"

/* A load looks past at most so many stores, and a search meets at most so many blocks.  */
enum { STORES_FOLLOWED = 128, BLOCKS_SEARCHED = 64 };

bool kv_has_effect(const eq_code *code, const eq_insn *insn)
{
    if (insn->order != EQ_JUMP)
        return insn->order != EQ_FREE;
    for (uint32_t i = insn->first_token; i < insn->end_token; i++)
        if (code->tokens.at[i].action == EQ_STORE)
            return true;
    return false;
}

static void add_writer(arena *pool, id_vec *blocks, block_id block)
{
    if (!blocks->len || VEC_LAST(*blocks) != block)
        VEC_PUSH(pool, *blocks, block);
}

/* Adds BLOCK to the WRITERS of all that CODE writes there, from the register FIRST up.  */
static void find_writers(known_values *k, const eq_code *code, block_id block, uint32_t first,
                         id_vec *writers)
{
    arena *pool = k->algebra.pool;
    for (uint32_t i = code->blocks[block].first; i < code->blocks[block].end; i++) {
        const eq_insn *insn = &code->insns.at[i];
        if (kv_has_effect(code, insn))
            add_writer(pool, &writers[k->problem->n_regs], block);
        for (uint32_t t = insn->first_token; t < insn->end_token; t++) {
            const eq_token *token = &code->tokens.at[t];
            if (token->action == EQ_STORE)
                add_writer(pool, &writers[k->problem->n_regs], block);
            else if (token->action == EQ_WRITE && token->reg >= first)
                add_writer(pool, &writers[token->reg], block);
        }
    }
}

void kv_start(known_values *k, const sv_problem *problem, arena *pool)
{
    const cfg_graph *graph = &problem->graph;
    cfg_order order = cfg_walk(graph, pool);
    *k = (known_values){.problem = problem,
                        .algebra = {.pool = pool},
                        .dom = dom_build(graph, &order, pool),
                        .merged = ARENA_ZERO(pool, id_vec, graph->n_blocks),
                        .held = {.pool = pool},
                        .eras = ARENA_ZERO(pool, uint32_t, problem->n_regs),
                        .passing = ARENA_RAW(pool, alg_term, problem->n_regs),
                        .visits = ARENA_ZERO(pool, uint32_t, graph->n_blocks),
                        .last_sighting = {.pool = pool}};
    alg_reset(&k->algebra);
    id_vec *writers = ARENA_ZERO(pool, id_vec, problem->n_regs + 1);
    add_writer(pool, &writers[problem->n_regs], graph->entry);
    for (block_id b = 0; b < graph->n_blocks; b++) {
        find_writers(k, &problem->old, b, 0, writers);
        find_writers(k, &problem->now, b, problem->first_new_pseudo, writers);
    }
    for (unsigned i = 0; i < 2; i++)
        k->is_frame_steady[i] = !writers[problem->frame_pointers[i]].len;

    /* With one writer, a register is either as that left it or not held at all.  */
    dom_frontiers frontiers = dom_find_frontiers(graph, &k->dom, pool);
    for (uint32_t reg = problem->first_pseudo; reg <= problem->n_regs; reg++) {
        uint32_t count = writers[reg].len > 1 ? writers[reg].len : 0;
        for (count = dom_close_frontiers(&frontiers, writers[reg].at, count); count--;)
            VEC_PUSH(pool, k->merged[frontiers.closure[count]], reg);
    }
}

static alg_term new_symbol(known_values *k)
{
    return alg_symbol(&k->algebra, ALG_WHOLE, false);
}

static void set_memory(known_values *k, kv_memory memory)
{
    scoped_set(&k->held, k->problem->n_regs, k->memories.len);
    VEC_PUSH(k->algebra.pool, k->memories, memory);
}

void kv_pass_effect(known_values *k)
{
    k->era++;
    set_memory(k, (kv_memory){.previous = NO_ID});
}

void kv_enter(known_values *k, block_id block)
{
    const sv_problem *problem = k->problem;
    scoped_enter(&k->held, k->dom.depth[block]);
    scoped_enter(&k->last_sighting, k->dom.depth[block]);
    k->era++;
    if (block == problem->graph.entry || problem->has_hidden_edges)
        kv_pass_effect(k);
    for (unsigned i = 0; i < 2 && block == problem->graph.entry; i++)
        if (k->is_frame_steady[i])
            scoped_set(&k->held, problem->frame_pointers[i], new_symbol(k));
    VEC_EACH (reg, k->merged[block])
        if (*reg == problem->n_regs)
            set_memory(k, (kv_memory){.previous = scoped_get(&k->held, *reg), .join = block});
        else
            kv_write(k, *reg, new_symbol(k));
}

alg_term kv_read(known_values *k, uint32_t reg)
{
    alg_term held = scoped_get(&k->held, reg);
    if (held != NO_ID)
        return held;
    if (k->eras[reg] != k->era)
        k->passing[reg] = new_symbol(k);
    k->eras[reg] = k->era;
    return k->passing[reg];
}

void kv_write(known_values *k, uint32_t reg, alg_term value)
{
    if (reg >= k->problem->first_pseudo && !k->problem->has_hidden_edges)
        scoped_set(&k->held, reg, value);
    k->eras[reg] = k->era;
    k->passing[reg] = value;
}

static alg_term cell_of(known_values *k, const eq_token *token, alg_term address)
{
    return alg_pair(&k->algebra, address, alg_number(&k->algebra, token->bits));
}

static void add_sighting(known_values *k, alg_term cell, alg_term content)
{
    scoped_set(&k->last_sighting, cell, k->sightings.len);
    VEC_PUSH(k->algebra.pool, k->sightings, {scoped_get(&k->held, k->problem->n_regs), content});
}

/* False if BLOCK has an effect, or a store that may change what LOAD reads, if that is not null.  */
static bool is_harmless(const known_values *k, block_id block, const eq_token *load)
{
    const eq_code *code = &k->problem->old;
    for (uint32_t i = code->blocks[block].first; i < code->blocks[block].end; i++) {
        const eq_insn *insn = &code->insns.at[i];
        if (kv_has_effect(code, insn))
            return false;
        for (uint32_t t = insn->first_token; load && t < insn->end_token; t++)
            if (code->tokens.at[t].action == EQ_STORE &&
                k->problem->may_conflict(k->problem, (uint32_t)code->tokens.at[t].value,
                                         (uint32_t)load->value))
                return false;
    }
    return true;
}

/* True if all that can run between the immediate dominator of JOIN and JOIN is harmless.  */
static bool passes_join(known_values *k, block_id join, const eq_token *load)
{
    const cfg_graph *graph = &k->problem->graph;
    k->visits[k->dom.idom[join]] = ++k->n_searches;
    k->pending.len = 0;
    VEC_PUSH(k->algebra.pool, k->pending, join);
    for (uint32_t i = 0; i < k->pending.len; i++)
        CFG_EACH_PRED (e, graph, k->pending.at[i]) {
            block_id from = graph->edges[*e].from;
            if (k->visits[from] == k->n_searches)
                continue;
            if (k->pending.len == BLOCKS_SEARCHED || !is_harmless(k, from, load))
                return false;
            k->visits[from] = k->n_searches;
            VEC_PUSH(k->algebra.pool, k->pending, from);
        }
    return true;
}

/* It follows all paths a step at a time.  One with a cycle outlasts any limit.  */
bool kv_must_reach(known_values *k, block_id from, block_id to)
{
    const cfg_graph *graph = &k->problem->graph;
    k->pending.len = 0;
    VEC_PUSH(k->algebra.pool, k->pending, from);
    for (uint32_t length = 0, start = 0; start < k->pending.len; length++) {
        k->visits[to] = ++k->n_searches;
        for (uint32_t end = k->pending.len; start < end; start++) {
            block_id block = k->pending.at[start];
            if (length == BLOCKS_SEARCHED || !cfg_n_succs(graph, block) ||
                (length && !is_harmless(k, block, NULL)))
                return false;
            CFG_EACH_SUCC (e, graph, block)
                if (k->visits[graph->edges[*e].to] != k->n_searches) {
                    k->visits[graph->edges[*e].to] = k->n_searches;
                    VEC_PUSH(k->algebra.pool, k->pending, graph->edges[*e].to);
                }
        }
    }
    return true;
}

static bool leaves_alone(known_values *k, const kv_memory *store, const eq_token *load,
                         alg_term address)
{
    if (store->join != NO_ID)
        return passes_join(k, store->join, load);
    int64_t stored, loaded;
    if (alg_base(&k->algebra, store->address, &stored) != alg_base(&k->algebra, address, &loaded))
        return !k->problem->may_conflict(k->problem, store->access, (uint32_t)load->value);
    uint64_t gap = (uint64_t)loaded - (uint64_t)stored;
    return store->bits != ALG_WHOLE && load->bits != ALG_WHOLE && gap >= store->bits / 8 &&
           -gap >= load->bits / 8U;
}

/* What LOAD finds if narrower stores made each of its bytes once, or 0.  */
static alg_term join_stores(known_values *k, const eq_token *load, alg_term address)
{
    enum { MOST_BYTES = 8 };
    const kv_memory *maker[MOST_BYTES] = {0};
    unsigned size = load->bits / 8U, found = 0;
    if (size > MOST_BYTES || !k->problem->is_little_endian)
        return 0;
    const kv_memory *state = &k->memories.at[scoped_get(&k->held, k->problem->n_regs)];
    for (unsigned passed = 0; found < size; passed++, state = &k->memories.at[state->previous]) {
        if (state->previous == NO_ID || state->join != NO_ID || passed == STORES_FOLLOWED)
            return 0;
        if (leaves_alone(k, state, load, address))
            continue;
        int64_t stored, loaded;
        if (alg_base(&k->algebra, state->address, &stored) !=
            alg_base(&k->algebra, address, &loaded))
            return 0;
        uint64_t first = (uint64_t)stored - (uint64_t)loaded;
        for (uint64_t byte = first; byte != first + state->bits / 8; byte++, found++) {
            if (byte >= size || maker[byte])
                return 0;
            maker[byte] = state;
        }
    }
    alg_term whole = size ? maker[0]->value : 0;
    for (unsigned byte = 1; byte < size; byte++)
        if (maker[byte] != maker[byte - 1])
            whole = eq_insert(&k->algebra, size > 4 ? 64 : 32, whole, maker[byte]->value, 8 * byte);
    return alg_low(&k->algebra, load->bits, whole);
}

alg_term kv_load(known_values *k, const eq_token *token, alg_term address)
{
    alg_term cell = cell_of(k, token, address);
    if (token->flag)
        return alg_apply(&k->algebra, ALG_OPAQUE, EQ_LOAD, token->bits, &cell, 1);
    uint32_t last = scoped_get(&k->last_sighting, cell);
    uint32_t memory = scoped_get(&k->held, k->problem->n_regs);
    alg_term content = 0;
    for (unsigned passed = 0; last != NO_ID && passed <= STORES_FOLLOWED; passed++) {
        const kv_memory *state = &k->memories.at[memory];
        if (memory == k->sightings.at[last].memory) {
            content = k->sightings.at[last].content;
            break;
        }
        if (state->previous == NO_ID || !leaves_alone(k, state, token, address))
            break;
        memory = state->previous;
    }
    content = content ? content : join_stores(k, token, address);
    content = content ? content : alg_symbol(&k->algebra, token->bits, false);
    add_sighting(k, cell, content);
    return content;
}

void kv_store(known_values *k, const eq_token *token, alg_term address, alg_term value)
{
    set_memory(k, (kv_memory){scoped_get(&k->held, k->problem->n_regs), NO_ID,
                              (uint32_t)token->value, token->bits, address, value});
    add_sighting(k, cell_of(k, token, address), token->bits == ALG_WHOLE ? 0 : value);
}
