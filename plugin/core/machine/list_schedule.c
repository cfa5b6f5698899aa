/* A list scheduler.  A *region* is a run of instructions with no barrier.  Cycle by cycle, it
   starts the ready instruction that has the longest chain of latencies after it and that the
   pipeline takes.

       ldr x1, [x0]                     ldr x1, [x0]
       add x2, x2, x1           =>      ldr x9, [x3]
       ldr x1, [x3]                     add x2, x2, x1
       add x2, x2, x1                   add x2, x2, x9

   The allocator soon uses a register again, which would tie the order down.  So the instructions
   that make and read one value form a *web*, and a web may start early in any register that nothing
   needs until the web has ended.  That has the effect of scheduling before allocation, and cannot
   cause a spill.  The first instruction that is left can always start, so the scheduler never gets
   stuck.  */
#include <assert.h>

#include "core/machine/list_schedule.h"
#include "core/machine/spans.h"

enum {
    /* A longer run is cut, so that a set of instructions is one number and the work stays
       linear.  */
    REGION_SIZE = 128,
    /* With more producers than this, an instruction's others have no latency.  */
    MAX_INPUTS = 6,
    MAX_WEBS_OF_NODE = 4,
    /* An access asks the alias oracle about this many others, and waits for the rest.  */
    ALIAS_QUERIES = 24,
    /* How often a region is scheduled again after some instruction has refused a register.  */
    RENAMING_ATTEMPTS = 3,
    /* An instruction that the pipeline has not taken for this many cycles starts anyway.  */
    LONGEST_STALL = 64,
    NO_NODE = 255,
};

typedef mc_regs node_set;

typedef struct web {
    node_set members;
    mc_reg reg, new_reg;
    uint8_t first, last;
    bool is_movable;
} web;

typedef struct node {
    insn_id id;
    node_set preds;
    struct {
        uint8_t producer, latency;
    } inputs[MAX_INPUTS];
    uint8_t n_inputs, n_webs;
    uint32_t webs[MAX_WEBS_OF_NODE]; /* Those that it starts.  */
    uint8_t follower;                /* What must come straight after it, or NO_NODE.  */
    bool follows;
    uint32_t height, cycle;
    /* Its access is at OFFSET from the value ROOT, or ROOT is 0.  */
    uint32_t root;
    int64_t offset;
} node;

typedef struct scheduler {
    mc_function *fn;
    bool may_rename;
    uint8_t n_nodes;
    node nodes[REGION_SIZE];
    insn_id end;  /* The barrier after the region, or NO_ID.  */
    uint8_t last; /* The node that is fused with it, or NO_NODE.  */
    mc_regs live_out;
    VEC(web) webs;

    /* By register.  */
    uint8_t writer[MC_REGS];
    node_set readers[MC_REGS];      /* Since that write.  */
    node_set tenants[MC_DATA_REGS]; /* The members of all the webs that have it.  */
    node_set starts[MC_DATA_REGS];  /* Those that start one of its own webs.  */
    uint32_t current[MC_DATA_REGS]; /* Its latest web.  */
    uint32_t root[MC_GENERAL_REGS]; /* It is this value plus OFFSET.  */
    int64_t offset[MC_GENERAL_REGS];
    mc_regs named; /* The registers for which those are set up.  */

    node_set done;
    insn_id order[REGION_SIZE];
    uint32_t n_done;
    uint64_t overwritten, barred, spares;
    uint8_t free_until[MC_DATA_REGS];
    uint32_t spares_found; /* When this many were done.  */
} scheduler;

/* Dependences.  */

static void meet_registers(scheduler *s, mc_regs regs)
{
    MC_EACH (reg, regs & ~s->named) {
        s->writer[reg] = NO_NODE;
        s->readers[reg] = 0;
        if (reg < MC_DATA_REGS) {
            s->tenants[reg] = s->starts[reg] = 0;
            s->current[reg] = NO_ID;
        }
        if (mc_is_general(reg)) {
            s->root[reg] = reg + 1;
            s->offset[reg] = 0;
        }
    }
    s->named |= regs;
}

/* The cycles to leave between PRODUCER and CONSUMER.  One tuning serves many cores, which do not
   all have its short cuts.  So a short cut counts as a cycle longer, and as none into an access or
   for the flags.  */
