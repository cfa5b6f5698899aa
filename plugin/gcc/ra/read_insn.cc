/* Reads one instruction into the model.  What it does to each register comes from its pattern, not
   from its constraints, which sometimes leave out a read.  */
#include "gcc/gcc.h"

#include "gcc/ra/legalise.h"

struct insn_reader {
    reading *r;
    rtx_insn *insn;
    const pattern_facts *facts; /* Null for a pattern without operands.  */
    operand_id first_operand;
    bool pure, writes_back;
    rtx trouble; /* A register or subreg that must be legalised first.  */
    unsigned trouble_role;
};

static value_id add_value(reading *r, machine_mode mode, rtx pseudo)
{
    const ra_view *view = view_of_mode(mode);
    ra_value *value = VEC_ADD(r->pool, r->values);
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        value->units[bank] = view->starts[bank] ? view->count[bank] : 0;
        value->width[bank] = view->width[bank];
    }
    bool is_float = FLOAT_MODE_P(mode);
    value->natural_bank = is_float || VECTOR_MODE_P(mode) ? RA_VECTOR : RA_GENERAL;
    *VEC_ADD(r->pool, r->pseudos) = pseudo;
    return r->values.len - 1;
}

static value_id value_for(reading *r, rtx pseudo)
{
    while (r->value_ids.len <= REGNO(pseudo))
        *VEC_ADD(r->pool, r->value_ids) = NO_ID;
    value_id *id = &r->value_ids.at[REGNO(pseudo)];
    if (*id == NO_ID)
        *id = add_value(r, GET_MODE(pseudo), pseudo);
    return *id;
}

static bool has_a_bank(const ra_value *value)
{
    return value->units[RA_GENERAL] | value->units[RA_VECTOR] | value->units[RA_PREDICATE];
}

/* Confines VALUE to the banks in which SUBREG names whole registers.  Gives null if the subreg is
   better made from a copy, and leaves VALUE alone.  */
static const ra_view *narrow_banks(ra_value *value, const_rtx subreg, unsigned role)
{
    const subreg_view *part = view_of_subreg(subreg);
    ra_value narrowed = *value;
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        if (part->view.first[bank] == RA_NO_UNIT || (role & RA_WRITE && !part->keeps_rest[bank]))
            narrowed.units[bank] = 0;
        narrowed.width[bank] = MAX(narrowed.width[bank], part->view.width[bank]);
    }
    if (paradoxical_subreg_p(subreg) &&
        (!has_a_bank(&narrowed) || (!narrowed.units[RA_GENERAL] && GET_MODE(subreg) == TImode)))
        return nullptr;
    *value = narrowed;
    return &part->view;
}

static unsigned position_of(const rtx *loc)
{
    for (int i = 0; i < recog_data.n_operands; i++)
        if (recog_data.operand_loc[i] == loc)
            return i;
    for (int i = 0; i < recog_data.n_dups; i++)
        if (recog_data.dup_loc[i] == loc)
            return recog_data.dup_num[i];
    return RA_ANYWHERE;
}

static void add_operand(insn_reader *in, rtx *loc, ra_operand operand)
{
    reading *r = in->r;
    operand_id id = r->operands.len;
    if (recog_data.n_dups && operand.position < RA_IN_ADDRESS)
        for (id = in->first_operand; id < r->operands.len; id++)
            if (r->operands.at[id].position == operand.position)
                break;
    if (id == r->operands.len)
        *VEC_ADD(r->pool, r->operands) = operand;
    r->operands.at[id].role |= operand.role;
    if (operand.value >= RA_REGS || SUBREG_P(*loc))
        *VEC_ADD(r->pool, r->sites) = {loc, id};
}

static bool is_allocatable(const reading *r, unsigned regno)
{
    ra_reg reg = model_reg(regno);
    return reg != RA_NO_REG && r->fn.allocatable[reg / RA_BANK_SIZE] >> reg % RA_BANK_SIZE & 1;
}

static void read_hard_reg(insn_reader *in, rtx *loc, unsigned role, unsigned position)
{
    unsigned regno = REG_P(*loc) ? REGNO(*loc) : subreg_regno(*loc);
    if (role & RA_WRITE) {
        in->pure &= role & RA_EARLY && regno == CC_REGNUM;
        /* Frame offsets from a stack pointer that moves would not be constant.  */
        if (regno == STACK_POINTER_REGNUM)
            frame_pointer_needed = true;
    }
    if (model_reg(regno) == RA_NO_REG || regno == STACK_POINTER_REGNUM)
        return;
    add_operand(in, loc,
                {view_of_mode(GET_MODE(*loc)), model_reg(regno), uint8_t(role), uint8_t(position)});
}

