/* Disassembles a word in each way that it can be spelled, and compares those with the line.

       0x2a0103e0   =>   orr w0, wzr, w1     or     mov w0, w1

   The fields are those of the Arm Architecture Reference Manual.  */
#include "core/check/decode.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 64 };

typedef struct decoding {
    uint32_t word;
    const char *line;
} decoding;

typedef struct register_name {
    char text[8];
} register_name;

static unsigned field(const decoding *d, unsigned low, unsigned width)
{
    return d->word >> low & ((1U << width) - 1);
}

static int signed_field(const decoding *d, unsigned low, unsigned width)
{
    return (int)field(d, low, width) - (int)(field(d, low + width - 1, 1) << width);
}

/* The register in the field at LOW.  Number 31 of a general one is called SPECIAL.  */
static register_name named(const decoding *d, unsigned low, char letter, const char *special)
{
    register_name name;
    if (field(d, low, 5) == 31 && special)
        snprintf(name.text, sizeof name.text, "%s", special);
    else
        snprintf(name.text, sizeof name.text, "%c%u", letter, field(d, low, 5));
    return name;
}

static register_name data(const decoding *d, unsigned low, bool wide)
{
    return wide ? named(d, low, 'x', "xzr") : named(d, low, 'w', "wzr");
}

static register_name pointer(const decoding *d, unsigned low, bool wide)
{
    return wide ? named(d, low, 'x', "sp") : named(d, low, 'w', "wsp");
}

/* Moves past what changes no meaning: the mark of a number, and an offset of 0.  */
static const char *skip_decoration(const char *text)
{
    text += strncmp(text, ", 0]", 4) == 0 ? 3 : strncmp(text, ", #0]", 5) == 0 ? 4 : 0;
    return text + (*text == '#');
}

__attribute__((format(printf, 2, 3))) static bool spells(const decoding *d, const char *format, ...)
{
    char spelling[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(spelling, sizeof spelling, format, arguments);
    va_end(arguments);
    for (const char *a = spelling, *b = d->line;; a++, b++) {
        a = skip_decoration(a);
        b = skip_decoration(b);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* The assembler takes `ldr' for `ldur' only where the scaled form cannot hold the offset.  */
static bool is_single_access(const decoding *d)
{
    bool vector = field(d, 26, 1), scaled = field(d, 24, 1), quad = field(d, 23, 1);
    unsigned size = field(d, 30, 2) + 4 * quad;
    int offset = scaled ? (int)(field(d, 10, 12) << size) : signed_field(d, 12, 9);
    if ((quad && (!vector || size != 4)) ||
        (!scaled &&
         (field(d, 21, 1) || field(d, 10, 2) || (offset >= 0 && offset % (1 << size) == 0))))
        return false;
    register_name moved = vector ? named(d, 0, "bhsdq"[size], NULL) : data(d, 0, size == 3);
    const char *suffix = vector || size > 1 ? "" : size ? "h" : "b";
    return spells(d, "%s%s\t%s, [%s, %d]", field(d, 22, 1) ? "ldr" : "str", suffix, moved.text,
                  pointer(d, 5, true).text, offset);
}

static bool is_pair_access(const decoding *d)
{
    unsigned update = field(d, 23, 2);
    return update && spells(d, "%s\t%s, %s, [%s%s, %d%s", field(d, 22, 1) ? "ldp" : "stp",
                            data(d, 0, true).text, data(d, 10, true).text, pointer(d, 5, true).text,
                            update == 1 ? "]" : "", 8 * signed_field(d, 15, 7),
                            update == 1   ? ""
                            : update == 2 ? "]"
                                          : "]!");
}

static bool is_addition_of_number(const decoding *d, bool wide)
{
    register_name to = pointer(d, 0, wide), from = pointer(d, 5, wide);
    unsigned number = field(d, 10, 12), subtracts = field(d, 30, 1);
    if (field(d, 29, 1))
        return subtracts && field(d, 0, 5) == 31 && spells(d, "cmp\t%s, %u", from.text, number);
    bool names_sp = field(d, 0, 5) == 31 || field(d, 5, 5) == 31;
    return spells(d, "%s\t%s, %s, %u", subtracts ? "sub" : "add", to.text, from.text, number) ||
           (!subtracts && !number && names_sp && spells(d, "mov\t%s, %s", to.text, from.text));
}

/* With no shift.  */
static bool is_operation_on_registers(const decoding *d, bool wide)
{
    static const char *const names[2][4] = {{"and", "orr", "eor", "ands"},
                                            {"add", "adds", "sub", "subs"}};
    const char *name = names[field(d, 24, 1)][field(d, 29, 2)];
    register_name to = data(d, 0, wide), left = data(d, 5, wide), right = data(d, 16, wide);
    return spells(d, "%s\t%s, %s, %s", name, to.text, left.text, right.text) ||
           (!strcmp(name, "orr") && field(d, 5, 5) == 31 &&
            spells(d, "mov\t%s, %s", to.text, right.text)) ||
           (!strcmp(name, "subs") && field(d, 0, 5) == 31 &&
            spells(d, "cmp\t%s, %s", left.text, right.text));
}

static bool is_move_of_number(const decoding *d, bool wide)
{
    int number = (int)field(d, 5, 16);
    return spells(d, "mov\t%s, %d", data(d, 0, wide).text, field(d, 30, 1) ? number : -number - 1);
}

/* Only a run of ones from bit 0, in one element that fills the register.  */
static bool is_mask(const decoding *d, bool wide)
{
    unsigned ones = field(d, 10, 6) + 1;
    return field(d, 22, 1) == wide && !field(d, 16, 6) && ones < (wide ? 64U : 32U) &&
           spells(d, "and\t%s, %s, %llu", pointer(d, 0, wide).text, data(d, 5, wide).text,
                  (1ULL << ones) - 1);
}

static bool is_shift(const decoding *d, bool wide)
{
    unsigned bits = wide ? 64 : 32, rotation = field(d, 16, 6), top = field(d, 10, 6);
    bool is_unsigned = field(d, 30, 1);
    register_name to = data(d, 0, wide), from = data(d, 5, wide);
    if (field(d, 22, 1) != wide || rotation >= bits || top >= bits)
        return false;
    return (top == bits - 1 && spells(d, "%s\t%s, %s, %u", is_unsigned ? "lsr" : "asr", to.text,
                                      from.text, rotation)) ||
           (is_unsigned && (top + 1) % bits == rotation &&
            spells(d, "lsl\t%s, %s, %u", to.text, from.text, bits - 1 - top));
}

bool check_word_means(uint32_t word, const char *line)
{
    const decoding d = {word, line};
    bool wide = word >> 31;
    if (word == 0xd503201f || word == 0xd65f03c0)
        return spells(&d, "%s", word == 0xd503201f ? "nop" : "ret");
    if ((word & 0x3a000000) == 0x38000000)
        return is_single_access(&d);
    if ((word & 0xfe000000) == 0xa8000000)
        return is_pair_access(&d);
    if ((word & 0x1fc00000) == 0x11000000)
        return is_addition_of_number(&d, wide);
    if ((word & 0x1ee0fc00) == 0x0a000000)
        return is_operation_on_registers(&d, wide);
    if ((word & 0x3fe00000) == 0x12800000)
        return is_move_of_number(&d, wide);
    if ((word & 0x7f800000) == 0x12000000)
        return is_mask(&d, wide);
    return (word & 0x3f800000) == 0x13000000 && is_shift(&d, wide);
}
