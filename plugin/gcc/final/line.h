/* The line of assembly that is being written.  It is held back for as long as only our own code has
   written any of it, so that it can still be replaced by its word.  */
#pragma once

#include "gcc/final/final.h"

struct asm_line {
    char text[128];
    size_t length = 0;
    bool whole = true; /* None of it has been flushed.  */
};

/* Must come before anything else writes to the file.  */
static inline void flush(asm_line *line)
{
    fwrite_unlocked(line->text, 1, line->length, asm_out_file);
    line->length = 0;
    line->whole = false;
}

/* Makes room for COUNT characters, which are no more than a line holds, and a terminator.  */
static inline char *extend(asm_line *line, size_t count)
{
    if (line->length + count >= sizeof line->text)
        flush(line);
    line->length += count;
    return line->text + line->length - count;
}

static inline void put(asm_line *line, char c)
{
    *extend(line, 1) = c;
}

static inline void put(asm_line *line, const char *text, size_t length)
{
    if (length < sizeof line->text) {
        memcpy(extend(line, length), text, length);
        return;
    }
    flush(line);
    fwrite_unlocked(text, 1, length, asm_out_file);
}

static inline void put(asm_line *line, const char *text)
{
    put(line, text, strlen(text));
}

static inline void put_integer(asm_line *line, HOST_WIDE_INT value)
{
    unsigned HOST_WIDE_INT size = absu_hwi(value);
    size_t count = 1;
    for (unsigned HOST_WIDE_INT rest = size; rest >= 10; rest /= 10)
        count++;
    if (value < 0)
        put(line, '-');
    for (char *first = extend(line, count); count-- > 0; size /= 10)
        first[count] = (char)('0' + size % 10);
}

/* Writes a general register or the stack pointer, whole or as a word.  */
static inline void put_register(asm_line *line, unsigned regno, bool as_word)
{
    if (regno == SP_REGNUM)
        return as_word ? put(line, "wsp") : put(line, "sp");
    put(line, as_word ? 'w' : 'x');
    put_integer(line, regno - R0_REGNUM);
}

static inline void put_address(asm_line *line, unsigned base, HOST_WIDE_INT offset)
{
    put(line, '[');
    put_register(line, base, false);
    if (offset) {
        put(line, ", ");
        put_integer(line, offset);
    }
    put(line, ']');
}

static inline void put_word(asm_line *line, uint32_t word)
{
    put(line, "\t.inst\t0x");
    for (char *first = extend(line, 8), *digit = first + 8; digit != first; word >>= 4)
        *--digit = "0123456789abcdef"[word & 15];
}

static inline bool is_integer_register(const_rtx x)
{
    return REG_P(x) && (GP_REGNUM_P(REGNO(x)) || REGNO(x) == SP_REGNUM);
}

/* True if the address of MEMORY is a base register with perhaps a fixed offset.  */
static inline bool split_address(const_rtx memory, unsigned *base, HOST_WIDE_INT *offset)
{
    rtx reg = XEXP(memory, 0), addend = const0_rtx;
    if (GET_CODE(reg) == PLUS) {
        addend = XEXP(reg, 1);
        reg = XEXP(reg, 0);
    }
    if (!is_integer_register(reg) || !CONST_INT_P(addend))
        return false;
    *base = REGNO(reg);
    *offset = INTVAL(addend);
    return true;
}
