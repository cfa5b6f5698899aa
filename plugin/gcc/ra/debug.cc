/* Tells debug instructions where their pseudos are at that point of the code.  GCC's variable
   tracking follows the values on from there.  A pseudo that is dead or in a slot is named earlier,
   while a register still holds it:

                                     debug D#1 => x0
       r94 = r93 + 1         =>      x0 = x0 + 1
       debug n => r93                debug n => D#1

   To name the slot itself would be wrong, since the scheduler moves debug instructions past
   stores.  That is done only at the start of a block, for what earlier blocks have stored.  A pseudo
   that died before the block has one temporary, which is bound after each of its definitions.  */
#include "gcc/gcc.h"

#include "gcc/editing.h"
#include "gcc/ra/write.h"
#include "gcc/vregs/vregs.h"

/* What a slot holds at the current place, if that is in BLOCK.  */
struct slot_contents {
    block_id block;
    const ra_edit *store; /* Null if it has not changed since the block began...  */
    rtx name;             /* ...and then this stands for it.  */
};

struct debug_query {
    const ra_writer *w;
    slot_contents *slots[RA_WIDTHS];
    const ra_edit *next_edit; /* The first that comes after SITE.  */
    const debug_site *site;
    bool lost;
    rtx *dead_names; /* By value: the temporary for one that some bind needs long after it died.  */
};

/* COUNT units of VALUE from FIRST on, seen as MODE.  */
struct value_part {
    value_id value;
    unsigned first, count;
    machine_mode mode;
};

static rtx slot_as(const ra_writer *w, machine_mode mode, ra_location slot)
{
    poly_int64 offset = slot_offset(w->stack, slot.width, slot.index);
    machine_mode whole = unit_mode(RA_VECTOR, slot.width);
    if (!known_le(GET_MODE_SIZE(mode), GET_MODE_SIZE(whole)))
        return NULL_RTX;
    return stack_memory(w->stack, mode, offset + subreg_lowpart_offset(mode, whole));
}

static rtx constant_as(const ra_writer *w, machine_mode mode, insn_id id)
{
    const insn_origin *origin = &w->r->insn_origins.at[id];
    rtx set = PATTERN(origin->insn);
    machine_mode own = GET_MODE(SET_DEST(set));
    rtx x = thing_made_now(w->stack, origin->how, set);
    if (own == mode)
        return x;
    return paradoxical_subreg_p(mode, own)
               ? NULL_RTX
               : simplify_subreg(mode, x, own, subreg_lowpart_offset(mode, own));
}

static rtx unit_at(const ra_writer *w, machine_mode mode, ra_location place)
{
    switch (place.kind) {
    case RA_IN_REG:
        return gen_raw_REG(mode, gcc_regno(place.index));
    case RA_IN_SLOT:
        return slot_as(w, mode, place);
    case RA_REMATERIALISED:
        return constant_as(w, mode, place.index);
    default:
        return NULL_RTX;
    }
}

/* True if EDIT runs before the place that follows instruction AFTER of BLOCK.  */
static bool runs_before(const ra_edit *edit, block_id block, insn_id after)
{
    if (edit->block != block)
        return edit->block < block;
    return edit->insn == NO_ID || (after != NO_ID && edit->insn <= after);
}

static void go_to_site(debug_query *q, const debug_site *site)
{
    const ra_edit *end = q->w->result->answer.edits + q->w->result->answer.n_edits,
                  *edit = q->next_edit;
    for (; edit != end && runs_before(edit, site->block, site->after); edit++)
        if (edit->kind == RA_EDIT_STORE)
            q->slots[edit->width][edit->slot] = {edit->block, edit, NULL_RTX};
    q->next_edit = edit;
    q->site = site;
    q->lost = false;
}

static rtx name_of_stored(const ra_writer *w, const ra_edit *store)
{
    rtx *name = &w->stored_names[store - w->result->answer.edits];
    machine_mode mode =
        slot_mode(w, store->value, store->from / RA_BANK_SIZE, store->width, store->slot);
    if (!*name)
        *name = make_debug_expr_from_rtl(gen_raw_REG(mode, gcc_regno(store->from)));
    return *name;
}

