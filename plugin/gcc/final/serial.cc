/* Keeps %= in step with GCC, which writes thunks and perhaps some functions of the same file.

   GCC's counter is private.  It can be read by printing %=, and raised by one by showing GCC a
   note that stands for nothing.  Both are slow, so we keep our own share of the count, and pay it
   in only when GCC is about to write a function, which might print it.  */
#include "gcc/gcc.h"

#include "gcc/final/final.h"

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

void final_yield_to_gcc(void)
{
    if (!our_share)
        return;
    rtx_note *blank = as_a<rtx_note *>(rtx_alloc(NOTE));
    NOTE_KIND(blank) = NOTE_INSN_DELETED;
    SET_NEXT_INSN(blank) = nullptr;
    for (int state = 0; our_share; our_share--)
        final_scan_insn(blank, asm_out_file, 0, 0, &state);
}
