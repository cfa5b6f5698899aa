/* A linear-scan register allocator for rtlbe, to read and to change.  docs/linear-scan.md is its
   tutorial.

       gcc -std=c11 -shared -fPIC -I PREFIX/include linear-scan.c -o scan.so
       aarch64-linux-gnu-gcc -fplugin=rtlbe -fplugin-arg-rtlbe-alloc=./scan.so -O2 -c file.c

   rtlbe's helpers reduce a function to live intervals.  We visit those once, in the order in which
   they begin, and give each a register that is free for all of its life.  If none is, either the
   newcomer or those in its way go to memory, whichever are used less:

       a  |--------------------|          a  |==x0==|..memory..|x0|
       b     |-------------|        =>    b     |=====x1======|
       c            |----|                c            |=x0=|

   An interval that is evicted keeps its register for the part that lies behind.  What goes to
   memory leaves a short essential interval at each instruction that still needs it in a register,
   and those join the queue.  */
#include <math.h>

#include <rtlbe/allocator.h>

/* Taking a register that the prologue must save, where none has been saved yet, is a last resort
   but for spilling.  A copy that vanishes is worth more than a save that is paid already.  */
enum { RANK_HINTED = 4, RANK_PAID_FOR = 2, RANK_SCRATCH = 1 };

/* An interval, with the register that it has if it has one.  */
typedef struct entry {
    const ra_interval *interval;
    ra_id id;
    unsigned reg;
} entry;

typedef struct list {
    entry *at;
    size_t count, capacity;
} list;

typedef struct scan {
    const ra_problem *problem;
    ra_host *host;
    list queue;             /* A heap, with the interval that begins first on top.  */
    list active[RA_BANKS];  /* Those that have a register, and have not ended.  */
    ra_mask paid[RA_BANKS]; /* Registers that cost no further save.  */
} scan;

/* Lists.  The host takes its memory back when the function is done.  */

static void append(scan *s, list *to, entry item)
{
    if (to->count == to->capacity) {
        entry *old = to->at;
        to->capacity = 2 * to->capacity + 16;
        to->at = s->host->alloc(s->host, to->capacity, sizeof(entry));
        for (size_t i = 0; i < to->count; i++)
            to->at[i] = old[i];
    }
    to->at[to->count++] = item;
}

static entry take(list *from, size_t index)
{
    entry item = from->at[index];
    from->at[index] = from->at[--from->count];
    return item;
}

/* The queue.  */

static bool goes_first(entry a, entry b)
{
    if (a.interval->from != b.interval->from)
        return a.interval->from < b.interval->from;
    return a.id < b.id;
}

