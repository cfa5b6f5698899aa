#include "gcc/gcc.h"

#include "gcc/ra/shapes.h"
#include "gcc/target/aliasing.h"

static_assert(MAX_RECOG_OPERANDS <= sizeof(position_set) * CHAR_BIT);

operands save_operands(rtx_insn *insn, const pattern_facts *facts)
{
    extract_insn(insn);
    return {recog_data, facts};
}

machine_mode mode_of(const operands *ops, unsigned position)
{
    machine_mode mode = GET_MODE(ops->data.operand[position]);
    mode = mode == VOIDmode ? ops->data.operand_mode[position] : mode;
    return mode == VOIDmode ? word_mode : mode;
}

static operand_kind kind_of(rtx x)
{
    return is_placeable(x)  ? OPERAND_VALUE
           : is_hard_reg(x) ? OPERAND_HARD_REG
           : MEM_P(x)       ? OPERAND_MEMORY
           : CONSTANT_P(x)  ? OPERAND_CONSTANT
                            : OPERAND_OTHER;
}

static bool is_only_copied(const rtx_insn *insn, const_rtx x)
{
    rtx set = PATTERN(insn);
    return GET_CODE(set) == SET && ((SET_SRC(set) == x && is_placeable(SET_DEST(set))) ||
                                    (SET_DEST(set) == x && is_placeable(SET_SRC(set))));
}

static operand_shape describe(const rtx_insn *insn, const operands *ops, unsigned position)
{
    rtx x = ops->data.operand[position];
    machine_mode mode = mode_of(ops, position);
    operand_shape shape = {};
    shape.kind = kind_of(x);
    shape.accepted = operand_alternatives(ops->facts, position, x);
    shape.in_register =
        fits_registers(mode) ? register_alternatives(ops->facts, position, mode) : 0;
    each_expression(x, [&](rtx part) { shape.n_pseudos += is_pseudo(part); });
    shape.is_whole_register = REG_P(x);
    shape.is_fixed = is_hard_reg(x) && fixed_regs[REGNO(x)];
    shape.has_pseudo_base = MEM_P(x) && is_pseudo(XEXP(x, 0));
    shape.is_only_copied = !ops->data.is_asm && is_only_copied(insn, x);
    shape.can_be_pooled = CONSTANT_P(x) && !targetm.cannot_force_const_mem(mode, x);
    shape.is_block = mode == BLKmode;
    shape.can_be_copied =
        MEM_P(x) && mode != BLKmode && memory_address_p(mode, XEXP(x, 0)) && !is_spill_slot(x);
    for (int i = 0; is_hard_reg(x) && i < ops->data.n_operands; i++)
        shape.mentioned_by |= position_set(reg_overlap_mentioned_p(x, ops->data.operand[i]) != 0)
                              << i;
    return shape;
}

insn_shape shape_of(rtx_insn *insn, const pattern_facts *facts, arena *pool)
{
    operands ops = save_operands(insn, facts);
    operand_shape *shapes = ARENA_RAW(pool, operand_shape, facts->form.n_positions);
    uint8_t *clashes = ARENA_RAW(pool, uint8_t, facts->form.n_alternatives);
    for (unsigned i = 0; i < facts->form.n_positions; i++)
        shapes[i] = describe(insn, &ops, i);
    for (unsigned i = 0; i < facts->form.n_alternatives; i++)
        clashes[i] = clashing_operand(facts, i);
    return {facts, shapes, clashes, ops.data.is_asm};
}
