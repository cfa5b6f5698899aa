/* The walk.  Going backwards, it marks at each point the registers that are busy there, and gives
   each local one that is not, from its beginning to its end.

       a = x0              a: x0, which it is copied from
       b = [sp + 8]        b: x2, since x0 is wanted by a, and x1 by c
       c = [sp + 16]       c: x1, which it is copied to
       [b] = a
       x1 = c                                                                                    */
#include "core/ra/fast/walker.h"

/* The points of a global that are looked at when a local that is copied to it is placed.  Two
   statements of unoptimised code have about so many.  */
enum { LOOK_AHEAD = 32 };

typedef struct assigner {
    walker *w;
    walk_regs live;   /* The hard registers, at the point that the walk has reached.  */
    walk_regs wanted; /* By values that are live there and have no home yet.  */
} assigner;

static ra_mask bit_of(ra_reg reg)
{
    return reg == RA_NO_REG ? 0 : 1U << reg % RA_BANK_SIZE;
}

static ra_mask destroyed(const ra_clobbers *clobbers, unsigned bank, unsigned width)
{
    ra_mask regs = clobbers->all[bank];
    if (bank == RA_VECTOR && width > RA_8_BYTES)
        regs |= clobbers->above_8_bytes | (width > RA_16_BYTES ? clobbers->above_16_bytes : 0);
    return regs;
}

/* The registers that cannot keep a unit of VALUE throughout SPAN.  */
static ra_mask taken_in(const walker *w, value_id value, walk_span span)
{
    unsigned bank = w->s->bank_of[value];
    ra_mask taken = 0;
    for (ra_point point = span.from; point < span.to; point++) {
        const walk_step *step = &w->steps[point / 2];
        taken |= step->busy[point % 2].in[bank];
        if (step->clobbers && point % 2 && point != span.from)
            taken |= destroyed(step->clobbers, bank, w->problem->values[value].width[bank]);
    }
    return taken;
}

static void occupy(walker *w, ra_reg reg, walk_span span)
{
    unsigned bank = reg / RA_BANK_SIZE;
    ra_mask bit = bit_of(reg);
    for (ra_point point = span.from; point < span.to; point++)
        w->steps[point / 2].busy[point % 2].in[bank] |= bit;
    w->used.in[bank] |= span.from < span.to ? bit : 0;
}

/* The starts at which none of COUNT units is in REGS.  */
static ra_mask clear_of(ra_mask regs, unsigned count)
{
    ra_mask starts = ~regs;
    for (unsigned unit = 1; unit < count; unit++)
        starts &= ~(regs >> unit);
    return starts;
}

static ra_mask preferring(ra_mask regs, ra_mask better)
{
    return regs & better ? regs & better : regs;
}

/* The best of FREE for the value ID: one that needs no new save, then one that makes a copy vanish,
   then one that nothing else wants.  HINT comes before the value's own wishes.  */
static ra_reg choose(const assigner *a, value_id id, ra_mask free, ra_mask hint)
{
    const walker *w = a->w;
    const walk_value *value = &w->values[id];
    unsigned bank = w->s->bank_of[id], count = w->problem->values[id].units[bank];
    ra_mask preserved = w->problem->preserved[bank];
    free =
        preferring(free, clear_of(preserved & ~w->problem->saved[bank] & ~w->used.in[bank], count));
    free =
        preferring(preferring(preferring(free, hint), bit_of(value->wish)), bit_of(value->origin));
    free = preferring(preferring(free, clear_of(preserved, count)),
                      clear_of(a->wanted.in[bank], count));
    return (ra_reg)(bank * RA_BANK_SIZE + (unsigned)__builtin_ctz(free));
}

static ra_mask wants_of(const walk_value *value, unsigned count)
{
    return (bit_of(value->wish) | bit_of(value->origin)) * ((1U << count) - 1);
}

/* Those of FREE that the global which the local ID is copied to could have as well.  */
static ra_mask shared_with_heir(const walker *w, value_id id, ra_mask free)
{
    value_id heir = w->values[id].heir;
    ra_point from = w->lives[w->values[id].first_unit].to,
             to = w->lives[w->values[heir].first_unit].to;
    return free &
           ~taken_in(w, heir, (walk_span){from, to < from + LOOK_AHEAD ? to : from + LOOK_AHEAD});
}

