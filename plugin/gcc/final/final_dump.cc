/* The dump of the final pass: each element of the chain beside the text that it gave.

       insn          7  bb 2   *addsi3_aarch64/0 REG_DEAD       | add w0, w0, 1  */
#include "gcc/gcc.h"

#include "gcc/final/final.h"

/* The column at which the assembly starts.  */
enum { TEXT_COLUMN = 72 };

/* The block that ELEMENT stands in, or null.  Elements no longer record it, but notes still open
   the blocks, each just after its label, and a barrier or another label closes them.  */
static basic_block block_at(const rtx_insn *element, basic_block previous)
{
    if (LABEL_P(element) && NEXT_INSN(element))
        element = NEXT_INSN(element);
    if (NOTE_INSN_BASIC_BLOCK_P(element))
        return NOTE_BASIC_BLOCK(element);
    return BARRIER_P(element) || JUMP_TABLE_DATA_P(element) ? nullptr : previous;
}

/* These give the number of characters that they print.  */
static int describe_instruction(FILE *dump, const rtx_insn *insn)
{
    int code = INSN_CODE(insn), width;
    rtx pattern = PATTERN(insn);
    if (GET_CODE(pattern) == USE || GET_CODE(pattern) == CLOBBER)
        width = fprintf(dump, "(%s)", GET_RTX_NAME(GET_CODE(pattern)));
    else if (code < 0)
        width = fprintf(dump, "(asm)");
    else if (insn_data[code].n_alternatives > 1)
        width = fprintf(dump, "%s/%d", insn_data[code].name, which_alternative);
    else
        width = fprintf(dump, "%s", insn_data[code].name);
    for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1))
        width += fprintf(dump, " %s", GET_REG_NOTE_NAME(REG_NOTE_KIND(note)));
    return width;
}

static int describe(FILE *dump, const rtx_insn *element, basic_block block)
{
    int width = fprintf(dump, "%-15s %5d  ", GET_RTX_NAME(GET_CODE(element)), INSN_UID(element));
    width += block ? fprintf(dump, "%-5d ", block->index) : fprintf(dump, "%-5s ", "-");
    if (INSN_P(element))
        width += describe_instruction(dump, element);
    else if (NOTE_P(element))
        width += fprintf(dump, "%s", GET_NOTE_INSN_NAME(NOTE_KIND(element)) + strlen("NOTE_INSN_"));
    return width;
}

void dump_heading(FILE *dump)
{
    fprintf(dump, "%-*s | assembly\n", TEXT_COLUMN,
            "kind              uid  block pattern/alternative and notes");
}

void dump_element(writer *out, const rtx_insn *element, const char *text)
{
    FILE *dump = out->context->dump;
    out->dumped_block = block_at(element, out->dumped_block);
    int width = describe(dump, element, out->dumped_block);
    do {
        fprintf(dump, "%*s |", MAX(TEXT_COLUMN - width, 0), "");
        if (*text)
            fputs(*text == '\t' ? "    " : " ", dump);
        for (; *text && *text != '\n'; text++)
            putc(*text == '\t' ? ' ' : *text, dump);
        putc('\n', dump);
        text += *text == '\n';
        width = 0;
    } while (*text);
}
