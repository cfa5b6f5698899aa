/*     d0 = 1.1            =>      t = high (.LC0)
                                   d0 = [lo_sum (t, .LC0)]

       ld1 {v0}, [p + 16]  =>      t = p + 16
                                   ld1 {v0}, [t]

   One operand is mended at a time, for the alternative that needs the least, and the instruction
   is then read again.  So are the instructions made here, which may need mending themselves.  */
#include "gcc/gcc.h"

#include "gcc/ra/legalise.h"

extern "C" {
#include "core/ra/model/derive.h"
}

/* The instructions to go round one that is being changed.  */
struct patch {
    legaliser *fixes;
    rtx_insn *insn;
    rtx_insn *before, *after;
};

/* Runs EMIT, and appends what it emits to *SEQUENCE.  */
template <typename emitter> static void append(rtx_insn **sequence, emitter emit)
{
    push_to_sequence(*sequence);
    emit();
    *sequence = get_insns();
    end_sequence();
}

static void prepare_sequence(rtx_insn *sequence, const rtx_insn *beside)
{
    unshare_all_rtl_in_chain(sequence);
    for (rtx_insn *insn = sequence; insn; insn = NEXT_INSN(insn))
        if (INSN_P(insn)) {
            mark_jump_label(PATTERN(insn), insn, 0);
            INSN_LOCATION(insn) = INSN_LOCATION(beside);
        }
}

static void apply(patch *p)
{
    basic_block block = BLOCK_FOR_INSN(p->insn);
    bool is_branch = p->insn == BB_END(block) && control_flow_insn_p(p->insn);
    prepare_sequence(p->before, p->insn);
    prepare_sequence(p->after, p->insn);
    /* An access that traps may have moved out of the instruction.  */
    if (cfun->can_throw_non_call_exceptions && NONJUMP_INSN_P(p->insn)) {
        copy_reg_eh_region_note_forward(p->insn, p->before, NULL_RTX);
        copy_reg_eh_region_note_forward(p->insn, p->after, NULL_RTX);
        p->fixes->stale |= is_branch;
        is_branch = insn_could_throw_p(p->insn) && is_branch;
    }
    if (p->before)
        emit_insn_before_noloc(p->before, p->insn, block);
    if (p->after && !is_branch)
        emit_insn_after_noloc(p->after, p->insn, block);
    if (!p->after || !is_branch)
        return;
    for (edge e : block->succs)
        if (!(e->flags & EDGE_COMPLEX))
            for (rtx_insn *insn = p->after; insn; insn = NEXT_INSN(insn))
                insert_insn_on_edge(copy_rtx(PATTERN(insn)), e);
    p->fixes->stale = p->fixes->split_edges = true;
}

void settle_changes(legaliser *fixes)
{
    if (fixes->split_edges)
        commit_edge_insertions();
    if (cfun->can_throw_non_call_exceptions) {
        auto_sbitmap blocks(last_basic_block_for_fn(cfun));
        bitmap_ones(blocks);
        find_many_sub_basic_blocks(blocks);
    }
    fixes->stale = fixes->split_edges = false;
}

static rtx address_in_reg(rtx address)
{
    rtx reg = gen_reg_rtx(Pmode);
    if (is_frame_address(address) || GET_CODE(address) == LO_SUM)
        emit_insn(gen_rtx_SET(reg, address));
    else
        emit_move_insn(reg, force_operand(convert_memory_address(Pmode, address), NULL_RTX));
    return reg;
}

/* The address that MEM accesses, in a new pseudo.  A write-back is done here.  */
static rtx take_address(rtx mem)
{
    rtx address = XEXP(mem, 0);
    rtx_code code = GET_CODE(address);
    if (GET_RTX_CLASS(code) != RTX_AUTOINC)
        return address_in_reg(address);
    rtx base = XEXP(address, 0), old = copy_to_reg(base);
    poly_int64 size = GET_MODE_SIZE(GET_MODE(mem));
    rtx next = code == PRE_MODIFY || code == POST_MODIFY
                   ? XEXP(address, 1)
                   : plus_constant(Pmode, base, code == PRE_INC || code == POST_INC ? size : -size);
    emit_move_insn(base, force_operand(next, NULL_RTX));
    return code == PRE_MODIFY || code == PRE_INC || code == PRE_DEC ? copy_to_reg(base) : old;
}

