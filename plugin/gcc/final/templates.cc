/* Fills in output templates.  The few forms of operand that make up most of any program are
   written here; the target's printer takes all the others, and all that an asm statement has.  */
#include "gcc/gcc.h"

#include "gcc/final/final.h"

static asm_template_cache cache;

static void put(const char *text, size_t length)
{
    FILE *file = asm_out_file;
    for (size_t i = 0; i < length; i++)
        putc_unlocked(text[i], file);
}

static void put(const char *text)
{
    for (FILE *file = asm_out_file; *text; text++)
        putc_unlocked(*text, file);
}

static void put_integer(HOST_WIDE_INT value)
{
    char digits[sizeof "-9223372036854775808"];
    char *end = digits + sizeof digits, *first = end;
    unsigned HOST_WIDE_INT rest = absu_hwi(value);
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    put(first, end - first);
}

void write_label_name(int number)
{
    put(".L");
    put_integer(number);
}

static bool is_integer_register(const_rtx x)
{
    return REG_P(x) && (GP_REGNUM_P(REGNO(x)) || REGNO(x) == SP_REGNUM);
}

/* Writes MEMORY if its address is a base register with perhaps a fixed offset.  */
static bool write_simple_memory(const_rtx memory)
{
    rtx base = XEXP(memory, 0), offset = const0_rtx;
    if (GET_CODE(base) == PLUS) {
        offset = XEXP(base, 1);
        base = XEXP(base, 0);
    }
    if (!is_integer_register(base) || !CONST_INT_P(offset) || VECTOR_MODE_P(GET_MODE(memory)))
        return false;
    putc_unlocked('[', asm_out_file);
    put(reg_names[REGNO(base)]);
    if (offset != const0_rtx) {
        put(", ");
        put_integer(INTVAL(offset));
    }
    putc_unlocked(']', asm_out_file);
    return true;
}

/* Writes X under MODIFIER if that is one of the common forms.  */
static bool write_common_operand(rtx x, char modifier)
{
    if (modifier && modifier != 'x' && modifier != 'w')
        return false;
    if (is_integer_register(x)) {
        const char *name = reg_names[REGNO(x)];
        if (modifier == 'w') {
            putc_unlocked('w', asm_out_file);
            name += *name == 'x';
        }
        put(name);
        return true;
    }
    if (CONST_INT_P(x)) {
        if (modifier && x == const0_rtx)
            put(modifier == 'w' ? "wzr" : "xzr");
        else
            put_integer(INTVAL(x));
        return true;
    }
    return MEM_P(x) && write_simple_memory(x);
}

static void write_label_operand(rtx x)
{
    rtx label = GET_CODE(x) == LABEL_REF ? label_ref_label(x) : x;
    if (LABEL_P(label))
        write_label_name(CODE_LABEL_NUMBER(label));
    else
        output_asm_label(x);
}

/* The identifier that SYMBOL prints as, if its declaration has that at hand.  Otherwise null.  */
static tree plain_name(const_rtx symbol)
{
    tree decl = SYMBOL_REF_DECL(symbol);
    if (!decl || TREE_CODE(decl) != FUNCTION_DECL || user_label_prefix[0])
        return NULL_TREE;
    tree name = DECL_ASSEMBLER_NAME_RAW(decl);
    const char *text = XSTR(symbol, 0);
    bool plain = name && IDENTIFIER_POINTER(name) == text && text[0] != '*' &&
                 !IDENTIFIER_TRANSPARENT_ALIAS(name);
    return plain ? name : NULL_TREE;
}

/* GCC's writer looks each name up by its text, which is slow for the long names of C++.  */
static void write_symbol(rtx symbol)
{
    tree name = plain_name(symbol);
    if (!name)
        return output_addr_const(asm_out_file, symbol);
    assemble_external(SYMBOL_REF_DECL(symbol));
    mark_referenced(name);
    fwrite_unlocked(IDENTIFIER_POINTER(name), IDENTIFIER_LENGTH(name), 1, asm_out_file);
}

static void write_negated(rtx x)
{
    if (CONST_INT_P(x))
        return put_integer((HOST_WIDE_INT)-UINTVAL(x));
    putc_unlocked('-', asm_out_file);
    output_addr_const(asm_out_file, x);
}

/* Four modifiers mean the same on every target.  */
static void write_operand(rtx x, char modifier)
{
    if (!this_is_asm_operands && write_common_operand(x, modifier))
        return;
    if (modifier == 'l')
        write_label_operand(x);
    else if (modifier == 'c' && SYMBOL_REF_P(x))
        write_symbol(x);
    else if (modifier == 'c' && CONSTANT_ADDRESS_P(x))
        output_addr_const(asm_out_file, x);
    else if (modifier == ASM_ANY_CONSTANT && HAS_CC_MODIFIER)
        output_addr_const(asm_out_file, x);
    else if (modifier == ASM_ANY_CONSTANT)
        output_operand_lossage("operand number missing after %%-letter");
    else if (modifier == 'a')
        output_address(VOIDmode, x);
    else if (modifier == 'n')
        write_negated(x);
    else
        output_operand(x, modifier);
}

/* Ends the line that the pieces from FIRST to LAST made.  */
static void end_line(writer *out, const asm_piece *first, const asm_piece *last, rtx *operands,
                     unsigned count)
{
    if (flag_verbose_asm)
        comment_operands(first, last, operands, count);
    if (out->unnamed)
        comment_pattern_name(out);
    putc_unlocked('\n', asm_out_file);
}

void write_template(writer *out, const char *source, rtx *operands, unsigned count)
{
    /* A template of up to this many characters is padded, so that comments line up.  */
    const size_t short_template = 8;
    const asm_piece *line = asm_template_pieces(&cache, source);
    putc_unlocked('\t', asm_out_file);
    for (const asm_piece *piece = line;; piece++) {
        put(piece->literal, piece->length);
        switch (piece->directive) {
        case ASM_OPERAND:
            if (piece->operand < count)
                write_operand(operands[piece->operand], piece->modifier);
            else
                output_operand_lossage("operand number out of range");
            break;
        case ASM_END:
            if ((flag_verbose_asm || flag_print_asm_name) && strlen(source) <= short_template)
                putc_unlocked('\t', asm_out_file);
            return end_line(out, line, piece, operands, count);
        case ASM_LINE_BREAK:
            end_line(out, line, piece, operands, count);
            line = piece + 1;
            break;
        case ASM_NOTHING:
            break;
        case ASM_SERIAL:
            put_integer(serial_number());
            break;
        case ASM_NO_NUMBER:
            output_operand_lossage("operand number missing after %%-letter");
            break;
        case ASM_UNKNOWN:
            output_operand_lossage("invalid %%-code");
            break;
        }
    }
}