static bool assign_local(assigner *a, value_id id)
{
    walker *w = a->w;
    walk_value *value = &w->values[id];
    const walk_span *lives = &w->lives[value->first_unit];
    unsigned bank = w->s->bank_of[id], count = w->problem->values[id].units[bank];
    ra_mask free = value->allowed;
    for (unsigned unit = 0; unit < count; unit++)
        free &= ~(taken_in(w, id, lives[unit]) >> unit);
    if (!free)
        return false;
    a->wanted.in[bank] &= ~wants_of(value, count);
    walk_value *heir = value->heir == NO_ID ? NULL : &w->values[value->heir];
    value->home = choose(a, id, heir ? preferring(free, shared_with_heir(w, id, free)) : free, 0);
    if (heir && heir->wish == RA_NO_REG) {
        heir->wish = value->home;
        a->wanted.in[bank] |= bit_of(value->home);
    }
    for (unsigned unit = 0; unit < count; unit++)
        occupy(w, (ra_reg)(value->home + unit), lives[unit]);
    return true;
}

/* The operand that O is copied or moved to or from, or NO_ID.  */
static operand_id partner_of(const walker *w, insn_id id, operand_id o)
{
    const ra_insn *insn = &w->problem->insns[id];
    if (insn->kind == RA_INSN_COPY)
        return 2 * insn->first_operand + 1 - o;
    return w->timing[o] & WALK_MOVED ? walk_tied_output(w, id, o) : NO_ID;
}

/* The home for the value of operand O that would make its copy to or from PARTNER vanish.  */
static ra_reg matching(const walker *w, operand_id o, operand_id partner)
{
    const ra_operand *other = &w->problem->operands[partner];
    const walk_value *theirs = &w->values[other->value];
    ra_reg first = theirs->home == RA_NO_REG ? theirs->wish : theirs->home;
    return walk_first_reg(w, &w->problem->operands[o], walk_operand_reg(other, first));
}

static bool has_one_unit_in(const walker *w, value_id id, unsigned bank)
{
    return id >= RA_REGS && w->s->bank_of[id] == bank && w->problem->values[id].units[bank] == 1;
}

/* The value of operand O is copied to PARTNER, which has yet to get a register if it is global.  */
static void note_wish(walker *w, operand_id o, operand_id partner)
{
    value_id from = w->problem->operands[o].value, to = w->problem->operands[partner].value;
    unsigned bank = w->s->bank_of[from];
    walk_value *value = &w->values[from];
    value->wish = matching(w, o, partner);
    if (value->wish == RA_NO_REG && has_one_unit_in(w, from, bank) && has_one_unit_in(w, to, bank))
        value->heir = to;
}

static void add_mention(walker *w, walk_mention mention)
{
    value_id id = w->problem->operands[mention.operand].value;
    mention.next = w->values[id].mentions;
    if (mention.next == NO_ID)
        VEC_PUSH(w->s->pool, w->globals, id);
    w->values[id].mentions = w->mentions.len;
    VEC_PUSH(w->s->pool, w->mentions, mention);
}

static void pass_hard_registers(assigner *a, const ra_insn *insn, walk_step *step)
{
    walk_regs read = {{0}};
    *step = (walk_step){{a->live, a->live}, insn->clobbers};
    for (operand_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++) {
        const ra_operand *operand = &a->w->problem->operands[o];
        if (operand->value >= RA_REGS)
            continue;
        unsigned bank = operand->value / RA_BANK_SIZE;
        ra_mask regs = ra_operand_regs(operand, (ra_reg)operand->value);
        if (operand->role & RA_WRITE) {
            step->busy[1].in[bank] |= regs;
            a->live.in[bank] &= ~regs;
        }
        read.in[bank] |= operand->role & RA_READ ? regs : 0;
        a->live.in[bank] |= read.in[bank];
        step->busy[0].in[bank] = a->live.in[bank];
    }
}

static bool pass_writes(assigner *a, block_id block, insn_id id)
{
    walker *w = a->w;
    const ra_insn *insn = &w->problem->insns[id];
    step_id step = walk_insn_step(block, id);
    operand_id end = insn->first_operand + insn->n_operands;
    for (operand_id o = insn->first_operand; o < end; o++) {
        const ra_operand *operand = &w->problem->operands[o];
        if (operand->value < RA_REGS && w->timing[o] & WALK_EARLY)
            w->steps[step].busy[0].in[operand->value / RA_BANK_SIZE] |=
                ra_operand_regs(operand, (ra_reg)operand->value);
    }
    for (operand_id o = insn->first_operand; o < end; o++) {
        const ra_operand *operand = &w->problem->operands[o];
        const walk_value *value = &w->values[operand->value];
        if (operand->value < RA_REGS)
            continue;
        /* On some edges of a branch its outputs must keep their old values.  */
        if (value->global && operand->role & RA_WRITE && insn->kind == RA_INSN_BRANCH)
            return false;
        if (value->global && operand->role & RA_WRITE)
            add_mention(w, (walk_mention){walk_write_span(w, o, step), block, o,
                                          partner_of(w, id, o), .writes = true});
        else if (!value->global && value->first_insn == id && value->home == RA_NO_REG &&
                 !assign_local(a, operand->value))
            return false;
    }
    return true;
}

