/* The parts of the pass that writes a function's assembly.

   An *element* is anything in the insn chain: an instruction, note, label, barrier or jump table.
   A *row* is an entry of the line table, and a *view* tells apart the rows at one address.  */
#pragma once

#include "debug.h"

#include "gcc/internals/internals.h"
#include "gcc/passes.h"

extern "C" {
#include "core/asm/encode.h"
#include "core/asm/rows.h"
#include "core/asm/template.h"
}

/* The writing of one function.  */
struct writer {
    const pass_context *context;
    /* The debug format's hooks, or hooks that do nothing if it ignores this function.  */
    const gcc_debug_hooks *debug;
    bool tracks_rows, tracks_views;
    bool owes_view; /* A variable's location names the next view, so a row must follow.  */
    bool writes_words;
    /* A row waits for its instruction.  Older assemblers would not give it to a word.  */
    bool row_is_open;
    asm_rows rows;
    location_t located; /* The latest location looked up, and where that is.  */
    asm_position position;
    rtx_insn *unnamed;        /* Under -dp, the instruction that still lacks its comment.  */
    basic_block dumped_block; /* The block that the dump has reached.  */
};

/* elements.cc: writes any element.  */
void write_element(writer *out, rtx_insn *element);

/* instructions.cc: writes a machine instruction or an asm statement.  */
void write_instruction(writer *out, rtx_insn *insn);

/* alternatives.cc: sets which_alternative for INSN, whose operands are in recog_data.  False if
   they meet no alternative's constraints.  */
bool select_alternative(rtx_insn *insn);

/* templates.cc: writes SOURCE, with its directives filled in from COUNT OPERANDS.  */
void write_template(writer *out, const char *source, rtx *operands, unsigned count);
void write_label_name(int number);

/* accesses.cc: writes INSN if it is a load or store of the plainest kind.  */
bool write_plain_access(writer *out, const rtx_insn *insn);

/* words.cc: true if the current function's instructions may be written as numbers.  */
bool words_allowed(const pass_context *context);
void words_note_user_text(const char *text);

/* lines.cc: rows and views.  */
void lines_begin(writer *out);
void lines_before_instruction(writer *out, const rtx_insn *insn);
void lines_at_marker(writer *out, const rtx_insn *note);
void lines_settle_view(writer *out);
void lines_place_ignored_function(const writer *out);

/* scopes.cc: brackets the code of each lexical block with notes, and numbers the blocks.  */
void mark_scopes(void);

/* comments.cc: what -fverbose-asm, -dp, -dP and -dA add.  */
void comment_source_line(asm_position position);
void comment_operands(const asm_piece *first, const asm_piece *last, rtx *operands, unsigned count);
void comment_pattern_name(writer *out);
void comment_pattern_name_within(writer *out, const char *text);
void comment_rtl(const rtx_insn *insn);
struct block_comments *block_comments_new(arena *pool);
void comment_block_bounds(block_comments *blocks, const rtx_insn *element);

/* clobbers.cc: tells later callers which registers this function really changes.  */
void publish_clobbered_registers(void);

/* dump.cc: lists ELEMENT beside the TEXT that it gave.  */
void dump_heading(FILE *dump);
void dump_element(writer *out, const rtx_insn *element, const char *text);
