/* A second plugin, which says whether a function has dataflow when final is due.  Its argument
   makes it also add a "pass", "watch" each pass that runs, or "open" the gate of one.  */
#include "gcc-plugin.h"
#include "backend.h"
#include "context.h"
#include "rtl.h"
#include "df.h"
#include "tree-pass.h"

int plugin_is_GPL_compatible;

struct reader : rtl_opt_pass {
    reader() : rtl_opt_pass({RTL_PASS, "*reader", OPTGROUP_NONE, TV_NONE}, g)
    {
    }
    unsigned execute(function *) override
    {
        return 0;
    }
};

static void at_gate(void *open, void *opens)
{
    if (opens && !strcmp(current_pass->name, "dse2"))
        *(bool *)open = true;
    if (!strcmp(current_pass->name, "final"))
        puts(df ? "dataflow" : "none");
}

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
    const char *wish = plugin->argc ? plugin->argv[0].key : "";
    register_callback(plugin->base_name, PLUGIN_OVERRIDE_GATE, at_gate,
                      strcmp(wish, "open") ? nullptr : plugin->base_name);
    if (!strcmp(wish, "pass"))
        register_pass(new reader, PASS_POS_INSERT_AFTER, "shorten", 1);
    if (!strcmp(wish, "watch"))
        register_callback(
            plugin->base_name, PLUGIN_PASS_EXECUTION, [](void *, void *) {}, nullptr);
    return 0;
}