static void note_trouble(insn_reader *in, rtx x, unsigned role)
{
    if (!in->trouble)
        in->trouble = x;
    if (rtx_equal_p(in->trouble, x))
        in->trouble_role |= role;
}

/* CONTEXT is the position of a register that is no operand of the pattern.  */
static void read_register(insn_reader *in, rtx *loc, unsigned role, unsigned context)
{
    reading *r = in->r;
    rtx x = *loc, reg = without_subreg(x);
    unsigned position = in->facts ? position_of(loc) : unsigned(RA_ANYWHERE);
    if (position == RA_ANYWHERE) {
        position = context;
    } else {
        /* An asm may say that it reads an output.  A call's result has no constraint to say otherwise.  */
        role &= ~RA_EARLY;
        role |= in->facts->operands[position].is_input && !CALL_P(in->insn) ? RA_READ : 0;
    }
    if (!REG_P(reg) || is_soft_pointer(reg) || (is_pseudo(reg) && memory_home(r->fixes, reg)))
        return note_trouble(in, x, role);
    /* Instructions name the stack pointer only whole or as a word.  */
    if (REGNO(reg) == STACK_POINTER_REGNUM && x != reg && GET_MODE(x) != SImode)
        return note_trouble(in, x, role);
    if (HARD_REGISTER_P(reg))
        return read_hard_reg(in, loc, role, position);

    value_id id = value_for(r, reg);
    ra_value *value = &r->values.at[id];
    const ra_view *view = x == reg ? view_of_mode(GET_MODE(x)) : narrow_banks(value, x, role);
    if (!has_a_bank(value))
        keep_in_memory(r->fixes, reg);
    if (!view || !has_a_bank(value))
        return note_trouble(in, x, role);
    add_operand(in, loc, {view, id, uint8_t(role), uint8_t(position)});
}

static void read_scratch(insn_reader *in, rtx *loc)
{
    unsigned position = in->facts ? position_of(loc) : unsigned(RA_ANYWHERE);
    if (position == RA_ANYWHERE || !(in->facts->enabled & ~in->facts->operands[position].anything))
        return;
    add_operand(in, loc,
                {view_of_mode(GET_MODE(*loc)), add_value(in->r, GET_MODE(*loc), NULL_RTX), RA_WRITE,
                 uint8_t(position)});
}

static void read_expression(insn_reader *in, rtx *loc, unsigned context);

static void read_memory(insn_reader *in, rtx *loc)
{
    reading *r = in->r;
    rtx mem = *loc, *address = &XEXP(mem, 0);
    in->pure &= !MEM_VOLATILE_P(mem);
    if (!is_frame_address(*address))
        return read_expression(in, address, RA_IN_ADDRESS);
    unsigned position = in->facts ? position_of(loc) : unsigned(RA_ANYWHERE);
    if (in->facts && position == RA_ANYWHERE && GET_MODE(mem) != BLKmode && !recog_data.is_asm)
        return read_expression(in, address, RA_IN_ADDRESS);
    poly_int64 offset;
    bool in_arguments = REGNO(strip_offset(*address, &offset)) == ARG_POINTER_REGNUM;
    const operand_facts *operand =
        position == RA_ANYWHERE ? nullptr : &in->facts->operands[position];
    *VEC_ADD(r->pool, r->frame_sites) = {r->insns.len,
                                         in_arguments,
                                         in->facts && recog_data.is_asm,
                                         {operand, GET_MODE(mem), 0},
                                         to_stack_offset(offset)};
    *VEC_ADD(r->pool, r->frame_mems) = mem;
}

static void read_destination(insn_reader *in, rtx *loc, unsigned role)
{
    rtx x = *loc;
    switch (GET_CODE(x)) {
    case REG:
    case SUBREG:
        return read_register(in, loc, role, RA_ANYWHERE);
    case SCRATCH:
        return read_scratch(in, loc);
    case ZERO_EXTRACT:
        read_expression(in, &XEXP(x, 1), RA_ANYWHERE);
        read_expression(in, &XEXP(x, 2), RA_ANYWHERE);
        /* Fall through.  */
    case STRICT_LOW_PART:
        return read_destination(in, &XEXP(x, 0), RA_READ | RA_WRITE);
    case PARALLEL:
        for (int i = 0; i < XVECLEN(x, 0); i++)
            if (XEXP(XVECEXP(x, 0, i), 0))
                read_destination(in, &XEXP(XVECEXP(x, 0, i), 0), role);
        return;
    default:
        in->pure = false;
        return read_expression(in, loc, RA_ANYWHERE);
    }
}

