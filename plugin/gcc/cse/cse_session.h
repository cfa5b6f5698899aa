/* The expression model of the current function, with the RTL behind it.

   read_exprs.cc   reads an instruction
   rewriter.cc     makes the changes
   lost_pseudos.cc keeps debug binds and notes right where a pseudo is gone
   unused_locals.cc gives up a frame that nothing uses
   cse_pass.cc     reads the function, answers the pass's questions, and runs it  */
#pragma once

#include "gcc/passes.h"

extern "C" {
#include "core/ssa/exprs.h"
}

struct cse_session {
    ex_function fn; /* First, so that the host's functions find the rest.  */
    const pass_context *context;
    VEC(rtx_insn *) rtl;       /* By instruction.  */
    VEC(rtx *) places;         /* By node.  That of a store is the place of its memory.  */
    struct lost_pseudos *lost; /* Null until a pseudo is lost.  */
};

static inline cse_session *session_of(const ex_function *fn)
{
    return reinterpret_cast<cse_session *>(const_cast<ex_function *>(fn));
}

/* read_exprs.cc.  */

/* Adds INSN, which lies in BLOCK, to the model.  */
void add_exprs(cse_session *s, rtx_insn *insn, block_id block);

/* Gives the instruction ID new nodes for its present pattern.  */
void reread_exprs(cse_session *s, insn_id id);

/* Adds the pseudos that the model lacks.  */
void add_variables(cse_session *s);

/* rewriter.cc: the first four functions of ex_host.  */

bool rewrite_exprs(ex_function *fn, insn_id id, const ex_edit *edits, uint32_t count,
                   change_kind kind);
var_id insert_expr(ex_function *fn, block_id block, insn_id id, const ex_edit *edit,
                   change_kind kind);
bool remove_assignment(ex_function *fn, insn_id id, var_id holder, change_kind kind);
bool assemble_pieces(ex_function *fn, insn_id id, node_id load, const ex_piece *pieces,
                     uint32_t count);

/* unused_locals.cc.  */

void drop_unused_locals(ex_function *fn);

/* lost_pseudos.cc.  */

/* INSN, which assigns a pseudo that nothing reads, is about to go.  HOLDER is as for ex_host.  */
void note_lost_pseudo(cse_session *s, rtx_insn *insn, var_id holder);

/* Leaves no debug bind or note that names a lost pseudo.  */
void replace_lost_pseudos(cse_session *s);

/* distant_binds.cc.  */
void protect_distant_binds(cse_session *s);
