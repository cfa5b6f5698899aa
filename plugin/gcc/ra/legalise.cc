/* Makes the repairs that the core plans.

       d0 = 1.1            =>      t = high (.LC0)
                                   d0 = [lo_sum (t, .LC0)]

       ld1 {v0}, [p + 16]  =>      t = p + 16
                                   ld1 {v0}, [t]

   The instruction is read again after each repair.  So are the instructions made here, which may
   need repairs themselves.  */
#include "gcc/gcc.h"

#include "gcc/ra/legalise.h"
#include "gcc/ra/shapes.h"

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

static void replace_operand(const operands *ops, unsigned position, rtx x)
{
    *ops->data.operand_loc[position] = x;
    for (int i = 0; i < ops->data.n_dups; i++)
        if (ops->data.dup_num[i] == int(position))
            *ops->data.dup_loc[i] = copy_rtx(x);
}

/* Makes operand POSITION into PLACE, which is filled before and emptied after as needed.  */
static void go_through(patch *p, const operands *ops, unsigned position, rtx place)
{
    rtx old = ops->data.operand[position];
    const operand_facts *operand = &ops->facts->operands[position];
    /* Another result may overwrite a register of the address before the store.  */
    if (MEM_P(old) && (side_effects_p(XEXP(old, 0)) ||
                       (operand->is_output && modified_in_p(XEXP(old, 0), p->insn))))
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
    bool is_predicate = GET_MODE_CLASS(mode) == MODE_VECTOR_BOOL;
    /* A partial SVE vector is aligned only as its elements are, but is accessed by words too.  */
    bool may_straddle = GET_MODE_ALIGNMENT(mode) < BITS_PER_WORD &&
                        maybe_gt(GET_MODE_BITSIZE(mode), GET_MODE_ALIGNMENT(mode));
    int alignment = is_predicate || may_straddle ? BITS_PER_WORD : 0;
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

/* SHARERS are one place, which is as wide as the widest of them.  */
static void move_to_stack(patch *p, const operands *ops, position_set sharers)
{
    machine_mode widest = mode_of(ops, __builtin_ctz(sharers));
    MASK_EACH (i, sharers)
        if (maybe_gt(GET_MODE_SIZE(mode_of(ops, i)), GET_MODE_SIZE(widest)))
            widest = mode_of(ops, i);
    rtx place = new_stack_place(widest);
    MASK_EACH (i, sharers)
        go_through(p, ops, i, adjust_address_nv(copy_rtx(place), mode_of(ops, i), 0));
}

static void move_term_to_stack(patch *p, const operands *ops, unsigned position)
{
    rtx *place = find_expression(ops->data.operand_loc[position],
                                 [](rtx x) { return is_pseudo(without_subreg(x)); });
    rtx term = *place;
    *place = new_stack_place(GET_MODE(term));
    append(&p->before, [&] { emit_move_insn(copy_rtx(*place), term); });
}

static void move_to_partner(patch *p, const operands *ops, const repair *plan)
{
    rtx partner = ops->data.operand[plan->partner], saved = NULL_RTX;
    if (plan->kind == REPAIR_BORROW_PARTNER)
        append(&p->before, [&] { saved = copy_to_reg(partner); });
    go_through(p, ops, plan->position, gen_rtx_REG(mode_of(ops, plan->position), REGNO(partner)));
    if (saved)
        append(&p->after, [&] { emit_move_insn(partner, saved); });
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

void swap_commutative_pair(rtx_insn *insn, unsigned first)
{
    extract_insn(insn);
    for (int i = 0; i < recog_data.n_dups; i++)
        if (unsigned(recog_data.dup_num[i]) - first < 2)
            *recog_data.dup_loc[i] = recog_data.operand[2 * first + 1 - recog_data.dup_num[i]];
    std::swap(*recog_data.operand_loc[first], *recog_data.operand_loc[first + 1]);
}

/* Gives false if there is no PLAN.  */
static bool make_repair(legaliser *fixes, rtx_insn *insn, const operands *ops, repair plan)
{
    patch p = {fixes, insn, nullptr, nullptr};
    switch (plan.kind) {
    case REPAIR_NONE:
        return false;
    case REPAIR_SWAP:
        swap_commutative_pair(insn, plan.position);
        break;
    case REPAIR_NEW_BASE:
        move_address_to_reg(&p, ops, plan.position);
        break;
    case REPAIR_INTO_REG:
        go_through(&p, ops, plan.position, gen_reg_rtx(mode_of(ops, plan.position)));
        break;
    case REPAIR_INTO_POOL:
        move_to_pool(&p, ops, plan.position);
        break;
    case REPAIR_INTO_STACK:
        move_to_stack(&p, ops, plan.sharers);
        break;
    case REPAIR_TERM_INTO_STACK:
        move_term_to_stack(&p, ops, plan.position);
        break;
    case REPAIR_INTO_PARTNER:
    case REPAIR_BORROW_PARTNER:
        move_to_partner(&p, ops, &plan);
    }
    apply(&p);
    return true;
}

static asm_history *history_of(legaliser *fixes, const rtx_insn *insn)
{
    while (fixes->asms.len <= unsigned(INSN_UID(insn)))
        *VEC_ADD(fixes->pool, fixes->asms) = {};
    return &fixes->asms.at[INSN_UID(insn)];
}

/* CONSTRAINT with "Q", a plain base register, for "o" if MODE has no address with an offset.  GCC's
   later passes take "o" to allow one, which the template could not print.  */
static const char *without_offsets(const char *constraint, machine_mode mode)
{
    if (!strchr(constraint, 'o') ||
        is_valid_hard_address(mode, plus_constant(Pmode, stack_pointer_rtx, UNITS_PER_VREG)))
        return constraint;
    char *text = ASTRDUP(constraint);
    for (char *letter = text; *letter; letter += strnlen(letter, CONSTRAINT_LEN(*letter, letter)))
        *letter = *letter == 'o' ? 'Q' : *letter;
    return ggc_strdup(text);
}

static void narrow_offsettable_constraints(rtx pattern)
{
    rtx whole = extract_asm_operands(pattern);
    for (int i = 0; whole && i < ASM_OPERANDS_INPUT_LENGTH(whole); i++) {
        rtx input = ASM_OPERANDS_INPUT_CONSTRAINT_EXP(whole, i);
        XSTR(input, 0) = without_offsets(XSTR(input, 0), GET_MODE(input));
    }
    for (int i = 0; whole && i < (GET_CODE(pattern) == PARALLEL ? XVECLEN(pattern, 0) : 1); i++) {
        rtx part = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, i) : pattern;
        if (GET_CODE(part) == SET)
            ASM_OPERANDS_OUTPUT_CONSTRAINT(SET_SRC(part)) = without_offsets(
                ASM_OPERANDS_OUTPUT_CONSTRAINT(SET_SRC(part)), GET_MODE(SET_DEST(part)));
    }
}

const pattern_facts *remaining_facts(legaliser *fixes, rtx_insn *insn)
{
    if (recog_memoized(insn) < 0)
        narrow_offsettable_constraints(PATTERN(insn));
    const pattern_facts *facts = extract_facts(insn, fixes->pool);
    if (!recog_data.is_asm || facts->form.n_alternatives == 1)
        return facts;
    asm_history *history = history_of(fixes, insn);
    if (!history->constants) {
        history->constants = ARENA_ZERO(fixes->pool, rtx, recog_data.n_operands);
        for (int i = 0; i < recog_data.n_operands; i++)
            if (CONSTANT_P(recog_data.operand[i]))
                history->constants[i] = recog_data.operand[i];
    }
    pattern_facts *remaining = &(*ARENA_RAW(fixes->pool, pattern_facts, 1) = *facts);
    remaining->enabled &= ~(history->abandoned | history->postponed);
    return remaining;
}

/* Gives up the alternatives that the asm INSN fits now, if it has others.  Its constants come back,
   since those others may take them as they were.  */
static bool abandon_alternatives(legaliser *fixes, rtx_insn *insn, const operands *ops,
                                 alternative_set viable)
{
    asm_history *history = history_of(fixes, insn);
    if (!history->postponed && !(ops->facts->enabled & ~viable))
        return false;
    history->abandoned |= viable;
    history->postponed = 0;
    for (int i = 0; i < ops->data.n_operands; i++)
        if (history->constants[i])
            replace_operand(ops, i, history->constants[i]);
    return true;
}

void legalise_operands(legaliser *fixes, rtx_insn *insn, const pattern_facts *facts)
{
    unsigned first = facts->form.commutative;
    operands ops = save_operands(insn, facts);
    insn_shape swapped = {};
    if (first != RA_NO_TIE && mode_of(&ops, first) == mode_of(&ops, first + 1)) {
        swap_commutative_pair(insn, first);
        swapped = shape_of(insn, facts, fixes->pool);
        swap_commutative_pair(insn, first);
    }
    insn_shape shape = shape_of(insn, facts, fixes->pool);
    repair plan = plan_repair(&shape, swapped.facts ? &swapped : nullptr);
    if (plan.kind == REPAIR_SWAP && shape.is_asm && facts->form.n_alternatives > 1) {
        rtx *constants = history_of(fixes, insn)->constants;
        std::swap(constants[first], constants[first + 1]);
    }
    if (!make_repair(fixes, insn, &ops, plan))
        give_up(insn);
}

bool free_hard_output(legaliser *fixes, rtx_insn *insn, const pattern_facts *facts,
                      alternative_set viable)
{
    if (!viable || !(facts->enabled & facts->intricate & ~viable) || !NONJUMP_INSN_P(insn) ||
        !is_hard_reg(recog_data.operand[0]))
        return false;
    operands ops = save_operands(insn, facts);
    insn_shape shape = shape_of(insn, facts, fixes->pool);
    return make_repair(fixes, insn, &ops, plan_free_result(&shape));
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
    rtx *found = find_expression(
        &operand, [=](rtx x) { return is_hard_reg(x) && clobbers_part_of(pattern, x); });
    return found ? *found : NULL_RTX;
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

static bool set_aside_any_bank(legaliser *fixes, const reading *r, insn_id id)
{
    patch p = {fixes, r->insn_origins.at[id].insn, nullptr, nullptr};
    for (unsigned bank : {RA_PREDICATE, RA_VECTOR, RA_GENERAL})
        if (set_aside_hard_registers(&p, bank, ra_held_across(&r->fn, id, bank, r->pool))) {
            apply(&p);
            return true;
        }
    return false;
}

/* To reach a vector register, a wide value may otherwise need a pair of general ones on its way.  */
static bool keep_wide_operands_in_memory(legaliser *fixes, rtx_insn *insn, const operands *ops)
{
    asm_history *history = history_of(fixes, insn);
    if (history->has_homes)
        return false;
    history->has_homes = true;
    for (int i = 0; i < ops->data.n_operands; i++) {
        rtx x = ops->data.operand[i];
        if (is_pseudo(x) && known_eq(GET_MODE_SIZE(GET_MODE(x)), 2 * UNITS_PER_WORD))
            keep_in_memory(fixes, x);
    }
    return true;
}

void relieve_insn(legaliser *fixes, const reading *r, insn_id id)
{
    rtx_insn *insn = r->insn_origins.at[id].insn;
    if (asm_noperands(PATTERN(insn)) < 0) {
        if (!set_aside_any_bank(fixes, r, id))
            give_up(insn);
        return;
    }
    operands ops = save_operands(insn, remaining_facts(fixes, insn));
    insn_shape shape = shape_of(insn, ops.facts, fixes->pool);
    repair plan = plan_relief(&shape);
    history_of(fixes, insn)->postponed |= alternatives_undoing(&shape, plan);
    if (!make_repair(fixes, insn, &ops, plan) && !set_aside_any_bank(fixes, r, id) &&
        !abandon_alternatives(fixes, insn, &ops, viable_alternatives(&shape)) &&
        !keep_wide_operands_in_memory(fixes, insn, &ops))
        give_up(insn);
}

/* For the sites FIRST up to END, which are those of one instruction.  */
static void give_bases_to_insn(legaliser *fixes, const reading *r, const settlement *settled,
                               uint32_t first, uint32_t end)
{
    patch p = {fixes, r->insn_origins.at[r->frame_sites.at[first].insn].insn, nullptr, nullptr};
    rtx bases[RA_BANK_SIZE];
    for (uint32_t i = first; i < end; i++) {
        const stack_site *site = &r->frame_sites.at[i];
        const stack_route *route = &settled->routes[i];
        if (route->reg == RA_NO_REG)
            continue;
        poly_int64 from_anchor =
            to_poly(site->offset) - to_poly(route->anchor) +
            to_poly(site->in_arguments ? settled->frame.arguments : settled->frame.locals);
        rtx *address = &XEXP(r->frame_mems.at[i], 0);
        if (route->sets_up)
            append(&p.before, [&] {
                bases[route->reg] =
                    address_in_reg(plus_constant(Pmode, copy_rtx(*address), -from_anchor));
            });
        *address = plus_constant(Pmode, bases[route->reg], from_anchor);
    }
    if (p.before)
        apply(&p);
}

void give_frame_bases(legaliser *fixes, const reading *r, const settlement *settled)
{
    const stack_site *sites = r->frame_sites.at;
    for (uint32_t first = 0, end = 0; first < r->frame_sites.len; first = end) {
        while (end < r->frame_sites.len && sites[end].insn == sites[first].insn)
            end++;
        give_bases_to_insn(fixes, r, settled, first, end);
    }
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
    walk_rtl(&PATTERN(insn), [=](rtx *place) {
        if (!rtx_equal_p(*place, old))
            return !SUBREG_P(*place) || !REG_P(SUBREG_REG(*place));
        *place = copy_rtx(replacement);
        return false;
    });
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