static void read_expression(insn_reader *in, rtx *loc, unsigned context)
{
    rtx x = *loc;
    switch (GET_CODE(x)) {
    case SUBREG:
        if (!OBJECT_P(SUBREG_REG(x)))
            break;
        /* Fall through.  */
    case REG:
        return read_register(in, loc, RA_READ,
                             GET_MODE_CLASS(GET_MODE(x)) == MODE_INT ? unsigned(RA_IN_ADDRESS)
                                                                     : context);
    case MEM:
        return read_memory(in, loc);
    case SET:
        read_expression(in, &SET_SRC(x), RA_ANYWHERE);
        return read_destination(in, &SET_DEST(x), RA_WRITE);
    case CLOBBER:
        /* A call may take its address from a register that it clobbers.  */
        return read_destination(in, &XEXP(x, 0), CALL_P(in->insn) ? RA_WRITE : RA_WRITE | RA_EARLY);
    case PRE_INC:
    case PRE_DEC:
    case POST_INC:
    case POST_DEC:
    case PRE_MODIFY:
    case POST_MODIFY:
        in->pure = false;
        in->writes_back = true;
        if (GET_RTX_LENGTH(GET_CODE(x)) == 2 && !CONSTANT_P(XEXP(XEXP(x, 1), 1)))
            read_expression(in, &XEXP(XEXP(x, 1), 1), RA_IN_ADDRESS);
        read_register(in, &XEXP(x, 0), RA_READ | RA_WRITE | RA_EARLY, RA_IN_ADDRESS);
        if (GET_RTX_LENGTH(GET_CODE(x)) == 2 && !in->trouble && is_placeable(XEXP(x, 0)))
            *VEC_ADD(in->r->pool, in->r->sites) = {&XEXP(XEXP(x, 1), 0), in->r->operands.len - 1};
        return;
    case UNSPEC_VOLATILE:
    case CALL:
    case TRAP_IF:
    case PREFETCH:
    case USE:
        in->pure = false;
        break;
    case CONST_INT:
    case CONST_WIDE_INT:
    case CONST_POLY_INT:
    case CONST_DOUBLE:
    case CONST_VECTOR:
    case CONST:
    case HIGH:
    case SYMBOL_REF:
    case LABEL_REF:
        return;
    default:
        break;
    }
    each_part(x, [=](rtx *part) { read_expression(in, part, context); });
}

/* The outputs of an asm share one list of inputs, so it is read by operands.  Its clobbers may
   name a register any number of times.  */
static void read_asm(insn_reader *in)
{
    rtx pattern = PATTERN(in->insn);
    in->pure = false;
    for (int i = 0; i < recog_data.n_operands; i++)
        if (in->facts->operands[i].is_output)
            read_destination(in, recog_data.operand_loc[i], RA_WRITE);
        else
            read_expression(in, recog_data.operand_loc[i], RA_ANYWHERE);
    HARD_REG_SET clobbered = {};
    for (int i = 0; GET_CODE(pattern) == PARALLEL && i < XVECLEN(pattern, 0); i++) {
        rtx part = XVECEXP(pattern, 0, i);
        if (GET_CODE(part) != CLOBBER)
            continue;
        rtx x = XEXP(part, 0);
        if (REG_P(x) && HARD_REGISTER_P(x)) {
            if (in_hard_reg_set_p(clobbered, GET_MODE(x), REGNO(x)))
                continue;
            add_to_hard_reg_set(&clobbered, GET_MODE(x), REGNO(x));
        }
        read_expression(in, &XVECEXP(pattern, 0, i), RA_ANYWHERE);
    }
}

static bool mentions_unallocated(rtx x)
{
    return find_expression(&x, [](rtx part) { return is_pseudo(part) || is_soft_pointer(part); });
}

/* A USE or CLOBBER of memory generates no code, so it need not keep an address alive.  */
static void read_marker(insn_reader *in, rtx *loc)
{
    rtx x = XEXP(*loc, 0);
    if (MEM_P(x) && !is_frame_address(XEXP(x, 0)) && mentions_unallocated(x))
        XEXP(*loc, 0) = gen_rtx_MEM(BLKmode, gen_rtx_SCRATCH(Pmode));
    read_expression(in, loc, RA_ANYWHERE);
    in->pure = false;
}

