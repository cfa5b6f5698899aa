/* Removes a copy, an addition or an extension by folding it into its neighbours in the block: into
   the definition of its source, or into all the readers of its result.

       add x1, x2, x3           =>      add x0, x2, x3
       mov x0, x1

       sxtw x1, w1                      ldr s0, [x0, w1, sxtw 2]
       ldr s0, [x0, x1, lsl 2]  =>      str s2, [x0, w1, sxtw 2]
       str s2, [x0, x1, lsl 2]  */
#include "core/machine/postreload.h"
#include "core/machine/spans.h"

/* True if REG can hold the value of RANGE, which INSN was to put there.  */
static bool can_take_range(const mc_function *fn, const mc_range *range, insn_id insn, mc_reg reg)
{
    insn_id end = mc_range_end(range);
    const mc_insn *def = mc_at(fn, range->def);
    mc_span before = mc_between(fn, range->def, insn), after = mc_between(fn, insn, end);
    if (mc_has(def->writes | before.reads | before.writes | after.writes, reg) ||
        mc_has(mc_at(fn, end)->modified, reg))
        return false;
    /* The two registers part company if the source is modified after the copy.  */
    return end == insn || !mc_has(after.writes | mc_at(fn, end)->modified, range->reg);
}

/* The last instruction to write RANGE's register before its reader USE.  */
static const mc_insn *last_writer(const mc_function *fn, const mc_range *range, insn_id use)
{
    const mc_insn *writer = mc_at(fn, range->def);
    for (uint32_t i = 0; range->uses[i] != use; i++)
        if (mc_has(mc_at(fn, range->uses[i])->modified, range->reg))
            writer = mc_at(fn, range->uses[i]);
    return writer;
}

/* True if COPY gives its result every bit of the source that anyone reads from it.  */
static bool copies_all(const mc_insn *copy, const mc_insn *writer)
{
    bool is_known = writer->dest == copy->sources[0].reg;
    /* A narrow load clears the rest of a general register, and a narrow copy need not.  */
    if (!mc_is_general(copy->dest) || copy->bits < 32)
        return is_known && writer->bits == copy->bits &&
               (!mc_is_general(copy->dest) || writer->bound.limit == 64);
    return copy->bits == 64 || !mc_has_upper(copy->live_after, copy->dest) ||
           (is_known && writer->bound.limit <= 32);
}

static bool fold_copy_into_definition(mc_function *fn, insn_id id)
{
    const mc_insn *copy = mc_at(fn, id);
    mc_range range;
    if (!mc_find_range_of_use(fn, id, copy->sources[0].reg, &range) ||
        !copies_all(copy, last_writer(fn, &range, id)) ||
        !can_take_range(fn, &range, id, copy->dest))
        return false;
    mc_rename_range(fn, &range, copy->dest, id);
    return mc_propose_deleting(fn, id, copy->dest, CHANGE_COPY_INTO_DEFINITION);
}

/* Adds the edit that moves the one writer of REG between FIRST and LAST to below LAST, as the step
   of a counter whose old value is still needed.  */
static bool postpone_writer(mc_function *fn, mc_reg reg, insn_id first, insn_id last)
{
    insn_id id = mc_at(fn, first)->next, next = mc_at(fn, last)->next;
    while (!mc_has(mc_at(fn, id)->writes, reg))
        id = mc_at(fn, id)->next;
    const mc_insn *writer = mc_at(fn, id);
    if (next == NO_ID || writer->traits & MC_STAYS || mc_touches_memory(writer) ||
        mc_has(writer->reads, mc_at(fn, first)->dest))
        return false;
    mc_span span = mc_between(fn, id, next);
    if (span.traits & MC_BARRIER || !mc_registers_let_pass(writer, &span))
        return false;
    MC_EDIT(fn, MC_MOVE, .insn = id, .other = next);
    return true;
}

