/* Removes the extension of a value that is extended already.

   It finds, for each general register at each point, how many low bits the value may occupy, and
   whether its upper half repeats the sign of its lower.  Where an extension is needed only on rare
   paths, such as the way into a loop, it moves there:

                                        sxtw x3, w3
       1: sxtw x3, w3           =>   1: ldrb w4, [x2, x3]
          ldrb w4, [x2, x3]             ...
          ...                           bne 1b
          bne 1b  */
#include "core/machine/postreload.h"

enum {
    /* An extension moves through at most this many blocks, to at most this many places.  */
    HOIST_REGION = 24,
    HOIST_PLACES = 2,
    /* A place is rare if it runs this many times less often.  */
    HOIST_RARITY = 3,
};

typedef struct widths {
    uint8_t bits[MC_GENERAL_REGS]; /* All 0 where no path has been seen to arrive.  */
    uint32_t sign_extended;
} widths;

/* Only these widths are told apart, so that the analysis of a loop soon settles.  */
static uint8_t round_width(unsigned bits)
{
    static const uint8_t steps[] = {1, 7, 8, 15, 16, 31, 32};
    for (size_t i = 0; i < sizeof steps; i++)
        if (bits <= steps[i])
            return steps[i];
    return 64;
}

static bool is_sign_extended(const widths *known, mc_reg reg)
{
    return known->bits[reg] < 32 || known->sign_extended >> reg & 1;
}

static unsigned result_width(const widths *known, const mc_insn *insn)
{
    mc_bound bound = insn->bound;
    if (bound.rule == MC_BOUND_FIXED)
        return bound.limit;
    unsigned bits = bound.rule == MC_BOUND_MIN ? 64 : bound.floor;
    for (unsigned i = 0; i < insn->n_sources; i++) {
        unsigned source = known->bits[insn->sources[i].reg];
        if (bound.rule == MC_BOUND_MIN ? source < bits : source > bits)
            bits = source;
    }
    bits += bound.rule == MC_BOUND_SUM;
    return bits < bound.limit ? bits : bound.limit;
}

static bool result_is_sign_extended(const widths *known, const mc_insn *insn)
{
    if (insn->bits != 64)
        return false;
    if (insn->operation == MC_COPY)
        return is_sign_extended(known, insn->sources[0].reg);
    if (insn->operation == MC_NUMBER)
        return insn->amount == (int32_t)insn->amount;
    return insn->traits & MC_SIGNED;
}

static void step(widths *known, const mc_insn *insn)
{
    bool computes = mc_is_general(insn->dest);
    uint8_t bits = computes ? round_width(result_width(known, insn)) : 64;
    bool is_signed = computes && result_is_sign_extended(known, insn);
    MC_EACH (reg, (uint32_t)insn->writes)
        known->bits[reg] = 64;
    known->sign_extended &= ~(uint32_t)insn->writes;
    if (computes) {
        known->bits[insn->dest] = bits;
        known->sign_extended |= (uint32_t)(is_signed || bits < 32) << insn->dest;
    }
}

/* AT_END is by block.  */
static widths at_start(const mc_function *fn, const widths *at_end, block_id b)
{
    widths known = {.sign_extended = UINT32_MAX};
    bool is_unknown = b == fn->graph.entry;
    CFG_EACH_PRED (e, &fn->graph, b) {
        const widths *arriving = &at_end[fn->graph.edges[*e].from];
        if ((is_unknown = fn->is_abnormal[*e]))
            break;
        if (!arriving->bits[0])
            continue;
        for (unsigned reg = 0; reg < MC_GENERAL_REGS; reg++)
            known.bits[reg] =
                arriving->bits[reg] > known.bits[reg] ? arriving->bits[reg] : known.bits[reg];
        known.sign_extended &= arriving->sign_extended;
    }
    if (is_unknown) {
        memset(known.bits, 64, sizeof known.bits);
        known.sign_extended = 0;
    }
    return known;
}

static const widths *find_widths(const mc_function *fn)
{
    widths *at_end = ARENA_ZERO(fn->pool, widths, fn->graph.n_blocks);
    bool *settled = ARENA_ZERO(fn->pool, bool, fn->graph.n_blocks);
    for (bool again = true; again;) {
        again = false;
        MC_EACH_BLOCK (b, fn) {
            if (settled[b])
                continue;
            settled[b] = true;
            widths known = at_start(fn, at_end, b);
            MC_EACH_INSN (id, fn, b)
                step(&known, mc_at(fn, id));
            if (!memcmp(&known, &at_end[b], sizeof known))
                continue;
            at_end[b] = known;
            CFG_EACH_SUCC (e, &fn->graph, b) {
                again |= settled[fn->graph.edges[*e].to];
                settled[fn->graph.edges[*e].to] = false;
            }
        }
    }
    return at_end;
}

static bool is_extension(const mc_insn *insn)
{
    return insn->operation == MC_EXTEND && !insn->pinned;
}

/* True if EXTENSION gives all 64 bits of its source unchanged.  */
static bool changes_nothing(const widths *known, const mc_insn *extension)
{
    mc_operand source = extension->sources[0];
    if (!(extension->traits & MC_SIGNED))
        return known->bits[source.reg] <= source.bits;
    return source.bits == 32 ? is_sign_extended(known, source.reg)
                             : known->bits[source.reg] < source.bits;
}