/* CONSTANT in the pool, with its page in a register where the code model allows.  */
static rtx pool_reference(machine_mode mode, rtx constant)
{
    rtx mem = force_const_mem(mode, constant);
    if (!mem || memory_address_p(mode, XEXP(mem, 0)))
        return mem;
    rtx page = gen_reg_rtx(Pmode), address = gen_rtx_LO_SUM(Pmode, page, XEXP(mem, 0));
    if (!memory_address_p(mode, address))
        return validize_mem(mem);
    emit_insn(gen_rtx_SET(page, gen_rtx_HIGH(Pmode, XEXP(mem, 0))));
    return replace_equiv_address_nv(mem, address);
}

/* The operands of an instruction, kept safe from whatever uses recog_data next.  */
struct operands {
    recog_data_d data;
    const pattern_facts *facts;
};

static void replace_operand(const operands *ops, unsigned position, rtx x)
{
    *ops->data.operand_loc[position] = x;
    for (int i = 0; i < ops->data.n_dups; i++)
        if (ops->data.dup_num[i] == int(position))
            *ops->data.dup_loc[i] = copy_rtx(x);
}

static machine_mode mode_of(const operands *ops, unsigned position)
{
    machine_mode mode = GET_MODE(ops->data.operand[position]);
    mode = mode == VOIDmode ? ops->data.operand_mode[position] : mode;
    return mode == VOIDmode ? word_mode : mode;
}

/* Makes operand POSITION into PLACE, which is filled before and emptied after as needed.  */
static void go_through(patch *p, const operands *ops, unsigned position, rtx place)
{
    rtx old = ops->data.operand[position];
    const operand_facts *operand = &ops->facts->operands[position];
    if (MEM_P(old) && side_effects_p(XEXP(old, 0)))
        append(&p->before, [&] { old = replace_equiv_address_nv(old, take_address(old)); });
    if (operand->is_input)
        append(&p->before, [&] {
            emit_move_insn(copy_rtx(place), operand->address && !CONSTANT_P(old) && !MEM_P(old)
                                                ? address_in_reg(copy_rtx(old))
                                                : force_operand(copy_rtx(old), NULL_RTX));
        });
    if (operand->is_output)
        append(&p->after, [&] { emit_move_insn(copy_rtx(old), copy_rtx(place)); });
    replace_operand(ops, position, place);
}

/* It fills no gap between the program's own variables, so that the spill area stays in one
   piece.  */
static rtx new_stack_place(machine_mode mode)
{
    /* GCC would ask the mode's type for an alignment, and a tuple of predicates has none.  With a
       fixed vector length such a tuple is also accessed as an integer.  */
    int alignment = GET_MODE_CLASS(mode) == MODE_VECTOR_BOOL ? BITS_PER_WORD : 0;
    rtx mem = assign_stack_local_1(mode, GET_MODE_SIZE(mode), alignment, 0);
    set_mem_attrs_for_spill(mem);
    return mem;
}

/* The other half of a load or store pair must keep its distance from the same base.  */
static void move_address_to_reg(patch *p, const operands *ops, unsigned position)
{
    rtx mem = ops->data.operand[position], reg = NULL_RTX;
    poly_int64 offset, other_offset;
    rtx base = strip_offset(XEXP(mem, 0), &offset);
    append(&p->before, [&] { reg = take_address(mem); });
    for (int i = 0; i < ops->data.n_operands; i++) {
        rtx other = ops->data.operand[i];
        if (i == int(position) ||
            (MEM_P(other) && rtx_equal_p(strip_offset(XEXP(other, 0), &other_offset), base) &&
             (ops->data.is_asm ? known_eq(other_offset, offset)
                               : known_in_range_p(other_offset - offset, -16, 33))))
            replace_operand(
                ops, i,
                replace_equiv_address_nv(
                    other,
                    plus_constant(Pmode, reg, i == int(position) ? 0 : other_offset - offset)));
    }
}

