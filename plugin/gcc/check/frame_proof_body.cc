/* Reads an instruction of the function's own, from its pattern and not from GCC's dataflow.  */
#include "gcc/gcc.h"

#include "gcc/check/frame_proof.h"
#include "gcc/check/stray.h"

static_assert(FIRST_PSEUDO_REGISTER <= FRAMING_MEMORY, "a register's number is its own");

static const framing_place MEMORY = FRAMING_MEMORY * FRAMING_GRANULES;

struct body_reader {
    framing_reader *r;
    framing_step step;
    bool is_asm;
};

framing_regs framing_regs_of(const_hard_reg_set set)
{
    return (framing_regs(set.elts[1]) << 64 | set.elts[0]) &
           (framing_reg(FIRST_PSEUDO_REGISTER) - 1);
}

framing_regs framing_add_places(arena *pool, decltype(framing_reader::places) *list, const_rtx reg)
{
    unsigned bytes = constant_lower_bound(GET_MODE_SIZE(GET_MODE(reg))) / REG_NREGS(reg);
    unsigned granules =
        aarch64_sve_mode_p(GET_MODE(reg)) ? FRAMING_GRANULES : 1 + (bytes > 4) + (bytes > 8);
    framing_regs regs = 0;
    for (unsigned regno = REGNO(reg); regno < END_REGNO(reg); regno++) {
        regs |= framing_reg(regno);
        for (unsigned i = 0; i < granules; i++)
            *VEC_ADD(pool, *list) = regno * FRAMING_GRANULES + i;
    }
    return regs;
}

static void add_to_shape(body_reader *in, uint64_t word)
{
    in->step.shape = (in->step.shape ^ word) * 0x9e3779b97f4a7c15;
    in->step.shape ^= in->step.shape >> 32;
}

static void read_memory(body_reader *in)
{
    if (!(in->step.uses & framing_reg(FRAMING_MEMORY)))
        *VEC_ADD(in->r->pool, in->r->places) = MEMORY;
    in->step.uses |= framing_reg(FRAMING_MEMORY);
}

static void write_memory(body_reader *in)
{
    if (!(in->step.changes & framing_reg(FRAMING_MEMORY)))
        *VEC_ADD(in->r->pool, in->r->results) = MEMORY;
    in->step.changes |= framing_reg(FRAMING_MEMORY);
    in->step.pinned = true;
}

static void read_register(body_reader *in, const_rtx reg)
{
    in->step.uses |= framing_add_places(in->r->pool, &in->r->places, reg);
}

static void write_register(body_reader *in, const_rtx reg)
{
    in->step.changes |= framing_add_places(in->r->pool, &in->r->results, reg);
}

static void read_expression(body_reader *in, rtx x);

/* An asm that is shown a part of the frame knows an address in it.  */
static void read_address(body_reader *in, rtx mem, bool loads, bool stores)
{
    poly_int64 offset, size = GET_MODE_SIZE(GET_MODE(mem));
    add_to_shape(in, GET_MODE(mem));
    if (strip_offset(XEXP(mem, 0), &offset) != stack_pointer_rtx || !offset.is_constant() ||
        !size.is_constant() || known_eq(size, 0) || in->is_asm)
        return read_expression(in, XEXP(mem, 0));
    add_to_shape(in, offset.coeffs[0]);
    read_register(in, stack_pointer_rtx);
    in->step.out_of_bounds |= is_programs_stray_access(mem, offset);
    rtx address = plus_constant(Pmode, stack_pointer_rtx, offset);
    if (loads)
        framing_add_action(in->r->pool, &in->step, framing_action::ACTION_LOAD, NO_ID, address,
                           size);
    if (stores)
        framing_add_action(in->r->pool, &in->step, framing_action::ACTION_STORE, NO_ID, address,
                           size);
}

static void read_destination(body_reader *in, rtx x, bool keeps_some)
{
    add_to_shape(in, GET_CODE(x) + GET_MODE(x) * NUM_RTX_CODE);
    if (REG_P(x)) {
        if (keeps_some)
            read_register(in, x);
        write_register(in, x);
    } else if (MEM_P(x)) {
        read_address(in, x, keeps_some, true);
        write_memory(in);
    } else if (GET_CODE(x) == PARALLEL) {
        for (int i = 0; i < XVECLEN(x, 0); i++)
            if (rtx part = XEXP(XVECEXP(x, 0, i), 0))
                read_destination(in, part, false);
    } else if (GET_CODE(x) != PC && GET_CODE(x) != SCRATCH) {
        for (int i = 1; GET_CODE(x) == ZERO_EXTRACT && i < 3; i++)
            read_expression(in, XEXP(x, i));
        read_destination(in, XEXP(x, 0), true);
    }
}

static void read_clobber(body_reader *in, rtx x)
{
    if (REG_P(x)) {
        in->step.changes |= (framing_reg(REG_NREGS(x)) - 1) << REGNO(x);
    } else if (MEM_P(x)) {
        in->step.reads_frame |= in->is_asm;
        read_address(in, x, false, false);
        write_memory(in);
    }
}

static void read_parts(body_reader *in, rtx x)
{
    const char *format = GET_RTX_FORMAT(GET_CODE(x));
    for (int i = 0; format[i]; i++)
        if (format[i] == 'e' && XEXP(x, i))
            read_expression(in, XEXP(x, i));
        else if (format[i] == 'E')
            for (int k = 0; k < XVECLEN(x, i); k++)
                read_expression(in, XVECEXP(x, i, k));
        else if (format[i] == 'i')
            add_to_shape(in, XINT(x, i));
        else if (format[i] == 'w')
            add_to_shape(in, XWINT(x, i));
        else if (format[i] == 's')
            add_to_shape(in, uintptr_t(XSTR(x, i)));
}

