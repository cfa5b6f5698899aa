/* Damages what the first run of `cse' has made, just before it is checked.  */
#include "gcc/gcc.h"

#include "first_insn.h"
#include "seeding.h"

static rtx &source_of(rtx_insn *insn)
{
    return SET_SRC(PATTERN(insn));
}

/* The second instruction of which WANTED holds becomes a copy of the first one's result.  */
template <typename predicate> static void reuse_first(predicate wanted)
{
    rtx_insn *earlier = first(wanted);
    source_of(first(wanted, earlier)) = SET_DEST(PATTERN(earlier));
}

static void add_before(rtx_insn *insn, rtx dest, rtx value)
{
    emit_insn_before(gen_rtx_SET(dest ? dest : gen_reg_rtx(GET_MODE(value)), copy_rtx(value)),
                     insn);
}

static void damage_values(void)
{
    if (is_seeded("cse-reused-load"))
        reuse_first(loads);
    else if (is_seeded("cse-reused-product"))
        reuse_first([](rtx_insn *insn) { return GET_CODE(source(insn)) == MULT; });
    else if (is_seeded("cse-address")) {
        rtx &address = XEXP(SET_DEST(PATTERN(first(stores))), 0);
        address = plus_constant(Pmode, address, 8);
    } else if (is_seeded("cse-load")) {
        rtx &address = XEXP(source(first(loads)), 0);
        address = plus_constant(Pmode, address, 8);
    } else if (is_seeded("cse-branch"))
        source_of(first(any_condjump_p)) = pc_rtx;
    else if (is_seeded("cse-target"))
        SET_DEST(PATTERN(first_with(MULT))) = gen_reg_rtx(DImode);
}

static void damage(void)
{
    if (current_ir_type() != IR_RTL_CFGLAYOUT)
        return;
    damage_values();
    if (is_seeded("cse-lost-product"))
        delete_insn(first_with(MULT));
    else if (is_seeded("cse-lost-store"))
        delete_insn(first(stores));
    else if (is_seeded("cse-moved"))
        move_before(first(loads, first(stores)), first(stores));
    else if (is_seeded("cse-early-division"))
        add_before(first(any_condjump_p), nullptr, source(first_with(DIV)));
    else if (is_seeded("cse-early-load"))
        add_before(first(any_condjump_p), nullptr, source(first(loads)));
    else if (is_seeded("cse-old-pseudo"))
        add_before(first_with(MULT), XEXP(source(first_with(MULT)), 0), const0_rtx);
    else if (is_seeded("cse-note"))
        add_reg_note(first_with(MULT), REG_EQUAL, const1_rtx);
    else if (is_seeded("cse-frame"))
        frame_offset = 0;
}

DAMAGE_BEFORE(values_checker, damage);
