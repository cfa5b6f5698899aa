/* Follows values forwards through each extended block, which is a tree of blocks that have one
   predecessor each.  A reader of a copy reads the original instead, and an instruction goes if its
   register holds its result already.

       mov x19, x0                  mov x19, x0
       cbz x19, 1f          =>      cbz x0, 1f
       mov x0, x19  */
#include "core/machine/postreload.h"

typedef uint32_t value_id;

/* What a data register holds.  */
typedef struct content {
    value_id value;     /* All of it.  */
    value_id low_value; /* A value that has the same LOW_BITS.  */
    uint16_t low_bits;
    uint16_t written_bits; /* As the instruction that made VALUE has them, or 0.  */
    mc_reg origin;         /* Where it was copied from, or MC_NO_REG.  */
    insn_id maker;         /* A constant or an addition that made it, or NO_ID.  */
    value_id augend;       /* What that addition read.  */
} content;

typedef struct knowledge {
    content regs[MC_DATA_REGS];
    insn_id comparison; /* What set the flags, or NO_ID.  */
    value_id compared[2];
} knowledge;

/* Memory that a register was loaded from or stored to.  */
typedef struct cached_access {
    value_id base, value;
    int32_t offset;
    uint16_t size; /* 0 for an empty entry.  */
    mc_reg reg;
} cached_access;

enum { CACHED_ACCESSES = 8 };

typedef struct forwarder {
    mc_function *fn;
    const mc_work *work;
    knowledge known;
    value_id n_values;
    cached_access cache[CACHED_ACCESSES];
    unsigned n_accesses;
    bool changed;
} forwarder;

static void forget(forwarder *f, unsigned reg)
{
    f->known.regs[reg] = (content){.value = ++f->n_values, .origin = MC_NO_REG, .maker = NO_ID};
}

/* Two registers have the same low BITS if this gives the same for both.  */
static value_id low_part(const forwarder *f, mc_reg reg, unsigned bits)
{
    const content *held = &f->known.regs[reg];
    return held->low_bits >= bits ? held->low_value : held->value;
}

static void bypass_copy(forwarder *f, insn_id id, mc_reg reg, unsigned bits)
{
    const mc_insn *insn = mc_at(f->fn, id);
    mc_reg origin = f->known.regs[reg].origin;
    if (origin == MC_NO_REG || mc_has(insn->pinned | insn->modified, reg) ||
        mc_has(insn->modified, origin) || low_part(f, origin, bits) != low_part(f, reg, bits))
        return;
    MC_EDIT(f->fn, MC_RENAME_READS, .insn = id, .from = reg, .to = origin);
    f->changed |= mc_propose(f->fn, CHANGE_COPY_BYPASSED);
}

static void bypass_copies(forwarder *f, insn_id id)
{
    const mc_insn *insn = mc_at(f->fn, id);
    if (insn->access.base != MC_NO_REG)
        bypass_copy(f, id, insn->access.base, 64);
    bool reads_all = f->work->masks_read_all && insn->operation == MC_EXTEND && insn->amount;
    for (unsigned i = 0; i < insn->n_sources; i++)
        if (insn->sources[i].reg != insn->access.base)
            bypass_copy(f, id, insn->sources[i].reg,
                        reads_all ? insn->bits : insn->sources[i].bits);
}

/* True if COPY leaves its register just like its source.  */
static bool is_exact(const forwarder *f, const mc_insn *copy)
{
    return mc_is_general(copy->dest)
               ? copy->bits == 64
               : f->known.regs[copy->sources[0].reg].written_bits == copy->bits;
}

static bool repeats_copy(const forwarder *f, const mc_insn *copy)
{
    mc_reg source = copy->sources[0].reg;
    if (is_exact(f, copy))
        return f->known.regs[copy->dest].value == f->known.regs[source].value;
    return mc_is_general(source) && copy->bits == 32 &&
           !mc_has_upper(copy->live_after, copy->dest) &&
           low_part(f, copy->dest, 32) == low_part(f, source, 32);
}

