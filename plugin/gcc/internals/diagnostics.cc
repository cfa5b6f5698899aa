#include "gcc/gcc.h"
#if BUILDING_GCC_MAJOR >= 15
#include "diagnostic-format-text.h"
#endif

#include "gcc/internals/internals.h"

warning_policy exchange_warning_policy(warning_policy policy)
{
#if BUILDING_GCC_MAJOR >= 14
    warning_policy old = {global_dc->warning_as_error_requested_p(),
                          global_dc->m_warn_system_headers};
    global_dc->set_warning_as_error_requested(policy.as_errors);
    global_dc->m_warn_system_headers = policy.in_system_headers;
#else
    warning_policy old = {global_dc->warning_as_error_requested, global_dc->dc_warn_system_headers};
    global_dc->warning_as_error_requested = policy.as_errors;
    global_dc->dc_warn_system_headers = policy.in_system_headers;
#endif
    return old;
}

void intercept_errors(void (*handler)(const char *message))
{
    static void (*handle)(const char *message);
    handle = handler;
    static constexpr auto start = [](pretty_printer *printer, const diagnostic_info *diagnostic) {
        if (diagnostic->kind == DK_NOTE)
            return;
        pp_output_formatted_text(printer);
        handle(pp_formatted_text(printer));
    };
#if BUILDING_GCC_MAJOR >= 15
    global_dc->m_inhibit_warnings = true;
    pp_show_color(global_dc->get_output_format(0).get_printer()) = false;
    diagnostic_text_starter(global_dc) = [](auto &output, auto *diagnostic) {
        start(output.get_printer(), diagnostic);
    };
#else
#if BUILDING_GCC_MAJOR >= 14
    global_dc->m_inhibit_warnings = true;
#else
    global_dc->dc_inhibit_warnings = true;
#endif
    pp_show_color(global_dc->printer) = false;
    diagnostic_starter(global_dc) = [](auto *context, auto *diagnostic) {
        start(context->printer, diagnostic);
    };
#endif
}
