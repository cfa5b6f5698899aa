/* Reads and checks the plugin's arguments.  docs/arguments.md is their manual.  */
#include "gcc/gcc.h"
#include "spellcheck.h"

#include <fnmatch.h>

#include "gcc/options.h"

plugin_options options;

const char *const mode_names[] = {"replace", "shadow", "off", nullptr};
static const char MODES[] = "replace|shadow|off";
static const char *const effort_names[] = {"auto", "fast", "best", nullptr};

static bool parse_all(const char *value);
static bool parse_effort(const char *value);
static bool parse_limit(const char *value);
static bool parse_changes(const char *value);
static bool parse_dumps(const char *value);

template <vec<function_glob> plugin_options::*list> static bool parse_globs(const char *value)
{
    (options.*list).truncate(0);
    char *rest = xstrdup(value);
    while (const char *pattern = strsep(&rest, ","))
        (options.*list).safe_push({pattern, false});
    return true;
}

/* The passes' names are keys too.  */
static const struct key {
    const char *name, *help;
    bool *flag;                  /* What a key without a value sets.  */
    const char *value = nullptr; /* For any other, the form of its value, and its reader.  */
    bool (*parse)(const char *value) = nullptr;
} keys[] = {
    {"all", "every pass; the default is replace", nullptr, MODES, parse_all},
    {"alloc", "the allocator; auto is fast only at -O0", nullptr, "auto|fast|best|PATH",
     parse_effort},
    {"verify", "check each result independently", &options.verify},
    {"strict", "make a failure in shadow mode an error", &options.strict},
    {"only", "take only these functions", nullptr, "GLOB,...", parse_globs<&plugin_options::only>},
    {"skip", "leave these functions to GCC", nullptr, "GLOB,...",
     parse_globs<&plugin_options::skip>},
    {"limit", "take only the first N functions", nullptr, "N", parse_limit},
    {"changes", "make only the first N optional changes", nullptr, "N", parse_changes},
    {"stats", "print what each pass did", &options.stats},
    {"dump", "write these passes' dumps, *.rtlbe_PASS", nullptr, "PASS[-FLAGS],...", parse_dumps},
    {"record", "write AUX.rtlbe.json, for rtlbe-report", &options.record},
    {"problems", "write AUX.rtlbe.ra, for rtlbe-ra", &options.problems},
    {"conventions", "turn on preserve_none and preserve_most", &options.conventions},
    {"help", "print this text", &options.help},
    {"version", "print the version", &options.version},
};

static void print_key(FILE *out, const char *name, const char *value, const char *help)
{
    fprintf(out, "  %-29s %s\n", value ? ACONCAT((name, "=", value, nullptr)) : name, help);
}

void options_print_help(FILE *out)
{
    fputs("Arguments, each written -fplugin-arg-rtlbe-KEY[=VALUE]:\n", out);
    for (const pass_spec &pass : pass_table)
        if (pass.has_argument())
            print_key(out, pass.name, MODES,
                      ACONCAT((pass.summary, pass.traits & SAME_CODE ? " (same code as GCC)" : "",
                               nullptr)));
    for (const key &each : keys)
        print_key(out, each.name, each.value, each.help);
}

/* The position of WORD in the null-terminated CHOICES.  If it is not there, complains that it is
   no valid WHAT and gives -1.  */
static int choose(const char *word, const char *const *choices, const char *what)
{
    auto_vec<const char *> candidates;
    for (int i = 0; choices[i]; i++) {
        if (!strcmp(word, choices[i]))
            return i;
        candidates.safe_push(choices[i]);
    }
    pretty_printer list;
    for (const char *choice : candidates) {
        pp_string(&list, choice == choices[0] ? "" : ", ");
        pp_string(&list, choice);
    }
    if (const char *nearest = find_closest_string(word, &candidates))
        error("rtlbe: unknown %s %qs; valid ones are %s; did you mean %qs?", what, word,
              pp_formatted_text(&list), nearest);
    else
        error("rtlbe: unknown %s %qs; valid ones are %s", what, word, pp_formatted_text(&list));
    return -1;
}

/* The pass called NAME, or PASS_COUNT.  */
static pass_id find_pass(const char *name)
{
    int pass = 0;
    while (pass < PASS_COUNT && strcmp(name, pass_table[pass].name) != 0)
        pass++;
    return pass_id(pass);
}

/* PASS_COUNT stands for every pass.  */
static bool parse_mode(pass_id chosen, const char *value)
{
    const char *key = chosen == PASS_COUNT ? "all" : pass_table[chosen].name;
    int mode = choose(value, mode_names, ACONCAT((key, " value", nullptr)));
    for (int pass = 0; pass < PASS_COUNT && mode >= 0; pass++)
        if (chosen == pass || chosen == PASS_COUNT)
            options.mode[pass] = (pass_mode)mode;
    return mode >= 0;
}