/* Tracking knows a slot's contents only in the mode in which they were stored.  */
static rtx name_on_arrival(const ra_writer *w, block_id block, value_part part, ra_location slot)
{
    machine_mode mode = slot_mode(w, ra_namesake(w->result, part.value, part.first),
                                  w->result->bank_of[part.value], slot.width, slot.index);
    return name_before(slot_as(w, mode, slot),
                       NEXT_INSN(bb_note(w->r->block_origins.at[block].block)));
}

/* What stands for PART, which is in SLOT after the instruction AFTER.  */
static rtx part_in_slot(const debug_query *q, value_part part, ra_location slot, insn_id after)
{
    block_id block = q->site->block;
    slot_contents *held = &q->slots[slot.width][slot.index];
    if (held->block != block)
        *held = {block, nullptr, name_on_arrival(q->w, block, part, slot)};
    if (held->store && !runs_before(held->store, block, after))
        return NULL_RTX;
    rtx name = held->store ? name_of_stored(q->w, held->store) : held->name;
    machine_mode stored = GET_MODE(name);
    if (stored == part.mode)
        return name;
    if (!GET_MODE_SIZE(stored).is_constant() ||
        maybe_gt(GET_MODE_SIZE(part.mode), GET_MODE_SIZE(stored)))
        return NULL_RTX;
    return gen_rtx_raw_SUBREG(part.mode, name, subreg_lowpart_offset(part.mode, stored));
}

/* What stands for PART at the query's instruction, or null if it is not in one place.  */
static rtx part_now(const debug_query *q, value_part part)
{
    const ra_writer *w = q->w;
    block_id block = q->site->block;
    insn_id after = ra_last_seen(w->result, part.value, part.first, block, q->site->after);
    ra_location place = ra_locate(w->result, part.value, part.first, block, after);
    for (unsigned i = 1; i < part.count; i++) {
        ra_location next = ra_locate(w->result, part.value, part.first + i, block, after);
        if (place.kind != RA_IN_REG || next.kind != place.kind || next.index != place.index + i ||
            ra_last_seen(w->result, part.value, part.first + i, block, q->site->after) != after)
            return NULL_RTX;
    }
    if (place.kind == RA_IN_SLOT)
        return part_in_slot(q, part, place, after);
    rtx reg = unit_at(w, part.mode, place);
    if (place.kind != RA_IN_REG || after == q->site->after)
        return reg;
    insn_id next = after == NO_ID ? w->r->blocks.at[block].first_insn : after + 1;
    return name_before(reg, w->r->insn_origins.at[next].insn);
}

/* A pseudo of two general registers that lie apart.  Only a variable itself can be in pieces.  */
static rtx halves_now(const debug_query *q, rtx pseudo, value_id value)
{
    rtx_insn *insn = q->site->insn;
    if (INSN_VAR_LOCATION_LOC(insn) != pseudo ||
        TREE_CODE(INSN_VAR_LOCATION_DECL(insn)) == DEBUG_EXPR_DECL ||
        q->w->result->bank_of[value] != RA_GENERAL ||
        maybe_ne(GET_MODE_SIZE(GET_MODE(pseudo)), 2 * UNITS_PER_WORD))
        return NULL_RTX;
    rtx first = part_now(q, {value, 0, 1, word_mode}),
        second = part_now(q, {value, 1, 1, word_mode});
    return first && second && !CONSTANT_P(first) && !CONSTANT_P(second)
               ? gen_rtx_CONCAT(GET_MODE(pseudo), first, second)
               : NULL_RTX;
}

