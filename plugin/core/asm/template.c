#include "core/asm/template.h"

#include <stdbool.h>
#include <stdlib.h>

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Reads the operand number at AT into PIECE, and gives the text after it.  */
static const char *read_operand(asm_piece *piece, const char *at)
{
    char *after;
    unsigned long number = strtoul(at, &after, 10);
    piece->directive = after == at ? ASM_NO_NUMBER : ASM_OPERAND;
    piece->operand = number < NO_ID ? (uint32_t)number : NO_ID;
    return after;
}

/* Reads what follows a percent sign into PIECE, and gives the text after it.  */
static const char *read_directive(asm_piece *piece, const char *at)
{
    if (*at >= '0' && *at <= '9')
        return read_operand(piece, at);
    if (at[0] == 'c' && at[1] == 'c') {
        piece->modifier = ASM_ANY_CONSTANT;
        return read_operand(piece, at + 2);
    }
    if (is_letter(*at)) {
        piece->modifier = *at;
        return read_operand(piece, at + 1);
    }
    if (*at != '%' && *at != '=') {
        piece->directive = ASM_UNKNOWN;
        return at;
    }
    piece->directive = *at == '=' ? ASM_SERIAL : ASM_NOTHING;
    piece->length += *at == '%';
    return at + 1;
}

/* Makes RESULT the cutting of SOURCE, in the memory that it has if that is enough.  */
static void compile(arena *memory, asm_template *result, const char *source)
{
    uint32_t size = (uint32_t)strlen(source) + 1;
    result->text.len = result->pieces.len = 0;
    VEC_RESERVE(memory, result->text, size);
    result->text.len = size;

    const char *at = memcpy(result->text.at, source, size);
    do {
        asm_piece *piece = VEC_ADD(memory, result->pieces);
        *piece = (asm_piece){.literal = at, .length = (uint32_t)strcspn(at, "%\n")};
        at += piece->length;
        char stop = *at++;
        if (stop == '%')
            at = read_directive(piece, at);
        else
            piece->directive = stop ? ASM_LINE_BREAK : ASM_END;
    } while (VEC_LAST(result->pieces).directive != ASM_END);
}

const asm_piece *asm_template_pieces(asm_template_cache *cache, const char *source)
{
    /* Nearly every template is a string constant, so its address is the cheapest key.  */
    uint64_t hash = (uint64_t)(uintptr_t)source * UINT64_C(0x9e3779b97f4a7c15);
    asm_template **slot = &cache->slots[hash >> (64 - ASM_CACHE_BITS)];
    if (!*slot)
        *slot = ARENA_ZERO(&cache->memory, asm_template, 1);
    else if (strcmp((*slot)->text.at, source) == 0)
        return (*slot)->pieces.at;
    compile(&cache->memory, *slot, source);
    return (*slot)->pieces.at;
}