typedef struct hoister {
    mc_function *fn;
    const widths *at_end;
    uint32_t *written; /* By block: the general registers.  */
    /* The registers that may be given no more zero-extensions, and no more sign-extensions.  One
       kind would spoil what is known about the other.  */
    uint32_t barred[2];
} hoister;

static bool can_extend_at_end(const mc_function *fn, block_id b, mc_reg reg)
{
    CFG_EACH_SUCC (e, &fn->graph, b)
        if (fn->is_abnormal[*e])
            return false;
    const mc_insn *last = fn->blocks[b].last == NO_ID ? NULL : mc_at(fn, fn->blocks[b].last);
    if (b == fn->graph.entry || mc_has_upper(fn->blocks[b].live_out, reg))
        return false;
    return !last || !(last->traits & MC_BARRIER) ||
           (last->traits & MC_JUMPS && !mc_has_upper(last->reads | last->writes, reg));
}

/* The extension ID is the first instruction of its block to write its register.  */
static bool hoist(hoister *h, insn_id id)
{
    mc_function *fn = h->fn;
    const mc_insn *extension = mc_at(fn, id);
    mc_reg reg = extension->dest;
    bool is_signed = extension->traits & MC_SIGNED;
    block_id met[HOIST_REGION], crossed[HOIST_REGION + 1] = {extension->block};
    uint32_t n_met = 0, n_crossed = 1;
    float frequency = fn->blocks[extension->block].frequency;
    if (h->barred[is_signed] >> reg & 1)
        return false;
    for (uint32_t i = 0; i < n_crossed; i++)
        CFG_EACH_PRED (e, &fn->graph, crossed[i]) {
            block_id from = fn->graph.edges[*e].from;
            uint32_t k = 0;
            while (k < n_met && met[k] != from)
                k++;
            if (fn->is_abnormal[*e] || k == HOIST_REGION || from == fn->graph.entry)
                return mc_withdraw(fn);
            if (k < n_met)
                continue;
            met[n_met++] = from;
            if (changes_nothing(&h->at_end[from], extension))
                continue;
            if (fn->blocks[from].frequency * HOIST_RARITY < frequency &&
                can_extend_at_end(fn, from, reg))
                MC_EDIT(fn, MC_APPEND, .other = id, .block = from);
            else if (h->written[from] >> reg & 1)
                return mc_withdraw(fn);
            else
                crossed[n_crossed++] = from;
        }
    if (fn->edits.len > (fn->for_size ? 1 : HOIST_PLACES))
        return mc_withdraw(fn);
    h->barred[!is_signed] |= 1U << reg;
    return mc_propose_deleting(fn, id, reg, CHANGE_EXTENSION_HOISTED);
}

static bool hoist_extensions(mc_function *fn, const widths *at_end, const id_vec *candidates)
{
    hoister h = {fn, at_end, ARENA_ZERO(fn->pool, uint32_t, fn->graph.n_blocks), {0}};
    VEC_EACH (insn, fn->insns)
        if (insn->block != NO_ID)
            h.written[insn->block] |= (uint32_t)insn->writes;
    bool changed = false;
    VEC_EACH (id, *candidates)
        changed |= hoist(&h, *id);
    return changed;
}

/* Removes what it can, and lists the extensions that may move to earlier blocks.  */
static bool remove_in_place(mc_function *fn, const widths *at_end, id_vec *candidates)
{
    bool changed = false;
    MC_EACH_BLOCK (b, fn) {
        widths known = at_start(fn, at_end, b);
        mc_regs written = 0;
        MC_EACH_INSN (id, fn, b) {
            const mc_insn *insn = mc_at(fn, id);
            mc_operand source = insn->sources[0];
            bool is_needless = is_extension(insn) && changes_nothing(&known, insn);
            if (is_extension(insn) && !is_needless && source.reg == insn->dest &&
                source.bits == 32 && !mc_has(written, source.reg))
                VEC_PUSH(fn->pool, *candidates, id);
            written |= insn->writes;
            if (is_needless && source.reg == insn->dest &&
                mc_propose_deleting(fn, id, source.reg, CHANGE_EXTENSION_KNOWN)) {
                changed = true;
                continue;
            }
            if (is_needless && source.reg != insn->dest) {
                MC_EDIT(fn, MC_MAKE_ADD, .insn = id, .from = source.reg, .amount = 0);
                changed |= mc_propose(fn, CHANGE_EXTENSION_KNOWN);
            }
            step(&known, insn);
        }
    }
    return changed;
}

bool mc_remove_known_extensions(mc_function *fn)
{
    bool has_any = false;
    VEC_EACH (insn, fn->insns)
        has_any |= insn->block != NO_ID && is_extension(insn);
    if (!has_any)
        return false;
    const widths *at_end = find_widths(fn);
    id_vec candidates = {0};
    fn->tracks_liveness = false;
    bool removed = remove_in_place(fn, at_end, &candidates);
    /* Hoisting changes upper halves that nobody reads, and more of those are read now.  */
    if (removed && candidates.len)
        mc_find_liveness(fn);
    fn->tracks_liveness = false;
    bool hoisted = candidates.len && hoist_extensions(fn, at_end, &candidates);
    fn->tracks_liveness = !hoisted && (!removed || candidates.len);
    return !fn->tracks_liveness;
}
