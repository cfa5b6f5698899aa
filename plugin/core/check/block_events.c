#include "core/check/block_events.h"

/* A load is given the value of an earlier access only among the last few with its address, and only
   if that is within this many events.  */
enum { SAME_ADDRESS_TRIED = 16, FORWARDING_DISTANCE = 1024 };

void eq_runner_init(eq_runner *r, const eq_problem *problem, arena *pool)
{
    *r = (eq_runner){.problem = problem,
                     .algebra = {.pool = pool},
                     .first_event = ARENA_ONES(pool, uint32_t, problem->n_uids),
                     .survives = bitset_new(pool, problem->n_uids)};
    VEC_EACH (insn, problem->now.insns)
        bitset_add(r->survives, insn->uid);
}

static alg_term fail(eq_runner *r, uint32_t uid, const char *fault)
{
    if (!r->verdict.fault) {
        r->verdict.fault = fault;
        r->verdict.uid = uid;
    }
    return 0;
}

typedef enum overlap { APART, OVERLAPPING, UNKNOWN } overlap;

static overlap find_overlap(const eq_runner *r, const eq_event *a, const eq_event *b)
{
    int64_t a_start, b_start;
    if (alg_base(&r->algebra, a->address, &a_start) !=
            alg_base(&r->algebra, b->address, &b_start) ||
        !a->size || !b->size)
        return UNKNOWN;
    uint64_t distance = (uint64_t)b_start - (uint64_t)a_start;
    return distance >= a->size && -distance >= b->size ? APART : OVERLAPPING;
}

static bool must_precede(const eq_runner *r, const eq_event *earlier, const eq_event *later)
{
    if (earlier->kind == EVENT_ORDERED || later->kind == EVENT_ORDERED)
        return earlier->kind == later->kind || earlier->order >= EQ_FENCE ||
               later->order >= EQ_FENCE;
    return (earlier->kind == EVENT_STORE || later->kind == EVENT_STORE) &&
           find_overlap(r, earlier, later) != APART &&
           r->problem->may_conflict(r->problem, earlier->access, later->access);
}

/* What the old LOAD, which is the latest event, finds in memory.  */
static alg_term find_loaded(eq_runner *r, const eq_event *load)
{
    const eq_event *events = r->events.at;
    uint32_t same = load->previous, index = r->events.len - 1;
    for (int tried = 0; same != NO_ID && events[same].size != load->size; tried++)
        same = tried < SAME_ADDRESS_TRIED ? events[same].previous : NO_ID;
    bool is_intact = same != NO_ID && index - same <= FORWARDING_DISTANCE &&
                     (load->size || events[same].kind == EVENT_LOAD);
    for (uint32_t i = index - 1; is_intact && i > same; i--)
        is_intact =
            !must_precede(r, &events[i], load) &&
            (events[i].kind != EVENT_STORE || find_overlap(r, &events[i], load) != OVERLAPPING);
    return is_intact ? events[same].value
                     : alg_symbol(&r->algebra, load->size ? 8 * load->size : ALG_WHOLE, false);
}

static alg_term record(eq_runner *r, eq_event event)
{
    uint32_t index = r->events.len;
    alg_node *address = &r->algebra.nodes.at[event.address];
    event.previous = event.next = NO_ID;
    if (event.kind != EVENT_ORDERED) {
        event.previous = address->last_access;
        *(event.previous == NO_ID ? &address->first_access : &r->events.at[event.previous].next) =
            index;
        address->last_access = index;
    }
    if (!index || VEC_LAST(r->events).uid != event.uid)
        r->first_event[event.uid] = index;
    VEC_PUSH(r->algebra.pool, r->events, event);
    eq_event *added = &VEC_LAST(r->events);
    if (event.kind != EVENT_STORE)
        added->value = event.kind == EVENT_LOAD ? find_loaded(r, added)
                                                : alg_symbol(&r->algebra, ALG_WHOLE, false);
    return added->value;
}

/* True if the new code has already made an event that must follow the old event INDEX.  */
static bool is_overtaken(const eq_runner *r, uint32_t index)
{
    for (uint32_t i = index + 1; i < r->end_matched; i++)
        if (r->events.at[i].is_matched && must_precede(r, &r->events.at[index], &r->events.at[i]))
            return true;
    return false;
}

static alg_term accept(eq_runner *r, uint32_t index)
{
    r->events.at[index].is_matched = true;
    r->end_matched = index >= r->end_matched ? index + 1 : r->end_matched;
    return r->events.at[index].value;
}