enum remedy { NEW_BASE = 1, INTO_REG = 2, INTO_POOL = 3, INTO_STACK = 4, NO_REMEDY = 1000 };

/* True if INSN only copies X to or from a pseudo, so that another pseudo would gain nothing.  */
static bool is_moved_by_pseudo(const rtx_insn *insn, const_rtx x)
{
    rtx set = PATTERN(insn);
    return GET_CODE(set) == SET && ((SET_SRC(set) == x && is_placeable(SET_DEST(set))) ||
                                    (SET_DEST(set) == x && is_placeable(SET_SRC(set))));
}

static bool fits_registers(machine_mode mode)
{
    const ra_mask *starts = view_of_mode(mode)->starts;
    return mode == VOIDmode || starts[RA_GENERAL] | starts[RA_VECTOR] | starts[RA_PREDICATE];
}

/* What would make operand POSITION fit the alternative BIT.  The value is also its cost.  */
static remedy remedy_for(const operands *ops, const rtx_insn *insn, unsigned position,
                         alternative_set bit)
{
    const operand_facts *operand = &ops->facts->operands[position];
    rtx x = ops->data.operand[position];
    if (MEM_P(x) && operand->some_memory & bit && !is_pseudo(XEXP(x, 0)))
        return NEW_BASE;
    if (operand->reg & bit && !is_placeable(x) && fits_registers(GET_MODE(x)) &&
        !is_moved_by_pseudo(insn, x))
        return INTO_REG;
    if (!(operand->some_memory & bit) || MEM_P(x))
        return NO_REMEDY;
    return CONSTANT_P(x) && !targetm.cannot_force_const_mem(mode_of(ops, position), x) ? INTO_POOL
                                                                                       : INTO_STACK;
}

struct repair {
    unsigned cost, alternative, position;
    remedy how; /* NO_REMEDY stands for parting operands that clash.  */
};

static repair plan_repair(const operands *ops, const rtx_insn *insn, unsigned alternative)
{
    alternative_set bit = alternative_set(1) << alternative;
    repair plan = {ops->facts->form.penalties[alternative], alternative, 0, NO_REMEDY};
    for (int i = 0; i < ops->data.n_operands; i++)
        if (!(operand_alternatives(ops->facts, i, ops->data.operand[i]) & bit)) {
            plan.position = i;
            plan.how = remedy_for(ops, insn, i, bit);
            plan.cost += 4 * plan.how;
        }
    int clash = clashing_operand(ops->facts, alternative);
    if (clash < 0)
        return plan;
    unsigned match = ops->facts->matches[alternative * ops->data.n_operands + clash];
    bool hopeless = !(ops->facts->operands[clash].reg & bit) ||
                    !fits_registers(GET_MODE(ops->data.operand[clash])) ||
                    (match != RA_NO_TIE && is_placeable(ops->data.operand[clash]) &&
                     is_placeable(ops->data.operand[match]));
    plan.cost += 4 * (hopeless ? NO_REMEDY : INTO_REG);
    if (plan.how == NO_REMEDY)
        plan.position = clash;
    return plan;
}

static bool is_hard_reg(const_rtx x)
{
    return REG_P(x) && HARD_REGISTER_P(x) && !is_soft_pointer(x);
}

static unsigned count_overlaps(const operands *ops, const_rtx reg, bool outputs)
{
    unsigned count = 0;
    for (int i = 0; i < ops->data.n_operands; i++) {
        const operand_facts *operand = &ops->facts->operands[i];
        count +=
            (outputs ? operand->is_output : operand->is_input || MEM_P(ops->data.operand[i])) &&
            reg_overlap_mentioned_p(reg, ops->data.operand[i]);
    }
    return count;
}

