/* Allocators that go wrong, in the way that a macro names.  */
#include <rtlbe/allocator.h>

static void allocate(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
#if defined SILENT
    return;
#elif defined DEFEATIST
    answer->impossible = 0;
    return;
#endif
    ra_intervals all = host->find_intervals(host, false);
    for (ra_id id = all.first; id < all.end; id++)
#if defined MISUSE
        host->assign(host, id + all.end, 0);
#else
        host->assign(host, id, 9);
#endif
    host->resolve(host);
}

#if defined NEWER
const ra_allocator rtlbe_allocator = {RA_VERSION + 1, "wrong", allocate};
#elif !defined NAMELESS
RA_DEFINE_ALLOCATOR("wrong", allocate);
#endif
