/* Proves goals by carrying them backwards through the graph.

   A *claim* says that an old and a new value are equal whenever some block runs.  It is evident,
   or splits into claims about arguments, or turns into one claim for each predecessor.  A claim
   that is met again is taken as true: that is induction on the length of the path.  Claims are
   remembered from goal to goal, and leap over the blocks that cannot change them, so the work is
   about that of building SSA form.  */
#include "core/check/reaching.h"

enum {
    /* A faulty loop can shift a claim's offset for ever.  Sound code shifts it a few times.  */
    MAX_SHIFTS = 1000,
    /* Addresses have few terms, so few choices are needed to pair them off.  */
    MAX_CHOICES = 6,
    MAX_CARRIED_DEPTH = 8,
    /* An index is scaled by at most 16.  */
    MAX_DOUBLINGS = 4,
};

typedef struct claim {
    check_value old_value, new_value;
    check_block block;
    /* While the claim is traced from a longjmp back to its setjmp, the block that follows that.  */
    check_block setjmp;
    uint32_t shifts;
} claim;

typedef struct prover {
    checker *c;
    VEC(claim) queue;
    VEC(claim) forms;  /* The distinct claims, whatever their block.  */
    check_map form_at; /* By hash.  */
    check_map met_in;  /* By block and form: the attempt that last met the claim.  */
    VEC(bool) failed;  /* By attempt.  What a failed attempt assumed is void.  */
    check_definitions defs;
    /* By form: where in CALLERS a list begins, which ends in NO_ID.  See callers_for.  */
    check_map callers_at;
    id_vec callers;
    uint32_t *listed; /* By block: the last list that it was offered to.  */
    uint32_t choices, n_chosen;
    check_block culprit;
} prover;

static bool same_value(check_value a, check_value b)
{
    return a.offset == b.offset && a.id == b.id && a.kind == b.kind && a.width == b.width;
}

static uint64_t hash_value(uint64_t hash, check_value value)
{
    hash = (hash ^ value.offset) * 0xff51afd7ed558ccd;
    return (hash ^ hash >> 32) + ((uint64_t)value.id << 16 | value.kind << 8 | value.width);
}

static uint32_t form_of(prover *p, const claim *k)
{
    uint64_t hash = hash_value(hash_value(k->setjmp, k->old_value), k->new_value) >> 1;
    for (;; hash++) {
        uint32_t *form = check_map_at(&p->form_at, hash, p->c->pool);
        if (*form == NO_ID) {
            *form = p->forms.len;
            VEC_PUSH(p->c->pool, p->forms, *k);
        }
        const claim *known = &p->forms.at[*form];
        if (same_value(known->old_value, k->old_value) &&
            same_value(known->new_value, k->new_value) && known->setjmp == k->setjmp)
            return *form;
    }
}

/* True if K is proved or being proved.  It is from now on.  */
static bool met_before(prover *p, const claim *k)
{
    uint64_t key = (uint64_t)k->block << 32 | form_of(p, k);
    uint32_t *attempt = check_map_at(&p->met_in, key, p->c->pool);
    if (*attempt != NO_ID && !p->failed.at[*attempt])
        return true;
    *attempt = p->failed.len - 1;
    return false;
}

/* One of two ways to go on.  A failed goal is tried again with other choices.  */
static bool choose(prover *p)
{
    return p->n_chosen < MAX_CHOICES && (p->choices >> p->n_chosen++ & 1);
}

static void push(prover *p, claim k, check_value old_value, check_value new_value)
{
    k.old_value = old_value;
    k.new_value = new_value;
    if (!check_evident(old_value, new_value))
        VEC_PUSH(p->c->pool, p->queue, k);
}

static bool like_operations(const checker *c, const claim *k)
{
    return k->old_value.kind == CHECK_OPERATION && k->new_value.kind == CHECK_OPERATION &&
           c->operations.at[k->old_value.id].code == c->operations.at[k->new_value.id].code;
}

/* Reduces K, which compares like operations, to claims about their arguments.  */
static bool split(prover *p, claim k)
{
    check_operation old_op = p->c->operations.at[k.old_value.id];
    check_operation new_op = p->c->operations.at[k.new_value.id];
    uint64_t excess = k.old_value.offset - k.new_value.offset;
    if (k.old_value.width > k.new_value.width || (excess && old_op.code != CHECK_ADD))
        return false;
    bool crossed = old_op.code == CHECK_ADD && choose(p);
    if (excess)
        (choose(p) ? &old_op.right : &old_op.left)->offset += excess;
    push(p, k, old_op.left, crossed ? new_op.right : new_op.left);
    push(p, k, old_op.right, crossed ? new_op.left : new_op.right);
    return true;
}

static bool is_operation(const checker *c, check_value value, uint32_t code)
{
    return value.kind == CHECK_OPERATION && c->operations.at[value.id].code == code;
}

/* Reduces K, if it compares a small shift with a sum, to the claims that each term is half of it.
   Some cores add faster than they shift.  */