/* An asm's register variable keeps its register, so what is tied to it must come to it.  */
static void mend_clash(patch *p, const operands *ops, const repair *plan)
{
    unsigned input = plan->position;
    unsigned output = ops->facts->matches[plan->alternative * ops->data.n_operands + input];
    if (output == RA_NO_TIE) {
        go_through(p, ops, input, gen_reg_rtx(mode_of(ops, input)));
        return;
    }
    rtx in = ops->data.operand[input], out = ops->data.operand[output];
    if (ops->data.is_asm && is_hard_reg(out) && !count_overlaps(ops, out, false)) {
        go_through(p, ops, input, gen_rtx_REG(mode_of(ops, input), REGNO(out)));
    } else if (ops->data.is_asm && is_hard_reg(in) && !fixed_regs[REGNO(in)] && is_placeable(out) &&
               !count_overlaps(ops, in, true) && count_overlaps(ops, in, false) == 1) {
        rtx saved = NULL_RTX;
        append(&p->before, [&] { saved = copy_to_reg(in); });
        go_through(p, ops, output, gen_rtx_REG(GET_MODE(out), REGNO(in)));
        append(&p->after, [&] { emit_move_insn(in, saved); });
    } else {
        unsigned position = is_placeable(out) ? input : output;
        go_through(p, ops, position, gen_reg_rtx(mode_of(ops, position)));
    }
}

static void move_to_pool(patch *p, const operands *ops, unsigned position)
{
    rtx constant = ops->data.operand[position], mem = NULL_RTX;
    append(&p->before, [&] { mem = pool_reference(mode_of(ops, position), constant); });
    replace_operand(ops, position, mem);
    rtx set = single_set(p->insn);
    if (set && SET_SRC(set) == mem && REG_P(SET_DEST(set)))
        set_unique_reg_note(p->insn, REG_EQUAL, constant);
}

/* Leaves an asm that does nothing.  It keeps its labels, and so its edges.  */
static void give_up(rtx_insn *insn)
{
    rtx old = extract_asm_operands(PATTERN(insn));
    if (!old)
        fatal_insn("no registers can satisfy this instruction:", insn);
    error_for_asm(insn, "%<asm%> operand has impossible constraints");
    rtx empty = shallow_copy_rtx(old);
    PUT_MODE(empty, VOIDmode);
    ASM_OPERANDS_TEMPLATE(empty) = ASM_OPERANDS_OUTPUT_CONSTRAINT(empty) = "";
    ASM_OPERANDS_OUTPUT_IDX(empty) = 0;
    ASM_OPERANDS_INPUT_VEC(empty) = ASM_OPERANDS_INPUT_CONSTRAINT_VEC(empty) = rtvec_alloc(0);
    PATTERN(insn) = empty;
}

static operands save_operands(rtx_insn *insn, const pattern_facts *facts)
{
    extract_insn(insn);
    return {recog_data, facts};
}

void swap_commutative_pair(rtx_insn *insn, unsigned first)
{
    extract_insn(insn);
    for (int i = 0; i < recog_data.n_dups; i++)
        if (unsigned(recog_data.dup_num[i]) - first < 2)
            *recog_data.dup_loc[i] = recog_data.operand[2 * first + 1 - recog_data.dup_num[i]];
    std::swap(*recog_data.operand_loc[first], *recog_data.operand_loc[first + 1]);
}

/* An allocator swaps only values that it places.  An earlier pass may have chosen hard registers
   that fit the other order alone.  */
static bool swap_to_fit(rtx_insn *insn, const pattern_facts *facts)
{
    unsigned first = facts->form.commutative;
    if (first == RA_NO_TIE || recog_data.is_asm)
        return false;
    rtx a = recog_data.operand[first], b = recog_data.operand[first + 1];
    if (!REG_P(a) || !REG_P(b) || GET_MODE(a) != GET_MODE(b) || !(is_hard_reg(a) || is_hard_reg(b)))
        return false;
    swap_commutative_pair(insn, first);
    extract_insn(insn);
    if (insn_alternatives(facts))
        return true;
    swap_commutative_pair(insn, first);
    return false;
}

