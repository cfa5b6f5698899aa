/* Reads and checks the plugin's arguments.  docs/arguments.md is their manual.  */
#include "gcc/gcc.h"
#include "spellcheck.h"

#include <fnmatch.h>

#include "gcc/options.h"

plugin_options options;

const char *const pass_names[] = {"vregs", "dom", "ira", "epilogue", "final", nullptr};
const char *const mode_names[] = {"replace", "shadow", "off", nullptr};
static const char *const effort_names[] = {"auto", "fast", "best", nullptr};

/* The first keys are the passes, in the order of pass_id.  */
enum key_id {
    KEY_ALL = PASS_COUNT,
    KEY_ALLOC,
    KEY_VERIFY,
    KEY_STRICT,
    KEY_ONLY,
    KEY_SKIP,
    KEY_LIMIT,
    KEY_STATS,
    KEY_DUMP,
    KEY_RECORD,
    KEY_PROBLEMS,
    KEY_CONVENTIONS,
    KEY_HELP,
    KEY_VERSION,
    KEY_COUNT
};

static const struct {
    const char *name;
    const char *value; /* Null for a key that takes none.  */
    const char *help;
} keys[KEY_COUNT] = {
    {"vregs", "replace|shadow|off", "turning virtual registers into real ones"},
    {"dom", "replace|shadow|off", "dominators"},
    {"ira", "replace|shadow|off", "register allocation (GCC's ira and reload)"},
    {"epilogue", "replace|shadow|off", "prologues, epilogues and shrink-wrapping"},
    {"final", "replace|shadow|off", "writing the assembly"},
    {"all", "replace|shadow|off", "all five passes; the default is replace"},
    {"alloc", "auto|fast|best|PATH", "the allocator; auto is fast only at -O0"},
    {"verify", nullptr, "check each result independently"},
    {"strict", nullptr, "make a fallback or a shadow mismatch an error"},
    {"only", "GLOB,...", "take only these functions"},
    {"skip", "GLOB,...", "leave these functions to GCC"},
    {"limit", "N", "take only the first N functions"},
    {"stats", nullptr, "print what each pass did"},
    {"dump", "PASS[-FLAGS],...", "write these passes' dumps, *.rtlbe_PASS"},
    {"record", nullptr, "write AUX.rtlbe.json, for rtlbe-report"},
    {"problems", nullptr, "write AUX.rtlbe.ra, for rtlbe-ra"},
    {"conventions", nullptr, "turn on preserve_none and preserve_most"},
    {"help", nullptr, "print this text"},
    {"version", nullptr, "print the version"},
};

void options_print_help(FILE *out)
{
    fputs("Arguments, each written -fplugin-arg-rtlbe-KEY[=VALUE]:\n", out);
    for (const auto &key : keys) {
        int width = fprintf(out, "  %s", key.name);
        if (key.value)
            width += fprintf(out, "=%s", key.value);
        fprintf(out, "%*s%s\n", 32 - width, "", key.help);
    }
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

static int choose_key(const char *word)
{
    const char *names[KEY_COUNT + 1] = {};
    for (int key = 0; key < KEY_COUNT; key++)
        names[key] = keys[key].name;
    return choose(word, names, "argument");
}

static bool parse_mode(int key, const char *value)
{
    int mode = choose(value, mode_names, ACONCAT((keys[key].name, " value", nullptr)));
    for (int pass = 0; pass < PASS_COUNT && mode >= 0; pass++)
        if (key == pass || key == KEY_ALL)
            options.mode[pass] = (pass_mode)mode;
    return mode >= 0;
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

static bool parse_limit(const char *value)
{
    char *end;
    options.limit = strtoul(value, &end, 10);
    if (ISDIGIT(*value) && !*end)
        return true;
    error("rtlbe: %<limit%> takes a number of functions, not %qs", value);
    return false;
}

static bool parse_dumps(const char *value)
{
    memset(options.dump, 0, sizeof options.dump);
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

static bool parse_globs(vec<function_glob> *globs, const char *value)
{
    globs->truncate(0);
    char *rest = xstrdup(value);
    while (const char *pattern = strsep(&rest, ","))
        globs->safe_push({pattern, false});
    return true;
}

static bool apply(int key, const char *value)
{
    switch (key) {
    case KEY_ALLOC:
        return parse_effort(value);
    case KEY_LIMIT:
        return parse_limit(value);
    case KEY_DUMP:
        return parse_dumps(value);
    case KEY_ONLY:
        return parse_globs(&options.only, value);
    case KEY_SKIP:
        return parse_globs(&options.skip, value);
    case KEY_VERIFY:
        return options.verify = true;
    case KEY_STRICT:
        return options.strict = true;
    case KEY_STATS:
        return options.stats = true;
    case KEY_HELP:
        return options.help = true;
    case KEY_VERSION:
        return options.version = true;
    case KEY_RECORD:
        return options.record = true;
    case KEY_PROBLEMS:
        return options.problems = true;
    case KEY_CONVENTIONS:
        return options.conventions = true;
    default:
        return parse_mode(key, value);
    }
}

static bool parse_argument(const plugin_argument *argument)
{
    int key = choose_key(argument->key);
    if (key < 0)
        return false;
    if (keys[key].value && !argument->value)
        error("rtlbe: the argument %qs needs a value: %s", argument->key, keys[key].value);
    else if (!keys[key].value && argument->value)
        error("rtlbe: the argument %qs takes no value", argument->key);
    else
        return apply(key, argument->value);
    return false;
}

bool options_parse(const plugin_name_args *plugin)
{
    options.limit = ULONG_MAX;
    bool valid = true;
    for (int i = 0; i < plugin->argc; i++)
        valid &= parse_argument(&plugin->argv[i]);
    return valid;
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
