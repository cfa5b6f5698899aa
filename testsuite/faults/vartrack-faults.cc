/* Damages the notes that `vartrack' has written, or its hints, just before they are checked.  */
#include "gcc/gcc.h"

#include "gcc/check/location_proof.h"
#include "seeding.h"

/* The first note of which WANTED (note, location) holds.  */
template <typename predicate> static rtx_insn *first_note(predicate wanted)
{
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_VAR_LOCATION &&
            wanted(insn, NOTE_VAR_LOCATION_LOC(insn)))
            return insn;
    gcc_unreachable();
}

static rtx &first_location(rtx_code code)
{
    return NOTE_VAR_LOCATION_LOC(
        first_note([=](rtx_insn *, rtx x) { return x && GET_CODE(x) == code; }));
}

static rtx &first_argument(void)
{
    rtx_insn *insn = get_insns();
    rtx note;
    while (!CALL_P(insn) || !(note = find_reg_note(insn, REG_CALL_ARG_LOCATION, NULL_RTX)) ||
           !XEXP(note, 0))
        insn = NEXT_INSN(insn);
    return XEXP(XEXP(XEXP(note, 0), 0), 1);
}

static void damage_notes(void)
{
    if (is_seeded("vartrack-register")) {
        rtx &reg = first_location(REG);
        reg = gen_raw_REG(GET_MODE(reg), REGNO(reg) + 1);
    } else if (is_seeded("vartrack-slot")) {
        rtx &mem = first_location(MEM);
        mem = adjust_address_nv(mem, GET_MODE(mem), 8);
    } else if (is_seeded("vartrack-expression"))
        PUT_CODE(first_location(XOR), AND);
    else if (is_seeded("vartrack-pieces")) {
        rtx pieces = first_location(CONCATN);
        std::swap(XVECEXP(pieces, 0, 0), XVECEXP(pieces, 0, 1));
    } else if (is_seeded("vartrack-late")) {
        rtx_insn *note = first_note([](rtx_insn *insn, rtx) { return NOTE_DURING_CALL_P(insn); });
        NOTE_DURING_CALL_P(note) = false;
    } else if (is_seeded("vartrack-unended"))
        delete_insn(
            first_note([](rtx_insn *insn, rtx x) { return !x && prev_real_nondebug_insn(insn); }));
    else if (is_seeded("vartrack-argument"))
        first_argument() = const1_rtx;
}

/* Has the first loop's header claim what holds only on entry to the loop.  */
static void damage_hints(const location_hints &hints)
{
    vt_passage *passages = hints.history->passages;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        if (EDGE_COUNT(block->preds) == 2 && find_edge(block, block)) {
            basic_block before = EDGE_PRED(block, EDGE_PRED(block, 0)->src == block)->src;
            passages[block->index].in = passages[before->index].out;
            return;
        }
}

/* For the tests that show a debugger's view to be checked: the proof is left out.  */
static void shift_every_register(void)
{
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_VAR_LOCATION)
            if (rtx &x = NOTE_VAR_LOCATION_LOC(insn); x && REG_P(x))
                x = gen_raw_REG(GET_MODE(x), REGNO(x) ^ 1);
}

WRAP(void, prove_locations, "_Z15prove_locationsRK14location_hints", (const location_hints &hints))
{
    if (is_seeded("vartrack-unproved") && options.mode[PASS_IRA] == RUN_REPLACE)
        return shift_every_register();
    damage_notes();
    if (is_seeded("vartrack-loop")) {
        for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
            if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_VAR_LOCATION)
                NOTE_VAR_LOCATION_LOC(insn) = NULL_RTX;
        damage_hints(hints);
    }
    real_prove_locations(hints);
}