static unsigned spacing(mc_function *fn, insn_id producer, insn_id consumer)
{
    unsigned least = fn->host->latency(fn, producer, consumer);
    unsigned usual = fn->host->latency(fn, producer, NO_ID);
    const mc_insn *reader = mc_at(fn, consumer);
    if (least >= usual)
        return least;
    return mc_touches_memory(reader) ||
                   mc_has(reader->reads & mc_at(fn, producer)->writes, MC_FLAGS)
               ? usual
               : least + 1;
}

static void add_input(scheduler *s, node *n, uint8_t producer)
{
    if (n->preds >> producer & 1)
        return;
    n->preds |= mc_bit(producer);
    if (n->n_inputs < MAX_INPUTS) {
        n->inputs[n->n_inputs].producer = producer;
        n->inputs[n->n_inputs++].latency = (uint8_t)spacing(s->fn, s->nodes[producer].id, n->id);
    }
}

static void join_web(scheduler *s, uint8_t index, unsigned reg)
{
    s->tenants[reg] |= mc_bit(index);
    if (s->current[reg] == NO_ID)
        return;
    web *w = &s->webs.at[s->current[reg]];
    w->members |= mc_bit(index);
    w->last = index;
    w->is_movable &= !mc_has(mc_at(s->fn, s->nodes[index].id)->pinned, reg);
}

static void add_register_dependences(scheduler *s, uint8_t index)
{
    node *n = &s->nodes[index];
    const mc_insn *insn = mc_at(s->fn, n->id);
    mc_regs reads = mc_without_uppers(insn->reads), writes = mc_without_uppers(insn->writes);
    meet_registers(s, reads | writes);
    s->overwritten |= writes & ~(mc_regs)insn->pinned;
    MC_EACH (reg, reads) {
        if (s->writer[reg] != NO_NODE)
            add_input(s, n, s->writer[reg]);
        s->readers[reg] |= mc_bit(index);
        if (reg < MC_DATA_REGS)
            join_web(s, index, reg);
    }
    MC_EACH (reg, writes) {
        if (reg < MC_DATA_REGS && !mc_has(reads, reg) && n->n_webs < MAX_WEBS_OF_NODE) {
            n->webs[n->n_webs++] = s->current[reg] = s->webs.len;
            VEC_PUSH(s->fn->pool, s->webs, (web){0, reg, reg, index, index, s->may_rename});
            s->starts[reg] |= mc_bit(index);
        } else if (reg < MC_DATA_REGS && !mc_has(reads, reg)) {
            n->preds |= s->tenants[reg];
            s->current[reg] = NO_ID;
            s->barred |= mc_bit(reg);
        } else
            n->preds |= s->readers[reg] | (s->writer[reg] == NO_NODE ? 0 : mc_bit(s->writer[reg]));
        if (reg < MC_DATA_REGS)
            join_web(s, index, reg);
        s->writer[reg] = index;
        s->readers[reg] = 0;
    }
    n->preds &= ~mc_bit(index);
}

/* Notes the address of the access, and follows copies and additions of pointers.  */
static void track_addresses(scheduler *s, uint8_t index)
{
    node *n = &s->nodes[index];
    const mc_insn *insn = mc_at(s->fn, n->id);
    mc_reg from = insn->access.base, to = insn->access.write_back ? from : MC_NO_REG;
    int64_t amount = insn->access.step;
    if (from != MC_NO_REG) {
        n->root = s->root[from];
        n->offset = s->offset[from] + insn->access.offset;
    } else if ((insn->operation == MC_ADD || insn->operation == MC_COPY) && insn->bits == 64 &&
               mc_is_general(insn->dest)) {
        from = insn->sources[0].reg;
        to = insn->dest;
        amount = insn->operation == MC_ADD ? insn->amount : 0;
    }
    if (to != MC_NO_REG) {
        s->root[to] = s->root[from];
        s->offset[to] = s->offset[from] + amount;
    }
    MC_EACH (reg, (uint32_t)insn->writes)
        if (reg != to) {
            s->root[reg] = (index + 1U) * MC_GENERAL_REGS + reg + 1;
            s->offset[reg] = 0;
        }
}

/* The nodes so far of each kind.  */
typedef struct ordered_nodes {
    node_set loads, stores, unwinding, fence;
} ordered_nodes;

