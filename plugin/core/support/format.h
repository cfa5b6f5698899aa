/* Strings that last as long as an arena.  */
#ifndef RTLBE_SUPPORT_FORMAT_H
#define RTLBE_SUPPORT_FORMAT_H

#include <stdarg.h>

#include "core/support/arena.h"

const char *arena_printf(arena *pool, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
const char *arena_vprintf(arena *pool, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

#endif
