/* Chooses the short form of every branch without measuring every instruction.

   GCC's pass finds the exact length of each instruction by matching its constraints.  Where a
   generous bound already puts each branch within reach of its label, we show that pass only the
   jumps and the labels, and it comes to the same choice.  */
#include "gcc/gcc.h"
#include "insn-attr.h"

#include "gcc/internals/internals.h"
#include "gcc/shortcuts/jobs.h"
#include "gcc/target/plain_access.h"

/* In bytes, and less a margin for the branch itself.  */
enum { TEST_BIT_REACH = (1 << 15) - 16, COMPARE_REACH = (1 << 20) - 16 };

enum { WORD_BYTES = 4 };

/* The work-around for an erratum may put a nop before an instruction.  */
static int length_bound(rtx_insn *insn)
{
    return plain_access(insn) ? WORD_BYTES : insn_default_length(insn) + WORD_BYTES;
}

static int reach_of(const rtx_insn *branch)
{
    rtx test = XEXP(SET_SRC(pc_set(branch)), 0), tested = XEXP(test, 0);
    bool whole = REG_P(tested) &&
                 (REGNO(tested) == CC_REGNUM || GET_CODE(test) == EQ || GET_CODE(test) == NE);
    return whole ? COMPARE_REACH : TEST_BIT_REACH;
}

/* Lists the landmarks, which are the elements that GCC's pass is shown, and bounds their addresses by UID.  False if some length is unknown.  */
static bool find_landmarks(vec<rtx_insn *> *landmarks, int64_t *addresses)
{
    int64_t address = 0;
    for (rtx_insn *element = get_insns(); element; element = NEXT_INSN(element)) {
        bool has_length = NONDEBUG_INSN_P(element) && GET_CODE(PATTERN(element)) != USE &&
                          GET_CODE(PATTERN(element)) != CLOBBER;
        if (has_length && recog_memoized(element) < 0)
            return false;
        if (JUMP_P(element) || LABEL_P(element) || JUMP_TABLE_DATA_P(element) ||
            !PREV_INSN(element) || !NEXT_INSN(element)) {
            landmarks->safe_push(element);
            addresses[INSN_UID(element)] = address;
        }
        address += has_length ? length_bound(element) : 0;
    }
    return true;
}

static bool reaches(rtx_insn *jump, const int64_t *addresses)
{
    if (!insn_variable_length_p(jump))
        return true;
    return any_condjump_p(jump) && JUMP_LABEL(jump) && LABEL_P(JUMP_LABEL(jump)) &&
           abs_hwi(addresses[INSN_UID(JUMP_LABEL(jump))] - addresses[INSN_UID(jump)]) <
               reach_of(jump);
}

/* True if something reads the lengths of other instructions, or pads the code between labels.  */
static bool needs_all_lengths(void)
{
    return flag_print_asm_name || flag_limit_function_alignment || debug_variable_location_views ||
           align_labels.levels[0].log;
}

bool shorten_all_branches(void)
{
    if (needs_all_lengths())
        return false;
    auto_vec<rtx_insn *, 64> landmarks;
    auto_vec<int64_t, 512> addresses;
    addresses.safe_grow(get_max_uid());
    if (!find_landmarks(&landmarks, addresses.address()))
        return false;
    for (rtx_insn *element : landmarks)
        if (JUMP_P(element) && !reaches(element, addresses.address()))
            return false;
    shorten_branches_among(landmarks);
    return true;
}
