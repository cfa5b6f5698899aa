/* Memory that is handed out piece by piece and taken back all at once.  Running out of memory
   ends the process with a message, so no caller checks for it.  */
#pragma once

#include <stddef.h>
#include <string.h>

/* A zeroed arena is empty and ready for use.  */
typedef struct arena {
    char *next, *end;
    struct arena_chunk *chunks;
} arena;

enum { ARENA_ALIGNMENT = 8 };

void *arena_grow(arena *pool, size_t size);

/* Takes back everything, and keeps a little memory for the next user.  */
void arena_reset(arena *pool);

/* Takes back everything, and keeps nothing.  */
void arena_release(arena *pool);

/* Gives the system all that has been freed in this process, by arenas or by anything else.  */
void return_free_memory(void);

/* SIZE bytes with no particular contents.  Never null.  */
static inline void *arena_alloc(arena *pool, size_t size)
{
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size >= (size_t)(pool->end - pool->next))
        return arena_grow(pool, size);
    void *result = pool->next;
    pool->next += size;
    return result;
}

/* COUNT elements of TYPE: uninitialised, zeroed, or with every bit set.  */
#define ARENA_RAW(pool, type, count) ((type *)arena_alloc(pool, sizeof(type) * (size_t)(count)))
#define ARENA_ZERO(pool, type, count) ((type *)arena_fill(pool, sizeof(type) * (size_t)(count), 0))
#define ARENA_ONES(pool, type, count)                                                              \
    ((type *)arena_fill(pool, sizeof(type) * (size_t)(count), 0xff))

static inline void *arena_fill(arena *pool, size_t size, int byte)
{
    return memset(arena_alloc(pool, size), byte, size);
}
