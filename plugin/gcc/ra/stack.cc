#include "gcc/gcc.h"

#include "gcc/ra/stack.h"

/* An `add' takes 12 bits, shifted by 12 or not.  */
enum { ADD_BITS = 12, ADD_MASK = (1 << ADD_BITS) - 1 };

static poly_int64 slot_size(unsigned width)
{
    return GET_MODE_SIZE(unit_mode(RA_VECTOR, width));
}

static poly_int64 grow_frame(poly_int64 size, unsigned alignment)
{
    if (maybe_ne(size, 0))
        assign_stack_local_1(BLKmode, size, alignment * BITS_PER_UNIT, 0);
    return frame_offset;
}

static bool copies_wide_vectors(const reading *r, const ra_allocation *result)
{
    for (value_id id = RA_REGS; id < r->values.len; id++)
        if (result->bank_of[id] == RA_VECTOR && r->values.at[id].width[RA_VECTOR] == RA_16_BYTES)
            return true;
    return false;
}

/* The frame grows towards the base, so the narrow slots, whose reach is shortest, come last.  */
void lay_out_stack(stack_layout *stack, const reading *r, const ra_allocation *result)
{
    const uint32_t *count = result->answer.n_slots;
    stack->slots[RA_SCALABLE_PREDICATE] =
        grow_frame(CEIL(count[RA_SCALABLE_PREDICATE], 8) * BYTES_PER_SVE_VECTOR, 16);
    stack->slots[RA_SCALABLE_VECTOR] =
        grow_frame(count[RA_SCALABLE_VECTOR] * BYTES_PER_SVE_VECTOR, 16);
    for (unsigned width : {RA_16_BYTES, RA_8_BYTES, RA_4_BYTES})
        stack->slots[width] = grow_frame(count[width] * (4 << width), 4 << width);
    stack->bounce = grow_frame(!TARGET_SIMD && copies_wide_vectors(r, result) ? 16 : 0, 16);
    if (maybe_ne(frame_offset, 0))
        assign_stack_local_1(BLKmode, 0, STACK_BOUNDARY, 0);

    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        MASK_EACH (index, result->used[bank] | (bank == RA_GENERAL ? stack->reserved : 0))
            df_set_regs_ever_live(gcc_regno(bank * RA_BANK_SIZE + index), true);
    if (frame_pointer_needed)
        df_set_regs_ever_live(HARD_FRAME_POINTER_REGNUM, true);
    targetm.compute_frame_layout();
    stack->base = frame_pointer_needed ? hard_frame_pointer_rtx : stack_pointer_rtx;
    INITIAL_ELIMINATION_OFFSET(FRAME_POINTER_REGNUM, REGNO(stack->base), stack->locals_offset);
    INITIAL_ELIMINATION_OFFSET(ARG_POINTER_REGNUM, REGNO(stack->base), stack->args_offset);
}

poly_int64 offset_from_base(const stack_layout *stack, rtx address)
{
    poly_int64 offset = REG_P(address) ? 0 : rtx_to_poly_int64(XEXP(address, 1));
    rtx pointer = REG_P(address) ? address : XEXP(address, 0);
    return offset +
           (REGNO(pointer) == FRAME_POINTER_REGNUM ? stack->locals_offset : stack->args_offset);
}

poly_int64 slot_offset(const stack_layout *stack, unsigned width, slot_id slot)
{
    return stack->slots[width] + slot * slot_size(width);
}

static rtx sum(rtx reg, poly_int64 offset)
{
    return known_eq(offset, 0) ? reg : gen_rtx_PLUS(Pmode, reg, gen_int_mode(offset, Pmode));
}

