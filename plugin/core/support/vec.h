/* Growing arrays in an arena.  A zeroed one is empty.  Growth moves the elements.  */
#pragma once

#include <stdint.h>

#include "core/support/arena.h"

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *at;                                                                                  \
        uint32_t len, cap;                                                                         \
    }

/* The index that names nothing, for every kind of index.  */
#define NO_ID UINT32_MAX

typedef VEC(uint32_t) id_vec;

static inline void *vec_grow(arena *pool, const void *at, uint32_t len, uint32_t *cap,
                             uint32_t needed, size_t size)
{
    *cap = needed > 2 * *cap + 4 ? needed : 2 * *cap + 4;
    void *moved = arena_alloc(pool, *cap * size);
    return len ? memcpy(moved, at, len * size) : moved;
}

/* Makes room for EXTRA more elements.  */
#define VEC_RESERVE(pool, v, extra)                                                                \
    ((v).len + (extra) > (v).cap                                                                   \
         ? (void)((v).at = (__typeof__((v).at))vec_grow(pool, (v).at, (v).len, &(v).cap,           \
                                                        (v).len + (extra), sizeof *(v).at))        \
         : (void)0)

/* Appends an uninitialised element and gives its address.  */
#define VEC_ADD(pool, v) (VEC_RESERVE(pool, v, 1), &(v).at[(v).len++])

#define VEC_PUSH(pool, v, ...)                                                                     \
    do {                                                                                           \
        __typeof__(*(v).at) vec_pushed = __VA_ARGS__;                                              \
        *VEC_ADD(pool, v) = vec_pushed;                                                            \
    } while (0)

#define VEC_POP(v) ((v).at[--(v).len])
#define VEC_LAST(v) ((v).at[(v).len - 1])

/* The first I from FROM up to END for which IS_BEFORE, an expression in I, is false.  It must hold
   for a prefix.  */
#define PARTITION_POINT(i, from, end, is_before)                                                   \
    __extension__({                                                                                \
        uint32_t low_ = (from), high_ = (end);                                                     \
        while (low_ < high_) {                                                                     \
            uint32_t i = (low_ + high_) / 2;                                                       \
            if (is_before)                                                                         \
                low_ = i + 1;                                                                      \
            else                                                                                   \
                high_ = i;                                                                         \
        }                                                                                          \
        low_;                                                                                      \
    })

/* Runs P over the addresses of the elements.  The body must not grow V.  */
#define VEC_EACH(p, v) for (__typeof__(*(v).at) *p = (v).at; (p) && (p) != (v).at + (v).len; (p)++)
