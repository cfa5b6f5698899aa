#include "core/ra/model/pair_hints.h"

/* How far apart two accesses may be, in instructions and in other accesses.  */
enum { FARTHEST = 24, MOST_BETWEEN = 8 };

/* The nearest earlier access that LATER could pair with, or null.  The scheduler can carry an
   access past a step of its base, but not past a call.  */
static const ra_base_use *partner_of(const ra_insn *insns, const ra_base_use *first,
                                     const ra_base_use *later)
{
    uint64_t offset = (uint64_t)later->offset, size = (uint64_t)later->size;
    unsigned seen = 0;
    for (const ra_base_use *use = later; use != first && seen < MOST_BETWEEN;) {
        use--;
        if (later->insn - use->insn > FARTHEST)
            return NULL;
        for (insn_id i = use->insn + 1; i <= use[1].insn; i++)
            if (insns[i].clobbers)
                return NULL;
        seen += use->kind != BASE_STEPS;
        if (use->base != later->base)
            continue;
        uint64_t distance = offset - (uint64_t)use->offset;
        if (use->kind == BASE_STEPS)
            offset += (uint64_t)use->offset;
        else if (use->kind == later->kind && use->size == later->size &&
                 (distance == size || -distance == size))
            return use;
    }
    return NULL;
}

void ra_find_pair_hints(ra_insn *insns, const ra_base_use *uses, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const ra_base_use *later = &uses[i];
        const ra_base_use *earlier =
            later->kind == BASE_STEPS ? NULL : partner_of(insns, uses, later);
        if (!earlier)
            continue;
        int distance = (int)(later->insn - earlier->insn);
        if (later->kind == BASE_LOADS)
            insns[later->insn].pair_hint = (int8_t)-distance;
        else
            insns[earlier->insn].pair_hint = (int8_t)distance;
    }
}
