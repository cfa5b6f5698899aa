/* What the runner needs from each pass, and what it gives them.  pass_list.h has the passes.  */
#pragma once

extern "C" {
#include "core/machine/change_kinds.h"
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

typedef void pass_function(const pass_context *context);

/* What a pass does to the current function.  Each part but RUN may be null.  */
struct pass_entry {
    pass_function *run;
    /* Before and after RUN, and outside the proof: GCC's services, which are trusted.  */
    pass_function *prepare = nullptr, *finish = nullptr;
    void (*yield)(void) = nullptr; /* Called before GCC's pass takes a function instead.  */
    /* For an analysis: SERVE is called just before each pass of GCC's that SERVES accepts.  */
    bool (*serves)(const opt_pass *pass) = nullptr;
    pass_function *serve = nullptr;
};

/* Under verify, BEGIN copies the function just before RUN, and END compares it just after.  */
struct pass_checker {
    void *(*begin)(const pass_context *context);
    void (*end)(void *copy);
};

enum pass_trait {
    AT_O0 = 1,         /* It runs without optimisation too, so the shortcuts depend on it.  */
    SAME_CODE = 2,     /* The assembly is the same as with GCC's pass.  */
    USES_DATAFLOW = 4, /* GCC must tidy its dataflow afterwards.  */
    /* It has no argument of its own, and runs where one of these passes is ours.  */
    WITH_IRA = 8,
    WITH_EPILOGUE = 16,
    WITH_VARTRACK = 32,
};

/* Where a pass stands among GCC's, by their names.  */
struct pass_place {
    enum { REPLACING, AFTER, BEFORE } relation;
    const char *first, *last; /* It replaces these two, and runs between them.  */
    const char *alternative;  /* Some functions meet this pass in their place.  May be null.  */
    /* It also replaces every run of these, each of which comes before a run of its own.  */
    std::array<const char *, 6> absorbed = {};
    const char *again = nullptr; /* It runs a second time, just after this pass.  */
};

struct pass_spec {
    const char *name, *summary;
    pass_place place;
    bool (*when)(void); /* True if it has work in the current function.  */
    const pass_entry &entry;
    const pass_checker &checker;
    unsigned traits;

    bool has_argument() const
    {
        return !(traits & (WITH_IRA | WITH_EPILOGUE | WITH_VARTRACK));
    }
};

/* NOLINTBEGIN(readability-redundant-declaration, readability-duplicate-include)  */
#define PASS(id, name, summary, place, when, entry, checker, traits)                               \
    bool when(void);                                                                               \
    extern const pass_entry entry;                                                                 \
    extern const pass_checker checker;
#include "gcc/pass_list.h"
#undef PASS

enum pass_id {
#define PASS(id, ...) PASS_##id,
#include "gcc/pass_list.h"
#undef PASS
    PASS_COUNT
};
/* NOLINTEND(readability-redundant-declaration, readability-duplicate-include)  */

extern const pass_spec pass_table[PASS_COUNT];

/* Called before GCC expands a function that our allocator will take.  */
void ra_before_expansion(void);

/* True if PASS, which is GCC's, must not run now.  After allocation, its late combiner would give an
   asm's "X" operand a form that cannot be printed.  */
bool ra_forbids(const opt_pass *pass);

/* Called at the gate of each RTL pass.  Mends the debug binds that GCC's if-conversion spoils.  */
void watch_if_conversion(bool will_run);

/* Called once GCC has made the function's unwind tables, and before they are written.  */
void frame_finish_unwind_tables(void);

/* Loads the allocator that the arguments name, if any.  False after an error.  */
bool ra_load_library(void);

/* Writes AUX.rtlbe.ra.  */
void ra_write_problems(void);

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

/* True if GCC's pass NAME, which the running pass replaces, would have run on this function.  */
bool gcc_would_run(const char *name);

/* False once the argument `changes' allows no more optional changes.  */
bool may_change(void);

/* Counts one that is made at INSN, or at no place in particular if that is null.  */
void note_change(change_kind kind, const rtx_insn *insn);

extern const char *const change_names[CHANGE_KIND_COUNT];

/* True if a checker, shadow mode or -ftime-report looks at what PASS does.  */
bool pass_is_inspected(pass_id pass);

/* Verifies the insn chain, and blames the pass that is running for any fault in it.  */
void verify_chain(const pass_context *context);

/* Reports that the pass that is running fails its proof, at INSN if that is not null.  */
void report_verify_failure(const rtx_insn *insn, const char *format, ...) ATTRIBUTE_PRINTF_2;