static ra_clobbers clobbers_of_abi(const function_abi &abi)
{
    ra_clobbers clobbers;
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        clobbers.all[bank] = bank_mask(abi.full_reg_clobbers(), bank);
    clobbers.above_8_bytes = bank_mask(abi.mode_clobbers(TFmode), RA_VECTOR);
    clobbers.above_16_bytes = bank_mask(abi.mode_clobbers(VNx16QImode), RA_VECTOR);
    return clobbers;
}

static const ra_clobbers *read_call(insn_reader *in)
{
    static const ra_clobbers everything = {{~0U, ~0U, ~0U}, ~0U, ~0U};
    ra_clobbers *clobbers = ARENA_RAW(in->r->pool, ra_clobbers, 1);
    *clobbers = clobbers_of_abi(insn_callee_abi(in->insn));
    in->facts = nullptr;
    for (rtx link = CALL_INSN_FUNCTION_USAGE(in->insn); link; link = XEXP(link, 1)) {
        rtx usage = XEXP(link, 0);
        ra_reg reg = GET_CODE(usage) == CLOBBER && REG_P(XEXP(usage, 0))
                         ? model_reg(REGNO(XEXP(usage, 0)))
                         : +RA_NO_REG;
        if (reg != RA_NO_REG)
            clobbers->all[reg / RA_BANK_SIZE] |= ((1U << REG_NREGS(XEXP(usage, 0))) - 1)
                                                 << reg % RA_BANK_SIZE;
        else if (GET_CODE(usage) != SET)
            read_marker(in, &XEXP(link, 0));
    }
    if (may_switch_streaming_mode() && !SIBLING_CALL_P(in->insn))
        for (unsigned regno = R10_REGNUM; regno <= R17_REGNUM; regno++)
            *VEC_ADD(in->r->pool, in->r->operands) = {view_of_mode(DImode), regno,
                                                      RA_WRITE | RA_EARLY, RA_ANYWHERE};
    /* Control may come back after such a call with nothing restored but the frame.  */
    bool comes_back = cfun->has_nonlocal_label ||
                      (cfun->calls_setjmp && find_reg_note(in->insn, REG_SETJMP, NULL_RTX));
    return comes_back ? &everything : clobbers;
}

/* Deaths are stale, and a note that names a pseudo would be wrong wherever that is put.  */
static void drop_notes(rtx_insn *insn)
{
    for (rtx *link = &REG_NOTES(insn); *link;) {
        reg_note kind = REG_NOTE_KIND(*link);
        if (kind == REG_DEAD || kind == REG_UNUSED || kind == REG_INC ||
            (GET_CODE(*link) == EXPR_LIST && XEXP(*link, 0) &&
             mentions_unallocated(XEXP(*link, 0))))
            *link = XEXP(*link, 1);
        else
            link = &XEXP(*link, 1);
    }
}

/* True for a pseudo, a part of one, or a hard register that we could have handed out.  */
static bool is_movable(const reading *r, rtx x)
{
    if (is_pseudo(without_subreg(x)))
        return true;
    return REG_P(x) && is_allocatable(r, REGNO(x)) && is_allocatable(r, END_REGNO(x) - 1);
}

/* Reads the patterns that need no constraints.  Gives false for any other.  */
static bool read_simple(insn_reader *in, ra_insn *model, insn_origin *origin)
{
    rtx pattern = PATTERN(in->insn);
    switch (GET_CODE(pattern)) {
    case SET:
        if (!is_movable(in->r, SET_DEST(pattern)))
            return false;
        if (is_movable(in->r, SET_SRC(pattern))) {
            model->kind = RA_INSN_COPY;
            read_register(in, &SET_DEST(pattern), RA_WRITE, RA_ANYWHERE);
            read_register(in, &SET_SRC(pattern), RA_READ, RA_ANYWHERE);
            return true;
        }
        origin->how = making_of(in->insn);
        if (origin->how == MADE_AS_WRITTEN)
            return false;
        read_register(in, &SET_DEST(pattern), RA_WRITE, RA_IN_ADDRESS);
        model->kind = is_pseudo(SET_DEST(pattern)) ? RA_INSN_CONSTANT : RA_INSN_PLAIN;
        model->remat_cost = making_cost(origin->how, pattern);
        return true;
    case CLOBBER:
        if (is_pseudo(without_subreg(XEXP(pattern, 0)))) {
            model->kind = RA_INSN_UNDEFINE;
            read_register(in, &XEXP(pattern, 0), RA_WRITE, RA_ANYWHERE);
            return true;
        }
        /* Fall through.  */
    case USE:
        read_marker(in, &PATTERN(in->insn));
        return true;
    default:
        return GET_CODE(pattern) == ASM_INPUT;
    }
}