/* The largest part of OFFSET that one instruction can add.  The scalable part comes last.  */
static poly_int64 first_addend(poly_int64 offset)
{
    HOST_WIDE_INT scalable = offset.coeffs[1], fixed = offset.coeffs[0] - scalable;
    HOST_WIDE_INT size = abs_hwi(fixed);
    if (fixed)
        return (fixed < 0 ? -1 : 1) * (size > ADD_MASK ? size & ~HOST_WIDE_INT(ADD_MASK) : size);
    HOST_WIDE_INT step = scalable % 16 ? scalable % 16 : MAX(MIN(scalable, 31 * 16), -32 * 16);
    return poly_int64(step, step);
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
        poly_int64 addend = first_addend(offset);
        emit_insn(gen_rtx_SET(reg, sum(from, addend)));
        offset -= addend;
    }
}

/* True if OPERAND in ALTERNATIVE, or else any move, can access MODE at OFFSET from a register.  */
static bool reaches(machine_mode mode, poly_int64 offset, const operand_facts *operand = nullptr,
                    unsigned alternative = 0)
{
    if (!operand || (operand->any_memory >> alternative & 1 && takes_any_address(operand))) {
        unsigned size = GET_MODE_SIZE(mode).coeffs[0];
        if (offset.is_constant() && GET_MODE_SIZE(mode).coeffs[1] == 0 && size && size <= 8 &&
            !VECTOR_MODE_P(mode) && offset.coeffs[0] % size == 0 &&
            IN_RANGE(offset.coeffs[0], 0, ADD_MASK * size))
            return true;
    }
    rtx address = sum(stack_pointer_rtx, offset);
    if (operand) {
        /* A constraint can take what the predicate does not, and the other way round.  */
        rtx mem = gen_rtx_MEM(mode, address);
        return memory_alternatives(operand, mem) >> alternative & 1 &&
               (!operand->declared || operand->declared->predicate(mem, operand->declared->mode));
    }
    return aarch64_legitimate_address_p(mode, address, true,
                                        aarch64_sve_mode_p(mode) ? ADDR_QUERY_ANY : ADDR_QUERY_M);
}

/* The part of OFFSET to put in a register.  A round one can serve neighbouring accesses too.  */
static poly_int64 anchor_for(machine_mode mode, poly_int64 offset, const operand_facts *operand,
                             unsigned alternative)
{
    HOST_WIDE_INT scalable = offset.coeffs[1], fixed = offset.coeffs[0] - scalable;
    for (HOST_WIDE_INT anchor : {fixed & ~HOST_WIDE_INT(ADD_MASK), fixed & -256, fixed})
        if (anchor && reaches(mode, offset - anchor, operand, alternative))
            return anchor;
    return offset;
}

static rtx take_spare(ra_mask *spare)
{
    gcc_assert(*spare);
    rtx reg = gen_raw_REG(Pmode, __builtin_ctz(*spare));
    df_set_regs_ever_live(REGNO(reg), true);
    *spare &= *spare - 1;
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
    if (reaches(mode, offset))
        return mem;
    spare |= stack->reserved;
    rtx reg = take_spare(&spare);
    poly_int64 anchor = anchor_for(mode, offset, nullptr, 0);
    emit_base_plus(stack, reg, anchor);
    XEXP(mem, 0) = sum(reg, offset - anchor);
    return mem;
}

/* A plan for the frame accesses of one instruction.  */
struct far_plan {
    unsigned n_anchors;
    poly_int64 anchors[MAX_RECOG_OPERANDS];
    int anchor_of[2 * MAX_RECOG_OPERANDS]; /* By encoded site, or -1 for the base.  */
};

static bool site_reaches(const stack_layout *stack, const ra_allocation *result,
                         const frame_site *site, poly_int64 anchor)
{
    return !site->operand ||
           reaches(GET_MODE(site->mem), offset_from_base(stack, XEXP(site->mem, 0)) - anchor,
                   site->operand, result->answer.alternative[site->insn]);
}

static bool all_reach(const stack_layout *stack, const ra_allocation *result,
                      const frame_site *sites, unsigned count, poly_int64 anchor)
{
    for (unsigned i = 0; i < count; i++)
        if (!site_reaches(stack, result, &sites[i], anchor))
            return false;
    return true;
}

