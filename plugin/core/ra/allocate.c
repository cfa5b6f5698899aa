#include "core/ra/allocate.h"

#include <dlfcn.h>

#include "core/ra/helpers.h"
#include "core/ra/fast/fast.h"
#include "core/ra/fast/walk.h"
#include "core/ra/greedy/greedy.h"
#include "core/ra/model/derive.h"
#include "core/support/format.h"

const ra_allocator ra_fast = {RA_VERSION, "fast", ra_allocate_fast};
const ra_allocator ra_best = {RA_VERSION, "best", ra_allocate_best};

const ra_allocator *ra_load_allocator(const char *path, const char **error, arena *pool)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const ra_allocator *found = library ? dlsym(library, "rtlbe_allocator") : NULL;
    if (!library)
        *error = arena_printf(pool, "%s", dlerror());
    else if (!found)
        *error = arena_printf(pool, "%s: it has no RA_DEFINE_ALLOCATOR", path);
    else if (found->version < 1 || found->version > RA_VERSION)
        *error = arena_printf(
            pool, "%s: it was built for version %u of the interface, and this is version %d", path,
            found->version, RA_VERSION);
    else if (!found->name || !found->allocate)
        *error = arena_printf(pool, "%s: its allocator lacks a name or a function", path);
    else
        return found;
    return NULL;
}

/* Returns early if a helper or an invariant fails.  */
static void run(const ra_allocator *allocator, ra_state *s)
{
    jmp_buf escape;
    s->escape = &escape;
    if (!setjmp(escape))
        allocator->allocate(s->problem, s->answer, &s->host);
    s->escape = NULL;
}

/* Remarks look at the place that a reason names, so one that makes no sense is dropped.  */
static ra_reason *sound_reasons(const ra_problem *problem, const ra_reason *given, uint32_t count,
                                arena *pool)
{
    ra_reason *reasons = ARENA_ZERO(pool, ra_reason, count);
    for (uint32_t i = 0; given && i < count; i++) {
        if (given[i].kind > RA_WHY_UNTRIED || given[i].block >= problem->graph.n_blocks)
            continue;
        const ra_block *block = &problem->blocks[given[i].block];
        if (given[i].insn < problem->n_insns ||
            (given[i].insn == NO_ID && given[i].kind != RA_WHY_CLOBBER))
            reasons[i] = given[i];
        if (given[i].kind == RA_WHY_ARRIVAL && block->first_insn == block->end_insn)
            reasons[i].kind = RA_WHY_UNSTATED;
    }
    return reasons;
}

/* The places give the homes, which shape the code, so they are found whoever asks.  */
static void derive(ra_allocation *done, bool explain, arena *pool)
{
    ra_answer *answer = &done->answer;
    ra_derive_spares(done, pool);
    ra_derive_places(done, pool);
    answer->edit_reasons =
        explain ? sound_reasons(done->problem, answer->edit_reasons, answer->n_edits, pool) : NULL;
    answer->copy_reasons =
        explain ? sound_reasons(done->problem, answer->copy_reasons, done->problem->n_insns, pool)
                : NULL;
}

ra_allocation ra_allocate(const ra_problem *problem, const ra_request *request, arena *pool)
{
    const ra_allocator *allocator = request->allocator;
    ra_allocation done = {problem, allocator->name, .faulty_insn = NO_ID, .faulty_value = NO_ID,
                          .answer.impossible = NO_ID};
    ra_state s = {ra_helpers, problem, &done.answer, pool, request->verify, .fault = &done.fault};
    s.host.explain = request->explain || request->dump;
    s.host.dump = request->dump;
    run(allocator, &s);
    done.retreats = s.retreats;
    if (!done.fault && ra_is_stuck(&s) && done.answer.impossible >= problem->n_insns)
        done.fault = "the instruction that it calls impossible does not exist";
    if (!done.fault && !ra_is_stuck(&s) && request->check)
        done.fault =
            request->check(problem, &done.answer, &done.faulty_insn, &done.faulty_value, pool);
    if (done.fault || ra_is_stuck(&s))
        return done;
    if (s.walked)
        ra_publish_walk(&s, &done, request->places || s.host.explain);
    else if (allocator == &ra_fast || allocator == &ra_best)
        ra_publish(&s, &done, request->places || s.host.explain);
    else
        derive(&done, s.host.explain, pool);
    return done;
}
