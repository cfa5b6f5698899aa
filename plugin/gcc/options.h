/* The plugin's arguments, -fplugin-arg-rtlbe-KEY[=VALUE], once they have been read.  */
#pragma once

#include "gcc/passes.h"

enum pass_mode { RUN_REPLACE, RUN_SHADOW, RUN_OFF };

/* How the arguments spell each mode, and then a null.  */
extern const char *const mode_names[];

struct function_glob {
    const char *pattern;
    bool matched; /* Some function, so far.  */
};

struct plugin_options {
    pass_mode mode[PASS_COUNT];
    allocator_effort effort;
    const char *allocator_path; /* The library that alloc names in place of an effort, or null.  */
    bool verify, strict, stats, record, problems, conventions, help, version;
    vec<function_glob> only, skip;
    unsigned long limit, changes;
    /* What follows each pass's name in the dump argument, such as "" or "-graph", or null.  */
    const char *dump[PASS_COUNT];
};

extern plugin_options options;
extern const char rtlbe_version[];

/* Fills in OPTIONS.  False if an argument is wrong, which has then been diagnosed.  */
bool options_parse(const plugin_name_args *plugin);

/* True if some pass has MODE, of those that have all of TRAITS.  */
bool options_have_mode(pass_mode mode, unsigned traits = 0);

void options_print_help(FILE *out);

/* True if the only and skip arguments leave the function DECL to our passes.  */
bool options_select(tree decl);

/* The name of the function DECL in the assembly file.  */
const char *function_symbol(tree decl);
