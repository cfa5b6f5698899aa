#include "core/check/terms.h"

#include <assert.h>

typedef enum node_kind { NODE_NUMBER, NODE_BASE, NODE_GATHERED, NODE_UNSET } node_kind;

/* The root of a term, which follows the nodes of its operands.  */
typedef struct node {
    term_number offset;
    uint64_t label;
    uint32_t kind, size; /* SIZE counts the term's nodes.  */
} node;

static_assert(sizeof(node) == sizeof(term_number) + 16, "nodes are compared as bytes");

typedef struct temporary {
    uint32_t name, size;
    const node *nodes;
} temporary;

struct term_proof {
    arena *pool;
    term_frame frame;
    VEC(node) stack;
    VEC(temporary) temporaries;
    VEC(const node *) old_roots;
    uint32_t n_stated; /* By the new function, or NO_ID before it.  */
};

/* A probe fills a doubleword, and the dynamic area keeps the stack's alignment.  */
enum { PROBE_BYTES = 8, ABI_STACK_ALIGNMENT = 16 };

term_proof *term_begin_old(const term_frame *frame, arena *pool)
{
    term_proof *p = ARENA_RAW(pool, term_proof, 1);
    *p = (term_proof){.pool = pool, .frame = *frame, .n_stated = NO_ID};
    return p;
}

void term_begin_new(term_proof *p)
{
    p->n_stated = 0;
}

static term_number fixed(uint64_t value)
{
    return (term_number){{value, value}};
}

static void push_leaf(term_proof *p, node_kind kind, uint64_t label, term_number offset)
{
    VEC_PUSH(p->pool, p->stack, {offset, label, kind, 1});
}

void term_push_number(term_proof *p, term_number number)
{
    push_leaf(p, NODE_NUMBER, 0, number);
}

/* Dynamic allocations lie above whatever is written at the bottom of the stack.  */
static term_number bytes_below_dynamic_area(const term_frame *frame)
{
    bool covers_probe = frame->outgoing_bytes.at[TERM_LENGTHS - 1] >= PROBE_BYTES;
    return frame->probes_alloca && !covers_probe ? fixed(ABI_STACK_ALIGNMENT)
                                                 : frame->outgoing_bytes;
}

/* The frame of the AArch64 procedure call standard, as it stands before allocation:

       stack arguments        <- argument pointer, which was the caller's stack pointer
       ...                    <- frame pointer
       locals
       ...
       dynamic allocations
       outgoing arguments     <- stack pointer  */
void term_push_base(term_proof *p, term_base base)
{
    term_number offset = fixed(0);
    switch (base) {
    case TERM_INCOMING_ARGUMENTS:
    case TERM_CANONICAL_FRAME_ADDRESS:
        base = TERM_ARGUMENT_POINTER;
        break;
    case TERM_LOCALS:
        base = TERM_FRAME_POINTER;
        break;
    case TERM_DYNAMIC_AREA:
        offset = bytes_below_dynamic_area(&p->frame);
        base = TERM_STACK_POINTER;
        break;
    case TERM_OUTGOING_ARGUMENTS:
        base = TERM_STACK_POINTER;
        break;
    case TERM_STACK_ALIGNMENT:
        term_push_number(p, fixed(p->frame.stack_alignment));
        return;
    default:
        break;
    }
    push_leaf(p, NODE_BASE, base, offset);
}

void term_push_temporary(term_proof *p, uint32_t name)
{
    for (uint32_t i = p->temporaries.len; i--;) {
        temporary known = p->temporaries.at[i];
        if (known.name == name) {
            for (uint32_t j = 0; j < known.size; j++)
                VEC_PUSH(p->pool, p->stack, known.nodes[j]);
            return;
        }
    }
    push_leaf(p, NODE_UNSET, name, fixed(0));
}

static uint64_t calculate(term_operation operation, uint64_t a, uint64_t b)
{
    switch (operation) {
    case TERM_ADD:
        return a + b;
    case TERM_SUBTRACT:
        return a - b;
    case TERM_MULTIPLY:
        return a * b;
    case TERM_SHIFT_LEFT:
        return a << b % 64;
    default:
        assert(operation == TERM_SHIFT_RIGHT);
        return (uint64_t)((int64_t)a >> b % 64);
    }
}

static void combine(term_number *a, term_operation operation, term_number b)
{
    for (unsigned i = 0; i < TERM_LENGTHS; i++)
        a->at[i] = calculate(operation, a->at[i], b.at[i]);
}

/* Applies OPERATION to the last terms in place, if it only changes a constant.  */
static bool fold(term_proof *p, term_operation operation)
{
    node *right = &VEC_LAST(p->stack);
    if (operation == TERM_NEGATE) {
        if (right->kind == NODE_NUMBER)
            combine(&right->offset, TERM_MULTIPLY, fixed(UINT64_MAX));
        return right->kind == NODE_NUMBER;
    }
    node *left = right - right->size;
    if (operation == TERM_ASSIGN) {
        combine(&right->offset, TERM_SUBTRACT, left->offset);
        left->offset = fixed(0);
        return false;
    }
    bool is_sum = operation == TERM_ADD || operation == TERM_SUBTRACT;
    if (right->kind == NODE_NUMBER && (is_sum || left->kind == NODE_NUMBER)) {
        combine(&left->offset, operation, right->offset);
    } else if (left->kind == NODE_NUMBER && operation == TERM_ADD) {
        combine(&right->offset, TERM_ADD, left->offset);
        memmove(left, left + 1, right->size * sizeof(node));
    } else {
        return false;
    }
    p->stack.len--;
    return true;
}

void term_gather(term_proof *p, uint64_t label, term_operation operation, uint32_t count)
{
    assert(operation == TERM_OPAQUE || count == (operation == TERM_NEGATE ? 1 : 2));
    if (operation != TERM_OPAQUE && fold(p, operation))
        return;
    uint32_t size = 0;
    while (count--)
        size += p->stack.at[p->stack.len - 1 - size].size;
    VEC_PUSH(p->pool, p->stack, {fixed(0), label, NODE_GATHERED, size + 1});
}

void term_drop(term_proof *p)
{
    p->stack.len -= VEC_LAST(p->stack).size;
}

/* Empties the stack, which holds one term, into lasting memory.  */
static const node *pop_copy(term_proof *p)
{
    assert(VEC_LAST(p->stack).size == p->stack.len);
    node *copy = ARENA_RAW(p->pool, node, p->stack.len);
    memcpy(copy, p->stack.at, p->stack.len * sizeof(node));
    p->stack.len = 0;
    return copy;
}

void term_set_temporary(term_proof *p, uint32_t name)
{
    uint32_t size = p->stack.len;
    VEC_PUSH(p->pool, p->temporaries, {name, size, pop_copy(p)});
}

bool term_state(term_proof *p, bool acts)
{
    uint32_t size = p->stack.len;
    if (acts)
        p->temporaries.len = 0;
    if (p->n_stated == NO_ID) {
        VEC_PUSH(p->pool, p->old_roots, pop_copy(p) + size - 1);
        return true;
    }
    p->stack.len = 0;
    if (term_is_complete(p))
        return false;
    const node *root = p->old_roots.at[p->n_stated++];
    return root->size == size && !memcmp(root + 1 - size, p->stack.at, size * sizeof(node));
}

bool term_is_complete(const term_proof *p)
{
    return p->n_stated == p->old_roots.len;
}