static bool parse_all(const char *value)
{
    return parse_mode(PASS_COUNT, value);
}

static bool parse_effort(const char *value)
{
    options.allocator_path = strchr(value, '/') ? value : nullptr;
    if (options.allocator_path)
        return true;
    int effort = choose(value, effort_names, "alloc value");
    if (effort >= 0)
        options.effort = (allocator_effort)effort;
    return effort >= 0;
}

static bool parse_count(const char *value, const char *key, const char *things,
                        unsigned long *count)
{
    char *end;
    *count = strtoul(value, &end, 10);
    if (ISDIGIT(*value) && !*end)
        return true;
    error("rtlbe: %qs takes a number of %s, not %qs", key, things, value);
    return false;
}

static bool parse_limit(const char *value)
{
    return parse_count(value, "limit", "functions", &options.limit);
}

static bool parse_changes(const char *value)
{
    return parse_count(value, "changes", "changes", &options.changes);
}

static bool parse_dumps(const char *value)
{
    memset(options.dump, 0, sizeof options.dump);
    const char *pass_names[PASS_COUNT + 1] = {};
    for (int pass = 0; pass < PASS_COUNT; pass++)
        pass_names[pass] = pass_table[pass].name;
    char *rest = ASTRDUP(value);
    while (char *item = strsep(&rest, ",")) {
        size_t name_length = strcspn(item, "-=");
        const char *flags = xstrdup(item + name_length);
        item[name_length] = '\0';
        int pass = choose(item, pass_names, "dump value");
        if (pass < 0)
            return false;
        options.dump[pass] = flags;
    }
    return true;
}

static bool parse_argument(const plugin_argument *argument)
{
    auto_vec<const char *> names;
    for (const pass_spec &pass : pass_table)
        if (pass.has_argument())
            names.safe_push(pass.name);
    int n_passes = names.length();
    for (const key &each : keys)
        names.safe_push(each.name);
    names.safe_push(nullptr);
    int found = choose(argument->key, names.address(), "argument");
    if (found < 0)
        return false;
    const key *known = found < n_passes ? nullptr : &keys[found - n_passes];
    const char *form = known ? known->value : MODES;
    if (form && !argument->value)
        error("rtlbe: the argument %qs needs a value: %s", argument->key, form);
    else if (!form && argument->value)
        error("rtlbe: the argument %qs takes no value", argument->key);
    else if (!known)
        return parse_mode(find_pass(argument->key), argument->value);
    else
        return form ? known->parse(argument->value) : (*known->flag = true);
    return false;
}

/* For a pass without an argument: replace if one that it goes with is replaced, and so on.  */
static pass_mode inherited_mode(unsigned traits)
{
    static_assert(RUN_REPLACE < RUN_SHADOW && RUN_SHADOW < RUN_OFF);
    return std::min({traits & WITH_IRA ? options.mode[PASS_IRA] : RUN_OFF,
                     traits & WITH_EPILOGUE ? options.mode[PASS_EPILOGUE] : RUN_OFF,
                     traits & WITH_VARTRACK ? options.mode[PASS_VARTRACK] : RUN_OFF});
}

bool options_parse(const plugin_name_args *plugin)
{
    options.limit = options.changes = ULONG_MAX;
    bool valid = true;
    for (int i = 0; i < plugin->argc; i++)
        valid &= parse_argument(&plugin->argv[i]);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (!pass_table[pass].has_argument())
            options.mode[pass] = inherited_mode(pass_table[pass].traits);
    return valid;
}

bool options_have_mode(pass_mode mode, unsigned traits)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (options.mode[pass] == mode && (pass_table[pass].traits & traits) == traits)
            return true;
    return false;
}

const char *function_symbol(tree decl)
{
    return targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl)));
}

/* True if one of GLOBS matches DECL's symbol or its name in the source.  Marks each that does.  */
static bool match_globs(vec<function_glob> &globs, tree decl)
{
    /* Clones such as f.constprop.0 go by the name of their origin.  */
    tree name = DECL_NAME(DECL_ORIGIN(decl));
    bool any = false;
    for (function_glob &glob : globs)
        if (!fnmatch(glob.pattern, function_symbol(decl), 0) ||
            (name && !fnmatch(glob.pattern, IDENTIFIER_POINTER(name), 0)))
            any = glob.matched = true;
    return any;
}

bool options_select(tree decl)
{
    bool chosen = options.only.is_empty() || match_globs(options.only, decl);
    return !match_globs(options.skip, decl) && chosen;
}
