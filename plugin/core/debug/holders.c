/* The first of these that exists is a value's location:

       a constant, or an address in the frame                                  40
       a register or a slot that holds its root                                x19 - 8
       other memory that does                                                  [x0 + 16]
       the operation that made it, on locations of its operands                x1 * [sp + 8]
       what a register held on entry                                           entry(x0)  */
#include "core/debug/holders.h"

enum {
    /* The most nodes in a location.  Longer ones are seldom valid for long, and cost much space.  */
    LARGEST_LOCATION = 24,
    /* So many places are compared, of those that came to hold a root last.  */
    HOLDERS_COMPARED = 12,
};

vt_holders vt_holders_start(vt_history *history)
{
    arena *pool = history->fn->pool;
    vt_holders h = {.history = history,
                    .contents = ARENA_ZERO(pool, vt_id, history->n_places),
                    .lists = ARENA_ZERO(pool, uint32_t, history->values.all.len)};
    VEC_RESERVE(pool, h.links, 2 * history->changes.len);
    VEC_PUSH(pool, h.links, {0, 0});
    return h;
}

static bool has_root(const vt_values *values, vt_id value, vt_id root)
{
    while (value && (value = vt_as_sum(values, value).root) != root)
        value = vt_core(values, value);
    return value;
}

/* How good PLACE is as the holder of WANTED, or 0 if it is none.  What lasts longer is better.  */
static unsigned merit(const vt_holders *h, vt_place place, vt_sum wanted, bool must_be_exact)
{
    const vt_values *values = &h->history->values;
    vt_id held = vt_held_in(h, place);
    if (vt_bits(values, held) < wanted.bits)
        return 0;
    vt_sum sum = vt_low_sum(values, held, wanted.bits);
    bool is_exact = sum.offset == wanted.offset && sum.scaled == wanted.scaled;
    if (sum.root != wanted.root || (must_be_exact && !is_exact))
        return 0;
    if (vt_is_cell(place))
        return 1 + is_exact;
    unsigned lasting = place >= VT_REGS ? 1 : h->history->fn->preserved >> place & 1 ? 2 : 0;
    return 3 + 3U * is_exact + lasting;
}

static vt_place best_holder(vt_holders *h, vt_sum wanted, bool must_be_exact)
{
    vt_place best = NO_ID;
    unsigned best_merit = 0, compared = 0;
    for (uint32_t *link = &h->lists[wanted.root]; *link && compared < HOLDERS_COMPARED;) {
        vt_link *entry = &h->links.at[*link];
        if (entry->item == best ||
            !has_root(&h->history->values, vt_held_in(h, entry->item), wanted.root)) {
            *link = entry->next;
            continue;
        }
        unsigned own = merit(h, entry->item, wanted, must_be_exact);
        if (own > best_merit) {
            best = entry->item;
            best_merit = own;
        }
        compared++;
        link = &entry->next;
    }
    return best;
}

static vt_id locate(vt_holders *h, vt_id value, bool is_piece);

static vt_id locate_in(vt_holders *h, vt_place place, vt_sum wanted)
{
    vt_history *history = h->history;
    vt_values *values = &history->values;
    vt_sum sum = vt_low_sum(values, vt_held_in(h, place), wanted.bits);
    vt_value held = {.kind = VT_HELD, .bits = (uint16_t)wanted.bits, .label = place};
    if (vt_is_cell(place)) {
        vt_id end = locate(h, vt_at(values, h->contents[place])->a, false);
        if (!end)
            return VT_NONE;
        held.a = vt_address_of(history, end, wanted.bits);
    } else if (place >= VT_REGS) {
        const vt_slot *slot = &history->slots.at[place - vt_first_slot(history->fn)];
        vt_id end = vt_from_sum(values, (vt_sum){VT_FRAME, 64, slot->offset, slot->scaled});
        held.a = vt_address_of(history, end, wanted.bits);
    }
    return vt_from_sum(values, (vt_sum){vt_intern(values, held), wanted.bits,
                                        wanted.offset - sum.offset, wanted.scaled - sum.scaled});
}

