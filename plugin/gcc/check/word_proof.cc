#include "gcc/gcc.h"

#include "gcc/check/word_proof.h"
#include "gcc/passes.h"

extern "C" {
#include "core/check/decode.h"
}

void verify_word(uint32_t word, const char *line)
{
    if (!check_word_means(word, line))
        report_verify_failure(nullptr, "the word %#010x is not '%s'", word, line);
}

void verify_access_word(uint32_t word, const rtx_insn *insn)
{
    rtx set = PATTERN(insn), memory = SET_DEST(set), reg = SET_SRC(set);
    bool loads = MEM_P(reg);
    if (loads)
        std::swap(memory, reg);
    machine_mode mode = GET_MODE(memory);
    poly_int64 offset;
    rtx base = strip_offset(XEXP(memory, 0), &offset);
    char *line = xasprintf("%s%s\t%c%s, [%s, %ld]", loads ? "ldr" : "str",
                           mode == QImode   ? "b"
                           : mode == HImode ? "h"
                                            : "",
                           mode == DImode ? 'x' : 'w', reg_names[REGNO(reg)] + 1,
                           reg_names[REGNO(base)], long(offset.to_constant()));
    verify_word(word, line);
    free(line);
}
