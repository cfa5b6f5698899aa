/* The comments that -fverbose-asm, -dp, -dP and -dA ask for, in the forms that GCC gives them.  */
#include "gcc/gcc.h"
#include "print-rtl.h"

#include "gcc/final/final.h"

void comment_source_line(asm_position position)
{
    if (char_span text = source_line(position.file, position.line)) {
        fprintf(asm_out_file, ASM_COMMENT_START " %s:%d: ", position.file, position.line);
        fwrite(text.get_buffer(), text.length(), 1, asm_out_file);
        putc('\n', asm_out_file);
    }
}

/* Names what the operand X holds, or else the pointer or index by which it is reached.  */
static void name_operand(const_rtx x)
{
    tree variable = REG_P(x) ? REG_EXPR(x) : MEM_P(x) ? MEM_EXPR(x) : NULL_TREE;
    if (MEM_P(x) && !variable) {
        rtx address = XEXP(x, 0);
        rtx pointer = GET_CODE(address) == PLUS ? XEXP(address, 1) : address;
        variable = REG_P(pointer) ? REG_EXPR(pointer) : NULL_TREE;
        if (variable)
            putc('*', asm_out_file);
    }
    if (variable)
        print_mem_expr(asm_out_file, variable);
    else if (REG_P(x) && ORIGINAL_REGNO(x) != 0 && ORIGINAL_REGNO(x) != REGNO(x))
        fprintf(asm_out_file, " tmp%u", ORIGINAL_REGNO(x));
}

/* Names, once each, the operands that the pieces from FIRST to LAST print.  */
void comment_operands(const asm_piece *first, const asm_piece *last, rtx *operands, unsigned count)
{
    static_assert(MAX_RECOG_OPERANDS <= 64, "a word holds a set of operands");
    uint64_t named = 0;
    for (const asm_piece *piece = first; piece <= last; piece++) {
        if (piece->directive != ASM_OPERAND || piece->operand >= count ||
            (named >> piece->operand & 1))
            continue;
        fputs(named ? "," : "\t" ASM_COMMENT_START, asm_out_file);
        name_operand(operands[piece->operand]);
        named |= UINT64_C(1) << piece->operand;
    }
}

/* Gives the waiting instruction's UID, cost, length, pattern and alternative.  */
void comment_pattern_name(writer *out)
{
    rtx_insn *insn = out->unnamed;
    const insn_data_d &pattern = insn_data[INSN_CODE(insn)];
    int cost = insn_cost(insn, optimize_insn_for_speed_p());
    fprintf(asm_out_file, "\t" ASM_COMMENT_START " %d\t[c=%d l=%d]  %s", INSN_UID(insn), cost,
            get_attr_length(insn), pattern.name);
    if (pattern.n_alternatives > 1)
        fprintf(asm_out_file, "/%d", which_alternative);
    out->unnamed = nullptr;
}

/* Writes TEXT, with that comment on the first line that is neither a label nor a directive.  */
void comment_pattern_name_within(writer *out, const char *text)
{
    for (const char *line = text; *text; text++) {
        if (*text == '\n') {
            if (out->unnamed && line[0] == '\t' && line[1] != '.')
                comment_pattern_name(out);
            line = text + 1;
        }
        putc(*text, asm_out_file);
    }
}

void comment_rtl(const rtx_insn *insn)
{
    const char *usual = print_rtx_head;
    print_rtx_head = ASM_COMMENT_START;
    if (dump_flags & TDF_SLIM)
        dump_insn_slim(asm_out_file, insn);
    else
        print_rtl_single(asm_out_file, insn);
    print_rtx_head = usual;
}

struct block_comments {
    basic_block *starting, *ending; /* By UID.  */
    int written;
};

block_comments *block_comments_new(arena *pool)
{
    block_comments *blocks = ARENA_ZERO(pool, block_comments, 1);
    blocks->starting = ARENA_ZERO(pool, basic_block, get_max_uid());
    blocks->ending = ARENA_ZERO(pool, basic_block, get_max_uid());
    if (cfun->is_thunk)
        return blocks;
    basic_block block;
    FOR_EACH_BB_REVERSE_FN (block, cfun) {
        blocks->starting[INSN_UID(BB_HEAD(block))] = block;
        blocks->ending[INSN_UID(BB_END(block))] = block;
    }
    return blocks;
}

static void comment_edges(basic_block block, bool outgoing)
{
    fprintf(asm_out_file, ASM_COMMENT_START " %s:", outgoing ? "SUCC" : "PRED");
    for (edge link : outgoing ? block->succs : block->preds)
        dump_edge_info(asm_out_file, link, TDF_DETAILS, outgoing);
    putc('\n', asm_out_file);
}

void comment_block_bounds(block_comments *blocks, const rtx_insn *element)
{
    if (basic_block block = blocks->starting[INSN_UID(element)]) {
        fprintf(asm_out_file, ASM_COMMENT_START " BLOCK %d", block->index);
        if (block->count.initialized_p()) {
            fputs(", count:", asm_out_file);
            block->count.dump(asm_out_file);
        }
        fprintf(asm_out_file, " seq:%d\n", blocks->written++);
        comment_edges(block, false);
    }
    if (basic_block block = blocks->ending[INSN_UID(element)])
        comment_edges(block, true);
}