static rtx pseudo_now(const debug_query *q, rtx x)
{
    const ra_writer *w = q->w;
    rtx pseudo = without_subreg(x), whole = memory_home(w->r->fixes, pseudo);
    value_id value = value_of(w->r, pseudo);
    if (whole) {
        whole = replace_equiv_address_nv(whole, frame_address_now(w->stack, XEXP(whole, 0)));
    } else if (value != NO_ID) {
        unsigned bank = w->result->bank_of[value], units = w->r->values.at[value].units[bank];
        const ra_view *part = x != pseudo && units > 1 ? &view_of_subreg(x)->view : nullptr;
        if (part && part->first[bank] != RA_NO_UNIT)
            return part_now(q, {value, part->first[bank], part->count[bank], GET_MODE(x)});
        whole = part_now(q, {value, 0, units, GET_MODE(pseudo)});
        whole = whole ? whole : halves_now(q, pseudo, value);
        if (rtx name = whole ? NULL_RTX : q->dead_names[value];
            name && DEBUG_EXPR_TREE_DECL(name) != INSN_VAR_LOCATION_DECL(q->site->insn))
            whole = name;
    }
    if (!whole || x == pseudo)
        return whole;
    /* Tracking follows a register's value only in the mode in which it is moved and stored.  */
    if (REG_P(whole))
        return gen_rtx_raw_SUBREG(GET_MODE(x), whole, SUBREG_BYTE(x));
    rtx simpler = simplify_subreg(GET_MODE(x), whole, GET_MODE(pseudo), SUBREG_BYTE(x));
    if (simpler || GET_MODE(whole) == VOIDmode || SUBREG_P(whole))
        return simpler;
    return gen_rtx_raw_SUBREG(GET_MODE(x), whole, SUBREG_BYTE(x));
}

static rtx replace_register(rtx x, const_rtx, void *data)
{
    debug_query *q = static_cast<debug_query *>(data);
    if (is_frame_address(x))
        return frame_address_now(q->w->stack, x);
    if (is_soft_pointer(x))
        q->lost = true;
    if (!is_pseudo(without_subreg(x)))
        return NULL_RTX;
    rtx now = pseudo_now(q, x);
    q->lost |= !now;
    return now ? now : x;
}

/* Where `fast` keeps PSEUDO for all of its life, or null.  */
static rtx home_of(const ra_writer *w, rtx pseudo)
{
    value_id id = value_of(w->r, pseudo);
    if (rtx memory = memory_home(w->r->fixes, pseudo); memory || id == NO_ID)
        return memory;
    machine_mode mode = GET_MODE(pseudo);
    unsigned units = ra_count_units(w->result, id), size;
    if (ra_home_register(w->result, id) != RA_NO_REG)
        return pseudo;
    if (units > 1 && !GET_MODE_BITSIZE(mode).is_constant(&size))
        return NULL_RTX;
    machine_mode each = units > 1 ? int_mode_for_size(size / units, 0).else_blk() : mode;
    rtvec pieces = rtvec_alloc(units);
    for (unsigned i = 0; i < units; i++) {
        rtx piece = unit_at(w, each, ra_home(w->result, id, i));
        if (!piece)
            return NULL_RTX;
        RTVEC_ELT(pieces, i) = piece;
    }
    return units > 1 ? gen_rtx_CONCATN(mode, pieces) : RTVEC_ELT(pieces, 0);
}

/* HOME may be a pseudo, a pair of them, or memory that one points to.  */
static void write_declaration(tree decl, rtx home, void *writer)
{
    auto names_pseudo = [](rtx x) { return is_pseudo(x); };
    if (home != DECL_RTL_IF_SET(decl) || !find_expression(&home, names_pseudo))
        return;
    rtx now = copy_rtx(home);
    walk_rtl(&now, [&](rtx *place) {
        rtx found =
            is_pseudo(*place) ? home_of(static_cast<const ra_writer *>(writer), *place) : NULL_RTX;
        *place = found ? found : *place;
        return !found;
    });
    /* A piece must tell its size, which an integer does not and a vector does.  */
    if (GET_CODE(now) == CONCAT && GET_MODE(now) == CDImode)
        each_part(now, [](rtx *piece) {
            *piece = CONST_INT_P(*piece) ? lowpart_subreg(V8QImode, *piece, DImode) : *piece;
        });
    SET_DECL_RTL(decl, now);
}

