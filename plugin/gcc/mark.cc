#include "gcc/gcc.h"
#include "opts.h"
#include "toplev.h"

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

/* GCC copies its options into debug information and LTO objects.  Machines that keep the plugin in
   different places must still make the same bytes.  */
static void forget_path(const char *plugin_name)
{
    const char *file = ACONCAT((plugin_name, ".so", nullptr));
    for (unsigned i = 0; i < save_decoded_options_count; i++) {
        cl_decoded_option *option = &save_decoded_options[i];
        if (option->opt_index == OPT_fplugin_ && !strcmp(lbasename(option->arg), file))
            option->orig_option_with_args_text = option->canonical_option[0] =
                concat("-fplugin=", plugin_name, nullptr);
    }
}

void mark_install(const char *plugin_name)
{
    forget_path(plugin_name);
    register_callback(plugin_name, PLUGIN_FINISH_UNIT, write_mark, nullptr);
}
