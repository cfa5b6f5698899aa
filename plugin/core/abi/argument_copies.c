#include "core/abi/argument_copies.h"

static bool can_hold(abi_copy room, abi_copy value)
{
    return room.is_scalable == value.is_scalable && room.size >= value.size &&
           room.alignment >= value.alignment;
}

static bool is_among(const size_t *homes, size_t count, size_t home)
{
    for (size_t i = 0; i < count; i++)
        if (homes[i] == home)
            return true;
    return false;
}

static size_t most_aligned_without_home(const abi_copy *needed, size_t count, const size_t *homes)
{
    size_t best = ABI_NO_COPY;
    for (size_t i = 0; i < count; i++)
        if (homes[i] == ABI_NO_COPY &&
            (best == ABI_NO_COPY || needed[i].alignment > needed[best].alignment))
            best = i;
    return best;
}

/* The most aligned argument chooses first.  Whatever is aligned enough for it then suits all that
   follow, so only sizes compete, and taking the smallest copy that fits can harm none.  */
bool abi_reuse_copies(const abi_copy *needed, size_t n_needed, const abi_copy *owned,
                      size_t n_owned, size_t *homes)
{
    for (size_t i = 0; i < n_needed; i++)
        if (is_among(homes, i, homes[i]))
            homes[i] = ABI_NO_COPY;
    for (size_t next; (next = most_aligned_without_home(needed, n_needed, homes)) != ABI_NO_COPY;) {
        size_t best = ABI_NO_COPY;
        for (size_t i = 0; i < n_owned; i++)
            if (can_hold(owned[i], needed[next]) && !is_among(homes, n_needed, i) &&
                (best == ABI_NO_COPY || owned[i].size < owned[best].size))
                best = i;
        if (best == ABI_NO_COPY)
            return false;
        homes[next] = best;
    }
    return true;
}
