/* Damages what `postreload', `sched' and `bbro' have made, just before each is checked.  */
#include "gcc/gcc.h"

#include "first_insn.h"
#include "seeding.h"

static void renumber(rtx *reg, unsigned regno)
{
    *reg = gen_raw_REG(GET_MODE(*reg), regno);
}

static void damage_values(void)
{
    if (is_seeded("late-lost-addition"))
        delete_insn(first_with(PLUS));
    else if (is_seeded("late-lost-extension"))
        delete_insn(first_with(SIGN_EXTEND));
    else if (is_seeded("late-stored-value"))
        renumber(&SET_SRC(PATTERN(first(stores))), R9_REGNUM);
    else if (is_seeded("late-address"))
        renumber(&XEXP(source(first(loads)), 0), R9_REGNUM);
    else if (is_seeded("late-shared-result")) {
        rtx pair =
            PATTERN(first([](rtx_insn *insn) { return GET_CODE(PATTERN(insn)) == PARALLEL; }));
        SET_DEST(XVECEXP(pair, 0, 1)) = SET_DEST(XVECEXP(pair, 0, 0));
    } else if (is_seeded("late-written-back")) {
        rtx set = PATTERN(first(stores));
        SET_SRC(set) = XEXP(XEXP(SET_DEST(set), 0), 0);
    }
}

static void damage_events(void)
{
    if (is_seeded("late-lost-store"))
        delete_insn(first(stores));
    else if (is_seeded("late-lost-effect"))
        delete_insn(first(is_volatile));
    else if (is_seeded("late-early-load"))
        move_before(first(loads), first(stores));
    else if (is_seeded("late-load-past-effect"))
        move_before(first(loads), first(is_volatile));
    else if (is_seeded("late-sum-past-effect"))
        move_before(first_with(PLUS), first(is_volatile));
    else if (is_seeded("late-swapped-stores"))
        move_before(first(stores, first(stores)), first(stores));
    else if (is_seeded("late-store-below-stack")) {
        rtx_insn *growth = first([](rtx_insn *insn) { return set_of(stack_pointer_rtx, insn); });
        move_before(first(stores, growth), growth);
    } else if (is_seeded("late-edge"))
        split_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
}

static void damage_code(void)
{
    damage_values();
    damage_events();
}

DAMAGE_BEFORE(equivalence_checker, damage_code);

static void damage_layout(void)
{
    if (is_seeded("layout-lost-instruction"))
        delete_insn(first(stores));
    else if (is_seeded("layout-inverted")) {
        rtx test = XEXP(SET_SRC(pc_set(first(any_condjump_p))), 0);
        PUT_CODE(test, reverse_condition(GET_CODE(test)));
    } else if (is_seeded("layout-target")) {
        rtx_insn *jump = first(any_condjump_p);
        redirect_jump(as_a<rtx_jump_insn *>(jump), block_label(BLOCK_FOR_INSN(jump)), 0);
    } else if (is_seeded("layout-partition"))
        BB_SET_PARTITION(ENTRY_BLOCK_PTR_FOR_FN(cfun)->next_bb, BB_COLD_PARTITION);
}

DAMAGE_BEFORE(layout_checker, damage_layout);

/* A fault that no checker is asked to catch, for rtlbe-bisect: each pair loads its two
   registers the wrong way round.  */
WRAP(rtx, join_patterns, "_Z13join_patternsP7rtx_defS0_", (rtx a, rtx b))
{
    if (is_seeded("late-crossed-pair") && MEM_P(SET_SRC(a))) {
        rtx crossed = gen_rtx_SET(SET_DEST(a), SET_SRC(b));
        return real_join_patterns(crossed, gen_rtx_SET(SET_DEST(b), SET_SRC(a)));
    }
    return real_join_patterns(a, b);
}