static bool is_same_operation(const mc_function *fn, insn_id earlier, const mc_insn *insn)
{
    const mc_insn *other = earlier == NO_ID ? NULL : mc_at(fn, earlier);
    if (!other || other->operation != insn->operation || other->amount != insn->amount)
        return false;
    /* A number of 32 bits clears the upper half.  */
    if (insn->operation == MC_NUMBER && insn->bits >= 32 && other->bits >= 32)
        return true;
    return other->bits == insn->bits && other->n_sources == insn->n_sources;
}

static value_id source_value(const forwarder *f, const mc_insn *insn, unsigned i)
{
    return i < insn->n_sources ? low_part(f, insn->sources[i].reg, insn->sources[i].bits) : 0;
}

static bool is_remembered(const mc_insn *insn)
{
    return insn->operation == MC_NUMBER || insn->operation == MC_CONSTANT ||
           insn->operation == MC_ADD;
}

static bool remove_if_repeated(forwarder *f, insn_id id)
{
    const mc_insn *insn = mc_at(f->fn, id);
    bool repeats = false;
    if (insn->operation == MC_COPY)
        repeats = repeats_copy(f, insn);
    else if (is_remembered(insn))
        repeats = is_same_operation(f->fn, f->known.regs[insn->dest].maker, insn) &&
                  source_value(f, insn, 0) == f->known.regs[insn->dest].augend;
    else if (insn->operation == MC_COMPARE)
        repeats = is_same_operation(f->fn, f->known.comparison, insn) &&
                  source_value(f, insn, 0) == f->known.compared[0] &&
                  source_value(f, insn, 1) == f->known.compared[1];
    return repeats && mc_propose_deleting(f->fn, id, insn->dest,
                                          insn->operation == MC_COMPARE ? CHANGE_REPEATED_COMPARISON
                                                                        : CHANGE_REPEATED_VALUE);
}

static void replace_if_cached(forwarder *f, insn_id id)
{
    const mc_insn *load = mc_at(f->fn, id);
    const mc_access *access = &load->access;
    if (load->operation != MC_LOAD || access->base == MC_NO_REG || access->write_back)
        return;
    for (const cached_access *entry = f->cache; entry != f->cache + CACHED_ACCESSES; entry++)
        if (entry->size == access->size && entry->offset == access->offset &&
            entry->base == f->known.regs[access->base].value &&
            entry->value == f->known.regs[entry->reg].value &&
            mc_same_bank(entry->reg, load->dest)) {
            if (entry->reg == load->dest && access->size == 8 && mc_is_general(load->dest))
                MC_EDIT(f->fn, MC_DELETE, .insn = id, .to = load->dest);
            else
                MC_EDIT(f->fn, MC_MAKE_COPY, .insn = id, .from = entry->reg);
            f->changed |= mc_propose(f->fn, CHANGE_REPEATED_LOAD);
            return;
        }
}

/* Forgets the memory that INSN may change.  BASE is the value of its access's base, or 0.  */
static void evict(forwarder *f, const mc_insn *insn, value_id base)
{
    for (cached_access *entry = f->cache; entry != f->cache + CACHED_ACCESSES; entry++)
        if (entry->base != base ||
            !mc_lie_apart(entry->offset, entry->size, insn->access.offset, insn->access.size))
            entry->size = 0;
}

static void remember_access(forwarder *f, const mc_insn *insn, value_id base)
{
    mc_reg reg = insn->operation == MC_LOAD                       ? insn->dest
                 : insn->operation == MC_STORE && insn->n_sources ? insn->sources[0].reg
                                                                  : MC_NO_REG;
    cached_access *entry = &f->cache[f->n_accesses++ % CACHED_ACCESSES];
    entry->size = 0;
    if (base && reg != MC_NO_REG && !mc_has(f->fn->reserved, reg))
        *entry = (cached_access){base, f->known.regs[reg].value, insn->access.offset,
                                 insn->access.size, reg};
}

