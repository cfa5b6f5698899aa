/* What the pass manager's glue needs from each of the five passes, and what it gives them.  */
#ifndef RTLBE_PASSES_H
#define RTLBE_PASSES_H

extern "C" {
#include "core/support/arena.h"
}

enum allocator_effort { EFFORT_AUTO, EFFORT_FAST, EFFORT_BEST };

/* One run of one pass over the current function.  */
struct pass_context {
    arena *scratch; /* Reset when the run ends.  */
    FILE *dump;     /* Where to explain each decision, or null.  */
    bool verify;
    allocator_effort effort;
    dump_flags_t dump_flags; /* TDF_GRAPH under dump=PASS-graph, and so on.  */
    bool compare; /* Under shadow: dom reports, as a verifier would, where it differs from GCC.  */
};

/* Each does the whole work of GCC's pass for the current function.  */
void vregs_run(const pass_context *context);
void ra_run(const pass_context *context);
void frame_run(const pass_context *context);
void final_run(const pass_context *context);

/* GCC has no dominance pass.  Ours comes after vregs, and only dumps, verifies and compares.  */
void dom_run(const pass_context *context);

/* True for a pass of GCC's that can take our dominator tree.  The tree is handed over just before
   such a pass, which then owns it.  */
bool dom_can_feed(const opt_pass *pass);
void dom_hand_over(const pass_context *context);

/* Called before GCC expands a function that our allocator will take.  */
void ra_before_expansion(void);

/* Loads the allocator that the arguments name, if any.  False after an error.  */
bool ra_load_library(void);

/* Writes AUX.rtlbe.ra.  */
void ra_write_problems(void);

/* Called before GCC's own allocator takes a function, in a compiler where ours may have run.  */
void ra_yield_to_gcc(void);

/* Called before GCC's own final takes a function.  */
void final_yield_to_gcc(void);

/* Called before GCC writes the unit's top-level asm statements.  */
void final_note_toplevel_asm(void);

/* The ways in which a pass settles for less, or does its work again.  None is an error.  */
enum retreat_kind {
    RETREAT_TO_FAST,
    RETREAT_BUDGET_SPENT,
    RETREAT_REPEATED,
    RETREAT_TO_RANGES,
    RETREAT_COUNT
};

/* Counts one for the pass that is running, in the statistics and the record.  */
void note_retreat(retreat_kind kind);

/* Verifies the insn chain, and blames PASS for any fault in it.  */
void verify_chain(const char *pass, const pass_context *context);

/* Reports that a verifier of PASS rejects the current function, at INSN if that is not null.  */
void report_verify_failure(const char *pass, const rtx_insn *insn, const char *format,
                           ...) ATTRIBUTE_PRINTF_3;

#endif