static bool is_word_extension(rtx pattern)
{
    if (GET_CODE(pattern) != SET || !is_pseudo(SET_DEST(pattern)) ||
        GET_MODE(SET_DEST(pattern)) != DImode)
        return false;
    rtx source = SET_SRC(pattern);
    return (GET_CODE(source) == ZERO_EXTEND || GET_CODE(source) == SIGN_EXTEND) &&
           is_pseudo(XEXP(source, 0)) && GET_MODE(XEXP(source, 0)) == SImode;
}

static void classify(const insn_reader *in, ra_insn *model)
{
    rtx pattern = PATTERN(in->insn);
    if (!in->pure || (cfun->can_throw_non_call_exceptions && !insn_nothrow_p(in->insn)))
        return;
    for (operand_id id = in->first_operand; id < in->r->operands.len; id++)
        if (in->r->operands.at[id].role & RA_WRITE)
            model->kind = RA_INSN_PURE;
    if (GET_CODE(pattern) == SET && is_pseudo(SET_DEST(pattern)) && CONSTANT_P(SET_SRC(pattern)) &&
        (model->remat_cost = making_cost(MADE_AS_WRITTEN, pattern)))
        model->kind = RA_INSN_CONSTANT;
    /* The checker knows that an extension keeps its operand only in an original instruction.  */
    else if (is_word_extension(pattern) && INSN_UID(in->insn) < in->r->fixes->first_new_uid)
        model->kind = RA_INSN_EXTEND;
}

/* True for a USE or CLOBBER that says nothing about any register that will exist.  */
static bool is_void_marker(const reading *r, rtx pattern)
{
    if (GET_CODE(pattern) != USE && GET_CODE(pattern) != CLOBBER)
        return false;
    rtx x = without_subreg(XEXP(pattern, 0));
    if (!is_pseudo(x))
        return is_soft_pointer(x) || (!OBJECT_P(x) && mentions_unallocated(x)) ||
               GET_CODE(x) == CONCAT;
    return GET_CODE(pattern) == USE || memory_home(r->fixes, x) || x != XEXP(pattern, 0);
}

bool read_insn(reading *r, rtx_insn *insn, bool ends_block)
{
    if (is_void_marker(r, PATTERN(insn))) {
        delete_insn(insn);
        return false;
    }
    insn_reader in = {r, insn, nullptr, r->operands.len, NONJUMP_INSN_P(insn), false, NULL_RTX, 0};
    ra_insn model = {nullptr, nullptr, 1, in.first_operand, 0, RA_INSN_PLAIN, 0, 0, 0};
    insn_origin origin = {insn, r->sites.len, MADE_AS_WRITTEN, false};
    uint32_t frame_sites = r->frame_sites.len;
    recog_data.n_dups = 0;
    if (!read_simple(&in, &model, &origin)) {
        in.facts = remaining_facts(r->fixes, insn);
        model.form = &in.facts->form;
        model.alternatives = insn_alternatives(in.facts);
        if (optimize && free_hard_output(r->fixes, insn, in.facts, model.alternatives))
            return false;
        if (recog_data.is_asm && free_clobbered_operand(r->fixes, insn, in.facts))
            return false;
        if (recog_data.is_asm)
            read_asm(&in);
        else
            read_expression(&in, &PATTERN(insn), RA_ANYWHERE);
        classify(&in, &model);
    }
    if (in.trouble || !model.alternatives) {
        r->operands.len = in.first_operand;
        r->sites.len = origin.first_site;
        r->frame_sites.len = r->frame_mems.len = frame_sites;
        if (--r->fixes->patience < 0)
            fatal_insn("rtlbe cannot make this instruction fit its constraints:", insn);
        if (!in.trouble)
            legalise_operands(r->fixes, insn, in.facts);
        else if (model.kind != RA_INSN_UNDEFINE)
            legalise_register(r->fixes, insn, in.trouble, in.trouble_role);
        return false;
    }
    if (CALL_P(insn))
        model.clobbers = read_call(&in);
    if (ends_block && control_flow_insn_p(insn))
        model.kind = RA_INSN_BRANCH;
    if (REG_NOTES(insn))
        drop_notes(insn);
    if (r->operands.len - in.first_operand > UINT16_MAX)
        fatal_error(INSN_LOCATION(insn), "rtlbe: an instruction names more than %d registers",
                    UINT16_MAX);
    model.n_operands = r->operands.len - in.first_operand;
    origin.writes_back = in.writes_back;
    *VEC_ADD(r->pool, r->insns) = model;
    *VEC_ADD(r->pool, r->insn_origins) = origin;
    return true;
}
