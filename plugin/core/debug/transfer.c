/* A place whose value is not known gets a name when it is first read.  So a result that nothing
   reads costs nothing, here or at a join.  */
#include <assert.h>

#include "core/debug/transfer.h"

static_assert((int)VT_CELLS == TRIE_FANOUT && VT_FIRST_CELL % TRIE_FANOUT == 0,
              "the cells are one leaf of a state");

vt_machine vt_machine_start(vt_history *history)
{
    vt_machine m = {.history = history};
    while (m.slot_mask < history->fn->n_private_accesses)
        m.slot_mask = 2 * m.slot_mask + 1;
    m.slot_chains = ARENA_ONES(history->fn->pool, uint32_t, m.slot_mask + 1);
    return m;
}

static vt_id content_of(const vt_machine *m, vt_place place)
{
    return trie_get(&m->history->states, m->state, place);
}

static void set(vt_machine *m, vt_place place, vt_id value)
{
    vt_history *h = m->history;
    if (content_of(m, place) == value)
        return;
    trie_set(&h->states, &m->state, place, value);
    VEC_PUSH(h->fn->pool, h->changes, {place, value});
}

/* A name for BITS of which only the low part KNOWN is known, if that.  */
static vt_id new_name(vt_values *values, vt_id known, unsigned bits)
{
    return vt_intern(values, (vt_value){.kind = VT_UNKNOWN, .bits = (uint16_t)bits, .a = known});
}

static vt_id read_place(vt_machine *m, vt_place place, unsigned bits)
{
    vt_values *values = &m->history->values;
    vt_id value = content_of(m, place);
    if (vt_bits(values, value) >= bits)
        return vt_low(values, value, bits);
    value = new_name(values, value, bits);
    set(m, place, value);
    return value;
}

/* Memory.  An access is known by its low end, so that a narrower one finds a wider one's low part.
   On a big-endian target that end is the address just past it.  */

static vt_sum low_end(const vt_machine *m, vt_id address, unsigned size)
{
    vt_sum end = vt_as_sum(&m->history->values, address);
    end.offset += m->history->fn->is_big_endian ? size : 0;
    return end;
}

/* Grows from an access's low end to its high end.  The order of a frame's parts does not depend on
   the vector length, so the least length stands for all.  */
static int64_t position(const vt_machine *m, uint64_t offset)
{
    return (int64_t)(m->history->fn->is_big_endian ? -offset : offset);
}

static bool overlap(int64_t first, uint64_t first_size, int64_t second, uint64_t second_size)
{
    uint64_t distance = (uint64_t)second - (uint64_t)first;
    return distance < first_size || -distance < second_size;
}

static bool is_in_frame(vt_sum address)
{
    return address.root == VT_FRAME;
}

static uint32_t *slot_chain(const vt_machine *m, int64_t at)
{
    return &m->slot_chains[(uint64_t)at / VT_MOST_BYTES & m->slot_mask];
}

/* The slot at END, or NO_ID.  A private access makes one if there is none.  */
static vt_place find_slot(vt_machine *m, vt_sum end, bool is_private)
{
    vt_history *h = m->history;
    if (!is_in_frame(end))
        return NO_ID;
    uint32_t *chain = slot_chain(m, position(m, end.offset));
    for (uint32_t i = *chain; i != NO_ID; i = h->slots.at[i].next)
        if (h->slots.at[i].offset == end.offset && h->slots.at[i].scaled == end.scaled)
            return vt_first_slot(h->fn) + i;
    if (!is_private || h->slots.len == h->fn->n_private_accesses)
        return NO_ID;
    VEC_PUSH(h->fn->pool, h->slots, {end.offset, end.scaled, *chain});
    *chain = h->slots.len - 1;
    return vt_first_slot(h->fn) + *chain;
}

/* Forgets the slots but KEPT that overlap SIZE bytes from END.  */
static void overwrite_slots(vt_machine *m, vt_sum end, unsigned size, vt_place kept)
{
    const vt_history *h = m->history;
    int64_t start = position(m, end.offset);
    for (uint64_t passed = 0; passed < (uint64_t)size + 2UL * VT_MOST_BYTES;
         passed += VT_MOST_BYTES)
        for (uint32_t i = *slot_chain(m, (int64_t)((uint64_t)start + passed - VT_MOST_BYTES));
             i != NO_ID; i = h->slots.at[i].next) {
            vt_place place = vt_first_slot(h->fn) + i;
            int64_t at = position(m, h->slots.at[i].offset);
            if (place != kept && overlap(start, size, at, VT_MOST_BYTES) &&
                overlap(start, size, at, vt_bits(&h->values, content_of(m, place)) / 8))
                set(m, place, VT_NONE);
        }
}

static void forget_slots(vt_machine *m)
{
    for (uint32_t i = 0; i < m->history->slots.len; i++)
        set(m, vt_first_slot(m->history->fn) + i, VT_NONE);
}

