/* A line is read into a mnemonic, its registers, one number and a shape, which has a letter for
   each operand and the punctuation of an address:

       stp x29, x30, [sp, -32]!       "rr[ri]!"

   The fields of each word are those of the Arm Architecture Reference Manual.  */
#include "core/asm/encode.h"

#include <stddef.h>
#include <string.h>

enum { MAX_REGS = 3, MAX_DIGITS = 9, SPECIAL = 31 };

/* Up to eight characters as a number, to be compared at once.  */
typedef uint64_t tag;

typedef struct reg {
    char kind; /* The letter of its name: w, x, s, d or q.  */
    uint8_t number;
    bool is_sp; /* Otherwise SPECIAL, among the general registers, is the zero register.  */
} reg;

typedef struct statement {
    tag mnemonic, shape;
    reg regs[MAX_REGS];
    unsigned n_regs;
    int32_t number;
} statement;

static inline tag tag_of(const char *text)
{
    tag sum = 0;
    memcpy(&sum, text, strlen(text));
    return sum;
}

/* Reading.  Each function gives the text after what it has read, or null.  */

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* A leading zero would make a number octal.  */
static const char *read_decimal(const char *text, int32_t *value)
{
    unsigned count = 0;
    for (*value = 0; is_digit(text[count]) && count < MAX_DIGITS; count++)
        *value = *value * 10 + (text[count] - '0');
    return count && !is_digit(text[count]) && (*text != '0' || count == 1) ? text + count : NULL;
}

static const char *read_number(const char *text, int32_t *value)
{
    text += *text == '#';
    bool negative = *text == '-';
    text = read_decimal(text + negative, value);
    *value = negative ? -*value : *value;
    return text;
}

static const char *read_register(const char *text, reg *out)
{
    bool general = *text == 'w' || *text == 'x';
    if (text[0] == 's' && text[1] == 'p') {
        *out = (reg){'x', SPECIAL, true};
        return text + 2;
    }
    if (general && text[1] == 'z' && text[2] == 'r') {
        *out = (reg){*text, SPECIAL, false};
        return text + 3;
    }
    int32_t number;
    const char *end = read_decimal(text + 1, &number);
    *out = (reg){*text, (uint8_t)number, false};
    bool known = general || *text == 's' || *text == 'd' || *text == 'q';
    return known && number <= SPECIAL - general ? end : NULL;
}

static bool read_operands(const char *text, statement *s)
{
    char shape[sizeof(tag)] = {0};
    for (unsigned count = 0; *text; count++) {
        if (count == sizeof shape)
            return false;
        if (*text == '[' || *text == ']' || *text == '!') {
            shape[count] = *text++;
        } else if (*text == '#' || *text == '-' || is_digit(*text)) {
            shape[count] = 'i';
            text = read_number(text, &s->number);
        } else {
            shape[count] = 'r';
            text = s->n_regs < MAX_REGS ? read_register(text, &s->regs[s->n_regs++]) : NULL;
        }
        if (!text)
            return false;
        if (text[0] == ',' && text[1] == ' ' && text[2] && text[2] != ']' && text[2] != '!' &&
            shape[count] != '[')
            text += 2;
        else if (*text && *text != ']' && *text != '!' && shape[count] != '[')
            return false;
    }
    memcpy(&s->shape, shape, sizeof shape);
    return true;
}

static bool read_statement(const char *line, statement *s)
{
    char mnemonic[sizeof(tag)] = {0};
    unsigned length = 0;
    for (; line[length] && line[length] != '\t'; length++) {
        if (length == sizeof mnemonic)
            return false;
        mnemonic[length] = line[length];
    }
    memcpy(&s->mnemonic, mnemonic, sizeof mnemonic);
    return !line[length] || read_operands(line + length + 1, s);
}

/* Encoding.  */

static bool is_general(reg r)
{
    return r.kind == 'w' || r.kind == 'x';
}

/* Where number 31 is the zero register, and where it is the stack pointer.  */
static bool is_data(reg r)
{
    return is_general(r) && !r.is_sp;
}

static bool is_pointer(reg r)
{
    return is_general(r) && (r.is_sp || r.number != SPECIAL);
}

static uint32_t width_bit(reg r)
{
    return (uint32_t)(r.kind == 'x') << 31;
}

static uint32_t fields(reg target, reg source)
{
    return target.number | (uint32_t)source.number << 5;
}

