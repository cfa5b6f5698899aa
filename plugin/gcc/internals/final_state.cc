#include "gcc/gcc.h"
#include "insn-addr.h"

#include "gcc/internals/internals.h"

/* No header declares it.  */
extern int insn_last_address;

static long our_share;

void serial_count_element(void)
{
    our_share++;
}

long serial_number(void)
{
    char *text = capture_assembly([] { output_asm_insn("%=", nullptr); });
    long gccs_share = strtol(text, nullptr, 10);
    free(text);
    return gccs_share + our_share;
}

void hand_serial_count_to_gcc(void)
{
    if (!our_share)
        return;
    rtx_note *blank = as_a<rtx_note *>(rtx_alloc(NOTE));
    NOTE_KIND(blank) = NOTE_INSN_DELETED;
    SET_NEXT_INSN(blank) = nullptr;
    for (int state = 0; our_share; our_share--)
        final_scan_insn(blank, asm_out_file, 0, 0, &state);
}

void set_current_address(const rtx_insn *insn)
{
    insn_last_address = insn_current_address = INSN_ADDRESSES(INSN_UID(insn));
}

void shorten_branches_among(const vec<rtx_insn *> &elements)
{
    auto_vec<std::pair<rtx_insn *, rtx_insn *>, 64> gaps;
    for (unsigned i = 1; i < elements.length(); i++) {
        gaps.safe_push({NEXT_INSN(elements[i - 1]), PREV_INSN(elements[i])});
        SET_NEXT_INSN(elements[i - 1]) = elements[i];
        SET_PREV_INSN(elements[i]) = elements[i - 1];
    }
    shorten_branches(get_insns());
    for (unsigned i = 1; i < elements.length(); i++) {
        SET_NEXT_INSN(elements[i - 1]) = gaps[i - 1].first;
        SET_PREV_INSN(elements[i]) = gaps[i - 1].second;
    }
}
