#include "core/machine/spans.h"

bool mc_find_range(const mc_function *fn, insn_id def, mc_reg reg, mc_range *range)
{
    range->def = def;
    range->reg = reg;
    range->n_uses = 0;
    const mc_insn *insn = mc_at(fn, def);
    for (unsigned steps = 0; mc_has(insn->live_after, reg); steps++) {
        insn_id id = insn->next;
        if (id == NO_ID || steps == MC_WINDOW)
            return false;
        insn = mc_at(fn, id);
        if (mc_has(insn->reads, reg)) {
            if (mc_has(insn->pinned, reg))
                return false;
            range->uses[range->n_uses++] = id;
        }
        if (mc_has(insn->writes, reg) && !mc_has(insn->modified, reg))
            return mc_has(insn->kills, reg);
    }
    return true;
}

bool mc_find_range_of_use(const mc_function *fn, insn_id use, mc_reg reg, mc_range *range)
{
    insn_id id = mc_at(fn, use)->prev;
    for (unsigned steps = 0; id != NO_ID && steps < MC_WINDOW; steps++, id = mc_at(fn, id)->prev) {
        const mc_insn *insn = mc_at(fn, id);
        if (mc_has(insn->writes, reg) && !mc_has(insn->modified, reg))
            return !(insn->traits & MC_BARRIER) && !mc_has(insn->pinned, reg) &&
                   mc_find_range(fn, id, reg, range);
    }
    return false;
}

void mc_rename_range(mc_function *fn, const mc_range *range, mc_reg to, insn_id except)
{
    MC_EDIT(fn, MC_RENAME_WRITE, .insn = range->def, .from = range->reg, .to = to);
    for (uint32_t i = 0; i < range->n_uses; i++)
        if (range->uses[i] != except)
            MC_EDIT(fn, MC_RENAME_READS, .insn = range->uses[i], .from = range->reg, .to = to);
}

mc_span mc_between(const mc_function *fn, insn_id first, insn_id last)
{
    mc_span span = {0};
    if (first == last)
        return span;
    for (insn_id id = mc_at(fn, first)->next; id != last; id = mc_at(fn, id)->next) {
        span.reads |= mc_at(fn, id)->reads;
        span.writes |= mc_at(fn, id)->writes;
        span.traits |= mc_at(fn, id)->traits;
    }
    return span;
}

mc_regs mc_busy_from(const mc_function *fn, insn_id first, insn_id last)
{
    mc_span span = mc_between(fn, first, last);
    if (span.traits & MC_BARRIER)
        return ~(mc_regs)0;
    return mc_live_before(fn, mc_at(fn, first)) | mc_at(fn, first)->writes | span.writes |
           mc_at(fn, last)->writes;
}

mc_reg mc_choose_among(const mc_function *fn, mc_reg like, uint64_t spares)
{
    spares &= mc_is_general(like) ? UINT32_MAX : ~(uint64_t)UINT32_MAX;
    if (!spares)
        return MC_NO_REG;
    return (mc_reg)mc_lowest(spares & fn->used ? spares & fn->used : spares);
}

/* The base of MOVER's access has one value throughout the span.  */
bool mc_memory_lets_pass(mc_function *fn, insn_id mover, insn_id first, insn_id last)
{
    const mc_insn *moving = mc_at(fn, mover);
    for (insn_id id = mc_at(fn, first)->next; id != last; id = mc_at(fn, id)->next) {
        const mc_insn *other = mc_at(fn, id);
        if (other->traits & MC_FENCE)
            return false;
        if (!mc_touches_memory(other) || !((moving->traits | other->traits) & MC_WRITES_MEMORY))
            continue;
        const mc_access *a = &moving->access, *b = &other->access;
        bool is_free = a->base == b->base ? mc_lie_apart(a->offset, a->size, b->offset, b->size)
                       : mover == first   ? !fn->host->may_conflict(fn, mover, id)
                                          : !fn->host->may_conflict(fn, id, mover);
        if (!is_free)
            return false;
    }
    return true;
}
