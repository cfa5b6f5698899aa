#include "core/ssa/numbering.h"

/* A load looks past at most so many stores.  */
enum { STORES_PASSED = 24 };

void vn_start(numbering *n, const ex_function *fn)
{
    *n = (numbering){.last_access = {.pool = fn->pool}};
    ssa_build(&n->ssa, fn);
    /* No node enters more than one value, and one for each of its operands.  */
    uint32_t size = 16;
    while (size <= 2 * fn->nodes.len)
        size *= 2;
    n->table = ARENA_ONES(fn->pool, value_id, size);
    n->table_mask = size - 1;
    VEC_RESERVE(fn->pool, n->values, 2 * fn->insns.len);
}

void vn_enter(numbering *n, block_id block)
{
    ssa_enter(&n->ssa, block);
    scoped_enter(&n->last_access, n->ssa.dom.depth[block]);
}

static value_id add_value(numbering *n, vn_value value)
{
    VEC_PUSH(n->ssa.fn->pool, n->values, value);
    return n->values.len - 1;
}

static value_id unknown(numbering *n, ex_type type)
{
    return add_value(n, (vn_value){0, NO_ID, NO_ID, type, EX_UNKNOWN, false});
}

static value_id intern(numbering *n, vn_value value)
{
    const uint64_t odd = 0x9e3779b97f4a7c15;
    uint64_t hash = ((value.label * odd + value.a) * odd + value.b + ((uint64_t)value.type << 32));
    for (uint32_t slot = (uint32_t)(hash * odd >> 32);; slot++) {
        value_id *entry = &n->table[slot & n->table_mask];
        if (*entry == NO_ID)
            return *entry = add_value(n, value);
        const vn_value *other = vn_at(n, *entry);
        if (other->label == value.label && other->a == value.a && other->b == value.b &&
            other->type == value.type && other->operation == value.operation)
            return *entry;
    }
}

static value_id number(numbering *n, ex_type type, uint64_t amount)
{
    return intern(n, (vn_value){amount, NO_ID, NO_ID, type, EX_NUMBER, true});
}

static bool is_number(const numbering *n, value_id value)
{
    return value != NO_ID && vn_at(n, value)->operation == EX_NUMBER;
}

value_id vn_base(const numbering *n, value_id value, int64_t *offset)
{
    const vn_value *v = vn_at(n, value);
    bool is_offset = v->operation == EX_NUMBER || (v->operation == EX_ADD && v->b == NO_ID);
    *offset = is_offset ? (int64_t)v->label : 0;
    return is_offset ? v->a : value;
}

static value_id add_offset(numbering *n, value_id value, uint64_t amount)
{
    int64_t offset;
    ex_type type = n->ssa.fn->address_type;
    value_id base = vn_base(n, value, &offset);
    amount += (uint64_t)offset;
    if (base == NO_ID || !amount)
        return base == NO_ID ? number(n, type, amount) : base;
    return intern(n, (vn_value){amount, base, NO_ID, type, EX_ADD, vn_at(n, base)->is_constant});
}

static void set_meaning(numbering *n, name_id name, uint32_t meaning)
{
    while (n->meanings.len <= name)
        VEC_PUSH(n->ssa.fn->pool, n->meanings, NO_ID);
    n->meanings.at[name] = meaning;
}

static value_id read_variable(numbering *n, const ex_node *node)
{
    name_id name = ssa_current(&n->ssa, (var_id)node->label);
    if (vn_of_name(n, name) == NO_ID)
        set_meaning(n, name, unknown(n, node->type));
    value_id value = vn_of_name(n, name);
    return vn_at(n, value)->type == node->type ? value : unknown(n, node->type);
}

/* Memory.  */

static value_id cell_of(numbering *n, value_id address, uint64_t size)
{
    return intern(n, (vn_value){size, address, NO_ID, 0, EX_LOAD, false});
}

static bool may_change(const numbering *n, const vn_access *store, value_id address, node_id load)
{
    const ex_function *fn = n->ssa.fn;
    uint64_t stored = ex_at(fn, store->node)->label, loaded = ex_at(fn, load)->label;
    int64_t from, to;
    if (vn_base(n, store->address, &from) != vn_base(n, address, &to))
        return fn->host->may_conflict(fn, store->node, load);
    uint64_t distance = (uint64_t)to - (uint64_t)from;
    return !stored || !loaded || distance < stored || -distance < loaded;
}

