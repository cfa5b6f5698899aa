#include "gcc/gcc.h"

#include "gcc/ra/stack.h"

static poly_int64 slot_size(unsigned width)
{
    return GET_MODE_SIZE(unit_mode(RA_VECTOR, width));
}

static rtx frame_base(void)
{
    return frame_pointer_needed ? hard_frame_pointer_rtx : stack_pointer_rtx;
}

static stack_frame lay_out(const stack_target *target, const stack_area *areas, const ra_mask *used)
{
    stack_frame frame;
    frame_offset = to_poly(target->floor);
    for (const stack_area *area = areas; area != areas + STACK_AREAS; area++) {
        if (maybe_ne(to_poly(area->size), 0))
            assign_stack_local_1(BLKmode, to_poly(area->size), area->alignment * BITS_PER_UNIT, 0);
        frame.areas[area->kind] = to_stack_offset(frame_offset);
    }
    if (maybe_ne(frame_offset, 0))
        assign_stack_local_1(BLKmode, 0, STACK_BOUNDARY, 0);

    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        MASK_EACH (index, used[bank])
            df_set_regs_ever_live(gcc_regno(bank * RA_BANK_SIZE + index), true);
    if (frame_pointer_needed)
        df_set_regs_ever_live(HARD_FRAME_POINTER_REGNUM, true);
    targetm.compute_frame_layout();
    poly_int64 locals, arguments;
    INITIAL_ELIMINATION_OFFSET(FRAME_POINTER_REGNUM, REGNO(frame_base()), locals);
    INITIAL_ELIMINATION_OFFSET(ARG_POINTER_REGNUM, REGNO(frame_base()), arguments);
    frame.locals = to_stack_offset(locals);
    frame.arguments = to_stack_offset(arguments);
    return frame;
}

poly_int64 offset_from_base(const stack_layout *stack, rtx address)
{
    poly_int64 offset = REG_P(address) ? 0 : rtx_to_poly_int64(XEXP(address, 1));
    rtx pointer = REG_P(address) ? address : XEXP(address, 0);
    return offset + (REGNO(pointer) == FRAME_POINTER_REGNUM
                         ? stack->locals_offset
                         : to_poly(stack->settled.frame.arguments));
}

rtx frame_address_now(const stack_layout *stack, rtx address)
{
    return plus_constant(Pmode, stack->base, offset_from_base(stack, address));
}

poly_int64 slot_offset(const stack_layout *stack, unsigned width, slot_id slot)
{
    return to_poly(stack->settled.frame.areas[width]) + slot * slot_size(width);
}

static rtx sum(rtx reg, poly_int64 offset)
{
    return known_eq(offset, 0) ? reg : gen_rtx_PLUS(Pmode, reg, gen_int_mode(offset, Pmode));
}

void emit_base_plus(const stack_layout *stack, rtx reg, poly_int64 offset)
{
    rtx from = stack->base;
    HOST_WIDE_INT fixed = offset.coeffs[0] - offset.coeffs[1];
    if (abs_hwi(fixed) >> 2 * ADD_BITS) {
        aarch64_expand_mov_immediate(reg, GEN_INT(fixed));
        emit_insn(gen_rtx_SET(reg, gen_rtx_PLUS(Pmode, from, reg)));
        offset -= fixed;
        from = reg;
    }
    for (; from != reg || maybe_ne(offset, 0); from = reg) {
        poly_int64 addend = to_poly(stack_first_addend(to_stack_offset(offset)));
        emit_insn(gen_rtx_SET(reg, sum(from, addend)));
        offset -= addend;
    }
}