/* Labels are left out, since the ways out of a block are compared.  */
static void read_expression(body_reader *in, rtx x)
{
    rtx_code code = GET_CODE(x);
    if (code == LABEL_REF)
        return;
    add_to_shape(in, code + GET_MODE(x) * NUM_RTX_CODE);
    if (CONST_SCALAR_INT_P(x) || CONST_DOUBLE_P(x) || CONST_POLY_INT_P(x)) {
        add_to_shape(in, uintptr_t(x)); /* Each such constant exists once.  */
    } else if (code == REG) {
        read_register(in, x);
        in->step.lends_frame |= REGNO(x) == STACK_POINTER_REGNUM ||
                                (REGNO(x) == HARD_FRAME_POINTER_REGNUM && frame_pointer_needed);
    } else if (code == MEM) {
        read_address(in, x, true, false);
        read_memory(in);
    } else if (code == SET) {
        read_expression(in, SET_SRC(x));
        read_destination(in, SET_DEST(x), false);
    } else if (code == CLOBBER) {
        read_clobber(in, XEXP(x, 0));
    } else {
        if (GET_RTX_CLASS(code) == RTX_AUTOINC)
            write_register(in, XEXP(x, 0));
        if (code == ASM_OPERANDS || (code == ASM_INPUT && GET_MODE(x) == VOIDmode))
            in->step.unique |= *XSTR(x, 0) != '\0';
        read_parts(in, x);
    }
}

framing_places framing_destroyed_by(const function_abi &callee)
{
    framing_regs whole = framing_regs_of(callee.full_reg_clobbers() & ~global_reg_set);
    framing_regs vectors = (framing_reg(V31_REGNUM) << 1) - framing_reg(V0_REGNUM);
    framing_regs above_8 = framing_regs_of(callee.mode_clobbers(TFmode)) & vectors;
    framing_regs above_16 = framing_regs_of(callee.mode_clobbers(VNx16QImode)) & vectors;
    return {{whole, whole, whole | above_8, whole | above_8 | above_16}};
}

static void read_call(body_reader *in, rtx_insn *call)
{
    function_abi callee = insn_callee_abi(call);
    for (rtx link = CALL_INSN_FUNCTION_USAGE(call); link; link = XEXP(link, 1)) {
        rtx usage = XEXP(link, 0), x = XEXP(usage, 0);
        if (!REG_P(x))
            continue;
        /* A register that everyone preserves is no argument.  It is listed for the unwinder.  */
        if (GET_CODE(usage) == USE &&
            (fixed_regs[REGNO(x)] || callee.clobbers_full_reg_p(REGNO(x)) ||
             crtl->abi->clobbers_full_reg_p(REGNO(x))))
            read_register(in, x);
        else if (GET_CODE(usage) == CLOBBER)
            read_clobber(in, x);
    }
    for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        if (global_regs[regno] && regno != STACK_POINTER_REGNUM) {
            read_register(in, regno_reg_rtx[regno]);
            write_register(in, regno_reg_rtx[regno]);
        }
    write_memory(in);
    in->step.destroys =
        &(*ARENA_RAW(in->r->pool, framing_places, 1) = framing_destroyed_by(callee));
    in->step.leaves = SIBLING_CALL_P(call);
    if (in->step.leaves)
        return;
    read_register(in, stack_pointer_rtx);
    framing_add_action(in->r->pool, &in->step, framing_action::ACTION_LOAD, NO_ID,
                       stack_pointer_rtx, constant_lower_bound(crtl->outgoing_args_size));
}

static bool is_pinned(rtx_insn *insn)
{
    rtx pattern = PATTERN(insn);
    return GET_CODE(pattern) == USE || !NONJUMP_INSN_P(insn) || side_effects_p(pattern) ||
           (cfun->can_throw_non_call_exceptions && insn_could_throw_p(insn)) ||
           (may_trap_p(pattern) && !contains_mem_rtx_p(pattern));
}

framing_step framing_read_body(framing_reader *r, rtx_insn *insn)
{
    rtx pattern = PATTERN(insn);
    body_reader in = {r, {}, asm_noperands(pattern) >= 0 || GET_CODE(pattern) == ASM_INPUT};
    framing_step *step = &in.step;
    step->origin = NO_ID;
    step->first_place = r->places.len;
    step->pinned = is_pinned(insn);
    r->results.len = 0;
    read_expression(&in, pattern);
    if (auto *call = dyn_cast<rtx_call_insn *>(insn))
        read_call(&in, call);
    if (volatile_insn_p(pattern))
        write_memory(&in);
    /* The unwinder gives a landing pad the frame of a call.  */
    if (cfun->can_throw_non_call_exceptions && can_throw_internal(insn))
        read_register(&in, stack_pointer_rtx);
    /* The frame pointer is a fixed register, which GCC leaves to an asm that names it.  */
    if (in.is_asm && !frame_pointer_needed)
        step->changes &= ~framing_reg(HARD_FRAME_POINTER_REGNUM);
    step->n_reads = r->places.len - step->first_place;
    step->n_writes = r->results.len;
    VEC_EACH (result, r->results)
        *VEC_ADD(r->pool, r->places) = *result;
    bool moves = GET_CODE(pattern) == SET && REG_P(SET_DEST(pattern)) && REG_P(SET_SRC(pattern)) &&
                 step->n_reads == step->n_writes;
    step->kind = moves ? FRAMING_MOVE : FRAMING_OPERATION;
    return *step;
}