void legalise_operands(legaliser *fixes, rtx_insn *insn, const pattern_facts *facts)
{
    extract_insn(insn);
    if (swap_to_fit(insn, facts))
        return;
    operands ops = save_operands(insn, facts);
    repair best = {4 * NO_REMEDY, 0, 0, NO_REMEDY};
    for (alternative_set left = facts->enabled; left; left &= left - 1) {
        repair plan = plan_repair(&ops, insn, __builtin_ctzll(left));
        best = plan.cost < best.cost ? plan : best;
    }
    if (best.cost >= 4 * NO_REMEDY)
        return give_up(insn);

    patch p = {fixes, insn, nullptr, nullptr};
    machine_mode mode = mode_of(&ops, best.position);
    if (best.how == NEW_BASE)
        move_address_to_reg(&p, &ops, best.position);
    else if (best.how == INTO_POOL)
        move_to_pool(&p, &ops, best.position);
    else if (best.how == NO_REMEDY)
        mend_clash(&p, &ops, &best);
    else
        go_through(&p, &ops, best.position,
                   best.how == INTO_REG ? gen_reg_rtx(mode) : new_stack_place(mode));
    apply(&p);
}

static bool only_output_bars(const pattern_facts *facts, unsigned alternative)
{
    int clash = clashing_operand(facts, alternative);
    if (clash < 0 || facts->matches[alternative * facts->form.n_positions + clash] != 0)
        return false;
    for (unsigned i = 0; i < facts->form.n_positions; i++)
        if (!(operand_alternatives(facts, i, recog_data.operand[i]) >> alternative & 1))
            return false;
    return is_placeable(recog_data.operand[clash]);
}

bool free_hard_output(legaliser *fixes, rtx_insn *insn, const pattern_facts *facts,
                      alternative_set viable)
{
    alternative_set barred = facts->enabled & facts->intricate & ~viable;
    if (!barred || !viable || recog_data.is_asm || !NONJUMP_INSN_P(insn) ||
        facts->operands[0].is_input || !is_hard_reg(recog_data.operand[0]) ||
        fixed_regs[REGNO(recog_data.operand[0])])
        return false;
    while (barred && !only_output_bars(facts, __builtin_ctzll(barred)))
        barred &= barred - 1;
    if (!barred)
        return false;
    operands ops = save_operands(insn, facts);
    patch p = {fixes, insn, nullptr, nullptr};
    go_through(&p, &ops, 0, gen_reg_rtx(mode_of(&ops, 0)));
    apply(&p);
    return true;
}

static bool clobbers_part_of(rtx pattern, rtx operand)
{
    for (int i = 0; GET_CODE(pattern) == PARALLEL && i < XVECLEN(pattern, 0); i++) {
        rtx part = XVECEXP(pattern, 0, i);
        if (GET_CODE(part) == CLOBBER && is_hard_reg(XEXP(part, 0)) &&
            !fixed_regs[REGNO(XEXP(part, 0))] && reg_overlap_mentioned_p(XEXP(part, 0), operand))
            return true;
    }
    return false;
}

static rtx clobbered_register_in(rtx operand, rtx pattern)
{
    subrtx_var_iterator::array_type array;
    FOR_EACH_SUBRTX_VAR (iter, array, operand, NONCONST)
        if (is_hard_reg(*iter) && clobbers_part_of(pattern, *iter))
            return *iter;
    return NULL_RTX;
}

bool free_clobbered_operand(legaliser *fixes, rtx_insn *insn, const pattern_facts *facts)
{
    for (int i = 0; i < recog_data.n_operands; i++) {
        rtx operand = recog_data.operand[i];
        rtx reg = MEM_P(operand) ? NULL_RTX : clobbered_register_in(operand, PATTERN(insn));
        if (!reg)
            continue;
        operands ops = save_operands(insn, facts);
        patch p = {fixes, insn, nullptr, nullptr};
        if (without_subreg(operand) == reg) {
            go_through(&p, &ops, i, gen_reg_rtx(mode_of(&ops, i)));
        } else {
            /* Where anything will do, the operand may be an expression, and stays one.  */
            rtx copy = NULL_RTX;
            append(&p.before, [&] { copy = copy_to_reg(reg); });
            replace_operand(&ops, i, replace_rtx(copy_rtx(operand), reg, copy));
        }
        apply(&p);
        return true;
    }
    return false;
}

