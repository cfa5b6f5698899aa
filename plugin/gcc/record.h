/* Explains what our passes did: as remarks under -fopt-info-missed, and in the record, whose
   manual is docs/report.md.  Nothing here changes the function.  */
#pragma once

#include "gcc/journal.h"

struct frame_plan;
struct frame_view;
struct ra_allocation;
struct reading;
struct stack_layout;

/* For every function: notes what expansion to RTL would forget.  */
void explain_before_expansion(void);

/* True if the pass that is running should call one of the next two.  */
bool explanation_wanted(void);

/* While the pseudos are still in the RTL.  */
void explain_allocation(const reading *r, const ra_allocation *result, const stack_layout *stack);

/* Before the prologue is placed.  Without a VIEW and a PLAN, REFUSAL says why the frame covers the
   whole function.  */
void explain_frame(const frame_view *view, const frame_plan *plan, const char *refusal,
                   arena *pool);

/* The rest is only for the record argument.  */
void record_begin_unit(void *, void *); /* For PLUGIN_START_UNIT.  */
void record_begin_function(void);
void record_after_allocation(void); /* Ours or GCC's.  */
void record_assembly(const rtx_insn *element, const char *text);
void record_end_function(const function_record *function);

/* The text that a process has set aside.  The shadow process sends its own to the real one.  */
struct notebook {
    vec<char> functions; /* The elements of the record's array.  */
    vec<char> problems;  /* The body of AUX.rtlbe.ra.  */
    vec<char> remarks;   /* Those that the shadow process could not print.  */
};

extern notebook own_notebook;

/* What a process has produced.  */
struct run_result {
    journal *functions;
    vec<char> text;
    notebook notes; /* Only as received.  A process has its own in own_notebook.  */
};

/* Takes over what a complete shadow run has noted, and keeps both runs' assembly.  */
void record_shadow_run(const run_result *real, const run_result *ours);

/* Writes AUX.rtlbe.json.  */
void record_finish(void);
