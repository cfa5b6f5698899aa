/* A second plugin.  It adds a pass after each of those that rtlbe replaces, and says what it finds.  */
#include "gcc-plugin.h"
#include "context.h"
#include "function.h"
#include "rtl.h"
#include "tree.h"
#include "tree-pass.h"

int plugin_is_GPL_compatible;

struct observer : rtl_opt_pass {
    const char *after;
    observer(const char *after)
        : rtl_opt_pass({RTL_PASS, concat("*after_", after, nullptr), OPTGROUP_NONE, TV_NONE}, g),
          after(after)
    {
    }
    unsigned execute(function *) override
    {
        printf("after %s: %d %d %d %d\n", after, virtuals_instantiated, reload_completed,
               epilogue_completed, TREE_ASM_WRITTEN(current_function_decl));
        return 0;
    }
};

int plugin_init(plugin_name_args *, plugin_gcc_version *)
{
    for (const char *name : {"vregs", "reload", "pro_and_epilogue", "final"})
        register_pass(new observer(name), PASS_POS_INSERT_AFTER, name, 1);
    return 0;
}