static void pass_reads(assigner *a, block_id block, insn_id id)
{
    walker *w = a->w;
    const ra_insn *insn = &w->problem->insns[id];
    for (operand_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++) {
        const ra_operand *operand = &w->problem->operands[o];
        walk_value *value = &w->values[operand->value];
        if (value->home != RA_NO_REG || !(operand->role & RA_READ))
            continue;
        operand_id partner = partner_of(w, id, o);
        if (partner != NO_ID && value->wish == RA_NO_REG)
            note_wish(w, o, partner);
        unsigned bank = w->s->bank_of[operand->value];
        a->wanted.in[bank] |= wants_of(value, w->problem->values[operand->value].units[bank]);
        if (value->global)
            add_mention(w, (walk_mention){walk_read_span(w, o, walk_insn_step(block, id)), block, o,
                                          partner, .writes = false});
    }
}

static bool pass_insn(assigner *a, block_id block, insn_id id)
{
    walker *w = a->w;
    const ra_insn *insn = &w->problem->insns[id];
    step_id step = walk_insn_step(block, id);
    if (w->s->fate[id] != RA_REMOVED && insn->kind != RA_INSN_UNDEFINE) {
        pass_hard_registers(a, insn, &w->steps[step]);
        if (!pass_writes(a, block, id))
            return false;
        pass_reads(a, block, id);
        return true;
    }
    w->steps[step] = (walk_step){{a->live, a->live}, NULL};
    /* Undefining a global ends the search for its last write, and takes no register.  */
    if (w->s->fate[id] != RA_REMOVED && w->values[ra_operands_of(w->problem, insn)->value].global)
        add_mention(w, (walk_mention){{write_point(step), write_point(step)},
                                      block,
                                      insn->first_operand,
                                      NO_ID,
                                      .writes = true});
    return true;
}

static bool pass_block(assigner *a, block_id id)
{
    walker *w = a->w;
    const ra_block *block = &w->problem->blocks[id];
    a->live = w->blocks[id].live_out;
    a->wanted = (walk_regs){{0}};
    for (insn_id i = block->end_insn; i-- > block->first_insn;)
        if (!pass_insn(a, id, i))
            return false;
    a->live.in[RA_GENERAL] |= block->defined;
    w->steps[walk_label_step(w, id)] = (walk_step){{a->live, a->live}, block->arrival};
    return true;
}

/* The one of FREE that makes the most copies of the global ID vanish, or none.  */
static ra_mask most_copied(const walker *w, value_id id, ra_mask free)
{
    float votes[RA_BANK_SIZE] = {0}, most = 0;
    ra_mask winner = 0;
    for (uint32_t m = w->values[id].mentions; m != NO_ID; m = w->mentions.at[m].next) {
        const walk_mention *mention = &w->mentions.at[m];
        ra_reg reg =
            mention->partner == NO_ID ? RA_NO_REG : matching(w, mention->operand, mention->partner);
        if (!(bit_of(reg) & free))
            continue;
        float total = votes[reg % RA_BANK_SIZE] += w->problem->blocks[mention->block].frequency;
        if (total > most) {
            most = total;
            winner = bit_of(reg);
        }
    }
    return winner;
}

static bool assign_global(assigner *a, walk_tracer *tracer, value_id id, span_vec *spans)
{
    walker *w = a->w;
    walk_value *value = &w->values[id];
    unsigned count = w->problem->values[id].units[w->s->bank_of[id]];
    uint32_t ends[RA_MAX_UNITS];
    ra_mask free = value->allowed;
    spans->len = 0;
    for (uint32_t unit = 0, next = 0; unit < count; unit++) {
        walk_trace_life(tracer, id, unit, spans);
        for (ends[unit] = spans->len; next < spans->len; next++)
            free &= ~(taken_in(w, id, spans->at[next]) >> unit);
    }
    if (!free)
        return false;
    value->home = choose(a, id, free, most_copied(w, id, free));
    for (uint32_t unit = 0, next = 0; unit < count; unit++)
        for (; next < ends[unit]; next++)
            occupy(w, (ra_reg)(value->home + unit), spans->at[next]);
    return true;
}

bool walk_assign(walker *w)
{
    assigner a = {.w = w};
    w->steps = ARENA_RAW(w->s->pool, walk_step, w->problem->n_insns + w->problem->graph.n_blocks);
    for (block_id b = w->problem->graph.n_blocks; b-- > 0;)
        if (!pass_block(&a, b))
            return false;
    walk_tracer *tracer = w->globals.len ? walk_new_tracer(w) : NULL;
    span_vec spans = {0};
    a.wanted = (walk_regs){{0}};
    VEC_EACH (id, w->globals)
        if (!assign_global(&a, tracer, *id, &spans))
            return false;
    return true;
}
