/* Fills in output templates.  The few forms of operand that make up most of any program are
   written here; the target's printer takes all the others, and all that an asm statement has.  */
#include "gcc/gcc.h"

#include "gcc/check/word_proof.h"
#include "gcc/final/line.h"

static asm_template_cache cache;

void write_label_name(int number)
{
    asm_line line;
    put(&line, ".L");
    put_integer(&line, number);
    flush(&line);
}

/* Writes MEMORY if its address is a base register with perhaps a fixed offset.  */
static bool write_simple_memory(asm_line *line, const_rtx memory)
{
    unsigned base;
    HOST_WIDE_INT offset;
    if (VECTOR_MODE_P(GET_MODE(memory)) || !split_address(memory, &base, &offset))
        return false;
    put_address(line, base, offset);
    return true;
}

/* Writes X under MODIFIER if that is one of the common forms.  */
static bool write_common_operand(asm_line *line, rtx x, char modifier)
{
    if ((modifier == 'd' || modifier == 's' || modifier == 'q') && REG_P(x) &&
        FP_REGNUM_P(REGNO(x))) {
        put(line, modifier);
        put_integer(line, REGNO(x) - V0_REGNUM);
        return true;
    }
    if (modifier == 'n' && CONST_INT_P(x)) {
        put_integer(line, (HOST_WIDE_INT)-UINTVAL(x));
        return true;
    }
    if (modifier && modifier != 'x' && modifier != 'w')
        return false;
    if (is_integer_register(x)) {
        put_register(line, REGNO(x), modifier == 'w');
        return true;
    }
    if (CONST_INT_P(x)) {
        if (modifier && x == const0_rtx)
            put(line, modifier == 'w' ? "wzr" : "xzr");
        else
            put_integer(line, INTVAL(x));
        return true;
    }
    return MEM_P(x) && write_simple_memory(line, x);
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
    if (CONST_INT_P(x)) {
        fprintf(asm_out_file, HOST_WIDE_INT_PRINT_DEC, (HOST_WIDE_INT)-UINTVAL(x));
        return;
    }
    putc_unlocked('-', asm_out_file);
    output_addr_const(asm_out_file, x);
}

/* Four modifiers mean the same on every target.  */
static void write_operand(asm_line *line, rtx x, char modifier)
{
    if (!this_is_asm_operands && write_common_operand(line, x, modifier))
        return;
    flush(line);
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

/* Replaces the line by the word that it assembles to, if that is known.  */
static void encode_line(const writer *out, asm_line *line)
{
    line->text[line->length] = '\0';
    if (uint32_t word = asm_encode(line->text + strlen("\t"))) {
        if (out->context->verify)
            verify_word(word, line->text + strlen("\t"));
        line->length = 0;
        put_word(line, word);
    }
}

/* Ends the line that the pieces from FIRST to LAST made.  */
static void end_line(writer *out, asm_line *line, const asm_piece *first, const asm_piece *last,
                     rtx *operands, unsigned count)
{
    if (out->writes_words && line->whole && !out->row_is_open)
        encode_line(out, line);
    out->row_is_open &= !ISALPHA(first->literal[0]);
    if (flag_verbose_asm || out->unnamed)
        flush(line);
    if (flag_verbose_asm)
        comment_operands(first, last, operands, count);
    if (out->unnamed)
        comment_pattern_name(out);
    put(line, '\n');
    flush(line);
}

void write_template(writer *out, const char *source, rtx *operands, unsigned count)
{
    /* A template of up to this many characters is padded, so that comments line up.  */
    const size_t short_template = 8;
    const asm_piece *first = asm_template_pieces(&cache, source);
    asm_line text, *line = &text;
    put(line, '\t');
    for (const asm_piece *piece = first;; piece++) {
        put(line, piece->literal, piece->length);
        switch (piece->directive) {
        case ASM_OPERAND:
            if (piece->operand < count)
                write_operand(line, operands[piece->operand], piece->modifier);
            else
                output_operand_lossage("operand number out of range");
            break;
        case ASM_END:
            if ((flag_verbose_asm || flag_print_asm_name) && strlen(source) <= short_template)
                put(line, '\t');
            return end_line(out, line, first, piece, operands, count);
        case ASM_LINE_BREAK:
            end_line(out, line, first, piece, operands, count);
            first = piece + 1;
            break;
        case ASM_NOTHING:
            break;
        case ASM_SERIAL:
            put_integer(line, serial_number());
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
