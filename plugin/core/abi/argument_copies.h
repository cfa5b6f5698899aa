/* Finds room for the large arguments of a tail call.  Such an argument is passed as the address of
   a copy, which cannot lie in the frame that the call gives up.  But a function owns the copies
   that it was passed itself, and may overwrite them.  */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ABI_NO_COPY SIZE_MAX

typedef struct {
    uint64_t size, alignment;
    bool is_scalable; /* The size grows with the length of SVE's vectors.  */
} abi_copy;

/* Gives each of the NEEDED copies a different one of the OWNED that can hold it, and writes that
   one's index in HOMES.  False if there is no way to.

   On entry, HOMES has the owned copy that already holds each argument, or ABI_NO_COPY.  Those
   arguments stay where they are, unless two name the same copy.  */
bool abi_reuse_copies(const abi_copy *needed, size_t n_needed, const abi_copy *owned,
                      size_t n_owned, size_t *homes);
