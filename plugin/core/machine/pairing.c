/* Joins two instructions into one: neighbouring loads or stores into a pair, and a comparison with
   the subtraction of the same operands.

       ldr x1, [x0]                     ldp x1, x9, [x0]
       mul x2, x1, x1           =>      mul x2, x1, x1
       ldr x1, [x0, 8]                  add x2, x2, x9
       add x2, x2, x1

   One of the two moves to the other, with another register if its own is taken on the way.
   Neighbours beyond the reach of a pair's offset are first only brought together.  They get a base
   of their own if several such couples can share it.  */
#include "core/machine/postreload.h"
#include "core/machine/spans.h"

enum {
    /* A pair's offset is a multiple of its registers' size, in this range.  */
    LEAST_MULTIPLE = -64,
    GREATEST_MULTIPLE = 63,
    /* One addition takes any number below this, or a multiple of it.  */
    ADDITION_RANGE = 4096,
    /* How far a subtraction may stand from its comparison.  */
    COMPARISON_WINDOW = 6,
};

static bool is_pairable(const mc_insn *insn)
{
    return (insn->operation == MC_LOAD || insn->operation == MC_STORE) &&
           insn->access.base != MC_NO_REG && !insn->access.write_back && insn->access.size >= 4 &&
           !(insn->traits & MC_STAYS);
}

/* A store of zero counts as one of a general register.  */
static mc_reg data_reg(const mc_insn *insn)
{
    return insn->operation == MC_LOAD ? insn->dest : insn->n_sources ? insn->sources[0].reg : 0;
}

static bool are_alike(const mc_insn *a, const mc_insn *b)
{
    return is_pairable(b) && a->operation == b->operation && a->access.base == b->access.base &&
           a->access.size == b->access.size && !((a->traits ^ b->traits) & MC_SIGNED) &&
           mc_same_bank(data_reg(a), data_reg(b));
}

static bool is_within_reach(int64_t offset, int64_t size)
{
    return offset % size == 0 && offset >= LEAST_MULTIPLE * size &&
           offset <= GREATEST_MULTIPLE * size;
}

static int32_t lower_offset(const mc_insn *a, const mc_insn *b)
{
    return a->access.offset < b->access.offset ? a->access.offset : b->access.offset;
}

/* What lies between FIRST and LAST, and the one of them that is not MOVER.  */
static mc_span span_to_pass(const mc_function *fn, insn_id mover, insn_id first, insn_id last)
{
    mc_span span = mc_between(fn, first, last);
    span.writes |= mover == last ? mc_at(fn, first)->writes : 0;
    return span;
}

/* Adds the edits that free the register of the load LAST from FIRST on, or that of the store FIRST
   up to LAST.  */
static bool rename_for_move(mc_function *fn, insn_id first, insn_id last)
{
    bool loads = mc_at(fn, first)->operation == MC_LOAD;
    mc_reg reg = data_reg(mc_at(fn, loads ? last : first));
    mc_range range;
    if (loads ? !mc_find_range(fn, last, reg, &range)
              : !mc_find_range_of_use(fn, first, reg, &range))
        return false;
    for (uint32_t i = 0; !loads && i < range.n_uses; i++)
        if (mc_has(mc_at(fn, range.uses[i])->modified, reg))
            return false;
    mc_regs busy =
        loads ? mc_busy_from(fn, first, mc_range_end(&range)) : mc_busy_from(fn, range.def, last);
    mc_reg spare = mc_choose_spare(fn, reg, busy);
    if (spare == MC_NO_REG)
        return false;
    mc_rename_range(fn, &range, spare, NO_ID);
    return true;
}

/* Gives the one of FIRST and LAST that can move to the other, or NO_ID.  Loads move up for choice,
   and stores down.  */
static insn_id choose_mover(mc_function *fn, insn_id first, insn_id last)
{
    bool loads = mc_at(fn, first)->operation == MC_LOAD;
    insn_id natural = loads ? last : first, other = loads ? first : last;
    mc_span span = span_to_pass(fn, natural, first, last);
    bool memory_lets = mc_memory_lets_pass(fn, natural, first, last);
    if (memory_lets && mc_registers_let_pass(mc_at(fn, natural), &span))
        return natural;
    span = span_to_pass(fn, other, first, last);
    if (!(mc_at(fn, first)->writes & mc_at(fn, last)->writes) &&
        mc_registers_let_pass(mc_at(fn, other), &span) &&
        mc_memory_lets_pass(fn, other, first, last))
        return other;
    return memory_lets && rename_for_move(fn, first, last) ? natural : NO_ID;
}