static unsigned count_pseudos(const_rtx x)
{
    unsigned count = 0;
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (iter, array, x, NONCONST)
        count += is_pseudo(*iter);
    return count;
}

/* The alternatives in which a place in the frame could stand for X, and so free a register.  Where
   anything will do, X may be memory whose address takes registers.  */
static alternative_set spares_register_in(const operand_facts *operand, rtx x)
{
    if (is_placeable(x))
        return operand->some_memory | operand->anything;
    bool can_copy = MEM_P(x) && GET_MODE(x) != BLKmode && memory_address_p(GET_MODE(x), XEXP(x, 0));
    return can_copy && count_pseudos(x) ? operand->anything : 0;
}

static bool move_operand_to_stack(patch *p)
{
    operands ops = save_operands(p->insn, extract_facts(p->insn, p->fixes->pool));
    alternative_set viable = insn_alternatives(ops.facts);
    for (int i = 0; i < ops.data.n_operands; i++) {
        alternative_set in_memory =
            spares_register_in(&ops.facts->operands[i], ops.data.operand[i]) & viable;
        if (!in_memory)
            continue;
        rtx place = new_stack_place(mode_of(&ops, i));
        const uint8_t *matches =
            ops.facts->matches + __builtin_ctzll(in_memory) * ops.data.n_operands;
        for (int k = 0; k < ops.data.n_operands; k++)
            if (k == i || matches[k] == i)
                go_through(p, &ops, k, adjust_address_nv(copy_rtx(place), mode_of(&ops, k), 0));
        return true;
    }
    return false;
}

/* Where anything will do, GCC's combiner may leave an expression that no instruction computes and no
   template can print.  One of its registers can be read from the frame instead.  */
static bool move_term_to_stack(patch *p)
{
    operands ops = save_operands(p->insn, extract_facts(p->insn, p->fixes->pool));
    alternative_set viable = insn_alternatives(ops.facts);
    subrtx_ptr_iterator::array_type array;
    for (int i = 0; i < ops.data.n_operands; i++) {
        if (!(ops.facts->operands[i].anything & viable) || ops.facts->operands[i].is_output)
            continue;
        FOR_EACH_SUBRTX_PTR (iter, array, ops.data.operand_loc[i], NONCONST) {
            rtx term = **iter;
            if (!is_pseudo(without_subreg(term)))
                continue;
            **iter = new_stack_place(GET_MODE(term));
            append(&p->before, [&] { emit_move_insn(copy_rtx(**iter), term); });
            return true;
        }
    }
    return false;
}

/* A base and an index take two registers, where their sum would take one.  */
static bool sum_an_address(patch *p)
{
    operands ops = save_operands(p->insn, extract_facts(p->insn, p->fixes->pool));
    for (int i = 0; i < ops.data.n_operands; i++) {
        rtx x = ops.data.operand[i];
        if (count_pseudos(x) < 2 || !(MEM_P(x) || ops.facts->operands[i].address))
            continue;
        if (MEM_P(x))
            move_address_to_reg(p, &ops, i);
        else
            go_through(p, &ops, i, gen_reg_rtx(mode_of(&ops, i)));
        return true;
    }
    return false;
}

/* Arguments that are ready early, or register variables, may fill all of a small class.  */
static bool set_aside_hard_registers(patch *p, unsigned bank, ra_mask held)
{
    ra_width width = bank == RA_GENERAL     ? RA_8_BYTES
                     : bank == RA_PREDICATE ? RA_SCALABLE_PREDICATE
                     : TARGET_SVE           ? RA_SCALABLE_VECTOR
                                            : RA_16_BYTES;
    MASK_EACH (index, held) {
        rtx reg = gen_raw_REG(unit_mode(bank, width), gcc_regno(bank * RA_BANK_SIZE + index));
        if (refers_to_regno_p(REGNO(reg), PATTERN(p->insn)) || reg_set_p(reg, p->insn) ||
            (CALL_P(p->insn) && find_regno_fusage(p->insn, USE, REGNO(reg))))
            continue;
        rtx saved = gen_reg_rtx(GET_MODE(reg));
        append(&p->before, [&] { emit_insn(gen_rtx_SET(saved, reg)); });
        append(&p->after, [&] { emit_insn(gen_rtx_SET(reg, saved)); });
    }
    return p->before;
}

