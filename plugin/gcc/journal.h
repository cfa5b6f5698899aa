/* What happened to each function that the arguments select.  The statistics and the comparison of
   a shadow run with the real one are both made from this.  */
#pragma once

#include "gcc/options.h"

/* How much code a function has at some point in the pipeline.  */
struct code_size {
    unsigned long instructions, copies, stack_loads, stack_stores, frame_bytes;
};

/* One pass on one function, whether the pass was ours or GCC's.  */
struct pass_record {
    bool taken; /* By ours.  */
    unsigned retreats[RETREAT_COUNT];
    double seconds;
    code_size size;     /* Afterwards.  Only for a shadowed pass, under stats.  */
    char mismatch[192]; /* The first fault that a shadow run showed, or empty.  */
};

/* Plain bytes, so that the shadow process can send it.  SYMBOL means nothing to the receiver.  */
struct function_record {
    const char *symbol;
    location_t location;
    pass_record pass[PASS_COUNT];
    unsigned changes[CHANGE_KIND_COUNT];
    change_kind last_change;
    location_t last_change_at;
    unsigned text_start, text_end; /* What final wrote, as offsets into the assembly.  */
};

typedef vec<function_record> journal;

/* By retreat_kind: its key in the record, and its words for people.  */
extern const struct retreat_name {
    const char *key, *text;
} retreat_names[RETREAT_COUNT];

/* True if PASS is shadowed, and its code is to be compared with that of GCC's pass.  */
inline bool has_two_sides(int pass)
{
    return options.mode[pass] == RUN_SHADOW && !(pass_table[pass].traits & SAME_CODE) &&
           pass_table[pass].place.relation == pass_place::REPLACING;
}

/* Measures the current function.  */
code_size measure_code(void);

/* Prints the table that the stats argument asks for.  SHADOW is the shadow run's journal.  */
void stats_print(const journal &real, const journal &shadow);
