/* Makes the changes that `cse' proposes.  The target must recognise each new instruction.  */
#include "gcc/gcc.h"

#include "gcc/cse/cse_session.h"
#include "gcc/editing.h"

static void log_insn(const cse_session *s, const char *heading, char sign, const rtx_insn *insn)
{
    if (!s->context->dump)
        return;
    if (heading)
        fprintf(s->context->dump, "%s\n", heading);
    log_pattern(s->context->dump, sign, insn, PATTERN(insn));
}

static rtx edited(const cse_session *s, const ex_edit *edit)
{
    machine_mode mode = machine_mode(ex_at(&s->fn, edit->node)->type);
    if (edit->form == ex_edit::EX_TO_NUMBER)
        return GEN_INT(edit->amount);
    if (edit->form == ex_edit::EX_TO_COPY)
        return copy_rtx(*s->places.at[edit->other]);
    rtx reg =
        HARD_REGISTER_NUM_P(edit->var) ? gen_rtx_REG(mode, edit->var) : regno_reg_rtx[edit->var];
    if (edit->form == ex_edit::EX_TO_LOW_PART)
        return gen_rtx_raw_SUBREG(mode, reg, 0);
    if (edit->form != ex_edit::EX_TO_INDEXED)
        return edit->amount ? plus_constant(mode, reg, edit->amount) : reg;
    rtx index = copy_rtx(*s->places.at[edit->other]);
    if (edit->amount != 1)
        index = gen_rtx_MULT(mode, index, GEN_INT(edit->amount));
    return REG_P(index) ? gen_rtx_PLUS(mode, reg, index) : gen_rtx_PLUS(mode, index, reg);
}

/* The target takes some additions that it must later split in two.  An immediate that changes
   nothing is left to GCC's propagation, which simplifies the whole operation.  */
static bool is_good_immediate(const cse_session *s, insn_id id, const ex_edit *edit)
{
    if (!(ex_at(&s->fn, edit->node)->traits & EX_TAKES_NUMBER))
        return true;
    const ex_node *user = ex_at(&s->fn, edit->node + 1);
    if (!insn_nothrow_p(s->rtl.at[id]) || user->operation == EX_STORE)
        return user->operation == EX_STORE && !edit->amount;
    if (user->label == PLUS)
        return edit->amount && aarch64_plus_immediate(GEN_INT(edit->amount), VOIDmode);
    return user->label == COMPARE || (edit->amount && edit->amount != -1);
}

bool rewrite_exprs(ex_function *fn, insn_id id, const ex_edit *edits, uint32_t count,
                   change_kind kind)
{
    cse_session *s = session_of(fn);
    rtx_insn *insn = s->rtl.at[id];
    if (!may_change() || (edits->form == ex_edit::EX_TO_NUMBER && !is_good_immediate(s, id, edits)))
        return false;
    if (edits->form == ex_edit::EX_TO_INDEXED && !insn_nothrow_p(insn))
        return false;
    if (edits->form == ex_edit::EX_TO_LOW_PART &&
        !validate_subreg(GET_MODE(*s->places.at[edits->node]), PSEUDO_REGNO_MODE(edits->var),
                         regno_reg_rtx[edits->var], 0))
        return false;
    log_insn(s, change_names[kind], '-', insn);
    for (const ex_edit *edit = edits; edit != edits + count; edit++)
        validate_change(insn, s->places.at[edit->node], edited(s, edit), true);
    /* A jump that goes nowhere is no instruction of the target's, and is soon deleted.  */
    if (noop_move_p(insn) && JUMP_P(insn))
        confirm_change_group();
    else if (!apply_change_group()) {
        if (s->context->dump)
            fputs("  refused\n", s->context->dump);
        return false;
    }
    log_insn(s, nullptr, '+', insn);
    note_change(kind, insn);
    reread_exprs(s, id);
    return true;
}

/* Emits the assignment of VALUE to a new pseudo, and gives that.  */
static rtx assign(machine_mode mode, rtx value)
{
    rtx reg = gen_reg_rtx(mode);
    emit_insn(gen_rtx_SET(reg, value));
    return reg;
}

/* Puts what EMIT emits after AFTER, in BLOCK.  Gives EMIT's result, or null if the target lacks one
   of the instructions.  */
template <typename emitter>
static rtx insert_after(cse_session *s, rtx_insn *after, basic_block block, location_t location,
                        change_kind kind, emitter emit)
{
    start_sequence();
    rtx result = emit();
    rtx_insn *first = get_insns();
    end_sequence();
    add_variables(s);
    for (rtx_insn *insn = first; insn; insn = NEXT_INSN(insn))
        if (recog_memoized(insn) < 0)
            return nullptr;
    rtx_insn *last = emit_insn_after_noloc(first, after, block);
    for (rtx_insn *insn = first; insn != NEXT_INSN(last); insn = NEXT_INSN(insn)) {
        INSN_LOCATION(insn) = location;
        log_insn(s, insn == first ? change_names[kind] : nullptr, '+', insn);
        add_exprs(s, insn, block->index);
    }
    return result;
}

/* The last instruction of BLOCK that a new one may follow, or null.  It goes before the jump and its
   comparison.  Any other end of a block may set an operand.  */
