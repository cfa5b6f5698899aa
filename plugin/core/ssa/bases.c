#include <stdlib.h>

#include "core/ssa/bases.h"

/* An address is followed through so many assignments, and has at most so many parts to look at.  */
enum { ASSIGNMENTS_FOLLOWED = 3, PARTS = 8 };

/* NODE * SCALE, as the instruction INSN computes it.  */
typedef struct part {
    node_id node;
    uint64_t scale;
    insn_id insn;
} part;

typedef struct address_reader {
    base_finder *f;
    loop_id loop;
    base_use use;
    unsigned followed, n_parts;
    part parts[PARTS];
} address_reader;

static bool push(address_reader *r, node_id node, uint64_t scale, insn_id insn)
{
    if (r->n_parts == PARTS)
        return false;
    r->parts[r->n_parts++] = (part){node, scale, insn};
    return true;
}

/* The name of the pseudo that NODE reads in INSN, or null if it has changed since.  */
static const ssa_name *name_read(const address_reader *r, node_id node, insn_id insn)
{
    const ex_node *read = ex_at(r->f->fn, node);
    if (read->operation != EX_READ)
        return NULL;
    ssa_form *ssa = &r->f->n->ssa;
    name_id id = ssa_current(ssa, (var_id)read->label);
    const ssa_name *name = &ssa->names.at[id];
    bool is_later = name->block == ssa->block && name->insn != NO_ID && name->insn >= insn;
    return is_later || name->era != NO_ID ? NULL : name;
}

/* True if NAME is made in this block by an addition, which would go if the address took it in.  */
static bool is_worth_following(const address_reader *r, const ssa_name *name)
{
    const ex_function *fn = r->f->fn;
    const ex_variable *var = &fn->vars.at[name->var];
    return r->followed < ASSIGNMENTS_FOLLOWED && name->block == r->f->n->ssa.block &&
           name->insn != NO_ID && fn->insns.at[name->insn].traits & EX_ASSIGNS &&
           ex_at(fn, ex_source(fn, name->insn))->operation == EX_ADD && var->n_writes == 1 &&
           (!r->followed || var->n_reads == 1);
}

static void add_to_offset(address_reader *r, uint64_t amount)
{
    r->use.offset = (int64_t)((uint64_t)r->use.offset + amount);
}

static bool take_leaf(address_reader *r, part p)
{
    const ex_function *fn = r->f->fn;
    bool extends = ex_at(fn, p.node)->operation == EX_EXTEND;
    const ssa_name *name = name_read(r, p.node - extends, p.insn);
    if (!name)
        return false;
    value_id value = vn_of_name(r->f->n, (name_id)(name - r->f->n->ssa.names.at));
    if (!extends && value != NO_ID && vn_at(r->f->n, value)->operation == EX_NUMBER) {
        add_to_offset(r, vn_at(r->f->n, value)->label * p.scale);
        return true;
    }
    if (!extends && !loop_contains_block(&r->f->room->loops, r->loop, name->block) &&
        p.scale == 1 && r->use.base == NO_ID) {
        r->use.base = name->var;
        return true;
    }
    /* With a base and an offset, this must be the index.  */
    bool is_complete = r->use.base != NO_ID && r->use.offset && r->followed && !r->n_parts;
    if (!extends && !is_complete && is_worth_following(r, name)) {
        r->use.sum = r->followed++ ? r->use.sum : name->var;
        return push(r, ex_source(fn, name->insn), p.scale, name->insn);
    }
    if (r->use.index != NO_ID)
        return false;
    r->use.index = p.node;
    r->use.scale = (int64_t)p.scale;
    return true;
}

static bool take_part(address_reader *r, part p)
{
    const ex_function *fn = r->f->fn;
    const ex_node *node = ex_at(fn, p.node);
    switch (node->operation) {
    case EX_NUMBER:
        add_to_offset(r, node->label * p.scale);
        return true;
    case EX_ADD:
        return push(r, ex_previous(fn, p.node - 1), p.scale, p.insn) &&
               push(r, p.node - 1, p.scale, p.insn);
    case EX_MULTIPLY:
    case EX_SHIFT_LEFT: {
        const ex_node *amount = ex_at(fn, p.node - 1);
        if (amount->operation != EX_NUMBER || amount->label > 16)
            return false;
        uint64_t factor = node->operation == EX_MULTIPLY ? amount->label : 1U << amount->label;
        return push(r, p.node - 2, p.scale * factor, p.insn);
    }
    default:
        return take_leaf(r, p);
    }
}

