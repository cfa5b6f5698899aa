/* What GCC 11 lacks of later versions.  */
#pragma once

#include "bversion.h"
#include "debug.h"

#if BUILDING_GCC_MAJOR == 11

#define wb_push_candidate1 wb_candidate1
#define wb_push_candidate2 wb_candidate2

inline bool startswith(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

inline bool dwarf_debuginfo_p(void)
{
    return write_symbols == DWARF2_DEBUG;
}

/* CTF and BTF came later.  */
inline bool dwarf_based_debuginfo_p(void)
{
    return false;
}

inline void gcc_stablesort_r(void *items, size_t count, size_t size, sort_r_cmp_fn *compare,
                             void *data)
{
    static struct closure {
        sort_r_cmp_fn *compare;
        void *data;
    } current;
    closure outer = current;
    current = {compare, data};
    gcc_stablesort(items, count, size, [](const void *a, const void *b) {
        return current.compare(a, b, current.data);
    });
    current = outer;
}

#endif

/* True if the function's frame, which must have been laid out, keeps x30 on the stack at x18.  */
inline bool uses_shadow_call_stack(void)
{
#if BUILDING_GCC_MAJOR >= 12
    return cfun->machine->frame.is_scs_enabled;
#else
    return false;
#endif
}

/* Gives a function that debuggers should not see its one row.  GCC 11 gives it none.  */
inline void debug_place_ignored_function([[maybe_unused]] unsigned line,
                                         [[maybe_unused]] unsigned column,
                                         [[maybe_unused]] const char *file)
{
#if BUILDING_GCC_MAJOR >= 12
    debug_hooks->set_ignored_loc(line, column, file);
#endif
}