static void enqueue(scan *s, ra_id id)
{
    entry item = {s->host->interval(s->host, id), id, 0};
    if (!item.interval->n_spans)
        return;
    append(s, &s->queue, item);
    entry *heap = s->queue.at;
    size_t hole = s->queue.count - 1;
    for (; hole && goes_first(item, heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = item;
}

static void enqueue_all(scan *s, ra_intervals ids)
{
    for (ra_id id = ids.first; id < ids.end; id++)
        enqueue(s, id);
}

static entry dequeue(scan *s)
{
    entry top = take(&s->queue, 0), *heap = s->queue.at, item = heap[0];
    size_t hole = 0;
    for (size_t child; (child = 2 * hole + 1) < s->queue.count; hole = child) {
        child += child + 1 < s->queue.count && goes_first(heap[child + 1], heap[child]);
        if (goes_first(item, heap[child]))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = item;
    return top;
}

/* Conflicts.  An interval has holes, and one that holds a tuple has several lanes.  */

static bool has(ra_mask regs, unsigned reg)
{
    return regs >> reg & 1;
}

/* The registers in which CURRENT would meet OTHER.  */
static ra_mask blocked_by(const ra_interval *current, entry other)
{
    const ra_span *theirs = other.interval->spans, *end = theirs + other.interval->n_spans;
    ra_mask blocked = 0;
    for (const ra_span *mine = current->spans; mine != current->spans + current->n_spans; mine++) {
        while (theirs != end && theirs->to <= mine->from)
            theirs++;
        for (const ra_span *span = theirs; span != end && span->from < mine->to; span++)
            if (mine->from < span->to)
                blocked |= 1U << (other.reg + span->lane) >> mine->lane;
    }
    return blocked;
}

/* An instruction's operands may yet have to change places, so they stay until it is past.  */
static void expire(list *active, ra_point now)
{
    for (size_t i = active->count; i-- > 0;)
        if (active->at[i].interval->to <= now - now % 2)
            take(active, i);
}

/* Choosing a free register.  */

static unsigned rank(const scan *s, const ra_interval *interval, ra_mask hints, unsigned reg)
{
    ra_mask taken = interval->lanes << reg;
    return (has(hints, reg) ? RANK_HINTED : 0) +
           (taken & ~s->paid[interval->bank] ? 0 : RANK_PAID_FOR) +
           (taken & s->problem->preserved[interval->bank] ? 0 : RANK_SCRATCH);
}

static unsigned choose(const scan *s, entry current, ra_mask choices)
{
    ra_mask hints = s->host->hints(s->host, current.id);
    unsigned best = (unsigned)__builtin_ctz(choices);
    for (unsigned reg = best + 1; reg < RA_BANK_SIZE; reg++)
        if (has(choices, reg) &&
            rank(s, current.interval, hints, reg) > rank(s, current.interval, hints, best))
            best = reg;
    return best;
}

static void assign(scan *s, entry item, unsigned reg)
{
    item.reg = reg;
    s->host->assign(s->host, item.id, reg);
    s->paid[item.interval->bank] |= item.interval->lanes << reg;
    append(s, &s->active[item.interval->bank], item);
    if (s->host->dump)
        fprintf(s->host->dump, "linear scan: interval %u, [%u,%u), gets register %u\n", item.id,
                item.interval->from, item.interval->to, reg);
}

/* Making room.  */

/* An essential interval can only be moved, and yields to one that has fewer places to go.  */
static double eviction_cost(const ra_interval *current, const ra_interval *victim)
{
    const double moving_cost = 1e15;
    if (!victim->essential)
        return victim->weight;
    bool yields =
        current->essential && __builtin_popcount(current->safe) < __builtin_popcount(victim->safe);
    return yields ? moving_cost : INFINITY;
}

/* The register that is cheapest to empty for CURRENT, or RA_BANK_SIZE if spilling that is.  */
static unsigned cheapest_to_empty(const scan *s, const ra_interval *current)
{
    const list *active = &s->active[current->bank];
    double costs[RA_BANK_SIZE] = {0};
    for (size_t i = 0; i < active->count; i++) {
        ra_mask blocked = blocked_by(current, active->at[i]);
        for (; blocked; blocked &= blocked - 1)
            costs[__builtin_ctz(blocked)] += eviction_cost(current, active->at[i].interval);
    }
    unsigned best = RA_BANK_SIZE;
    double least = current->essential ? INFINITY : current->weight;
    for (unsigned reg = 0; reg < RA_BANK_SIZE; reg++)
        if (has(current->safe, reg) && costs[reg] < least) {
            least = costs[reg];
            best = reg;
        }
    return best;
}

/* Of the PARTS of VICTIM, those that end by NOW stay where it was.  The others join the queue.  */
static void settle_parts(scan *s, entry victim, ra_intervals parts, ra_point now)
{
    for (ra_id id = parts.first; id < parts.end; id++) {
        const ra_interval *part = s->host->interval(s->host, id);
        unsigned reg = victim.reg + part->base_lane - victim.interval->base_lane;
        if (part->n_spans && part->to <= now && has(s->host->free_regs(s->host, id), reg))
            s->host->assign(s->host, id, reg);
        else
            enqueue(s, id);
    }
}

static void evict(scan *s, entry victim, ra_point now)
{
    if (victim.interval->essential) {
        s->host->unassign(s->host, victim.id);
        enqueue(s, victim.id);
        return;
    }
    ra_point past = now - now % 2;
    ra_intervals parts = s->host->split(s->host, victim.id, 0, past);
    ra_id rest = --parts.end;
    settle_parts(s, victim, parts, past);
    settle_parts(s, victim, s->host->spill(s->host, rest), past);
}

static void empty(scan *s, const ra_interval *current, unsigned reg)
{
    list *active = &s->active[current->bank];
    for (size_t i = active->count; i-- > 0;)
        if (has(blocked_by(current, active->at[i]), reg))
            evict(s, take(active, i), current->from);
}

/* The scan.  */

static void place(scan *s, entry current)
{
    ra_host *host = s->host;
    expire(&s->active[current.interval->bank], current.interval->from);
    ra_mask choices = host->free_regs(host, current.id);
    if (!choices) {
        unsigned reg = cheapest_to_empty(s, current.interval);
        if (reg != RA_BANK_SIZE) {
            empty(s, current.interval, reg);
            choices = host->free_regs(host, current.id);
        }
    }
    if (choices)
        assign(s, current, choose(s, current, choices));
    else if (current.interval->essential)
        host->give_up(host, current.id);
    else
        enqueue_all(s, host->spill(host, current.id));
}

static void allocate(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
    scan s = {.problem = problem, .host = host};
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        s.paid[bank] = ~problem->preserved[bank] | problem->saved[bank];
    enqueue_all(&s, host->find_intervals(host, true));
    while (s.queue.count && answer->impossible == RA_NO_ID)
        place(&s, dequeue(&s));
    if (answer->impossible == RA_NO_ID)
        host->resolve(host);
}

RA_DEFINE_ALLOCATOR("linear scan", allocate);