static void note_address(base_finder *f, insn_id insn, node_id address, uint64_t size)
{
    address_reader r = {.f = f,
                        .loop = f->room->loops.innermost[f->n->ssa.block],
                        .use = {insn, address, NO_ID, NO_ID, 0, 0, NO_ID}};
    for (push(&r, address, 1, insn); r.n_parts;)
        if (!take_part(&r, r.parts[--r.n_parts]))
            return;
    if (r.followed && r.use.base != NO_ID && r.use.index != NO_ID && r.use.offset &&
        (r.use.scale == 1 || (uint64_t)r.use.scale == size))
        VEC_PUSH(f->fn->pool, f->uses, r.use);
}

void bases_note(base_finder *f, insn_id insn)
{
    const ex_function *fn = f->fn;
    if (f->room->loops.innermost[f->n->ssa.block] == LOOP_ROOT)
        return;
    for (node_id id = fn->insns.at[insn].first; id < fn->insns.at[insn].end; id++) {
        const ex_node *node = ex_at(fn, id);
        if (node->operation != EX_LOAD && node->operation != EX_STORE)
            continue;
        node_id address = node->operation == EX_LOAD ? id - 1 : ex_previous(fn, id - 1);
        if (node->label && !(ex_at(fn, address)->traits & EX_PINNED)) {
            note_address(f, insn, address, node->label);
            return;
        }
    }
}

static int compare_uses(const void *a, const void *b)
{
    const base_use *x = a, *y = b;
    if (x->sum != y->sum)
        return x->sum < y->sum ? -1 : 1;
    return (x->insn > y->insn) - (x->insn < y->insn);
}

typedef struct made_base {
    loop_id loop;
    var_id from, var;
    int64_t offset;
} made_base;

typedef VEC(made_base) made_bases;

/* Only so many of the latest bases are tried for sharing.  */
enum { BASES_SHARED = 32 };

/* The variable that holds USE's base plus its offset, or NO_ID if that is not worth having.  */
static var_id base_for(base_finder *f, made_bases *made, const base_use *use)
{
    ex_function *fn = f->fn;
    block_id block = fn->insns.at[use->insn].block;
    loop_id loop = f->room->loops.innermost[block];
    for (uint32_t i = made->len; i && made->len - i < BASES_SHARED; i--) {
        const made_base *other = &made->at[i - 1];
        if (other->loop == loop && other->from == use->base && other->offset == use->offset)
            return other->var;
    }
    block_id before = f->n->ssa.dom.idom[f->room->loops.loops[loop].header];
    if (f->room->loops.loops[loop].irreducible ||
        fn->blocks[block].frequency < 2 * fn->blocks[before].frequency ||
        !loop_room_take(f->room, loop))
        return NO_ID;
    ex_edit sum = {use->address, EX_TO_SUM, .var = use->base, .amount = use->offset};
    var_id var = fn->host->insert(fn, before, use->insn, &sum, CHANGE_BASE_MADE);
    VEC_PUSH(fn->pool, *made, {loop, use->base, var, use->offset});
    return var;
}

/* The uses of one sum change together, and only if that frees it.  */
void bases_make(base_finder *f)
{
    ex_function *fn = f->fn;
    if (!f->uses.len)
        return;
    qsort(f->uses.at, f->uses.len, sizeof *f->uses.at, compare_uses);
    made_bases made = {0};
    for (const base_use *use = f->uses.at, *end = use + f->uses.len, *next; use != end;
         use = next) {
        uint32_t alike = 0;
        for (next = use; next != end && next->sum == use->sum; next++)
            alike += next->offset == use->offset && next->base == use->base;
        bool frees = alike == next - use && alike == fn->vars.at[use->sum].n_reads;
        var_id base = frees ? base_for(f, &made, use) : NO_ID;
        for (; base != NO_ID && use != next; use++) {
            ex_edit edit = {use->address, EX_TO_INDEXED, base, use->index, use->scale};
            fn->host->rewrite(fn, use->insn, &edit, 1, CHANGE_BASE_USED);
        }
    }
}
