#include "gcc/gcc.h"

#include "gcc/internals/internals.h"
#include "gcc/mark.h"
#include "gcc/options.h"

static bool allocated;

void mark_allocation(void)
{
    allocated = true;
}

/* The linker keeps one copy of each string in .comment, beside GCC's own.  */
static void write_mark(void *, void *)
{
    if (allocated && !flag_no_ident)
        targetm.asm_out.output_ident(ACONCAT(("rtlbe ", rtlbe_version, nullptr)));
}

void mark_install(const char *plugin_name)
{
    forget_plugin_path(plugin_name);
    register_callback(plugin_name, PLUGIN_FINISH_UNIT, write_mark, nullptr);
}