/* The two halves of a pair must share their register, so one anchor for all is tried first.  */
static void plan_anchors(far_plan *plan, const stack_layout *stack, const ra_allocation *result,
                         const frame_site *sites, unsigned count)
{
    plan->n_anchors = 0;
    for (unsigned i = 0, encoded = 0; i < count; i++) {
        if (!sites[i].operand)
            continue;
        unsigned k = 0;
        while (k < plan->n_anchors && !site_reaches(stack, result, &sites[i], plan->anchors[k]))
            k++;
        plan->anchor_of[encoded++] = k;
        if (k < plan->n_anchors)
            continue;
        poly_int64 offset = offset_from_base(stack, XEXP(sites[i].mem, 0));
        poly_int64 round = anchor_for(GET_MODE(sites[i].mem), offset, sites[i].operand,
                                      result->answer.alternative[sites[i].insn]);
        plan->anchors[plan->n_anchors++] =
            all_reach(stack, result, sites + i, count - i, round) ? round : offset;
    }
}

static unsigned sites_of_insn(const frame_site *first, const frame_site *end)
{
    unsigned count = 1;
    while (first + count != end && first[count].insn == first->insn)
        count++;
    return count;
}

static bool edit_reaches(const stack_layout *stack, const ra_edit *edit, ra_mask spare)
{
    bool loads_general = edit->kind == RA_EDIT_LOAD && edit->to < RA_BANK_SIZE;
    if (spare | stack->reserved || edit->kind == RA_EDIT_REMAT || loads_general)
        return true;
    if (edit->kind == RA_EDIT_MOVE)
        return TARGET_SIMD || reaches(TFmode, stack->bounce + stack->locals_offset);
    ra_reg reg = edit->kind == RA_EDIT_LOAD ? edit->to : edit->from;
    return reaches(unit_mode(reg / RA_BANK_SIZE, edit->width),
                   slot_offset(stack, edit->width, edit->slot) + stack->locals_offset);
}

bool can_reach_frame(const stack_layout *stack, const reading *r, const ra_allocation *result)
{
    for (uint32_t i = 0; i < result->answer.n_edits; i++)
        if (!edit_reaches(stack, &result->answer.edits[i], result->spare_at_edit[i]))
            return false;
    const frame_site *end = r->frame_sites.at + r->frame_sites.len;
    unsigned count;
    for (const frame_site *site = r->frame_sites.at; site != end; site += count) {
        count = sites_of_insn(site, end);
        if (result->answer.fate[site->insn] == RA_REMOVED ||
            all_reach(stack, result, site, count, 0))
            continue;
        far_plan plan;
        plan_anchors(&plan, stack, result, site, count);
        if (int(plan.n_anchors) > popcount_hwi(result->spare_before[site->insn] | stack->reserved))
            return false;
    }
    return true;
}

void rewrite_frame_sites(const stack_layout *stack, const reading *r, const ra_allocation *result,
                         const frame_site *sites, unsigned count)
{
    far_plan plan;
    rtx regs[MAX_RECOG_OPERANDS];
    bool near = all_reach(stack, result, sites, count, 0);
    if (!near) {
        plan_anchors(&plan, stack, result, sites, count);
        ra_mask spare = result->spare_before[sites->insn] | stack->reserved;
        rtx_insn *insn = r->insn_origins.at[sites->insn].insn;
        start_sequence();
        for (unsigned k = 0; k < plan.n_anchors; k++)
            emit_base_plus(stack, regs[k] = take_spare(&spare), plan.anchors[k]);
        rtx_insn *setup = get_insns();
        end_sequence();
        emit_insn_before_setloc(setup, insn, INSN_LOCATION(insn));
    }
    for (unsigned i = 0, encoded = 0; i < count; i++) {
        poly_int64 offset = offset_from_base(stack, XEXP(sites[i].mem, 0));
        int k = near || !sites[i].operand ? -1 : plan.anchor_of[encoded++];
        XEXP(sites[i].mem, 0) =
            k < 0 ? sum(stack->base, offset) : sum(regs[k], offset - plan.anchors[k]);
    }
}
