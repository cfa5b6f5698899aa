/* A client preprocesses, a server compiles, and only the object and the diagnostics come back.
   After an error from a server, both tools compile the file at home.

   icecream sends the client's compiler and plugin along.  A distcc server uses its own, so the
   client ends the preprocessed text with a comment that names its build, and the server takes no
   text that ends otherwise.  */
#include "gcc/gcc.h"
#include "opts.h"
#include "toplev.h"

#include "gcc/internals/internals.h"
#include "gcc/options.h"
#include "gcc/remote.h"

/* Of the plugin's sources.  The Makefile defines it.  */
extern "C" const char rtlbe_source_digest[];

static struct {
    char *text;
    int output; /* GCC has closed its own descriptor by the time that the text is complete.  */
} signature;

/* A server shows only in the names that it gives its files.  */
static bool output_name_begins(const char *prefix)
{
    return dump_base_name && startswith(lbasename(dump_base_name), prefix);
}

static bool is_under_distcc(void)
{
    return getenv("_DISTCC_SAFEGUARD");
}

static bool is_distcc_server(void)
{
    return is_under_distcc() && output_name_begins("distccd_");
}

static bool is_icecream_server(void)
{
    return num_in_fnames == 1 && !strcmp(in_fnames[0], "-") && output_name_begins("icecc-");
}

/* False where the preprocessor's output is meant for something other than a compiler.  */
static bool preprocesses_for_compiler(void)
{
    for (size_t code : {OPT_o, OPT_P, OPT_M, OPT_MM, OPT_lang_asm, OPT_traditional_cpp})
        if (!option_arguments(code).is_empty())
            return false;
    for (const char *letters : option_arguments(OPT_d))
        if (strchr(letters, 'M'))
            return false;
    return !option_arguments(OPT_E).is_empty();
}

static void sign_output(void *, void *)
{
    if (dprintf(signature.output, "%s", signature.text) < 0)
        error_at(UNKNOWN_LOCATION, "rtlbe: cannot write the preprocessed text: %m");
}

static bool input_is_signed(void)
{
    FILE *input = num_in_fnames == 1 ? fopen(in_fnames[0], "r") : nullptr;
    if (!input)
        return false;
    long length = strlen(signature.text);
    char *ending = XALLOCAVEC(char, length);
    bool is_signed = !fseek(input, -length, SEEK_END) && fread(ending, length, 1, input) == 1 &&
                     !memcmp(ending, signature.text, length);
    fclose(input);
    return is_signed;
}

/* An argument that asks for a side file, or null.  */
static const char *side_file_argument(void)
{
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (options.mode[pass] == RUN_SHADOW)
            return "shadow";
        if (options.dump[pass])
            return "dump";
    }
    return options.record ? "record" : options.problems ? "problems" : nullptr;
}

static bool can_serve(const char *tool)
{
    const char *argument = side_file_argument();
    if (argument)
        error("rtlbe: %qs writes a file that %s cannot bring back, so the compile must be local",
              argument, tool);
    return !argument;
}

static bool can_serve_distcc(void)
{
    /* distccd refuses -fplugin so that no client can have it load code.  */
    if (options.allocator_path)
        error("rtlbe: a distcc server loads no allocator that its client names");
    else if (!input_is_signed())
        error("rtlbe: the text that distcc sent was not preprocessed by the same rtlbe and GCC as "
              "this server has; install the same on both, and do not use pump mode");
    else
        return can_serve("distcc");
    return false;
}

bool remote_install(const char *plugin_name, const plugin_gcc_version *compiler)
{
    if (is_under_distcc())
        signature.text = xasprintf("/* rtlbe %s %s, GCC %s %s %08x */\n", rtlbe_version,
                                   rtlbe_source_digest, compiler->basever, compiler->datestamp,
                                   crc32_string(0, compiler->configuration_arguments));
    if (is_distcc_server())
        return can_serve_distcc();
    if (is_icecream_server())
        return can_serve("icecream");
    if (is_under_distcc() && preprocesses_for_compiler()) {
        signature.output = dup(STDOUT_FILENO);
        register_callback(plugin_name, PLUGIN_FINISH, sign_output, nullptr);
    }
    return true;
}