/* Finds the readers of what the instruction ID computes, if its source can last until the last.  */
static bool find_uses(mc_function *fn, insn_id id, mc_range *range)
{
    const mc_insn *insn = mc_at(fn, id);
    mc_reg source = insn->sources[0].reg;
    if (!mc_find_range(fn, id, insn->dest, range) || !range->n_uses)
        return false;
    for (uint32_t i = 0; i < range->n_uses; i++)
        if (mc_at(fn, range->uses[i])->modified & (mc_bit(insn->dest) | mc_bit(source)))
            return false;
    return !mc_has(mc_between(fn, id, mc_range_end(range)).writes, source) ||
           postpone_writer(fn, source, id, mc_range_end(range));
}

static unsigned bits_read(const mc_insn *insn, mc_reg reg)
{
    return insn->access.base == reg ? 64 : mc_source_bits(insn, reg);
}

static bool fold_copy_into_uses(mc_function *fn, insn_id id)
{
    const mc_insn *copy = mc_at(fn, id);
    mc_range range;
    if (!find_uses(fn, id, &range))
        return false;
    for (uint32_t i = 0; i < range.n_uses; i++) {
        if (bits_read(mc_at(fn, range.uses[i]), copy->dest) > copy->bits)
            return mc_withdraw(fn);
        MC_EDIT(fn, MC_RENAME_READS, .insn = range.uses[i], .from = copy->dest,
                .to = copy->sources[0].reg);
    }
    return mc_propose_deleting(fn, id, MC_NO_REG, CHANGE_COPY_INTO_USES);
}

static bool fold_addition_into_uses(mc_function *fn, insn_id id)
{
    const mc_insn *add = mc_at(fn, id);
    mc_reg source = add->sources[0].reg;
    mc_range range;
    if (add->bits != 64 || !find_uses(fn, id, &range))
        return false;
    for (uint32_t i = 0; i < range.n_uses; i++) {
        const mc_insn *use = mc_at(fn, range.uses[i]);
        bool is_add = use->operation == MC_ADD;
        if (mc_only_addresses_by(use, add->dest))
            MC_EDIT(fn, MC_READDRESS, .insn = range.uses[i], .to = source,
                    .amount = use->access.offset + add->amount);
        else if ((is_add || use->operation == MC_COPY) && use->bits == 64)
            MC_EDIT(fn, MC_MAKE_ADD, .insn = range.uses[i], .from = source,
                    .amount = add->amount + (is_add ? use->amount : 0));
        else
            return mc_withdraw(fn);
    }
    return mc_propose_deleting(fn, id, MC_NO_REG, CHANGE_ADDITION_INTO_USES);
}

/* A copy that is made only to be stepped becomes an addition, which has more ways to go:

       mov x1, x20                      add x1, x20, 24
       ldr w3, [x1], 24         =>      ldr w3, [x20]  */
static bool fold_write_back_into_copy(mc_function *fn, insn_id id)
{
    const mc_insn *copy = mc_at(fn, id);
    mc_reg source = copy->sources[0].reg;
    insn_id next = copy->next;
    for (unsigned steps = 0; next != NO_ID && steps < MC_WINDOW; steps++) {
        const mc_insn *use = mc_at(fn, next);
        if (use->access.base == copy->dest && use->access.write_back && copy->bits == 64 &&
            !mc_has(use->pinned, copy->dest)) {
            MC_EDIT(fn, MC_MAKE_ADD, .insn = id, .from = source, .amount = use->access.step);
            MC_EDIT(fn, MC_READDRESS, .insn = next, .to = source, .amount = use->access.offset);
            return mc_propose(fn, CHANGE_COPY_BEFORE_WRITE_BACK);
        }
        if (mc_has(use->reads | use->writes, copy->dest) || mc_has(use->writes, source))
            break;
        next = use->next;
    }
    return false;
}

static bool all_read_at_most(const mc_function *fn, const mc_range *range, unsigned bits)
{
    for (uint32_t i = 0; i < range->n_uses; i++) {
        const mc_insn *use = mc_at(fn, range->uses[i]);
        if (bits_read(use, range->reg) > bits || mc_has(use->modified, range->reg))
            return false;
    }
    return true;
}

/* True if the instruction ID selects a value of which only the low BITS are read.  */
static bool selects_low_bits(const mc_function *fn, insn_id id, unsigned bits)
{
    mc_range range;
    return mc_at(fn, id)->operation == MC_SELECT && bits < 32 &&
           mc_find_range(fn, id, mc_at(fn, id)->dest, &range) && all_read_at_most(fn, &range, bits);
}

