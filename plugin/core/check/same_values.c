#include "core/check/same_values.h"
#include "core/check/evaluation.h"
#include "core/check/known_values.h"
#include "core/support/bitset.h"

/* A load, a store, a write or an observation.  */
typedef struct deed {
    const eq_token *token;
    alg_term address, value;
} deed;

typedef VEC(deed) deeds;

/* A new load, which is safe once the old code is seen to make it too.  */
typedef struct early_load {
    const eq_insn *insn;
    block_id block;
    uint32_t next; /* With the same address.  */
    uint16_t bits;
    bool is_safe;
} early_load;

typedef struct value_prover {
    const sv_problem *problem;
    known_values known;
    eq_verdict verdict;
    bitset_word *in_old, *in_new; /* By UID.  */
    bitset_word *is_read;         /* By register: the new code reads it.  */
    id_vec stack;
    deeds old_loads, old_deeds, new_deeds;
    uint32_t n_new_loads;
    VEC(early_load) early_loads; /* An address's term has the index of the last.  */
    bool has_had_effect;         /* In this block.  */
} value_prover;

static void fail(value_prover *p, const eq_insn *insn, const char *fault)
{
    if (!p->verdict.fault)
        p->verdict = (eq_verdict){fault, p->verdict.block, insn->uid};
}

static bool are_equal(const value_prover *p, alg_term x, alg_term y)
{
    return x == y || alg_are_equal_sums(&p->known.algebra, x, y);
}

typedef alg_term loader(value_prover *p, const eq_insn *insn, deed load);

static alg_term load_in_added(value_prover *p, const eq_insn *insn, deed load)
{
    uint32_t *last = &p->known.algebra.nodes.at[load.address].last_access;
    VEC_PUSH(p->known.algebra.pool, p->early_loads,
             {insn, p->verdict.block, *last, load.token->bits, false});
    *last = p->early_loads.len - 1;
    eq_token numbered = *load.token;
    numbered.value += p->problem->n_old_accesses;
    return kv_load(&p->known, &numbered, load.address);
}

static void vouch_for_early_loads(value_prover *p, deed load)
{
    uint32_t i = alg_at(&p->known.algebra, load.address)->last_access;
    for (; i != NO_ID && !p->has_had_effect; i = p->early_loads.at[i].next) {
        early_load *early = &p->early_loads.at[i];
        early->is_safe = early->is_safe ||
                         (early->bits == load.token->bits && early->block != p->verdict.block &&
                          dom_dominates(&p->known.dom, early->block, p->verdict.block) &&
                          kv_must_reach(&p->known, early->block, p->verdict.block));
    }
}

static alg_term load_in_old(value_prover *p, const eq_insn *insn, deed load)
{
    vouch_for_early_loads(p, load);
    load.value = insn->order == EQ_FREE ? kv_load(&p->known, load.token, load.address)
                                        : alg_symbol(&p->known.algebra, load.token->bits, false);
    VEC_PUSH(p->known.algebra.pool, p->old_loads, load);
    return load.value;
}

/* It must be one of the loads of the old pattern.  Where those have effects, it is the next.  */
static alg_term load_in_new(value_prover *p, const eq_insn *insn, deed load)
{
    uint32_t next = p->n_new_loads++;
    for (uint32_t i = 0; i < p->old_loads.len; i++) {
        const deed *old = &p->old_loads.at[i];
        if ((insn->order == EQ_FREE || i == next) && old->token->bits == load.token->bits &&
            are_equal(p, old->address, load.address))
            return old->value;
    }
    fail(p, insn, "the original makes no such load");
    return 0;
}

static alg_term apply(value_prover *p, const eq_token *token)
{
    algebra *a = &p->known.algebra;
    p->stack.len -= token->count;
    alg_term result = eq_evaluate(a, token, p->stack.at + p->stack.len);
    if (!token->flag || !p->problem->modes_may_change)
        return result;
    alg_term operands[] = {result, alg_number(a, p->known.era)};
    return alg_apply(a, ALG_OPAQUE, 0, token->bits, operands, 2);
}

/* Lists what INSN of CODE would do, without doing it.  */
static void rehearse(value_prover *p, const eq_code *code, const eq_insn *insn, loader *load,
                     deeds *out)
{
    algebra *a = &p->known.algebra;
    out->len = p->n_new_loads = 0;
    for (uint32_t i = insn->first_token; i < insn->end_token; i++) {
        const eq_token *token = &code->tokens.at[i];
        deed done = {token, 0, 0};
        if (token->action == EQ_READ)
            done.value = alg_low(a, token->bits, kv_read(&p->known, token->reg));
        else if (token->action == EQ_NUMBER)
            done.value = alg_number(a, token->value);
        else if (token->action == EQ_APPLY)
            done.value = apply(p, token);
        else if (token->action == EQ_LOAD) {
            done.address = VEC_POP(p->stack);
            done.value = load(p, insn, done);
        } else {
            done.value = VEC_POP(p->stack);
            if (token->action != EQ_OBSERVE)
                done.value = alg_low(a, token->bits, done.value);
            done.address = token->action == EQ_STORE ? VEC_POP(p->stack) : 0;
            VEC_PUSH(a->pool, *out, done);
            continue;
        }
        VEC_PUSH(a->pool, p->stack, done.value);
    }
}

