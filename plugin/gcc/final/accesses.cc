/* Writes the loads and stores of integers at a register plus an offset, which are half of all
   unoptimised code, without matching them against their pattern.  That an instruction has an
   encoding proves more than its constraints would.  */
#include "gcc/gcc.h"

#include "gcc/check/word_proof.h"
#include "gcc/final/line.h"
#include "gcc/target/plain_access.h"

bool write_plain_access(writer *out, const rtx_insn *insn)
{
    rtx memory = plain_access(insn), set = PATTERN(insn);
    unsigned base;
    HOST_WIDE_INT offset;
    if (!memory || !split_address(memory, &base, &offset))
        return false;
    bool loads = memory == SET_SRC(set);
    unsigned data = REGNO(loads ? SET_DEST(set) : SET_SRC(set));
    unsigned scale = exact_log2(GET_MODE_SIZE(GET_MODE(memory)).to_constant());
    uint32_t word = GP_REGNUM_P(data) ? asm_encode_access(loads, scale, data, base, offset) : 0;
    if (!word)
        return false;

    asm_line line;
    if (out->writes_words && !out->row_is_open) {
        if (out->context->verify)
            verify_access_word(word, insn);
        put_word(&line, word);
    } else {
        put(&line, loads ? "\tldr" : "\tstr", strlen("\tldr"));
        if (scale < 2)
            put(&line, "bh"[scale]);
        put(&line, '\t');
        put_register(&line, data, scale < 3);
        put(&line, ", ");
        put_address(&line, base, offset);
    }
    put(&line, '\n');
    flush(&line);
    out->row_is_open = false;
    return true;
}
