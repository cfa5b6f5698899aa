#include "core/support/arena.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

/* Holds all the data of a typical function, so that most functions never call malloc.  */
enum { CHUNK_SIZE = 1 << 20 };

struct arena_chunk {
    struct arena_chunk *older;
    size_t size;
    char bytes[];
};

static char *add_chunk(arena *pool, size_t size)
{
    struct arena_chunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk) {
        fprintf(stderr, "rtlbe: out of memory allocating %zu bytes\n", size);
        exit(EXIT_FAILURE);
    }
    chunk->older = pool->chunks;
    chunk->size = size;
    pool->chunks = chunk;
    return chunk->bytes;
}

/* A large request gets a chunk to itself, so that the rest of the current one is not lost.  */
void *arena_grow(arena *pool, size_t size)
{
    if (size > CHUNK_SIZE / 4)
        return add_chunk(pool, size);
    char *bytes = add_chunk(pool, CHUNK_SIZE);
    pool->next = bytes + size;
    pool->end = bytes + CHUNK_SIZE;
    return bytes;
}

void arena_reset(arena *pool)
{
    struct arena_chunk *kept = NULL;
    for (struct arena_chunk *chunk = pool->chunks, *older; chunk; chunk = older) {
        older = chunk->older;
        if (!kept && chunk->size == CHUNK_SIZE)
            kept = chunk;
        else
            free(chunk);
    }
    *pool = (arena){0};
    if (kept) {
        kept->older = NULL;
        *pool = (arena){kept->bytes, kept->bytes + CHUNK_SIZE, kept};
    }
}

void arena_release(arena *pool)
{
    arena_reset(pool);
    free(pool->chunks);
    *pool = (arena){0};
}

void return_free_memory(void)
{
    malloc_trim(0);
}