/* The logarithm of its size in bytes.  */
static unsigned scale_of(reg r)
{
    return r.kind == 'q' ? 4 : r.kind == 'x' || r.kind == 'd' ? 3 : 2;
}

enum { LOAD = 1 << 22, VECTOR = 1 << 26 };

/* The unscaled form serves offsets that the scaled one cannot.  Scale 4 is for vectors alone.  */
uint32_t asm_encode_access(bool loads, unsigned scale, unsigned data, unsigned base, int64_t offset)
{
    uint32_t word =
        0x38000000 | (loads ? LOAD : 0) | (scale & 3) << 30 | (scale & 4) << 21 | base << 5 | data;
    if (offset >= 0 && !(offset & ((1 << scale) - 1)) && offset >> scale < 4096)
        return word | 1 << 24 | (uint32_t)offset >> scale << 10;
    return offset >= -256 && offset < 256 ? word | ((uint32_t)offset & 511) << 12 : 0;
}

static uint32_t single_access(const statement *s, uint32_t direction, unsigned scale)
{
    reg data = s->regs[0], base = s->regs[1];
    if ((s->shape != tag_of("r[r]") && s->shape != tag_of("r[ri]")) || data.is_sp ||
        base.kind != 'x' || !is_pointer(base))
        return 0;
    uint32_t word = asm_encode_access(direction, scale, data.number, base.number, s->number);
    return word && !is_general(data) ? word | VECTOR : word;
}

static uint32_t narrow_access(const statement *s, uint32_t direction, unsigned scale)
{
    return s->regs[0].kind == 'w' ? single_access(s, direction, scale) : 0;
}

/* Of two general registers of 8 bytes.  */
static uint32_t pair_access(const statement *s, uint32_t direction)
{
    enum { AFTER = 1, PLAIN = 2, BEFORE = 3 };
    reg first = s->regs[0], second = s->regs[1], base = s->regs[2];
    uint32_t update = s->shape == tag_of("rr[r]") || s->shape == tag_of("rr[ri]") ? PLAIN
                      : s->shape == tag_of("rr[ri]!")                             ? BEFORE
                      : s->shape == tag_of("rr[r]i")                              ? AFTER
                                                                                  : 0;
    bool unpredictable =
        (direction && first.number == second.number) ||
        (update != PLAIN && (base.number == first.number || base.number == second.number));
    if (!update || unpredictable || first.kind != 'x' || second.kind != 'x' || base.kind != 'x' ||
        !is_data(first) || !is_data(second) || !is_pointer(base) || s->number % 8 ||
        s->number < -512 || s->number >= 512)
        return 0;
    return 0xa8000000 | update << 23 | direction | ((uint32_t)(s->number / 8) & 127) << 15 |
           (uint32_t)second.number << 10 | fields(first, base);
}

static bool same_width(const statement *s)
{
    for (unsigned i = 1; i < s->n_regs; i++)
        if (s->regs[i].kind != s->regs[0].kind)
            return false;
    return true;
}

static uint32_t three_registers(uint32_t opcode, reg target, reg left, reg right)
{
    if (!is_data(target) || !is_data(left) || !is_data(right))
        return 0;
    return opcode | width_bit(target) | (uint32_t)right.number << 16 | fields(target, left);
}

enum { ADD = 0x0b000000, SUBTRACT = 1 << 30, SET_FLAGS = 1 << 29 };
enum { AND = 0x0a000000, ORR = 0x2a000000, EOR = 0x4a000000 };

static uint32_t add_immediate(uint32_t variant, reg target, reg source, int32_t number)
{
    if (!is_pointer(source) || number < 0 || number >= 4096)
        return 0;
    return 0x11000000 | variant | width_bit(source) | (uint32_t)number << 10 |
           fields(target, source);
}

static uint32_t logical(const statement *s, uint32_t opcode)
{
    return s->shape == tag_of("rrr") ? three_registers(opcode, s->regs[0], s->regs[1], s->regs[2])
                                     : 0;
}

static uint32_t arithmetic(const statement *s, uint32_t variant)
{
    if (s->shape == tag_of("rri") && is_pointer(s->regs[0]))
        return add_immediate(variant, s->regs[0], s->regs[1], s->number);
    return logical(s, ADD | variant);
}

static reg zero_like(reg r)
{
    return (reg){r.kind, SPECIAL, false};
}