static void add_memory_dependences(scheduler *s, uint8_t index, ordered_nodes *seen)
{
    node *n = &s->nodes[index];
    const mc_insn *insn = mc_at(s->fn, n->id);
    if (insn->traits & MC_FENCE) {
        n->preds |= seen->loads | seen->stores | seen->unwinding | seen->fence;
        *seen = (ordered_nodes){.fence = mc_bit(index)};
        return;
    }
    if (insn->traits & MC_UNWINDS) {
        n->preds |= seen->unwinding | seen->fence;
        seen->unwinding = mc_bit(index);
    }
    if (!mc_touches_memory(insn))
        return;
    n->preds |= seen->fence;
    bool stores = insn->traits & MC_WRITES_MEMORY;
    node_set others = (seen->stores | (stores ? seen->loads : 0)) & ~n->preds;
    unsigned queries = 0;
    for (uint8_t k = index; others && k--;) {
        if (!(others >> k & 1))
            continue;
        const node *other = &s->nodes[k];
        others &= ~mc_bit(k);
        /* Little is won by changing the order of two stores, so that is not worth a query.  */
        bool is_free = n->root && n->root == other->root
                           ? mc_lie_apart(n->offset, insn->access.size, other->offset,
                                          mc_at(s->fn, other->id)->access.size)
                           : !(stores && seen->stores >> k & 1) && queries++ < ALIAS_QUERIES &&
                                 !s->fn->host->may_conflict(s->fn, other->id, n->id);
        if (!is_free) {
            n->preds |= mc_bit(k) | other->preds;
            others &= ~other->preds;
        }
    }
    *(stores ? &seen->stores : &seen->loads) |= mc_bit(index);
}

static void raise_height(node *n, uint32_t height)
{
    n->height = height > n->height ? height : n->height;
}

/* Keeps what the code after the region reads where it is, and gives its makers their latencies.  */
static void close_region(scheduler *s)
{
    mc_function *fn = s->fn;
    const mc_insn *end = s->end == NO_ID ? NULL : mc_at(fn, s->end);
    MC_EACH (reg, s->named & s->live_out) {
        if (reg < MC_DATA_REGS && s->current[reg] != NO_ID)
            s->webs.at[s->current[reg]].is_movable = false;
        if (s->writer[reg] == NO_NODE)
            continue;
        node *maker = &s->nodes[s->writer[reg]];
        bool is_read = end && mc_has(end->reads, reg);
        raise_height(maker, fn->host->latency(fn, maker->id, is_read ? s->end : NO_ID) + is_read);
        if (!is_read || !(end->traits & MC_JUMPS) || !fn->host->fuses(fn, maker->id, s->end))
            continue;
        mc_span after = mc_between(fn, maker->id, s->end);
        if (!mc_touches_memory(mc_at(fn, maker->id)) && !maker->follows &&
            !(mc_at(fn, maker->id)->traits & MC_STAYS) &&
            mc_registers_let_pass(mc_at(fn, maker->id), &after))
            s->last = s->writer[reg];
    }
}

static void find_heights(scheduler *s)
{
    for (uint32_t i = s->n_nodes; i--;) {
        const node *n = &s->nodes[i];
        node_set before = n->preds;
        for (unsigned k = 0; k < n->n_inputs; k++) {
            raise_height(&s->nodes[n->inputs[k].producer], n->height + n->inputs[k].latency);
            before &= ~mc_bit(n->inputs[k].producer);
        }
        for (unsigned k = 0; k < n->n_webs; k++)
            if (!s->webs.at[n->webs[k]].is_movable)
                before |= s->tenants[s->webs.at[n->webs[k]].reg] & (mc_bit(i) - 1);
        MC_EACH (pred, before)
            raise_height(&s->nodes[pred], n->height);
    }
}

static void build_graph(scheduler *s, insn_id first)
{
    mc_function *fn = s->fn;
    ordered_nodes seen = {0};
    s->named = s->overwritten = s->barred = 0;
    s->webs.len = 0;
    s->last = NO_NODE;
    for (uint8_t i = 0; i < s->n_nodes; i++, first = mc_at(fn, first)->next) {
        node *n = &s->nodes[i];
        *n = (node){.id = first, .follower = NO_NODE, .height = 1};
        add_register_dependences(s, i);
        if (i && n->preds >> (i - 1) & 1 && fn->host->fuses(fn, n[-1].id, n->id)) {
            n[-1].follower = i;
            n->follows = true;
        }
        track_addresses(s, i);
        add_memory_dependences(s, i, &seen);
    }
    close_region(s);
    find_heights(s);
}

/* Scheduling.  */