static bool could_be(const eq_event *old, const eq_event *event)
{
    return !old->is_matched && old->kind == event->kind && old->address == event->address &&
           old->size == event->size && (old->kind == EVENT_LOAD || old->value == event->value);
}

/* An access is that of the same old instruction, or else of one that has been joined to it.  */
static alg_term match_access(eq_runner *r, const eq_event *event)
{
    static const char *const passes = "an access has passed one that it may depend on";
    const eq_event *events = r->events.at;
    for (uint32_t i = r->first_event[event->uid]; i < r->events.len && events[i].uid == event->uid;
         i++)
        if (could_be(&events[i], event))
            return is_overtaken(r, i) ? fail(r, event->uid, passes) : accept(r, i);
    bool is_late = false;
    uint32_t *first = &r->algebra.nodes.at[event->address].first_access;
    for (uint32_t i = *first; i != NO_ID; i = events[i].next) {
        /* No load moves so far, and the one that was joined may have another symbol by now.  */
        bool is_remote =
            events[i].kind == EVENT_LOAD && i + FORWARDING_DISTANCE / 2 < r->end_matched;
        bool is_orphan = !bitset_has(r->survives, events[i].uid) && !is_remote;
        if (is_orphan && could_be(&events[i], event)) {
            if (!is_overtaken(r, i))
                return accept(r, i);
            is_late = true;
        } else if (is_orphan && !events[i].is_matched)
            continue;
        /* It can never be the answer, so later searches start after it.  */
        *first = *first == i ? events[i].next : *first;
    }
    return fail(r, event->uid,
                is_late                     ? passes
                : event->kind == EVENT_LOAD ? "the original makes no such load"
                                            : "the original stores no such value at that address");
}

static alg_term match_ordered(eq_runner *r, const eq_event *event)
{
    const eq_event *events = r->events.at;
    while (r->next_ordered < r->events.len && events[r->next_ordered].kind != EVENT_ORDERED)
        r->next_ordered++;
    uint32_t index = r->next_ordered++;
    if (index >= r->events.len || events[index].uid != event->uid)
        return fail(r, event->uid, "the instructions with effects are not those of the original");
    if (events[index].address != event->address || events[index].order != event->order)
        return fail(r, event->uid, "an instruction with effects reads other values");
    if (is_overtaken(r, index))
        return fail(r, event->uid, "an access has passed an instruction with effects");
    return accept(r, index);
}

static alg_term happen(eq_runner *r, int side, eq_event event)
{
    return side == EQ_OLD                ? record(r, event)
           : event.kind == EVENT_ORDERED ? match_ordered(r, &event)
                                         : match_access(r, &event);
}

/* One instruction as it runs.  */
typedef struct execution {
    int side;
    eq_state *state;
    const eq_insn *insn;
    alg_term inputs; /* Of its effect.  */
} execution;

static alg_term access_memory(eq_runner *r, execution *x, const eq_token *token)
{
    algebra *a = &r->algebra;
    bool stores = token->action == EQ_STORE;
    alg_term value = stores ? alg_low(a, token->bits, VEC_POP(r->stack)) : 0;
    alg_term address = VEC_POP(r->stack);
    if (x->insn->order >= EQ_FENCE) {
        alg_term operands[] = {address, value};
        alg_term access = alg_apply(a, ALG_OPAQUE, stores, token->bits, operands, 2);
        x->inputs = alg_pair(a, x->inputs, access);
        return access;
    }
    return happen(r, x->side,
                  (eq_event){.kind = stores ? EVENT_STORE : EVENT_LOAD,
                             .uid = x->insn->uid,
                             .access = (uint32_t)token->value,
                             .size = token->bits == ALG_WHOLE ? 0 : token->bits / 8U,
                             .address = address,
                             .value = value,
                             .stack_pointer = x->state->regs[EQ_STACK_POINTER]});
}

static void run_token(eq_runner *r, execution *x, const eq_token *token)
{
    algebra *a = &r->algebra;
    alg_term result;
    switch (token->action) {
    case EQ_READ:
        result = alg_low(a, token->bits, x->state->regs[token->reg]);
        break;
    case EQ_NUMBER:
        result = alg_number(a, token->value);
        break;
    case EQ_APPLY:
        r->stack.len -= token->count;
        result = alg_apply(a, token->rule, token->value, token->bits, r->stack.at + r->stack.len,
                           token->count);
        if (token->flag)
            result =
                alg_apply(a, ALG_OPAQUE, 0, token->bits, (alg_term[]){result, x->state->epoch}, 2);
        break;
    case EQ_LOAD:
        result = access_memory(r, x, token);
        break;
    case EQ_STORE:
        access_memory(r, x, token);
        return;
    default:
        result = VEC_POP(r->stack);
        if (token->action == EQ_WRITE)
            VEC_PUSH(a->pool, r->writes, (eq_write){token, result});
        if (x->insn->order != EQ_FREE)
            x->inputs = alg_pair(a, x->inputs, result);
        return;
    }
    VEC_PUSH(a->pool, r->stack, result);
}