static uint32_t compare(const statement *s)
{
    reg none = zero_like(s->regs[0]);
    if (s->shape == tag_of("ri"))
        return add_immediate(SUBTRACT | SET_FLAGS, none, s->regs[0], s->number);
    return s->shape == tag_of("rr")
               ? three_registers(ADD | SUBTRACT | SET_FLAGS, none, s->regs[0], s->regs[1])
               : 0;
}

static uint32_t move(const statement *s)
{
    enum { MOVN = 0x12800000, MOVZ = 0x52800000 };
    reg target = s->regs[0], source = s->regs[1];
    if (s->shape == tag_of("rr") && (target.is_sp || source.is_sp))
        return is_pointer(target) ? add_immediate(0, target, source, 0) : 0;
    if (s->shape == tag_of("rr"))
        return three_registers(ORR, target, zero_like(target), source);
    if (s->shape != tag_of("ri") || !is_data(target) || s->number <= -65536 || s->number >= 65536)
        return 0;
    uint32_t bits = (uint32_t)s->number;
    return (s->number < 0 ? MOVN | ~bits << 5 : MOVZ | bits << 5) | width_bit(target) |
           target.number;
}

/* The fields that the bit-field and the logical instructions share.  */
static uint32_t bit_field(const statement *s, uint32_t opcode, uint32_t rotation, uint32_t top)
{
    uint32_t wide = width_bit(s->regs[0]);
    if (s->shape != tag_of("rri") || !is_data(s->regs[1]) || !is_data(s->regs[0]) ||
        s->regs[0].number == SPECIAL)
        return 0;
    return opcode | wide | wide >> 9 | rotation << 16 | top << 10 | fields(s->regs[0], s->regs[1]);
}

/* Only with a mask of low bits.  */
static uint32_t and_with(const statement *s)
{
    uint32_t mask = (uint32_t)s->number;
    if (s->number > 0 && !(mask & (mask + 1)))
        return bit_field(s, 0x12000000, 0, (uint32_t)__builtin_popcount(mask) - 1);
    return logical(s, AND);
}

enum { SBFM = 0x13000000, UBFM = 0x53000000 };

static uint32_t shift(const statement *s, uint32_t opcode, bool left)
{
    uint32_t bits = 8U << scale_of(s->regs[0]), count = (uint32_t)s->number;
    if (count >= bits)
        return 0;
    return left ? bit_field(s, opcode, (bits - count) % bits, bits - 1 - count)
                : bit_field(s, opcode, count, bits - 1);
}

static uint32_t encode_access(const statement *s)
{
    tag name = s->mnemonic;
    if (name == tag_of("ldr") || name == tag_of("str"))
        return single_access(s, name == tag_of("ldr") ? LOAD : 0, scale_of(s->regs[0]));
    if (name == tag_of("ldrb") || name == tag_of("strb"))
        return narrow_access(s, name == tag_of("ldrb") ? LOAD : 0, 0);
    if (name == tag_of("ldrh") || name == tag_of("strh"))
        return narrow_access(s, name == tag_of("ldrh") ? LOAD : 0, 1);
    if (name == tag_of("ldp") || name == tag_of("stp"))
        return pair_access(s, name == tag_of("ldp") ? LOAD : 0);
    return 0;
}

static uint32_t encode_computation(const statement *s)
{
    tag name = s->mnemonic;
    if (name == tag_of("mov"))
        return move(s);
    if (name == tag_of("cmp"))
        return compare(s);
    if (name == tag_of("add") || name == tag_of("sub"))
        return arithmetic(s, name == tag_of("sub") ? SUBTRACT : 0);
    if (name == tag_of("and"))
        return and_with(s);
    if (name == tag_of("orr") || name == tag_of("eor"))
        return logical(s, name == tag_of("orr") ? ORR : EOR);
    if (name == tag_of("lsl") || name == tag_of("lsr"))
        return shift(s, UBFM, name == tag_of("lsl"));
    return name == tag_of("asr") ? shift(s, SBFM, false) : 0;
}

uint32_t asm_encode(const char *line)
{
    statement s = {0};
    if (!read_statement(line, &s))
        return 0;
    if (!s.shape)
        return s.mnemonic == tag_of("nop")   ? 0xd503201f
               : s.mnemonic == tag_of("ret") ? 0xd65f03c0
                                             : 0;
    uint32_t word = encode_access(&s);
    return word || !same_width(&s) ? word : encode_computation(&s);
}
