/* The repairs of instructions that fit no alternative, and the anchors of an asm in a far frame.  */
#include "unit.h"

#include "core/frame/reach.h"
#include "core/ra/legalise/repairs.h"

static arena pool;

static int release_pool(void **state)
{
    (void)state;
    arena_release(&pool);
    return 0;
}

static constraint_letter look_up(const char *text)
{
    if (*text == 'r')
        return (constraint_letter){LETTER_REGISTER, 0, 1, {0xffff}};
    return (constraint_letter){*text == 'm' ? LETTER_ANY_MEMORY : LETTER_CONSTANT, *text, 1, {0}};
}

/* An asm with two alternatives.  KINDS has a letter for each operand: a value, a value that fits no
   register, memory, a constant or a hard register.  A tie holds only between two values.  */
static insn_shape asm_with(const char *kinds, const char *const *texts)
{
    unsigned count = (unsigned)strlen(kinds);
    pattern_facts *facts = decode_constraints(texts, count, 2, look_up, &pool);
    operand_shape *operands = ARENA_ZERO(&pool, operand_shape, count);
    uint8_t *clashes = ARENA_ONES(&pool, uint8_t, 2);
    for (unsigned i = 0; i < count; i++) {
        tie_read_write_operand(facts, texts, i);
        const operand_facts *operand = &facts->operands[i];
        alternative_set in_register = kinds[i] == 'w' ? 0 : operand->reg;
        operands[i] = (operand_shape){OPERAND_VALUE, in_register, in_register, .n_pseudos = 1};
        if (kinds[i] == 'm')
            operands[i] = (operand_shape){OPERAND_MEMORY, operand->any_memory, in_register,
                                          .has_pseudo_base = true};
        if (kinds[i] == 'h')
            operands[i] = (operand_shape){OPERAND_HARD_REG, in_register, in_register,
                                          .mentioned_by = 1U << i};
        for (unsigned alternative = 0; alternative < 2; alternative++) {
            unsigned tie = facts->matches[alternative * count + i];
            if (tie != RA_NO_TIE &&
                (operands[i].kind != OPERAND_VALUE || operands[tie].kind != OPERAND_VALUE))
                clashes[alternative] = (uint8_t)i;
        }
    }
    return (insn_shape){facts, operands, clashes, true};
}

#define ASM(kinds, ...) asm_with(kinds, (const char *const[]){__VA_ARGS__})

static void assert_repair(repair plan, repair_kind kind, unsigned position, position_set sharers)
{
    assert_int_equal(plan.kind, kind);
    assert_int_equal(plan.position, position);
    assert_int_equal(plan.sharers, sharers);
}

static void only_a_split_operand_has_halves(void **state)
{
    (void)state;
    const char *const texts[] = {"=r,r", "=?m,&r", "?m,1", "m,1", "0,r", "0,1", "m,m"};
    const unsigned outputs[] = {RA_NO_TIE, RA_NO_TIE, 1, RA_NO_TIE, 0, RA_NO_TIE, RA_NO_TIE};
    for (unsigned i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_int_equal(read_write_output(texts, i), outputs[i]);
    /* Both halves allow a register in the second alternative, so the user wrote them.  */
    assert_int_equal(ASM("vv", "=r,r", "0,r").facts->matches[3], RA_NO_TIE);
}

static void halves_in_different_places_meet_in_a_register(void **state)
{
    (void)state;
    insn_shape insn = ASM("mv", "=m,r", "m,0");
    assert_int_equal(viable_alternatives(&insn), 0);
    assert_repair(plan_repair(&insn, NULL), REPAIR_INTO_REG, 0, 0);
}

static void halves_go_to_the_frame_together(void **state)
{
    (void)state;
    insn_shape barred = ASM("vvv", "=m,r", "r,i", "m,0"), wide = ASM("ww", "=m,r", "m,0");
    insn_shape apart = ASM("mvm", "=m,r", "r,i", "m,0"), crowded = ASM("vv", "=rm,r", "0,0");
    assert_repair(plan_repair(&barred, NULL), REPAIR_INTO_STACK, 0, 5);
    assert_repair(plan_repair(&wide, NULL), REPAIR_INTO_STACK, 0, 3);
    assert_repair(plan_repair(&apart, NULL), REPAIR_INTO_STACK, 0, 5);
    assert_repair(plan_relief(&crowded), REPAIR_INTO_STACK, 0, 3);
}

static void a_register_variable_stays(void **state)
{
    (void)state;
    insn_shape output = ASM("hv", "=r,r", "0,0"), input = ASM("vh", "=r,r", "0,0");
    assert_repair(plan_repair(&output, NULL), REPAIR_INTO_PARTNER, 1, 0);
    assert_repair(plan_repair(&input, NULL), REPAIR_BORROW_PARTNER, 0, 0);
}

static void a_pair_is_swapped_only_if_nothing_else_helps(void **state)
{
    (void)state;
    insn_shape hopeless = ASM("wv", "%r,r", "m,m"), swapped = ASM("vw", "%r,r", "m,m");
    assert_repair(plan_repair(&hopeless, NULL), REPAIR_NONE, 0, 0);
    assert_repair(plan_repair(&hopeless, &swapped), REPAIR_SWAP, 0, 0);
    assert_repair(plan_repair(&swapped, &hopeless), REPAIR_INTO_STACK, 1, 2);
}

static void a_relief_is_not_undone(void **state)
{
    (void)state;
    insn_shape insn = ASM("v", "=r,rm");
    assert_int_equal(alternatives_undoing(&insn, plan_relief(&insn)), 1);
}

static bool reaches(stack_access access, stack_offset offset)
{
    (void)access;
    return offset.fixed >= -256 && offset.fixed <= 32760;
}

static void far_sites_share_anchors(void **state)
{
    const int64_t offsets[] = {70000, 16, 40000, 72900, 200000};
    const ra_reg anchors[] = {0, RA_NO_REG, 0, 0, 1};
    enum { COUNT = sizeof offsets / sizeof *offsets };
    stack_site sites[COUNT];
    stack_route routes[COUNT];
    for (unsigned i = 0; i < COUNT; i++)
        sites[i] = (stack_site){.access.operand = state, .offset.fixed = offsets[i]};
    stack_share_anchors(&(stack_insn){reaches, sites, .count = COUNT}, routes);
    for (unsigned i = 0; i < COUNT; i++) {
        assert_int_equal(routes[i].reg, anchors[i]);
        assert_int_equal(routes[i].sets_up, i == 0 || i == 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_split_operand_has_halves),
        cmocka_unit_test(halves_in_different_places_meet_in_a_register),
        cmocka_unit_test(halves_go_to_the_frame_together),
        cmocka_unit_test(a_register_variable_stays),
        cmocka_unit_test(a_pair_is_swapped_only_if_nothing_else_helps),
        cmocka_unit_test(a_relief_is_not_undone),
        cmocka_unit_test(far_sites_share_anchors),
    };
    return cmocka_run_group_tests(tests, NULL, release_pool);
}
