/* Strings that last as long as an arena.  */
#pragma once

#include <stdarg.h>

#include "core/support/arena.h"

const char *arena_printf(arena *pool, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
const char *arena_vprintf(arena *pool, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