static bool halve(prover *p, claim k)
{
    if (!is_operation(p->c, k.old_value, CHECK_SHIFT_LEFT) ||
        !is_operation(p->c, k.new_value, CHECK_ADD) || k.old_value.offset != k.new_value.offset ||
        k.old_value.width > k.new_value.width)
        return false;
    check_operation shift = p->c->operations.at[k.old_value.id];
    check_operation sum = p->c->operations.at[k.new_value.id];
    check_value count = check_simplify(p->c, shift.right), half = shift.left;
    if (count.kind != CHECK_SYMBOL || count.id || count.offset < 1 || count.offset > MAX_DOUBLINGS)
        return false;
    if (--count.offset)
        half = check_apply(p->c, CHECK_SHIFT_LEFT, half, count);
    push(p, k, half, sum.left);
    push(p, k, half, sum.right);
    return true;
}

/* Reduces K, of which the side PACK is in two pieces, to a claim about each.  */
static bool unpack(prover *p, claim k, check_value pack)
{
    unsigned bytes = p->c->operations.at[pack.id].left.width;
    check_value high = check_slice(p->c, k.old_value, bytes);
    push(p, k, check_narrow(k.old_value, bytes), check_narrow(k.new_value, bytes));
    push(p, k, high, check_slice(p->c, k.new_value, bytes));
    return high.width || k.old_value.width <= bytes;
}

/* VALUE, from a successor of BLOCK, in the terms of BLOCK.  */
static check_value carry(checker *c, check_value value, check_block block)
{
    check_value base = value;
    if (value.kind == CHECK_INCOMING) {
        base = check_gather_after(c, block, value.id, value.width);
    } else if (value.kind == CHECK_OPERATION) {
        check_operation op = c->operations.at[value.id];
        check_value left = carry(c, op.left, block), right = carry(c, op.right, block);
        base = op.code != CHECK_PACK         ? check_apply(c, op.code, left, right)
               : left.width == op.left.width ? check_pack(c, left, right)
                                             : left;
        base = check_narrow(base, value.width);
    } else {
        return value;
    }
    return check_offset(base, value.offset);
}

/* The last block that may have changed a side of K, on any path to the end of BLOCK.  */
static check_block reaching_definition(prover *p, const claim *k, check_block block)
{
    check_block def = check_reaching_for_value(&p->defs, k->new_value, block);
    if (def == block)
        return def;
    return check_nearer_definition(&p->defs, def,
                                   check_reaching_for_value(&p->defs, k->old_value, block));
}

/* Restates K, which must hold at the end of FROM, in the terms of that block.  */
static void push_into(prover *p, claim k, check_block from)
{
    check_value old_value = carry(p->c, k.old_value, from);
    check_value new_value = carry(p->c, k.new_value, from);
    if (p->c->blocks.at[from].is_longjmp) {
        if (k.setjmp != NO_ID)
            return;
        k.setjmp = k.block;
    } else if (k.setjmp != NO_ID && !same_value(old_value, k.old_value)) {
        return;
    }
    k.shifts += old_value.offset - new_value.offset != k.old_value.offset - k.new_value.offset;
    k.block = from;
    push(p, k, old_value, new_value);
}

/* The definitions that stand for all the calls that may reach the longjmp block of K, less those that
   change the old value.  They are the same whichever setjmp K came from.  A definition above that setjmp
   asks for nothing that its first return does not.  */
static uint32_t callers_for(prover *p, claim k)
{
    checker *c = p->c;
    k.setjmp = NO_ID;
    uint32_t *first =
        check_map_at(&p->callers_at, (uint64_t)k.block << 32 | form_of(p, &k), c->pool);
    if (*first != NO_ID)
        return *first;
    *first = p->callers.len;
    for (uint32_t e = c->blocks.at[k.block].edges; e != NO_ID; e = c->edges.at[e].earlier) {
        check_block def = reaching_definition(p, &k, c->edges.at[e].from);
        if (p->listed[def] != *first && same_value(carry(c, k.old_value, def), k.old_value))
            VEC_PUSH(c->pool, p->callers, def);
        p->listed[def] = *first;
    }
    VEC_PUSH(c->pool, p->callers, NO_ID);
    return *first;
}

static void push_to_predecessors(prover *p, claim k)
{
    const checker *c = p->c;
    if (c->blocks.at[k.block].is_longjmp) {
        for (uint32_t i = callers_for(p, k); p->callers.at[i] != NO_ID; i++)
            push_into(p, k, p->callers.at[i]);
        return;
    }
    for (uint32_t e = c->blocks.at[k.block].edges; e != NO_ID; e = c->edges.at[e].earlier) {
        check_block from = c->edges.at[e].from, def = reaching_definition(p, &k, from);
        if (def != from)
            def = check_nearer_definition(&p->defs, def,
                                          check_reaching_for_setjmp(&p->defs, k.setjmp, from));
        push_into(p, k, def);
    }
}