static bool fold_extension_into_uses(mc_function *fn, insn_id id)
{
    const mc_insn *extension = mc_at(fn, id);
    mc_operand source = extension->sources[0];
    mc_reg reg = extension->dest;
    if (source.reg == reg && source.bits == 32 && !mc_has_upper(extension->live_after, reg))
        return mc_propose_deleting(fn, id, MC_NO_REG, CHANGE_EXTENSION_INTO_USES);
    mc_range range;
    if (!find_uses(fn, id, &range))
        return false;
    for (uint32_t i = 0; i < range.n_uses; i++) {
        insn_id use = range.uses[i];
        const mc_insn *reader = mc_at(fn, use);
        unsigned bits = bits_read(reader, reg);
        if (bits > source.bits && selects_low_bits(fn, use, source.bits))
            MC_EDIT(fn, MC_NARROWED, .insn = use, .amount = source.bits);
        else if (bits > source.bits) {
            if (reader->access.base == reg || bits > extension->bits)
                return mc_withdraw(fn);
            MC_EDIT(fn, MC_EXTEND_READS, .insn = use, .other = id, .from = reg);
            continue;
        }
        MC_EDIT(fn, MC_RENAME_READS, .insn = use, .from = reg, .to = source.reg);
    }
    return mc_propose_deleting(fn, id, MC_NO_REG, CHANGE_EXTENSION_INTO_USES);
}

/* Has the load of the source of the instruction ID do its work.  */
static bool fold_into_load(mc_function *fn, insn_id id, change_kind kind)
{
    const mc_insn *insn = mc_at(fn, id);
    mc_operand source = insn->sources[0];
    mc_range range;
    if (!mc_find_range_of_use(fn, id, source.reg, &range))
        return false;
    const mc_insn *load = mc_at(fn, range.def);
    if (load->operation != MC_LOAD || load->dest != source.reg ||
        !all_read_at_most(fn, &range, source.bits) ||
        (insn->operation == MC_BROADCAST && range.n_uses > 1) ||
        (insn->dest != source.reg && !can_take_range(fn, &range, id, insn->dest)))
        return false;
    MC_EDIT(fn, MC_ABSORB, .insn = range.def, .other = id);
    for (uint32_t i = 0; i < range.n_uses; i++)
        if (range.uses[i] != id)
            MC_EDIT(fn, MC_RENAME_READS, .insn = range.uses[i], .from = source.reg,
                    .to = insn->dest);
    return mc_propose_deleting(fn, id, insn->dest, kind);
}

static void fold(mc_function *fn, insn_id id, const mc_work *work)
{
    const mc_insn *insn = mc_at(fn, id);
    /* The stack pointer is pinned, but any access may have it as its base.  */
    if (insn->pinned & ~(insn->operation == MC_ADD ? mc_bit(MC_STACK_POINTER) : 0))
        return;
    if (insn->operation == MC_COPY && work->copies &&
        (fold_copy_into_definition(fn, id) || fold_copy_into_uses(fn, id) ||
         !fold_write_back_into_copy(fn, id)))
        return;
    if (insn->operation == MC_ADD && work->repeats)
        fold_addition_into_uses(fn, id);
    else if (insn->operation == MC_EXTEND && work->extensions &&
             !fold_into_load(fn, id, CHANGE_EXTENSION_INTO_LOAD))
        fold_extension_into_uses(fn, id);
}

void mc_fold_locally(mc_function *fn, const mc_work *work)
{
    MC_EACH_BLOCK (b, fn)
        MC_EACH_INSN (id, fn, b)
            fold(fn, id, work);
}

void mc_fold_broadcasts(mc_function *fn)
{
    MC_EACH_BLOCK (b, fn)
        MC_EACH_INSN (id, fn, b)
            if (mc_at(fn, id)->operation == MC_BROADCAST && !mc_at(fn, id)->pinned)
                fold_into_load(fn, id, CHANGE_BROADCAST_INTO_LOAD);
}
