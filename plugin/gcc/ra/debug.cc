/* Tells debug instructions where their pseudos are at that point of the code.  Tracking a variable
   on from there is the work of GCC's own later pass.  */
#include "gcc/gcc.h"

#include "gcc/ra/write.h"

struct debug_query {
    const ra_writer *w;
    const debug_site *site;
    bool lost;
};

static rtx frame_address_now(const ra_writer *w, rtx address)
{
    return plus_constant(Pmode, w->stack->base, offset_from_base(w->stack, address));
}

static rtx slot_as(const ra_writer *w, machine_mode mode, ra_location slot)
{
    poly_int64 offset = slot_offset(w->stack, slot.width, slot.index);
    machine_mode whole = unit_mode(RA_VECTOR, slot.width);
    if (!known_le(GET_MODE_SIZE(mode), GET_MODE_SIZE(whole)))
        return NULL_RTX;
    return stack_memory(w->stack, mode, offset + subreg_lowpart_offset(mode, whole));
}

/* COUNT units of VALUE from FIRST on, seen as MODE, or null if they are not in one place.  */
static rtx units_now(const debug_query *q, value_id value, unsigned first, unsigned count,
                     machine_mode mode)
{
    const ra_writer *w = q->w;
    ra_location place = ra_locate(w->result, value, first, q->site->block, q->site->after);
    for (unsigned i = 1; i < count; i++) {
        ra_location next = ra_locate(w->result, value, first + i, q->site->block, q->site->after);
        if (place.kind != ra_location::RA_IN_REG || next.kind != place.kind ||
            next.index != place.index + i)
            return NULL_RTX;
    }
    if (place.kind == ra_location::RA_IN_REG)
        return gen_raw_REG(mode, gcc_regno(place.index));
    if (place.kind == ra_location::RA_IN_SLOT)
        return slot_as(w, mode, place);
    if (place.kind == ra_location::RA_NOWHERE)
        return NULL_RTX;
    const insn_origin *origin = &w->r->insn_origins.at[place.index];
    rtx set = PATTERN(origin->insn);
    if (GET_MODE(SET_DEST(set)) != mode)
        return NULL_RTX;
    return origin->makes_frame_address ? frame_address_now(w, SET_SRC(set))
                                       : copy_rtx(SET_SRC(set));
}

static rtx pseudo_now(const debug_query *q, rtx x)
{
    const ra_writer *w = q->w;
    rtx pseudo = without_subreg(x), whole = memory_home(w->r->fixes, pseudo);
    value_id value = value_of(w->r, pseudo);
    if (whole) {
        whole = replace_equiv_address_nv(whole, frame_address_now(w, XEXP(whole, 0)));
    } else if (value != NO_ID) {
        unsigned bank = ra_bank_of(w->result, value), units = w->r->values.at[value].units[bank];
        const ra_view *part = x != pseudo && units > 1 ? &view_of_subreg(x)->view : nullptr;
        if (part && part->first[bank] != RA_NO_UNIT)
            return units_now(q, value, part->first[bank], part->count[bank], GET_MODE(x));
        whole = units_now(q, value, 0, units, GET_MODE(pseudo));
    }
    if (!whole || x == pseudo)
        return whole;
    rtx simpler = simplify_subreg(GET_MODE(x), whole, GET_MODE(pseudo), SUBREG_BYTE(x));
    if (simpler || GET_MODE(whole) == VOIDmode)
        return simpler;
    return gen_rtx_raw_SUBREG(GET_MODE(x), whole, SUBREG_BYTE(x));
}

static rtx replace_register(rtx x, const_rtx, void *data)
{
    debug_query *q = static_cast<debug_query *>(data);
    if (is_frame_address(x))
        return frame_address_now(q->w, x);
    if (is_soft_pointer(x))
        q->lost = true;
    if (!is_pseudo(without_subreg(x)))
        return NULL_RTX;
    rtx now = pseudo_now(q, x);
    q->lost |= !now;
    return now ? now : x;
}

/* A variable that `fast` kept in a slot is there for all of its life.  */
static void write_declarations(const ra_writer *w)
{
    for (value_id id = RA_REGS; id < w->r->values.len; id++) {
        rtx pseudo = w->r->pseudos.at[id];
        tree decl = pseudo && REG_USERVAR_P(pseudo) ? REG_EXPR(pseudo) : NULL_TREE;
        if (!decl || !HAS_RTL_P(decl) || DECL_RTL_IF_SET(decl) != pseudo ||
            w->r->values.at[id].units[ra_bank_of(w->result, id)] != 1)
            continue;
        ra_location home = ra_home(w->result, id, 0);
        rtx mem =
            home.kind == ra_location::RA_IN_SLOT ? slot_as(w, GET_MODE(pseudo), home) : NULL_RTX;
        if (mem)
            SET_DECL_RTL(decl, mem);
    }
}

void write_debug_locations(const ra_writer *w)
{
    VEC_EACH (site, w->r->debug_sites) {
        debug_query query = {w, site, false};
        rtx now = simplify_replace_fn_rtx(INSN_VAR_LOCATION_LOC(site->insn), NULL_RTX,
                                          replace_register, &query);
        INSN_VAR_LOCATION_LOC(site->insn) = query.lost ? gen_rtx_UNKNOWN_VAR_LOC() : now;
    }
    if (!optimize)
        write_declarations(w);
}
