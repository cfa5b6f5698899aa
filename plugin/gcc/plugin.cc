/* The entry point that GCC calls when it has loaded the plugin.

   Any GCC can load this file, because the build makes its imports weak.  Until the versions have
   been compared, nothing may be called that some GCC lacks.  */
#include "gcc/gcc.h"
#include "plugin-version.h"

#include "gcc/mark.h"
#include "gcc/options.h"
#include "gcc/pipeline.h"
#include "gcc/remote.h"
#include "gcc/protector/canary.h"
#include "gcc/conventions/attributes.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

const char rtlbe_version[] = "1.0";

/* Such as "GCC 12.2.0 (20220819) for aarch64-linux-gnu".  */
struct compiler_name {
    char text[160];
};

static compiler_name name_compiler(const plugin_gcc_version *version)
{
    const char *target = "the machine that it runs on";
    int length = strlen(target);
    for (const char *option : {"--build=", "--host=", "--target="})
        if (const char *found = strstr(version->configuration_arguments, option)) {
            target = found + strlen(option);
            length = strcspn(target, " ");
        }
    compiler_name name;
    snprintf(name.text, sizeof name.text, "GCC %s (%s) for %.*s", version->basever,
             version->datestamp, length, target);
    return name;
}

/* Moves *TEXT to the next configure option that names no path, and gives its length, or 0.  */
static size_t next_setting(const char **text)
{
    while (**text) {
        const char *next = strstr(*text + 1, " --");
        size_t length = next ? next - *text : strlen(*text);
        if (!memchr(*text, '/', length))
            return length;
        *text += length;
    }
    return 0;
}

/* GCC's own test compares the configured paths too.  A package that can be installed anywhere, as
   conda's can, rewrites those in the headers and not in the compiler.  */
static bool is_same_build(const plugin_gcc_version *a, const plugin_gcc_version *b)
{
    if (strcmp(a->basever, b->basever) != 0 || strcmp(a->datestamp, b->datestamp) != 0 ||
        strcmp(a->devphase, b->devphase) != 0 || strcmp(a->revision, b->revision) != 0)
        return false;
    for (const char *left = a->configuration_arguments, *right = b->configuration_arguments;;) {
        size_t length = next_setting(&left);
        if (length != next_setting(&right) || memcmp(left, right, length) != 0)
            return false;
        if (!length)
            return true;
        left += length;
        right += length;
    }
}

static void refuse_compiler(const plugin_gcc_version *version)
{
    compiler_name wanted = name_compiler(&gcc_version), found = name_compiler(version);
    const char *driver = getenv("COLLECT_GCC");
    error("rtlbe was built for %s, but is loaded into %s%s; to rebuild it, run "
          "%<make TARGET_CC=%s%> in its directory",
          wanted.text, strcmp(wanted.text, found.text) ? "" : "another build of ", found.text,
          driver && strstr(found.text, "aarch64") ? driver : "YOUR-AARCH64-GCC");
}

EXPORTED int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version)
{
    if (!is_same_build(version, &gcc_version)) {
        refuse_compiler(version);
        return 1;
    }
    /* A server must refuse an allocator before anything of it runs.  */
    if (!options_parse(plugin) || !remote_install(plugin->base_name, version) || !ra_load_library())
        return 1;
    if (options.version)
        fprintf(stderr, "rtlbe %s, built for %s\n", rtlbe_version, name_compiler(version).text);
    if (options.help)
        options_print_help(stderr);

    static plugin_info info = {rtlbe_version, "-fplugin-arg-rtlbe-help lists the arguments"};
    register_callback(plugin->base_name, PLUGIN_INFO, nullptr, &info);
    mark_install(plugin->base_name);
    pipeline_install(plugin->base_name);
    canary_install();
    pragma_install(plugin->base_name);
    if (options.conventions)
        conventions_install(plugin->base_name);
    return 0;
}
