#include "core/support/format.h"

#include <stdio.h>

const char *arena_vprintf(arena *pool, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = ARENA_RAW(pool, char, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

const char *arena_printf(arena *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(pool, format, arguments);
    va_end(arguments);
    return text;
}
