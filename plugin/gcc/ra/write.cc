/* A pseudo that has one register for all of its life becomes that register where it stands, since
   all its uses share one REG.  So most instructions are not touched at all.  */
#include "gcc/gcc.h"

#include "reload.h"

#include "gcc/editing.h"
#include "gcc/ra/legalise.h"
#include "gcc/ra/write.h"

static void turn_pseudos_into_homes(const ra_writer *w)
{
    for (value_id id = RA_REGS; id < w->r->values.len; id++) {
        rtx pseudo = w->r->pseudos.at[id];
        ra_reg home = pseudo ? ra_home_register(w->result, id) : +RA_NO_REG;
        if (home != RA_NO_REG)
            set_regno_raw(pseudo, gcc_regno(home), ra_count_units(w->result, id));
    }
}

/* X, a register, subreg or scratch, in the hard register REGNO.  */
static rtx in_hard_reg(rtx x, unsigned regno)
{
    if (REG_P(x) && REGNO(x) == regno)
        return x;
    if (GET_CODE(x) == SCRATCH)
        return gen_raw_REG(GET_MODE(x), regno);
    rtx inner = without_subreg(x);
    rtx reg =
        gen_rtx_REG_offset(inner, GET_MODE(x), regno, x == inner ? 0 : subreg_memory_offset(x));
    ORIGINAL_REGNO(reg) = ORIGINAL_REGNO(inner);
    REG_POINTER(reg) = x == inner && REG_POINTER(x);
    return reg;
}

/* Without Advanced SIMD no instruction copies a whole vector register.  */
static void emit_register_move(const ra_writer *w, ra_reg to, ra_reg from, unsigned width,
                               ra_mask spare)
{
    bool crosses = to / RA_BANK_SIZE != from / RA_BANK_SIZE;
    machine_mode mode = crosses && width == RA_16_BYTES ? TImode
                        : crosses                       ? unit_mode(RA_GENERAL, width)
                                                        : unit_mode(to / RA_BANK_SIZE, width);
    rtx source = gen_raw_REG(mode, gcc_regno(from));
    if (mode == TFmode) {
        rtx mem = reach_stack_memory(w->stack, mode,
                                     to_poly(w->stack->settled.frame.areas[STACK_BOUNCE]), spare);
        emit_insn(gen_rtx_SET(mem, source));
        source = copy_rtx(mem);
    }
    emit_insn(gen_rtx_SET(gen_raw_REG(mode, gcc_regno(to)), source));
}

/* The value's own mode lets debug information follow it.  */
machine_mode slot_mode(const ra_writer *w, value_id value, unsigned bank, unsigned width,
                       slot_id slot)
{
    machine_mode plain = unit_mode(bank, width);
    rtx pseudo = value == NO_ID ? NULL_RTX : w->r->pseudos.at[value];
    machine_mode own = pseudo ? GET_MODE(pseudo) : plain;
    if (own == plain || !TARGET_SIMD || width > RA_16_BYTES ||
        maybe_ne(GET_MODE_SIZE(own), GET_MODE_SIZE(plain)) ||
        w->r->values.at[value].units[bank] != 1)
        return plain;
    if (VECTOR_MODE_P(own)) {
        /* The target supports vectors of one element, but has no pattern that moves them.  */
        bool has_move = targetm.vector_mode_supported_p(own) && maybe_gt(GET_MODE_NUNITS(own), 1);
        return bank == RA_VECTOR && has_move ? own : plain;
    }
    if (own == TImode || own == TFmode) {
        poly_int64 offset = slot_offset(w->stack, width, slot) + w->stack->locals_offset;
        return strict_memory_address_p(own, plus_constant(Pmode, w->stack->base, offset)) ? own
                                                                                          : plain;
    }
    return own == SImode || own == DImode || own == SFmode || own == DFmode ? own : plain;
}

static void emit_remat(const ra_writer *w, const ra_edit *edit)
{
    const insn_origin *origin = &w->r->insn_origins.at[edit->constant];
    rtx set = PATTERN(origin->insn);
    emit_making(w->stack, origin->how, set,
                gen_raw_REG(GET_MODE(SET_DEST(set)), gcc_regno(edit->to)));
}

static void emit_edit(const ra_writer *w, const ra_edit *edit)
{
    ra_mask spare = w->result->spare_at_edit[edit - w->result->answer.edits];
    if (edit->kind == RA_EDIT_MOVE)
        return emit_register_move(w, edit->to, edit->from, edit->width, spare);
    if (edit->kind == RA_EDIT_REMAT)
        return emit_remat(w, edit);
    bool loads = edit->kind == RA_EDIT_LOAD;
    ra_reg reg = loads ? edit->to : edit->from;
    machine_mode mode = slot_mode(w, edit->value, reg / RA_BANK_SIZE, edit->width, edit->slot);
    if (!spare && loads && reg < RA_BANK_SIZE)
        spare = 1U << reg;
    rtx mem =
        reach_stack_memory(w->stack, mode, slot_offset(w->stack, edit->width, edit->slot), spare);
    rtx hard = gen_raw_REG(mode, gcc_regno(reg));
    if (rtx name = w->stored_names ? w->stored_names[edit - w->result->answer.edits] : NULL_RTX)
        emit_debug_insn(debug_binding(name, hard));
    emit_insn(loads ? gen_rtx_SET(hard, mem) : gen_rtx_SET(mem, hard));
}