/* Goes back through the names of memory for as long as LOAD would find the same at ADDRESS, but no
   further than GOAL.  */
static name_id look_back(numbering *n, name_id goal, value_id address, node_id load)
{
    name_id memory = ssa_current(&n->ssa, n->ssa.memory);
    for (unsigned passed = 0; memory != goal && passed < STORES_PASSED; passed++) {
        uint32_t store = vn_of_name(n, memory);
        if (store == NO_ID || may_change(n, &n->accesses.at[store], address, load))
            break;
        memory = n->accesses.at[store].previous;
    }
    return memory;
}

bool vn_passes_recent_stores(numbering *n, node_id load)
{
    return vn_of_name(n, look_back(n, NO_ID, n->loaded_from, load)) == NO_ID;
}

unsigned vn_find_pieces(numbering *n, node_id load, vn_piece pieces[VN_MOST_PIECES])
{
    const ex_function *fn = n->ssa.fn;
    value_id address = vn_of_node(n, load - 1);
    uint64_t wanted = ex_at(fn, load)->label;
    unsigned count = 0, missing = wanted <= 8 ? (1U << wanted) - 1 : 0;
    uint32_t index = vn_of_name(n, ssa_current(&n->ssa, n->ssa.memory));
    for (unsigned passed = 0; missing && index != NO_ID && passed < STORES_PASSED; passed++) {
        const vn_access *store = &n->accesses.at[index];
        index = vn_of_name(n, store->previous);
        if (!may_change(n, store, address, load))
            continue;
        int64_t from, to;
        bool is_related = vn_base(n, store->address, &from) == vn_base(n, address, &to);
        uint64_t offset = (uint64_t)from - (uint64_t)to, size = ex_at(fn, store->node)->label;
        if (!is_related || !size || size >= wanted || offset > wanted - size ||
            count == VN_MOST_PIECES || ((1U << size) - 1) << offset & ~missing)
            return 0;
        missing &= ~(((1U << size) - 1) << offset);
        unsigned at = count++;
        for (; at && pieces[at - 1].offset > offset; at--)
            pieces[at] = pieces[at - 1];
        pieces[at] = (vn_piece){store->content, (uint32_t)offset, (uint32_t)size};
    }
    return missing ? 0 : count;
}

static void add_access(numbering *n, value_id cell, vn_access access)
{
    scoped_set(&n->last_access, cell, n->accesses.len);
    VEC_PUSH(n->ssa.fn->pool, n->accesses, access);
}

static value_id load(numbering *n, node_id id, value_id address)
{
    const ex_node *node = ex_at(n->ssa.fn, id);
    if (node->traits & EX_READ_ONLY)
        return intern(n, (vn_value){node->label, address, address, node->type, EX_LOAD, false});
    value_id cell = cell_of(n, address, node->label), content = NO_ID;
    uint32_t last = scoped_get(&n->last_access, cell);
    name_id then = last == NO_ID ? NO_ID : n->accesses.at[last].memory;
    if (last != NO_ID && look_back(n, then, address, id) == then)
        content = n->accesses.at[last].content;
    if (content == NO_ID || vn_at(n, content)->type != node->type)
        content = unknown(n, node->type);
    add_access(n, cell,
               (vn_access){address, content, id, ssa_current(&n->ssa, n->ssa.memory), NO_ID});
    return content;
}

static void store(numbering *n, const vn_write *write, insn_id insn)
{
    uint64_t size = ex_at(n->ssa.fn, write->node)->label;
    name_id previous = ssa_current(&n->ssa, n->ssa.memory);
    name_id memory = ssa_assign(&n->ssa, n->ssa.memory, insn);
    set_meaning(n, memory, n->accesses.len);
    value_id content = size ? write->value : NO_ID;
    add_access(n, cell_of(n, write->address, size),
               (vn_access){write->address, content, write->node, memory, previous});
}

/* Operations.  */

/* NO_ID unless the operation ID on the values A and B, the second of which may be missing, comes to
   a number.  */
static value_id fold(numbering *n, node_id id, value_id a, value_id b)
{
    const ex_function *fn = n->ssa.fn;
    if (ex_at(fn, id)->operation == EX_TEST) {
        if (vn_at(n, a)->operation != EX_COMPARE)
            return NO_ID;
        b = vn_at(n, a)->b;
        a = vn_at(n, a)->a;
    }
    if (!is_number(n, a) || (b != NO_ID && !is_number(n, b)))
        return NO_ID;
    int64_t result;
    int64_t numbers[2] = {(int64_t)vn_at(n, a)->label,
                          b == NO_ID ? 0 : (int64_t)vn_at(n, b)->label};
    return fn->host->fold(fn, id, vn_at(n, a)->type, numbers, &result)
               ? number(n, ex_at(fn, id)->type, (uint64_t)result)
               : NO_ID;
}