static void step(forwarder *f, insn_id id)
{
    const mc_insn *insn = mc_at(f->fn, id);
    knowledge *known = &f->known;
    value_id base = insn->access.base == MC_NO_REG ? 0 : known->regs[insn->access.base].value;
    if (insn->traits & (MC_WRITES_MEMORY | MC_FENCE))
        evict(f, insn, insn->traits & MC_FENCE ? 0 : base);

    if (insn->operation == MC_COMPARE) {
        known->comparison = id;
        for (unsigned i = 0; i < 2; i++)
            known->compared[i] = source_value(f, insn, i);
    } else if (mc_has(insn->writes, MC_FLAGS))
        known->comparison = NO_ID;

    bool is_copy = insn->operation == MC_COPY && !insn->pinned;
    mc_reg source = is_copy ? insn->sources[0].reg : 0;
    content original = known->regs[source];
    value_id low = low_part(f, source, insn->bits);
    value_id augend = source_value(f, insn, 0);
    bool exact = is_copy && is_exact(f, insn);
    MC_EACH (reg, (uint64_t)insn->writes)
        forget(f, reg);
    if (insn->dest < MC_DATA_REGS) {
        content *result = &known->regs[insn->dest];
        result->written_bits = insn->bits;
        result->maker = is_remembered(insn) ? id : NO_ID;
        result->augend = augend;
        if (exact)
            *result = original;
        else if (is_copy) {
            result->low_value = low;
            result->low_bits = insn->bits;
        }
        result->origin = is_copy ? source : MC_NO_REG;
    }
    if (mc_touches_memory(insn))
        remember_access(f, insn, base);
}

static void visit_block(forwarder *f, block_id b)
{
    memset(f->cache, 0, sizeof f->cache);
    MC_EACH_INSN (id, f->fn, b) {
        bool may_go = f->work->repeats && !(mc_at(f->fn, id)->traits & MC_STAYS);
        if (may_go)
            replace_if_cached(f, id);
        if (mc_at(f->fn, id)->block == NO_ID || (may_go && remove_if_repeated(f, id))) {
            f->changed = true;
            continue;
        }
        if (f->work->copies)
            bypass_copies(f, id);
        step(f, id);
    }
}

static bool continues_predecessor(const mc_function *fn, block_id b)
{
    return cfg_n_preds(&fn->graph, b) == 1 &&
           !fn->is_abnormal[fn->graph.preds[fn->graph.pred_start[b]]];
}

/* A block that waits for its turn, and the place in a stack of what is known at its start.  */
typedef struct waiting_block {
    block_id block;
    uint32_t known;
} waiting_block;

void mc_forward_values(mc_function *fn, const mc_work *work)
{
    forwarder f = {.fn = fn, .work = work};
    VEC(waiting_block) waiting = {0};
    VEC(knowledge) saved = {0};
    bool tracked = fn->tracks_liveness;
    fn->tracks_liveness = false;
    MC_EACH_BLOCK (root, fn) {
        if (continues_predecessor(fn, root))
            continue;
        for (unsigned reg = 0; reg < MC_DATA_REGS; reg++)
            forget(&f, reg);
        f.known.comparison = NO_ID;
        saved.len = 0;
        for (block_id b = root; b != NO_ID;) {
            visit_block(&f, b);
            block_id next = NO_ID;
            uint32_t n_waiting = waiting.len;
            CFG_EACH_SUCC (e, &fn->graph, b)
                if (continues_predecessor(fn, fn->graph.edges[*e].to)) {
                    if (next != NO_ID)
                        VEC_PUSH(fn->pool, waiting, (waiting_block){next, saved.len});
                    next = fn->graph.edges[*e].to;
                }
            if (waiting.len > n_waiting)
                *VEC_ADD(fn->pool, saved) = f.known;
            if (next == NO_ID && waiting.len) {
                waiting_block resumed = VEC_POP(waiting);
                f.known = saved.at[resumed.known];
                saved.len = resumed.known + 1;
                next = resumed.block;
            }
            b = next;
        }
    }
    fn->tracks_liveness = tracked && !f.changed;
}