/* Where tracking finds no place at all for a variable, GCC gives it its own register throughout,
   though that holds other values too.  */
static void forget_own_register(tree decl)
{
    rtx own = VAR_P(decl) ? DECL_RTL_IF_SET(decl) : NULL_RTX;
    if (own && is_pseudo(without_subreg(own)))
        SET_DECL_RTL(decl, NULL_RTX);
}

/* Makes the temporaries.  False if none is needed.  */
static bool name_dead_values(const debug_query *q)
{
    const ra_writer *w = q->w;
    bool has_any = false;
    VEC_EACH (site, w->r->debug_sites)
        each_expression(INSN_VAR_LOCATION_LOC(site->insn), [&](rtx x) {
            value_id value = is_pseudo(x) ? value_of(w->r, x) : NO_ID;
            if (value == NO_ID || q->dead_names[value] || ra_count_units(w->result, value) != 1)
                return;
            insn_id last = ra_last_seen(w->result, value, 0, site->block, site->after);
            if (ra_locate(w->result, value, 0, site->block, last).kind == RA_NOWHERE) {
                q->dead_names[value] = make_debug_expr_from_rtl(x);
                has_any = true;
            }
        });
    return has_any;
}

/* Calls VISIT with the site of each new bind of a temporary that the instruction ID assigns.  */
template <typename visitor>
static void bind_results(const debug_query *q, block_id block, insn_id id, visitor visit)
{
    const reading *r = q->w->r;
    const ra_insn *insn = &r->insns.at[id];
    for (unsigned i = 0; i < insn->n_operands; i++) {
        const ra_operand *operand = &r->operands.at[insn->first_operand + i];
        rtx name = operand->role & RA_WRITE ? q->dead_names[operand->value] : NULL_RTX;
        if (!name)
            continue;
        rtx binding = debug_binding(name, r->pseudos.at[operand->value]);
        if (rtx_insn *bind = bind_after(r->insn_origins.at[id].insn, binding))
            visit({bind, block, id});
    }
}

/* Calls VISIT with each site in the order of the code, those of the temporaries too.  */
template <typename visitor> static void each_site(const debug_query *q, visitor visit)
{
    const reading *r = q->w->r;
    const debug_site *next = r->debug_sites.at, *end = next + r->debug_sites.len;
    for (block_id b = name_dead_values(q) ? 0 : NO_ID; b < r->blocks.len; b++)
        for (insn_id id = r->blocks.at[b].first_insn; id < r->blocks.at[b].end_insn; id++) {
            for (; next != end && (next->block < b || (next->block == b && next->after + 1 <= id));
                 next++)
                visit(*next);
            bind_results(q, b, id, visit);
        }
    std::for_each(next, end, visit);
}

static void write_bindings(ra_writer *w)
{
    arena *pool = w->r->pool;
    debug_query query = {w,       {},    w->result->answer.edits,
                         nullptr, false, ARENA_ZERO(pool, rtx, w->r->values.len)};
    for (unsigned width = 0; width < RA_WIDTHS; width++)
        query.slots[width] = ARENA_ONES(pool, slot_contents, w->result->answer.n_slots[width]);
    w->stored_names = ARENA_ZERO(pool, rtx, w->result->answer.n_edits);
    each_site(&query, [&](const debug_site &site) {
        go_to_site(&query, &site);
        rtx now = simplify_replace_fn_rtx(INSN_VAR_LOCATION_LOC(site.insn), NULL_RTX,
                                          replace_register, &query);
        INSN_VAR_LOCATION_LOC(site.insn) = query.lost ? gen_rtx_UNKNOWN_VAR_LOC() : now;
        forget_own_register(INSN_VAR_LOCATION_DECL(site.insn));
    });
}

void write_debug_locations(ra_writer *w)
{
    if (w->r->debug_sites.len)
        write_bindings(w);
    if (!optimize && write_symbols != NO_DEBUG)
        vregs_visit_homes(write_declaration, w);
}