typedef struct pairer {
    mc_function *fn;
    unsigned window;
    bool *is_coupled; /* By instruction: it stands next to a neighbour that is out of reach.  */
    uint32_t n_known; /* The length of that.  */
} pairer;

static bool is_coupled(const pairer *p, insn_id id)
{
    return id < p->n_known && p->is_coupled[id];
}

static bool try_pair(pairer *p, insn_id first, insn_id last)
{
    mc_function *fn = p->fn;
    const mc_insn *a = mc_at(fn, first), *b = mc_at(fn, last);
    insn_id mover = choose_mover(fn, first, last), anchor = mover == first ? last : first;
    if (mover == NO_ID)
        return false;
    if (is_within_reach(lower_offset(a, b), a->access.size)) {
        MC_EDIT(fn, MC_JOIN, .insn = anchor, .other = mover);
        return mc_propose(fn, CHANGE_PAIR);
    }
    if (a->next != last)
        MC_EDIT(fn, MC_MOVE, .insn = mover, .other = mover == first ? last : a->next);
    return p->is_coupled[first] = p->is_coupled[last] =
               !fn->edits.len || mc_propose(fn, CHANGE_PAIR_GATHERED);
}

/* Pairs the access ID with a later one.  In a run of neighbours, it takes the side that leaves an
   even number below.  */
static void find_partner(pairer *p, insn_id id)
{
    const mc_function *fn = p->fn;
    const mc_insn *insn = mc_at(fn, id);
    int32_t size = insn->access.size;
    insn_id below = NO_ID, above = NO_ID;
    uint64_t lower = 0; /* Bit N: there is an access N + 1 places below.  */
    const mc_insn *at = insn;
    for (unsigned steps = 0; steps < p->window && at->next != NO_ID &&
                             !mc_has(at->writes, insn->access.base) && !(at->traits & MC_FENCE);
         steps++) {
        insn_id next = at->next;
        at = mc_at(fn, next);
        if (!are_alike(insn, at) || is_coupled(p, next))
            continue;
        int32_t distance = insn->access.offset - at->access.offset;
        if (distance > 0 && distance % size == 0 && distance / size < 64)
            lower |= (uint64_t)1 << (distance / size - 1);
        if (distance == size && below == NO_ID)
            below = next;
        if (distance == -size && above == NO_ID)
            above = next;
    }
    bool prefers_below = __builtin_ctzll(~lower) % 2;
    insn_id best = prefers_below ? below : above, second = prefers_below ? above : below;
    if ((best == NO_ID || !try_pair(p, id, best)) && second != NO_ID)
        try_pair(p, id, second);
}

/* Lists the couples from FIRST on that have its base, and are within reach of ORIGIN.  */
static uint32_t find_couples(const pairer *p, insn_id first, int64_t origin, insn_id *couples)
{
    const mc_function *fn = p->fn;
    mc_reg base = mc_at(fn, first)->access.base;
    uint32_t count = 0;
    insn_id id = first;
    for (unsigned steps = 0; id != NO_ID && steps < MC_WINDOW; steps++) {
        const mc_insn *a = mc_at(fn, id), *b = is_coupled(p, id) ? mc_at(fn, a->next) : a;
        if (a != b && a->access.base == base &&
            is_within_reach(lower_offset(a, b) - origin, a->access.size))
            couples[count++] = id;
        if (mc_has(a->writes | b->writes, base) || a->traits & MC_FENCE)
            break;
        id = b->next;
    }
    return count;
}

/* The offset for a new base that serves most couples.  It has FIRST's in the middle of its reach,
   or at either end.  */
static int64_t choose_origin(const pairer *p, insn_id first)
{
    static const int places[] = {0, LEAST_MULTIPLE, GREATEST_MULTIPLE};
    const mc_insn *insn = mc_at(p->fn, first);
    insn_id couples[MC_WINDOW];
    int64_t best = 0;
    for (uint32_t i = 0, most = 0; i < sizeof places / sizeof *places; i++) {
        int64_t origin =
            lower_offset(insn, mc_at(p->fn, insn->next)) - places[i] * insn->access.size;
        if (origin >= ADDITION_RANGE || origin <= -ADDITION_RANGE)
            origin = (origin + ADDITION_RANGE / 2) & -ADDITION_RANGE;
        uint32_t count = find_couples(p, first, origin, couples);
        best = count > most ? origin : best;
        most = count > most ? count : most;
    }
    return best;
}