static node_set earlier_tenants(const scheduler *s, const web *w)
{
    return s->tenants[w->reg] & ~s->done & (mc_bit(w->first) - 1);
}

/* Finds, for each register that a web may move to, the node before which nothing needs it.  One
   that the region overwrites has been saved if it must be.  */
static void find_free_registers(scheduler *s)
{
    s->spares = (s->fn->scratch | s->overwritten) & ~s->barred;
    MC_EACH (reg, s->spares) {
        assert(reg < MC_DATA_REGS);
        node_set pending = mc_has(s->named, reg) ? s->tenants[reg] & ~s->done : 0;
        s->free_until[reg] = pending ? (uint8_t)mc_lowest(pending) : NO_NODE;
        if (pending ? !(s->starts[reg] >> s->free_until[reg] & 1) : mc_has(s->live_out, reg))
            s->spares &= ~mc_bit(reg);
    }
    s->spares_found = s->n_done;
}

/* Of the registers that are free for all of W, one that stays free longest, or MC_NO_REG.  */
static mc_reg choose_register(scheduler *s, const web *w, uint64_t taken)
{
    if (s->spares_found != s->n_done)
        find_free_registers(s);
    uint64_t best = 0;
    /* The node that is fused with the barrier starts after all others.  */
    bool reaches_end = s->last != NO_NODE && w->members >> s->last & 1;
    unsigned longest = reaches_end ? s->n_nodes : w->last + 1U;
    MC_EACH (reg, s->spares & ~taken)
        if (mc_same_bank(reg, w->reg) && s->free_until[reg] >= longest) {
            best = (s->free_until[reg] == longest ? best : 0) | (uint64_t)mc_bit(reg);
            longest = s->free_until[reg];
        }
    return mc_choose_among(s->fn, w->reg, best);
}

/* Chooses a register for each web that N starts.  False if one has none yet.  */
static bool place_webs(scheduler *s, const node *n)
{
    uint64_t taken = 0;
    for (unsigned k = 0; k < n->n_webs; k++) {
        web *w = &s->webs.at[n->webs[k]];
        w->new_reg = w->reg;
        if (!earlier_tenants(s, w))
            continue;
        if (!w->is_movable || (w->new_reg = choose_register(s, w, taken)) == MC_NO_REG)
            return false;
        taken |= mc_bit(w->new_reg);
    }
    return true;
}

/* True if all that is fused to N could come straight after it, in its own registers.  */
static bool followers_are_ready(const scheduler *s, const node *n)
{
    node_set done = s->done | mc_bit((unsigned)(n - s->nodes));
    for (; n->follower != NO_NODE; n = &s->nodes[n->follower]) {
        const node *next = &s->nodes[n->follower];
        if (next->preds & ~done)
            return false;
        for (unsigned k = 0; k < next->n_webs; k++)
            if (earlier_tenants(s, &s->webs.at[next->webs[k]]) & ~done)
                return false;
        done |= mc_bit(n->follower);
    }
    return true;
}

static bool has_operands(const scheduler *s, const node *n, uint32_t cycle)
{
    for (unsigned k = 0; k < n->n_inputs; k++)
        if (s->nodes[n->inputs[k].producer].cycle + n->inputs[k].latency > cycle)
            return false;
    return true;
}

static void start(scheduler *s, uint8_t index, uint32_t cycle)
{
    node *n = &s->nodes[index];
    for (unsigned k = 0; k < n->n_webs; k++) {
        const web *w = &s->webs.at[n->webs[k]];
        if (w->new_reg == w->reg)
            continue;
        meet_registers(s, mc_bit(w->new_reg));
        s->tenants[w->reg] &= ~w->members;
        s->starts[w->reg] &= ~w->members;
        s->tenants[w->new_reg] |= w->members;
    }
    n->cycle = cycle;
    s->done |= mc_bit(index);
    s->order[s->n_done++] = n->id;
}