static vt_id locate_by_definition(vt_holders *h, vt_id root)
{
    vt_values *values = &h->history->values;
    vt_value made = *vt_at(values, root);
    if (made.kind == VT_LITERAL || made.kind == VT_ENTRY)
        return root;
    if (made.kind != VT_OPERATION && made.kind != VT_EXTENSION)
        return VT_NONE;
    vt_id *operands[] = {&made.a, &made.b, &made.c};
    for (unsigned i = 0; i < 3 && *operands[i]; i++)
        if (!(*operands[i] = locate(h, *operands[i], false)))
            return VT_NONE;
    return vt_intern(values, made);
}

/* DWARF's pieces are registers, memory and literals, but not expressions.  */
static vt_id locate_pieces(vt_holders *h, vt_id value)
{
    vt_values *values = &h->history->values;
    vt_value whole = *vt_at(values, value);
    if (whole.kind == VT_OBJECT)
        return vt_object(values, locate(h, whole.a, false), whole.bits);
    vt_id first = locate(h, whole.a, true);
    return first ? vt_pair(values, first, locate(h, whole.b, true)) : VT_NONE;
}

static vt_id locate(vt_holders *h, vt_id value, bool is_piece)
{
    vt_values *values = &h->history->values;
    vt_sum wanted = vt_as_sum(values, value);
    unsigned kind = vt_at(values, wanted.root)->kind;
    if (!h->budget)
        return VT_NONE;
    h->budget--;
    if (kind == VT_PAIR || kind == VT_OBJECT)
        return value == wanted.root ? locate_pieces(h, value) : VT_NONE;
    if (is_piece ? kind == VT_LITERAL && value == wanted.root
                 : kind <= VT_FRAME || (kind == VT_LITERAL && vt_bits(values, wanted.root) <= 64))
        return value;

    vt_place holder = best_holder(h, wanted, is_piece);
    vt_id found = holder == NO_ID ? VT_NONE : locate_in(h, holder, wanted);
    if (found)
        return found;
    uint32_t n_missed = h->missed.len;
    if (!is_piece && (found = locate_by_definition(h, wanted.root)))
        found = vt_plus(values, found, wanted.bits, wanted.offset, wanted.scaled);
    if (!found || kind == VT_ENTRY || h->missed.len > n_missed)
        VEC_PUSH(values->pool, h->missed, wanted.root);
    return found;
}

vt_id vt_find_location(vt_holders *h, vt_id value)
{
    h->budget = LARGEST_LOCATION;
    h->missed.len = 0;
    return value ? locate(h, value, false) : VT_NONE;
}

vt_id vt_value_at(vt_holders *h, vt_id location)
{
    vt_history *history = h->history;
    vt_values *values = &history->values;
    vt_value node = *vt_at(values, location);
    switch (node.kind) {
    case VT_HELD:
        if (vt_is_cell((vt_place)node.label)) {
            vt_id end = vt_at(values, h->contents[node.label])->a;
            if (!end || vt_address_of(history, end, node.bits) != vt_value_at(h, node.a))
                return VT_NONE;
        }
        return vt_low(values, vt_held_in(h, (vt_place)node.label), node.bits);
    case VT_SUM:
        if (node.a <= VT_FRAME)
            return location;
        return vt_plus(values, vt_value_at(h, node.a), node.bits, node.label,
                       vt_as_sum(values, location).scaled);
    case VT_OPERATION:
    case VT_EXTENSION:
    case VT_PAIR:
    case VT_OBJECT: {
        vt_id *operands[] = {&node.a, &node.b, &node.c};
        for (unsigned i = 0; i < 3 && *operands[i]; i++)
            if (!(*operands[i] = vt_value_at(h, *operands[i])))
                return VT_NONE;
        return vt_intern(values, node);
    }
    default:
        return location;
    }
}
