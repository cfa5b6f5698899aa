/* The entry point that GCC calls when it has loaded the plugin.  */
#include "gcc/gcc.h"

#include "gcc/options.h"
#include "gcc/pipeline.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

EXPORTED int plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
    if (!options_parse(plugin))
        return 1;
    if (options.help)
        options_print_help(stderr);
    pipeline_install(plugin->base_name);
    return 0;
}