/* The cell that has the address END, or else an empty one, or else the one with the oldest fact.  */
static vt_place cell_for(const vt_machine *m, vt_id end)
{
    const vt_id *cells = trie_leaf(&m->history->states, m->state, VT_FIRST_CELL)->at;
    unsigned oldest = 0;
    for (unsigned i = 0; i < VT_CELLS; i++) {
        if (vt_at(&m->history->values, cells[i])->a == end)
            return VT_FIRST_CELL + i;
        oldest = cells[i] < cells[oldest] ? i : oldest;
    }
    return VT_FIRST_CELL + oldest;
}

static void forget_cells(vt_machine *m)
{
    trie_node cells = *trie_leaf(&m->history->states, m->state, VT_FIRST_CELL);
    for (unsigned i = 0; i < VT_CELLS; i++)
        if (cells.at[i])
            set(m, VT_FIRST_CELL + i, VT_NONE);
}

/* No pointer leads to private memory.  */
static bool overwrites(const vt_machine *m, const vt_token *store, vt_sum end, bool is_private,
                       const vt_value *fact)
{
    vt_sum other = vt_as_sum(&m->history->values, fact->a);
    if (is_private && !is_in_frame(other))
        return false;
    if (other.root != end.root)
        return m->history->fn->may_change(store->label, fact->label);
    return other.scaled != end.scaled || other.bits != end.bits ||
           overlap(position(m, end.offset), store->detail, position(m, other.offset),
                   fact->bits / 8);
}

static void overwrite_cells(vt_machine *m, const vt_token *store, vt_sum end, bool is_private)
{
    trie_node cells = *trie_leaf(&m->history->states, m->state, VT_FIRST_CELL);
    for (unsigned i = 0; i < VT_CELLS; i++)
        if (cells.at[i] &&
            overwrites(m, store, end, is_private, vt_at(&m->history->values, cells.at[i])))
            set(m, VT_FIRST_CELL + i, VT_NONE);
}

static void remember(vt_machine *m, const vt_token *access, vt_place cell, vt_id end, vt_id value)
{
    vt_values *values = &m->history->values;
    vt_value fact = {.kind = VT_FACT, .label = access->label, .a = end, .b = value};
    fact.bits = (uint16_t)vt_bits(values, value);
    set(m, cell, vt_intern(values, fact));
}

/* What a cell knows the access at ADDRESS by.  END is its low end.  */
static vt_id cell_key(vt_machine *m, vt_id address, vt_sum end)
{
    return m->history->fn->is_big_endian ? vt_from_sum(&m->history->values, end) : address;
}

static vt_id load(vt_machine *m, const vt_token *token, vt_id address)
{
    vt_values *values = &m->history->values;
    vt_sum end = low_end(m, address, token->bits / 8);
    vt_place slot = find_slot(m, end, token->kind);
    if (slot != NO_ID && content_of(m, slot))
        return read_place(m, slot, token->bits);
    if (!address || (token->kind && slot == NO_ID))
        return VT_NONE;
    vt_id key = cell_key(m, address, end);
    vt_place cell = cell_for(m, key);
    const vt_value *fact = vt_at(values, content_of(m, cell));
    vt_id known = fact->a == key ? fact->b : VT_NONE;
    if (slot != NO_ID) {
        /* A store that GCC has fused with another no longer says that it is private.  */
        if (known) {
            set(m, slot, known);
            set(m, cell, VT_NONE);
        }
        return read_place(m, slot, token->bits);
    }
    if (vt_bits(values, known) >= token->bits)
        return vt_low(values, known, token->bits);
    known = new_name(values, known, token->bits);
    remember(m, token, cell, key, known);
    return known;
}

/* VALUE, a parameter or a part of one whose home is at HOME, after SIZE bytes at STORED are
   written.  */
static vt_id moved_home(vt_values *values, vt_id value, vt_sum home, vt_sum stored, unsigned size)
{
    vt_value whole = *vt_at(values, value);
    if (whole.kind == VT_PAIR) {
        vt_id first = moved_home(values, whole.a, home, stored, size);
        home.offset += vt_bits(values, first) / 8;
        return vt_pair(values, first, moved_home(values, whole.b, home, stored, size));
    }
    if (value && overlap((int64_t)home.offset, whole.bits / 8, (int64_t)stored.offset, size))
        return vt_object(values, vt_from_sum(values, home), whole.bits);
    return value;
}

static void store_to_homes(vt_machine *m, vt_sum address, unsigned size)
{
    VEC_EACH (home, m->history->fn->homes) {
        vt_sum at = {VT_FRAME, 64, (uint64_t)home->offset, (uint64_t)home->scaled};
        vt_id value = content_of(m, home->variable);
        set(m, home->variable, moved_home(&m->history->values, value, at, address, size));
    }
}

static void store(vt_machine *m, const vt_token *token, vt_id address, vt_id value)
{
    unsigned size = token->detail;
    vt_sum end = low_end(m, address, size);
    vt_place slot = find_slot(m, end, token->kind && size <= VT_MOST_BYTES);
    if (is_in_frame(end)) {
        overwrite_slots(m, end, size, slot);
        store_to_homes(m, vt_as_sum(&m->history->values, address), size);
    } else if (token->kind)
        forget_slots(m);

    overwrite_cells(m, token, end, slot != NO_ID || token->kind);
    if (slot != NO_ID)
        set(m, slot, value);
    else if (!token->kind && address && value) {
        vt_id key = cell_key(m, address, end);
        remember(m, token, cell_for(m, key), key, value);
    }
}