/* Gives true if SEQUENCE waits on an edge.  */
static bool insert_edits(const ra_writer *w, const ra_edit *place, rtx_insn *sequence)
{
    const block_origin *origin = &w->r->block_origins.at[place->block];
    if (place->insn != NO_ID) {
        rtx_insn *insn = w->r->insn_origins.at[place->insn].insn;
        if (place->after)
            emit_insn_after_setloc(sequence, insn, INSN_LOCATION(insn));
        else
            emit_insn_before_setloc(sequence, insn, INSN_LOCATION(insn));
        return false;
    }
    set_insn_locations(sequence, UNKNOWN_LOCATION);
    if (origin->block && origin->block != ENTRY_BLOCK_PTR_FOR_FN(cfun)) {
        emit_insn_after_noloc(sequence, bb_note(origin->block), origin->block);
        return false;
    }
    insert_insn_on_edge(sequence,
                        origin->block ? single_succ_edge(origin->block) : origin->on_edge);
    return true;
}

static bool write_edits(const ra_writer *w)
{
    bool on_edges = false;
    const ra_edit *end = w->result->answer.edits + w->result->answer.n_edits;
    for (const ra_edit *edit = w->result->answer.edits; edit != end;) {
        const ra_edit *first = edit;
        start_sequence();
        for (; edit != end && edit->block == first->block && edit->insn == first->insn &&
               edit->after == first->after;
             edit++)
            emit_edit(w, edit);
        rtx_insn *sequence = get_insns();
        end_sequence();
        on_edges |= insert_edits(w, first, sequence);
    }
    return on_edges;
}

/* Puts SEQUENCE, which is being emitted, in the place of INSN.  */
static void replace_insn(rtx_insn *insn)
{
    rtx_insn *sequence = get_insns();
    end_sequence();
    emit_insn_before_setloc(sequence, insn, INSN_LOCATION(insn));
    delete_insn(insn);
}

static void write_making(const ra_writer *w, const insn_origin *origin)
{
    rtx set = PATTERN(origin->insn);
    if (origin->how == MADE_FROM_FRAME) {
        poly_int64 offset = offset_from_base(w->stack, SET_SRC(set));
        if (offset.is_constant() && aarch64_uimm12_shift(offset.coeffs[0])) {
            SET_SRC(set) = frame_address_now(w->stack, SET_SRC(set));
            INSN_CODE(origin->insn) = -1;
            return;
        }
    }
    start_sequence();
    emit_making(w->stack, origin->how, set, SET_DEST(set));
    replace_insn(origin->insn);
}

static void write_copy_without_simd(const ra_writer *w, insn_id id)
{
    const ra_insn *copy = &w->r->insns.at[id];
    const ra_reg *regs = w->result->answer.regs + copy->first_operand;
    rtx target = SET_DEST(PATTERN(w->r->insn_origins.at[id].insn));
    if ((regs[0] < RA_BANK_SIZE && regs[1] < RA_BANK_SIZE) || aarch64_sve_mode_p(GET_MODE(target)))
        return;
    start_sequence();
    emit_register_move(w, regs[0], regs[1],
                       w->r->operands.at[copy->first_operand].view->width[RA_VECTOR],
                       w->result->spare_before[id]);
    replace_insn(w->r->insn_origins.at[id].insn);
}

static void write_insn(const ra_writer *w, insn_id id)
{
    const reading *r = w->r;
    const insn_origin *origin = &r->insn_origins.at[id];
    for (uint32_t i = origin->first_site; i < origin[1].first_site; i++) {
        const reg_site *site = &r->sites.at[i];
        *site->loc = in_hard_reg(*site->loc, gcc_regno(w->result->answer.regs[site->operand]));
    }
    if (w->result->answer.fate[id] == RA_SWAPPED)
        swap_commutative_pair(origin->insn, r->insns.at[id].form->commutative);
    if (origin->writes_back)
        add_auto_inc_notes(origin->insn, PATTERN(origin->insn));
    if (origin->how != MADE_AS_WRITTEN)
        write_making(w, origin);
    else if (r->insns.at[id].kind == RA_INSN_COPY && !TARGET_SIMD)
        write_copy_without_simd(w, id);
}

/* Unoptimised, a statement that only copies one `register' variable to another must still have an
   instruction for a debugger to stop at.  */
static void remove_from_code(rtx_insn *insn)
{
    rtx set = optimize ? NULL_RTX : PATTERN(insn);
    if (set && GET_CODE(set) == SET && REG_P(SET_DEST(set)) && REG_USERVAR_P(SET_DEST(set)) &&
        REG_P(SET_SRC(set)) && REG_USERVAR_P(SET_SRC(set)))
        emit_insn_before_setloc(gen_nop(), insn, INSN_LOCATION(insn));
    delete_insn(insn);
}

void write_code(const ra_writer *w)
{
    const reading *r = w->r;
    bool on_edges = write_edits(w);
    turn_pseudos_into_homes(w);
    for (insn_id id = 0, site = 0; id < r->insns.len; id++) {
        uint32_t first = site;
        while (site != r->frame_sites.len && r->frame_sites.at[site].insn == id)
            site++;
        if (w->result->answer.fate[id] == RA_REMOVED) {
            remove_from_code(r->insn_origins.at[id].insn);
            continue;
        }
        if (site != first)
            rewrite_frame_sites(w->stack, r, first, site);
        write_insn(w, id);
    }
    if (on_edges)
        commit_edge_insertions();
}
