#include "gcc/gcc.h"
#include "opts.h"
#include "toplev.h"

#include "gcc/internals/internals.h"

auto_vec<const char *> option_arguments(size_t code)
{
    auto_vec<const char *> found;
    for (unsigned i = 0; i < save_decoded_options_count; i++)
        if (const cl_decoded_option &option = save_decoded_options[i]; option.opt_index == code)
            found.safe_push(option.arg ? option.arg : "");
    return found;
}

auto_vec<const char *> option_texts(void)
{
    auto_vec<const char *> texts;
    for (unsigned i = 1; i < save_decoded_options_count; i++)
        if (size_t code = save_decoded_options[i].opt_index;
            code != OPT_SPECIAL_input_file && code != OPT_o)
            texts.safe_push(save_decoded_options[i].orig_option_with_args_text);
    return texts;
}

void forget_plugin_path(const char *plugin_name)
{
    const char *file = ACONCAT((plugin_name, ".so", nullptr));
    for (unsigned i = 0; i < save_decoded_options_count; i++) {
        cl_decoded_option *option = &save_decoded_options[i];
        if (option->opt_index == OPT_fplugin_ && !strcmp(lbasename(option->arg), file))
            option->orig_option_with_args_text = option->canonical_option[0] =
                concat("-fplugin=", plugin_name, nullptr);
    }
}

bool has_driver(void)
{
    return getenv("COLLECT_GCC_OPTIONS");
}

bool driver_has(const char *start)
{
    const char *command = getenv("COLLECT_GCC_OPTIONS");
    return command && strstr(command, ACONCAT(("'", start, nullptr)));
}