static bool reaches(stack_access access, stack_offset distance)
{
    const operand_facts *operand = static_cast<const operand_facts *>(access.operand);
    machine_mode mode = machine_mode(access.mode);
    unsigned alternative = access.alternative;
    poly_int64 offset = to_poly(distance);
    if (!operand || (operand->any_memory >> alternative & 1 && takes_any_address(operand))) {
        unsigned size = GET_MODE_SIZE(mode).coeffs[0];
        if (offset.is_constant() && GET_MODE_SIZE(mode).coeffs[1] == 0 && size && size <= 8 &&
            !VECTOR_MODE_P(mode) && offset.coeffs[0] % size == 0 &&
            IN_RANGE(offset.coeffs[0], 0, ADD_MASK * size))
            return true;
    }
    rtx address = sum(stack_pointer_rtx, offset);
    if (operand) {
        /* A constraint can take what the predicate does not, and the other way round.  An asm has
           no predicate, but only an address that suits the mode can be printed.  */
        rtx mem = gen_rtx_MEM(mode, address);
        const insn_operand_data *declared = declaration_of(operand);
        if (!(memory_alternatives(operand, mem) >> alternative & 1))
            return false;
        if (declared)
            return declared->predicate(mem, declared->mode);
        return operand->anything >> alternative & 1 || strict_memory_address_p(mode, address);
    }
    return aarch64_legitimate_address_p(mode, address, true,
                                        aarch64_sve_mode_p(mode) ? ADDR_QUERY_ANY : ADDR_QUERY_M);
}

stack_layout settle_stack(const reading *r, const ra_request *request)
{
    stack_target target = {lay_out,
                           reaches,
                           {},
                           {},
                           !TARGET_SIMD,
                           r->frame_sites.at,
                           r->frame_sites.len,
                           to_stack_offset(frame_offset)};
    for (unsigned width = 0; width < RA_WIDTHS; width++) {
        target.slot_size[width] = to_stack_offset(slot_size(width));
        for (unsigned bank = 0; bank < RA_BANKS; bank++)
            target.slot_mode[bank][width] = unit_mode(bank, width);
    }
    settlement settled = stack_settle(&r->fn, request, &target, r->pool);
    if (settled.allocation.fault || settled.allocation.answer.impossible != NO_ID ||
        settled.out_of_reach)
        frame_offset = to_poly(target.floor);
    return {settled, frame_base(), to_poly(settled.frame.locals)};
}

/* Emits what sets the spare register REGNO to ANCHOR from the base.  */
static rtx set_anchor(const stack_layout *stack, unsigned regno, stack_offset anchor)
{
    rtx reg = gen_raw_REG(Pmode, regno);
    df_set_regs_ever_live(regno, true);
    emit_base_plus(stack, reg, to_poly(anchor));
    return reg;
}

rtx stack_memory(const stack_layout *stack, machine_mode mode, poly_int64 offset)
{
    rtx mem = gen_rtx_MEM(mode, sum(frame_pointer_rtx, offset));
    set_mem_attrs_for_spill(mem);
    XEXP(mem, 0) = sum(stack->base, offset + stack->locals_offset);
    return mem;
}

rtx reach_stack_memory(const stack_layout *stack, machine_mode mode, poly_int64 offset,
                       ra_mask spare)
{
    rtx mem = stack_memory(stack, mode, offset);
    offset += stack->locals_offset;
    stack_access access = {nullptr, mode, 0};
    if (reaches(access, to_stack_offset(offset)))
        return mem;
    spare |= stack->settled.reserved;
    gcc_assert(spare);
    stack_offset anchor = stack_anchor_for(reaches, access, to_stack_offset(offset));
    XEXP(mem, 0) = sum(set_anchor(stack, __builtin_ctz(spare), anchor), offset - to_poly(anchor));
    return mem;
}

void rewrite_frame_sites(const stack_layout *stack, const reading *r, uint32_t first, uint32_t end)
{
    const stack_route *routes = stack->settled.routes;
    rtx anchored[RA_BANK_SIZE];
    for (uint32_t i = first; i < end; i++) {
        rtx *address = &XEXP(r->frame_mems.at[i], 0);
        poly_int64 offset = offset_from_base(stack, *address);
        if (!routes || routes[i].reg == RA_NO_REG) {
            *address = sum(stack->base, offset);
            continue;
        }
        if (routes[i].sets_up) {
            rtx_insn *insn = r->insn_origins.at[r->frame_sites.at[i].insn].insn;
            start_sequence();
            anchored[routes[i].reg] = set_anchor(stack, routes[i].reg, routes[i].anchor);
            rtx_insn *setup = get_insns();
            end_sequence();
            emit_insn_before_setloc(setup, insn, INSN_LOCATION(insn));
        }
        *address = sum(anchored[routes[i].reg], offset - to_poly(routes[i].anchor));
    }
}