static rtx_insn *last_place_in(basic_block block)
{
    rtx_insn *end = BB_END(block);
    if (block->index == ENTRY_BLOCK || !control_flow_insn_p(end))
        return end;
    if (!onlyjump_p(end))
        return nullptr;
    rtx_insn *test = prev_nonnote_nondebug_insn_bb(end);
    bool compares = test && GET_CODE(PATTERN(test)) == SET &&
                    GET_MODE_CLASS(GET_MODE(SET_DEST(PATTERN(test)))) == MODE_CC &&
                    HARD_REGISTER_P(SET_DEST(PATTERN(test))) && !side_effects_p(PATTERN(test));
    return PREV_INSN(compares ? test : end);
}

var_id insert_expr(ex_function *fn, block_id b, insn_id id, const ex_edit *edit, change_kind kind)
{
    cse_session *s = session_of(fn);
    const rtx_insn *insn = s->rtl.at[id];
    basic_block block = b == NO_ID ? BLOCK_FOR_INSN(insn) : BASIC_BLOCK_FOR_FN(cfun, b);
    rtx_insn *after = b == NO_ID ? PREV_INSN(insn) : last_place_in(block);
    if (!may_change() || !after)
        return NO_ID;
    machine_mode mode = machine_mode(ex_at(fn, edit->node)->type);
    location_t location = b == NO_ID ? INSN_LOCATION(insn) : UNKNOWN_LOCATION;
    rtx result = insert_after(s, after, block, location, kind, [&] {
        rtx value = edited(s, edit);
        if (edit->form == ex_edit::EX_TO_SUM && !aarch64_plus_immediate(XEXP(value, 1), mode))
            XEXP(value, 1) = assign(mode, XEXP(value, 1));
        return assign(mode, value);
    });
    if (result)
        note_change(kind, s->rtl.at[id]);
    return result ? REGNO(result) : NO_ID;
}

/* Emits PIECE, extended with zeros to MODE.  */
static rtx widen(const ex_piece *piece, machine_mode mode)
{
    machine_mode narrow = int_mode_for_size(piece->size * BITS_PER_UNIT, 0).require();
    if (piece->var == NO_ID)
        return assign(mode, gen_int_mode(piece->amount & GET_MODE_MASK(narrow), mode));
    return assign(mode, gen_rtx_ZERO_EXTEND(mode, gen_lowpart(narrow, regno_reg_rtx[piece->var])));
}

bool assemble_pieces(ex_function *fn, insn_id id, node_id load, const ex_piece *pieces,
                     uint32_t count)
{
    cse_session *s = session_of(fn);
    rtx_insn *insn = s->rtl.at[id];
    machine_mode loaded = machine_mode(ex_at(fn, load)->type);
    machine_mode mode = loaded == DImode ? E_DImode : E_SImode;
    bool are_integers = SCALAR_INT_MODE_P(loaded);
    for (uint32_t i = 0; i < count; i++)
        are_integers &= pieces[i].var == NO_ID || fn->vars.at[pieces[i].var].is_integer;
    if (!may_change() || BYTES_BIG_ENDIAN || !are_integers)
        return false;
    rtx whole = insert_after(
        s, PREV_INSN(insn), BLOCK_FOR_INSN(insn), INSN_LOCATION(insn), CHANGE_LOAD_ASSEMBLED, [&] {
            rtx sum = widen(pieces, mode);
            for (uint32_t i = 1, offset = pieces->size; i < count; offset += pieces[i++].size) {
                rtx shifted = gen_rtx_ASHIFT(mode, widen(pieces + i, mode), GEN_INT(8 * offset));
                sum = assign(mode, gen_rtx_IOR(mode, sum, assign(mode, shifted)));
            }
            return mode == loaded ? sum : assign(loaded, gen_lowpart(loaded, sum));
        });
    ex_edit edit = {load, ex_edit::EX_TO_VARIABLE, whole ? REGNO(whole) : NO_ID, NO_ID, 0};
    return whole && rewrite_exprs(fn, id, &edit, 1, CHANGE_LOAD_ASSEMBLED);
}

/* Remarks and debug information name a pseudo after its variable.  */
static void pass_on_name(const_rtx from, rtx to)
{
    if (REG_USERVAR_P(to) || !REG_EXPR(from) || (REG_EXPR(to) && !REG_USERVAR_P(from)))
        return;
    REG_ATTRS(to) = REG_ATTRS(from);
    REG_USERVAR_P(to) = REG_USERVAR_P(from);
}

bool remove_assignment(ex_function *fn, insn_id id, var_id holder, change_kind kind)
{
    cse_session *s = session_of(fn);
    rtx_insn *insn = s->rtl.at[id];
    if (!may_change())
        return false;
    log_insn(s, change_names[kind], '-', insn);
    note_change(kind, insn);
    if (holder != NO_ID)
        pass_on_name(SET_DEST(PATTERN(insn)), regno_reg_rtx[holder]);
    if (kind == CHANGE_UNREAD_ASSIGNMENT)
        note_lost_pseudo(s, insn, holder);
    ex_count(fn, id, -1);
    fn->insns.at[id].traits |= EX_GONE;
    delete_insn(insn);
    return true;
}