void relieve_insn(legaliser *fixes, const reading *r, insn_id id)
{
    rtx_insn *insn = r->insn_origins.at[id].insn;
    patch p = {fixes, insn, nullptr, nullptr};
    if (asm_noperands(PATTERN(insn)) >= 0 &&
        (move_operand_to_stack(&p) || move_term_to_stack(&p) || sum_an_address(&p)))
        return apply(&p);
    for (unsigned bank : {RA_PREDICATE, RA_VECTOR, RA_GENERAL})
        if (set_aside_hard_registers(&p, bank, ra_held_across(&r->fn, id, bank, r->pool)))
            return apply(&p);
    give_up(insn);
}

void keep_in_memory(legaliser *fixes, rtx pseudo)
{
    while (fixes->homes.len <= REGNO(pseudo))
        *VEC_ADD(fixes->pool, fixes->homes) = NULL_RTX;
    fixes->homes.at[REGNO(pseudo)] = new_stack_place(GET_MODE(pseudo));
    fixes->stale = true;
}

/* Replaces the occurrences of OLD in INSN, but not those under another subreg.  */
static void replace_everywhere(rtx_insn *insn, rtx old, rtx replacement)
{
    subrtx_ptr_iterator::array_type array;
    FOR_EACH_SUBRTX_PTR (iter, array, &PATTERN(insn), NONCONST) {
        rtx *loc = *iter;
        bool is_subreg = *loc && SUBREG_P(*loc) && REG_P(SUBREG_REG(*loc));
        if (*loc && rtx_equal_p(*loc, old))
            *loc = copy_rtx(replacement);
        else if (!is_subreg)
            continue;
        iter.skip_subrtxes();
    }
}

void legalise_register(legaliser *fixes, rtx_insn *insn, rtx x, unsigned role)
{
    rtx inner = without_subreg(x), home = REG_P(inner) ? memory_home(fixes, inner) : NULL_RTX;
    if (home && x == inner && !fits_registers(GET_MODE(x)))
        return replace_everywhere(insn, x, home);
    patch p = {fixes, insn, nullptr, nullptr};
    rtx temporary = gen_reg_rtx(GET_MODE(x)), mine = temporary, theirs = inner;
    append(&p.before, [&] {
        if (is_soft_pointer(inner)) {
            temporary = address_in_reg(gen_rtx_REG(Pmode, REGNO(inner)));
            temporary = mine = theirs = gen_lowpart(GET_MODE(x), temporary);
        } else if (paradoxical_subreg_p(x) && !home && REG_P(inner)) {
            emit_clobber(temporary);
            mine = gen_rtx_raw_SUBREG(GET_MODE(inner), temporary,
                                      subreg_lowpart_offset(GET_MODE(inner), GET_MODE(x)));
        } else if (paradoxical_subreg_p(x) || (!home && SUBREG_P(x))) {
            mine = gen_reg_rtx(GET_MODE(inner));
            temporary = gen_rtx_raw_SUBREG(GET_MODE(x), mine, SUBREG_BYTE(x));
            role |= read_modify_subreg_p(x) ? RA_READ : 0;
        } else {
            theirs = adjust_address(copy_rtx(home), GET_MODE(x),
                                    SUBREG_P(x) ? poly_int64(SUBREG_BYTE(x)) : 0);
        }
        if (role & RA_READ && mine != theirs)
            emit_move_insn(copy_rtx(mine), copy_rtx(theirs));
    });
    if (role & RA_WRITE)
        append(&p.after, [&] { emit_move_insn(copy_rtx(theirs), copy_rtx(mine)); });
    replace_everywhere(insn, x, temporary);
    apply(&p);
}