/* Gives the couple that starts at FIRST, and the next ones with the same base, a base in reach.  */
static void rebase(pairer *p, insn_id first)
{
    mc_function *fn = p->fn;
    mc_reg base = mc_at(fn, first)->access.base;
    int64_t origin = choose_origin(p, first);
    insn_id couples[MC_WINDOW];
    uint32_t n_couples = find_couples(p, first, origin, couples);
    if (n_couples < 2)
        return;
    mc_reg spare =
        mc_choose_spare(fn, base, mc_busy_from(fn, first, mc_at(fn, couples[n_couples - 1])->next));
    if (spare == MC_NO_REG)
        return;
    MC_EDIT(fn, MC_INSERT_ADD, .other = couples[0], .from = base, .to = spare, .amount = origin);
    for (uint32_t i = 0; i < n_couples; i++) {
        insn_id both[] = {couples[i], mc_at(fn, couples[i])->next};
        for (int k = 0; k < 2; k++) {
            MC_EDIT(fn, MC_READDRESS, .insn = both[k], .to = spare,
                    .amount = mc_at(fn, both[k])->access.offset - origin);
            p->is_coupled[both[k]] = false;
        }
        MC_EDIT(fn, MC_JOIN, .insn = both[0], .other = both[1]);
    }
    mc_propose(fn, CHANGE_PAIRS_REBASED);
}

static bool subtracts_what_is_compared(const mc_insn *insn, const mc_insn *comparison)
{
    if (insn->traits & MC_STAYS || insn->n_sources != comparison->n_sources)
        return false;
    for (unsigned i = 0; i < insn->n_sources; i++)
        if (insn->sources[i].reg != comparison->sources[i].reg ||
            insn->sources[i].bits != comparison->sources[i].bits)
            return false;
    return insn->operation == MC_SUBTRACT ||
           (insn->operation == MC_ADD && -insn->amount == comparison->amount);
}

static void join_comparison(mc_function *fn, insn_id first)
{
    const mc_insn *a = mc_at(fn, first);
    insn_id last = a->next;
    for (unsigned steps = 0; last != NO_ID && steps < COMPARISON_WINDOW; steps++) {
        const mc_insn *b = mc_at(fn, last);
        if (b->traits & MC_BARRIER)
            return;
        if (a->operation == MC_COMPARE
                ? subtracts_what_is_compared(b, a)
                : b->operation == MC_COMPARE && subtracts_what_is_compared(a, b)) {
            mc_span span = span_to_pass(fn, last, first, last);
            if (mc_registers_let_pass(b, &span))
                MC_EDIT(fn, MC_JOIN, .insn = first, .other = last);
            else if (!(a->writes & b->reads) && !(a->reads & span.writes) &&
                     !(a->writes & (span.reads | mc_between(fn, first, last).writes)))
                MC_EDIT(fn, MC_JOIN, .insn = last, .other = first);
            if (fn->edits.len)
                mc_propose(fn, CHANGE_COMPARISON_JOINED);
            return;
        }
        last = b->next;
    }
}

/* The instruction from which a walk goes on, when that before ID was PREV.  ID may have moved
   down.  */
static insn_id resume_after(const mc_function *fn, block_id b, insn_id prev, insn_id id)
{
    insn_id here = prev == NO_ID ? fn->blocks[b].first : mc_at(fn, prev)->next;
    return here == id ? mc_at(fn, id)->next : here;
}

void mc_form_pairs(mc_function *fn, const mc_work *work)
{
    pairer p = {fn, work->distant_pairs ? MC_WINDOW : 1, ARENA_ZERO(fn->pool, bool, fn->insns.len),
                fn->insns.len};
    MC_EACH_BLOCK (b, fn) {
        for (insn_id id = fn->blocks[b].first; id != NO_ID;) {
            const mc_insn *insn = mc_at(fn, id);
            insn_id prev = insn->prev;
            if (is_pairable(insn) && !is_coupled(&p, id))
                find_partner(&p, id);
            else if (insn->operation == MC_COMPARE || insn->operation == MC_SUBTRACT ||
                     (insn->operation == MC_ADD && !(insn->traits & MC_STAYS)))
                join_comparison(fn, id);
            id = resume_after(fn, b, prev, id);
        }
        MC_EACH_INSN (id, fn, b)
            if (is_coupled(&p, id)) {
                insn_id partner = mc_at(fn, id)->next;
                rebase(&p, id);
                p.is_coupled[id] = p.is_coupled[partner] = false;
            }
    }
}