/* True if OFFSET + SCALED is less than LIMIT at some vector length.  */
static bool may_be_below(uint64_t offset, uint64_t scaled, vt_sum limit)
{
    enum { MOST_VECTOR_STEPS = 15 };
    uint64_t distance = offset - limit.offset;
    return (int64_t)distance < 0 ||
           (int64_t)(distance + MOST_VECTOR_STEPS * (scaled - limit.scaled)) < 0;
}

/* A signal handler may overwrite what the stack pointer leaves behind.  */
static void move_stack_pointer(vt_machine *m, vt_id value)
{
    const vt_history *h = m->history;
    vt_sum from = vt_as_sum(&h->values, content_of(m, VT_STACK_POINTER));
    vt_sum to = vt_as_sum(&h->values, value);
    if (to.root && to.root == from.root && !may_be_below(from.offset, from.scaled, to))
        return;
    forget_cells(m);
    for (uint32_t i = 0; is_in_frame(to) && i < h->slots.len; i++)
        if (may_be_below(h->slots.at[i].offset - h->fn->is_big_endian, h->slots.at[i].scaled, to))
            set(m, vt_first_slot(h->fn) + i, VT_NONE);
}

static void clobber(vt_machine *m, uint64_t registers, unsigned kept_bits)
{
    vt_values *values = &m->history->values;
    for (vt_place first = 0; first < VT_REGS; first += TRIE_FANOUT) {
        trie_node leaf = *trie_leaf(&m->history->states, m->state, first);
        for (uint32_t rest = (uint16_t)(registers >> first); rest; rest &= rest - 1) {
            vt_id value = leaf.at[__builtin_ctz(rest)];
            if (value && vt_bits(values, value) > kept_bits)
                set(m, first + (vt_place)__builtin_ctz(rest), vt_low(values, value, kept_bits));
        }
    }
}

/* TOP is just past the stack's values.  Returns the new one.  */
static vt_id *compute(vt_machine *m, const vt_token *token, vt_id *top)
{
    vt_values *values = &m->history->values;
    switch (token->action) {
    case VT_UNTRACKED:
        *top = VT_NONE;
        return top + 1;
    case VT_NUMBER:
        *top = vt_from_sum(
            values, (vt_sum){VT_ZERO, token->bits, token->label, (uint64_t)(int32_t)token->detail});
        return top + 1;
    case VT_LEAF:
        *top = vt_intern(
            values, (vt_value){.kind = token->kind, .bits = token->bits, .label = token->label});
        return top + 1;
    case VT_READ:
        *top = token->detail < VT_REGS ? read_place(m, token->detail, token->bits)
                                       : content_of(m, token->detail);
        return top + 1;
    case VT_APPLY:
        top -= token->detail;
        *top = vt_apply(values, token, top);
        return top + 1;
    case VT_CONCAT:
        top[-2] = vt_pair(values, top[-2], top[-1]);
        return top - 1;
    case VT_PART:
        top[-1] = vt_part(values, token, top[-1]);
        return top;
    case VT_LIVES_AT:
        top[-1] = vt_object(values, top[-1], 0);
        return top;
    default:
        assert(token->action == VT_LOAD);
        top[-1] = load(m, token, top[-1]);
        return top;
    }
}

static vt_id *perform(vt_machine *m, const vt_token *token, vt_id *top)
{
    vt_history *h = m->history;
    switch (token->action) {
    case VT_WRITE:
        if (token->detail == VT_STACK_POINTER)
            move_stack_pointer(m, top[-1]);
        set(m, token->detail, top[-1]);
        return top - 1;
    case VT_STORE:
        store(m, token, top[-2], top[-1]);
        return top - 2;
    case VT_ARGUMENT:
        VEC_PUSH(h->fn->pool, h->changes, {h->n_places + token->detail, top[-1]});
        return top - 1;
    case VT_CLOBBER:
        clobber(m, token->label, token->bits);
        return top;
    case VT_FORGET_CELLS:
        forget_cells(m);
        return top;
    case VT_FORGET_SLOTS:
        forget_slots(m);
        return top;
    default:
        return compute(m, token, top);
    }
}

trie vt_run_block(vt_machine *m, block_id block, trie state)
{
    vt_history *h = m->history;
    const vt_function *fn = h->fn;
    m->state = state;
    for (vt_step_id step = fn->blocks[block].first; step < fn->blocks[block].end; step++) {
        uint32_t first = step ? fn->steps.at[step - 1].end : 0, end = fn->steps.at[step].end;
        VEC_RESERVE(fn->pool, m->stack, end - first);
        vt_id *top = m->stack.at;
        for (uint32_t i = first; i < end; i++)
            top = perform(m, &fn->tokens.at[i], top);
        assert(top == m->stack.at);
        h->changes_end[step] = h->changes.len;
    }
    return m->state;
}