static bool holds_at_entry(claim k)
{
    if (k.setjmp != NO_ID)
        return true;
    if (k.old_value.kind != CHECK_INCOMING)
        return false;
    if (k.old_value.id >> CHECK_SPACE_SHIFT == CHECK_PSEUDOS)
        return true;
    k.old_value.id = check_at(CHECK_NEW_REGISTERS, k.old_value.id);
    return check_evident(k.old_value, k.new_value);
}

/* True if VALUE is an operation that can be restated in the only predecessor of K's block.  That
   serves an address whose computation a trapping instruction has parted from its use.  */
static bool can_carry_operation(const checker *c, const claim *k, check_value value)
{
    uint32_t edge = c->blocks.at[k->block].edges;
    return value.kind == CHECK_OPERATION && k->setjmp == NO_ID && edge != NO_ID &&
           c->edges.at[edge].earlier == NO_ID &&
           c->operations.at[value.id].depth <= MAX_CARRIED_DEPTH;
}

/* Hands K, of which one side at least is an incoming value, to the predecessors.  */
static bool push_backwards(prover *p, claim k)
{
    const checker *c = p->c;
    if (k.setjmp == k.block)
        k.setjmp = NO_ID;
    if (can_carry_operation(c, &k, k.old_value) || can_carry_operation(c, &k, k.new_value)) {
        k.shifts++;
    } else if (k.old_value.kind > CHECK_INCOMING) {
        return false;
    } else if (k.new_value.kind > CHECK_INCOMING || k.new_value.width == 0) {
        /* Nothing older equals what this block made, but the old value may yet be undefined.  */
        k.new_value = check_nothing();
        k.old_value.offset = 0;
    } else {
        k.old_value.offset -= k.new_value.offset;
        k.new_value.offset = 0;
    }
    if (k.block == 0)
        return holds_at_entry(k);
    if (!met_before(p, &k))
        push_to_predecessors(p, k);
    return k.shifts < MAX_SHIFTS;
}

/* Replaces K by the claims that imply it.  False if there are none such.  */
static bool reduce(prover *p, claim k)
{
    claim simple = k;
    simple.old_value = check_simplify(p->c, k.old_value);
    simple.new_value = check_simplify(p->c, k.new_value);
    if (check_evident(simple.old_value, simple.new_value))
        return true;
    check_join_values(p->c, k.block, simple.old_value, simple.new_value);
    check_value low = check_low_part(p->c, simple.new_value, simple.old_value.width);
    if (low.width) {
        push(p, k, simple.old_value, low);
        return true;
    }
    if (check_is_pack(p->c, simple.old_value))
        return unpack(p, simple, simple.old_value);
    if (check_is_pack(p->c, simple.new_value))
        return unpack(p, simple, simple.new_value);
    if (like_operations(p->c, &k) && k.old_value.offset == k.new_value.offset)
        return split(p, k);
    if (like_operations(p->c, &simple))
        return split(p, simple);
    if (halve(p, simple))
        return true;
    if (simple.old_value.kind == CHECK_INCOMING || simple.new_value.kind == CHECK_INCOMING)
        return push_backwards(p, simple);
    return k.setjmp != NO_ID && push_backwards(p, simple);
}

static bool attempt(prover *p, const check_goal *goal)
{
    VEC_PUSH(p->c->pool, p->failed, false);
    p->queue.len = p->n_chosen = 0;
    push(p, (claim){.block = goal->block, .setjmp = NO_ID}, goal->old_value, goal->new_value);
    for (uint32_t next = 0; next < p->queue.len; next++) {
        if (!reduce(p, p->queue.at[next])) {
            if (p->choices == 0)
                p->culprit = p->queue.at[next].block;
            VEC_LAST(p->failed) = true;
            return false;
        }
    }
    return true;
}

static bool prove_goal(prover *p, const check_goal *goal)
{
    uint32_t most_chosen = 0;
    for (p->choices = 0; p->choices >> most_chosen == 0; p->choices++) {
        if (attempt(p, goal))
            return true;
        most_chosen = p->n_chosen > most_chosen ? p->n_chosen : most_chosen;
    }
    return false;
}

static check_verdict prove_group(prover *p, const check_goal *goals, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!prove_goal(p, &goals[i]))
            return (check_verdict){false, goals[i].tag, p->culprit};
    return (check_verdict){.proved = true};
}

check_verdict check_prove(checker *c)
{
    prover p = {.c = c, .listed = ARENA_ONES(c->pool, uint32_t, c->blocks.len)};
    check_find_definitions(&p.defs, c);
    for (uint32_t i = 0; i < c->goals.len;) {
        const check_goal *goal = &c->goals.at[i];
        uint32_t n_first = goal->n_first ? goal->n_first : 1;
        check_verdict verdict = prove_group(&p, goal, n_first);
        if (!verdict.proved &&
            !(goal->n_second && prove_group(&p, goal + n_first, goal->n_second).proved))
            return verdict;
        i += n_first + goal->n_second;
    }
    return (check_verdict){.proved = true};
}