static unsigned register_width(unsigned reg)
{
    return reg < EQ_GENERAL_REGS ? 64 : ALG_WHOLE;
}

static alg_term derive(algebra *a, alg_term from, alg_term also, uint64_t label, unsigned bits)
{
    return alg_apply(a, ALG_OPAQUE, label, bits, (alg_term[]){from, also}, 2);
}

static void commit_writes(eq_runner *r, const execution *x, alg_term effect)
{
    algebra *a = &r->algebra;
    alg_term *regs = x->state->regs;
    eq_regs changed = x->insn->destroys | x->insn->alters, written = 0;
    for (unsigned reg = 0; changed >> reg; reg++)
        if (changed >> reg & 1)
            regs[reg] = derive(a, effect, x->insn->destroys >> reg & 1 ? 0 : regs[reg], reg,
                               register_width(reg));
    VEC_EACH (write, r->writes) {
        const eq_token *token = write->token;
        alg_term value = write->value;
        if (effect)
            value = derive(a, effect, value, (uint64_t)(write - r->writes.at), token->bits);
        for (unsigned k = 0, reg = token->reg; k < token->count; k++, reg++) {
            unsigned width = register_width(reg);
            alg_term content = token->count > 1 ? derive(a, value, 0, k, width)
                               : token->flag    ? alg_low(a, token->bits, value)
                                                : alg_pad(a, width, token->bits, value, 0);
            if (written >> reg & 1 && x->insn->order == EQ_FREE && regs[reg] != content)
                fail(r, x->insn->uid, "two results share a register");
            written |= (eq_regs)1 << reg;
            regs[reg] = content;
        }
    }
}

static void run_insn(eq_runner *r, int side, eq_state *state, const eq_insn *insn)
{
    const eq_code *code = side == EQ_OLD ? &r->problem->old : &r->problem->now;
    execution x = {side, state, insn, 0};
    r->writes.len = 0;
    for (uint32_t i = insn->first_token; i < insn->end_token; i++)
        run_token(r, &x, &code->tokens.at[i]);
    for (unsigned reg = 0; insn->order >= EQ_JUMP && reg < EQ_REGS; reg++)
        if (r->problem->reserved >> reg & 1)
            x.inputs = alg_pair(&r->algebra, x.inputs, state->regs[reg]);
    alg_term effect = 0;
    if (insn->order != EQ_FREE)
        effect = happen(r, side,
                        (eq_event){.kind = EVENT_ORDERED,
                                   .order = insn->order,
                                   .uid = insn->uid,
                                   .address = x.inputs});
    commit_writes(r, &x, insn->order >= EQ_FENCE ? effect : 0);
    if (insn->order == EQ_BARRIER)
        state->epoch = effect;
}

static void check_missing(eq_runner *r, const eq_event *event)
{
    int64_t address, stack_pointer;
    if (event->kind == EVENT_ORDERED)
        fail(r, event->uid, "an instruction with effects is gone");
    else if (event->kind == EVENT_STORE &&
             (alg_base(&r->algebra, event->address, &address) !=
                  alg_base(&r->algebra, event->stack_pointer, &stack_pointer) ||
              !r->problem->is_never_read(r->problem, event->access, address - stack_pointer)))
        fail(r, event->uid, "a store is gone that something may read");
}

bool eq_run_block(eq_runner *r, block_id block, eq_state states[EQ_SIDES])
{
    r->verdict.block = block;
    r->events.len = r->next_ordered = r->end_matched = 0;
    for (int side = EQ_OLD; side < EQ_SIDES; side++) {
        const eq_code *code = side == EQ_OLD ? &r->problem->old : &r->problem->now;
        for (uint32_t i = code->blocks[block].first; i < code->blocks[block].end; i++)
            run_insn(r, side, &states[side], &code->insns.at[i]);
    }
    VEC_EACH (event, r->events) {
        alg_node *address = &r->algebra.nodes.at[event->address];
        address->first_access = address->last_access = NO_ID;
        if (!event->is_matched)
            check_missing(r, event);
    }
    return !r->verdict.fault;
}