static void perform(value_prover *p, const eq_code *code, const eq_insn *insn, const deeds *list)
{
    known_values *k = &p->known;
    algebra *a = &k->algebra;
    bool has_effect = kv_has_effect(code, insn);
    if (has_effect)
        kv_pass_effect(k);
    p->has_had_effect |= has_effect;
    /* It comes between those loads and the ones that would vouch for them.  */
    if (has_effect && p->early_loads.len && VEC_LAST(p->early_loads).block == p->verdict.block)
        fail(p, VEC_LAST(p->early_loads).insn, "a new load may trap");
    for (uint32_t reg = 0; !has_effect && (insn->destroys | insn->alters) >> reg; reg++)
        if ((insn->destroys | insn->alters) >> reg & 1)
            kv_write(k, reg, alg_symbol(a, ALG_WHOLE, false));
    VEC_EACH (done, *list) {
        const eq_token *token = done->token;
        if (token->action == EQ_STORE && !has_effect)
            kv_store(k, token, done->address, done->value);
        for (uint32_t i = 0; token->action == EQ_WRITE && i < token->count; i++) {
            alg_term value = done->value;
            if (insn->order != EQ_FREE || token->count > 1)
                value = alg_symbol(a, ALG_WHOLE, false);
            else if (token->reg < p->problem->first_pseudo)
                value = alg_pad(a, ALG_WHOLE, token->bits, value, alg_symbol(a, 0, false));
            kv_write(k, token->reg + i, value);
        }
    }
}

static bool are_alike(const eq_token *a, const eq_token *b)
{
    return a->action == b->action && a->reg == b->reg && a->bits == b->bits && a->count == b->count;
}

static void check_kept(value_prover *p, const eq_insn *old, const eq_insn *now)
{
    rehearse(p, &p->problem->now, now, load_in_new, &p->new_deeds);
    if (old->order != now->order || old->destroys != now->destroys ||
        p->old_deeds.len != p->new_deeds.len ||
        (old->order != EQ_FREE && p->n_new_loads != p->old_loads.len))
        fail(p, now, "an instruction has other effects");
    for (uint32_t i = 0; !p->verdict.fault && i < p->old_deeds.len; i++) {
        const deed *was = &p->old_deeds.at[i], *is = &p->new_deeds.at[i];
        if (!are_alike(was->token, is->token))
            fail(p, now, "an instruction has other effects");
        else if (!are_equal(p, was->address, is->address))
            fail(p, now, "an instruction stores at another address");
        else if (was->value != is->value)
            fail(p, now, "an instruction computes another value");
    }
}

static void check_removed(value_prover *p, const eq_insn *insn)
{
    if (insn->order != EQ_FREE)
        fail(p, insn, "an instruction with effects is gone");
    VEC_EACH (done, p->old_deeds) {
        const eq_token *token = done->token;
        if (token->action != EQ_WRITE || token->reg < p->problem->first_pseudo)
            fail(p, insn, "an instruction with effects is gone");
        else if (bitset_has(p->is_read, token->reg) &&
                 alg_low(&p->known.algebra, token->bits, kv_read(&p->known, token->reg)) !=
                     done->value)
            fail(p, insn, "an assignment is gone that something may read");
    }
}

static void run_added(value_prover *p, uint32_t index)
{
    const eq_insn *insn = &p->problem->now.insns.at[index];
    rehearse(p, &p->problem->now, insn, load_in_added, &p->new_deeds);
    if (insn->order != EQ_FREE || p->problem->may_trap(p->problem, index))
        fail(p, insn, "a new instruction may trap, or has effects");
    VEC_EACH (done, p->new_deeds)
        if (done->token->action != EQ_WRITE || done->token->reg < p->problem->first_new_pseudo)
            fail(p, insn, "a new instruction changes more than a new pseudo");
    perform(p, &p->problem->now, insn, &p->new_deeds);
}

static void run_block(value_prover *p, block_id block)
{
    const eq_code *old = &p->problem->old, *now = &p->problem->now;
    uint32_t next = now->blocks[block].first, end = now->blocks[block].end;
    p->verdict.block = block;
    p->has_had_effect = false;
    kv_enter(&p->known, block);
    for (uint32_t i = old->blocks[block].first; !p->verdict.fault; i++) {
        bool has_ended = i == old->blocks[block].end;
        bool is_kept = !has_ended && bitset_has(p->in_new, old->insns.at[i].uid);
        while ((has_ended || is_kept) && next < end &&
               !bitset_has(p->in_old, now->insns.at[next].uid))
            run_added(p, next++);
        if (has_ended)
            break;
        const eq_insn *insn = &old->insns.at[i];
        p->old_loads.len = 0;
        rehearse(p, old, insn, load_in_old, &p->old_deeds);
        if (!is_kept)
            check_removed(p, insn);
        else if (next == end || now->insns.at[next].uid != insn->uid)
            fail(p, insn, "an instruction has moved");
        else
            check_kept(p, insn, &now->insns.at[next++]);
        perform(p, old, insn, &p->old_deeds);
    }
}

eq_verdict sv_prove(const sv_problem *problem, arena *pool)
{
    value_prover p = {.problem = problem,
                      .in_old = bitset_new(pool, problem->n_uids),
                      .in_new = bitset_new(pool, problem->n_uids),
                      .is_read = bitset_new(pool, problem->n_regs)};
    VEC_EACH (insn, problem->old.insns)
        bitset_add(p.in_old, insn->uid);
    VEC_EACH (insn, problem->now.insns)
        bitset_add(p.in_new, insn->uid);
    VEC_EACH (token, problem->now.tokens)
        if (token->action == EQ_READ)
            bitset_add(p.is_read, token->reg);
    kv_start(&p.known, problem, pool);
    for (uint32_t i = 0; i < p.known.dom.n_reached && !p.verdict.fault; i++)
        run_block(&p, p.known.dom.preorder[i]);
    VEC_EACH (early, p.early_loads)
        if (!early->is_safe && !p.verdict.fault)
            p.verdict = (eq_verdict){"a new load may trap", early->block, early->insn->uid};
    return p.verdict;
}