/* A is the first operand of ID.  B stands for all the others, or is NO_ID.  */
static value_id apply(numbering *n, node_id id, value_id a, value_id b)
{
    const ex_node *node = ex_at(n->ssa.fn, id);
    if (node->traits & EX_COMMUTES && !is_number(n, b) && (is_number(n, a) || a > b)) {
        value_id held = a;
        a = b;
        b = held;
    }
    if (node->operation == EX_ADD && is_number(n, b))
        return add_offset(n, a, vn_at(n, b)->label);
    if (node->operation == EX_PAGE_SUM && vn_at(n, a)->operation == EX_PAGE && vn_at(n, a)->a == b)
        return b;
    value_id folded = node->traits & EX_FOLDS ? fold(n, id, a, b) : NO_ID;
    if (folded != NO_ID)
        return folded;
    bool is_constant = node->traits & EX_CONSTANT;
    return intern(n, (vn_value){node->label, a, b, node->type, node->operation, is_constant});
}

static value_id operate(numbering *n, node_id id)
{
    const ex_function *fn = n->ssa.fn;
    if (ex_at(fn, id)->operation == EX_SELECT) {
        node_id taken = ex_previous(fn, id - 1);
        value_id condition = vn_of_node(n, ex_previous(fn, taken));
        if (is_number(n, condition))
            return vn_of_node(n, vn_at(n, condition)->label ? taken : id - 1);
    }
    value_id first = NO_ID, rest = NO_ID;
    EX_EACH_OPERAND(operand, fn, id)
    {
        rest = rest == NO_ID ? first : intern(n, (vn_value){0, first, rest, 0, EX_USE, false});
        first = vn_of_node(n, operand);
    }
    return apply(n, id, first, rest);
}

static value_id evaluate_node(numbering *n, node_id id, bool is_barrier)
{
    const ex_function *fn = n->ssa.fn;
    const ex_node *node = ex_at(fn, id);
    switch (node->operation) {
    case EX_READ:
        return read_variable(n, node);
    case EX_NUMBER:
        return number(n, node->type, node->label);
    case EX_UNKNOWN:
        return unknown(n, node->type);
    case EX_LOAD:
        n->loaded_from = vn_of_node(n, id - 1);
        return is_barrier ? unknown(n, node->type) : load(n, id, n->loaded_from);
    case EX_SET:
        VEC_PUSH(fn->pool, n->writes, {id, NO_ID, vn_of_node(n, id - 1)});
        return NO_ID;
    case EX_STORE:
        VEC_PUSH(fn->pool, n->writes,
                 {id, vn_of_node(n, ex_previous(fn, id - 1)), vn_of_node(n, id - 1)});
        return NO_ID;
    case EX_USE:
        return NO_ID;
    default:
        return operate(n, id);
    }
}

void vn_evaluate(numbering *n, insn_id id)
{
    const ex_insn *insn = &n->ssa.fn->insns.at[id];
    n->first = insn->first;
    n->writes.len = n->node_values.len = 0;
    VEC_RESERVE(n->ssa.fn->pool, n->node_values, insn->end - insn->first);
    for (node_id node = insn->first; node < insn->end; node++)
        n->node_values.at[node - insn->first] = evaluate_node(n, node, insn->traits & EX_BARRIER);
}

void vn_commit(numbering *n, insn_id id)
{
    ssa_form *ssa = &n->ssa;
    uint32_t traits = ssa->fn->insns.at[id].traits;
    if (traits & EX_BARRIER) {
        ssa_pass_barrier(ssa);
        ssa_assign(ssa, ssa->memory, id);
    }
    if (traits & EX_CALLS)
        ssa_assign(ssa, ssa->calls, id);
    VEC_EACH (write, n->writes)
        if (write->address == NO_ID)
            set_meaning(n, ssa_assign(ssa, (var_id)ex_at(ssa->fn, write->node)->label, id),
                        traits & EX_BARRIER ? NO_ID : write->value);
        else if (!(traits & EX_BARRIER))
            store(n, write, id);
}