static void list_schedule(scheduler *s)
{
    mc_function *fn = s->fn;
    uint8_t waiting[REGION_SIZE]; /* Highest first.  */
    uint32_t n_waiting = 0;
    for (uint8_t i = 0; i < s->n_nodes; i++) {
        if (s->nodes[i].follows || i == s->last)
            continue;
        uint32_t place = n_waiting++;
        for (; place && s->nodes[waiting[place - 1]].height < s->nodes[i].height; place--)
            waiting[place] = waiting[place - 1];
        waiting[place] = i;
    }
    s->done = 0;
    s->n_done = 0;
    s->spares_found = NO_ID;
    for (uint32_t cycle = 0, progress = 0; n_waiting;) {
        bool is_overdue = cycle - progress >= LONGEST_STALL;
        uint32_t k = 0;
        for (; k < n_waiting; k++) {
            const node *n = &s->nodes[waiting[k]];
            if (!(n->preds & ~s->done) && (is_overdue || has_operands(s, n, cycle)) &&
                followers_are_ready(s, n) && place_webs(s, n) &&
                (n_waiting == 1 || is_overdue || fn->host->issue(fn, n->id)))
                break;
        }
        if (k == n_waiting) {
            assert(!is_overdue);
            fn->host->tick(fn);
            cycle++;
            continue;
        }
        for (uint8_t i = waiting[k]; i != NO_NODE; i = s->nodes[i].follower)
            start(s, i, cycle);
        memmove(waiting + k, waiting + k + 1, --n_waiting - k);
        progress = cycle;
    }
    if (s->last != NO_NODE)
        start(s, s->last, 0);
}

static bool propose(scheduler *s)
{
    mc_function *fn = s->fn;
    uint32_t same = 0;
    while (same < s->n_nodes && s->order[same] == s->nodes[same].id)
        same++;
    if (same == s->n_nodes)
        return true;
    VEC_EACH (w, s->webs) {
        if (w->new_reg == w->reg)
            continue;
        MC_EACH (member, w->members) {
            const mc_insn *insn = mc_at(fn, s->nodes[member].id);
            mc_edit edit = {.insn = s->nodes[member].id, .from = w->reg, .to = w->new_reg};
            edit.kind = MC_RENAME_READS;
            if (member != w->first)
                mc_add_edit(fn, edit);
            edit.kind = MC_RENAME_WRITE;
            if (mc_has(insn->writes & ~insn->modified, w->reg))
                mc_add_edit(fn, edit);
        }
    }
    mc_change change = {fn->edits.len ? CHANGE_SCHEDULED_RENAMING : CHANGE_SCHEDULED,
                        fn->edits.at,
                        fn->edits.len,
                        s->n_nodes - same,
                        s->order + same,
                        s->nodes[same].id};
    fn->edits.len = 0;
    return fn->host->apply(fn, &change);
}

static void schedule_region(scheduler *s, insn_id first, bool may_rename)
{
    for (int attempt = 0; attempt <= RENAMING_ATTEMPTS; attempt++) {
        s->may_rename = may_rename && attempt < RENAMING_ATTEMPTS;
        s->fn->host->drain(s->fn);
        build_graph(s, first);
        list_schedule(s);
        if (propose(s) || s->fn->refused == NO_ID)
            return;
        mc_at(s->fn, s->fn->refused)->pinned = UINT64_MAX;
    }
}

/* True if the region would end between two instructions that the core fuses.  */
static bool would_part(mc_function *fn, insn_id last, insn_id next)
{
    return next != NO_ID && !(mc_at(fn, next)->traits & MC_BARRIER) &&
           fn->host->fuses(fn, last, next);
}

void mc_schedule(mc_function *fn, bool may_rename)
{
    scheduler *s = ARENA_RAW(fn->pool, scheduler, 1);
    s->fn = fn;
    memset(&s->webs, 0, sizeof s->webs);
    fn->tracks_liveness = false;
    MC_EACH_BLOCK (b, fn)
        for (insn_id first = fn->blocks[b].is_cold ? NO_ID : fn->blocks[b].first; first != NO_ID;) {
            insn_id last = NO_ID, next = first;
            for (s->n_nodes = 0; next != NO_ID && s->n_nodes < REGION_SIZE &&
                                 !(mc_at(fn, next)->traits & MC_BARRIER);
                 s->n_nodes++) {
                last = next;
                next = mc_at(fn, next)->next;
            }
            if (s->n_nodes == REGION_SIZE && would_part(fn, last, next)) {
                next = last;
                last = mc_at(fn, last)->prev;
                s->n_nodes--;
            }
            s->end = next != NO_ID && mc_at(fn, next)->traits & MC_BARRIER ? next : NO_ID;
            if (s->n_nodes > 1) {
                s->live_out = mc_at(fn, last)->live_after;
                schedule_region(s, first, may_rename);
            }
            first = s->end == NO_ID ? next : mc_at(fn, s->end)->next;
        }
}
