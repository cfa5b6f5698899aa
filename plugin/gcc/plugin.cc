/* The entry point that GCC calls when it has loaded the plugin.

   Any GCC can load this file, because the build makes its imports weak.  Until the versions have
   been compared, nothing may be called that some GCC lacks.  */
#include "gcc/gcc.h"
#include "plugin-version.h"

#include "gcc/options.h"
#include "gcc/pipeline.h"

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
    if (!plugin_default_version_check(version, &gcc_version)) {
        refuse_compiler(version);
        return 1;
    }
    if (!options_parse(plugin))
        return 1;
    if (options.version)
        fprintf(stderr, "rtlbe %s, built for %s\n", rtlbe_version, name_compiler(version).text);
    if (options.help)
        options_print_help(stderr);

    static plugin_info info = {rtlbe_version, "-fplugin-arg-rtlbe-help lists the arguments"};
    register_callback(plugin->base_name, PLUGIN_INFO, nullptr, &info);
    pipeline_install(plugin->base_name);
    return 0;
}
