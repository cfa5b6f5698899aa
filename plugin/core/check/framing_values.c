/* Each read gives a goal, "this place before equals that place after", which is carried backwards
   until both sides come from one instruction.  A move changes one side of a goal.

   An instruction that was moved runs at different times on the two sides.  Its new run needs what
   its latest old run read, and gives what that gave, so a side of a goal can also be an operand of
   that latest run:

       before              after                    goal at the start of the line
       x1 = x0 + 1                                  x0 = x0
       branch              branch                   its input = x0,  x1 = its result
                           x1 = x0 + 1              the same
       use x1              use x1                   x1 = x1  */
#include "core/check/framing.h"

/* A side of a goal is a place, or one of these.  Garbage equals only what is undefined.  */
enum {
    CALLERS = FRAMING_PLACES, /* Plus a place: what it held on entry.  */
    GARBAGE = 2 * FRAMING_PLACES,
    OPERAND /* Plus an index into the old places.  */
};

typedef struct goal {
    uint32_t before, after;
    /* For garbage: the step that destroyed the value, and where that was.  */
    framing_step_id culprit;
    uint32_t victim;
} goal;

/* Nearly all goals are of a place with itself.  */
typedef struct goal_set {
    framing_places same;
    VEC(goal) others;
} goal_set;

/* A step of one side, with NO_ID for the other, or a step that both run together.  */
typedef struct pairing {
    framing_step_id before, after;
} pairing;

typedef struct prover {
    const framing_problem *p;
    arena *pool;
    VEC(pairing) pairings;
    uint32_t *first_pairing; /* By block, with one more at the end.  */
    goal_set now;
    VEC(goal) touched;
    framing_finding finding;
} prover;

static void reject(prover *v, const char *problem, uint32_t reg, framing_step_id step)
{
    if (!v->finding.problem)
        v->finding = (framing_finding){problem, reg, step};
}

/* Lining the two sides up.  */

/* The old block at which the new block B arrives, or NO_ID if it arrives at none.  */
static block_id destination(const framing_problem *p, block_id b)
{
    for (uint32_t hops = 0; p->after.blocks[b].origin == NO_ID; hops++) {
        if (p->after.blocks[b].n_ways != 1 || hops == p->graph.n_blocks)
            return NO_ID;
        b = p->after.blocks[b].ways[0];
    }
    return p->after.blocks[b].origin;
}

static bool takes_same_ways(const framing_problem *p, const framing_block *block)
{
    const framing_block *old = &p->before.blocks[block->origin];
    bool same = old->n_ways == block->n_ways;
    for (uint32_t i = 0; same && i < old->n_ways; i++)
        same = destination(p, block->ways[i]) == old->ways[i];
    return same;
}

static void pass_over(prover *v, framing_step_id from, framing_step_id end, framing_step_id near)
{
    for (; from < end; from++) {
        if (v->p->before.steps[from].pinned)
            reject(v, "an instruction with a lasting effect is missing", NO_ID, near);
        VEC_PUSH(v->pool, v->pairings, {from, NO_ID});
    }
}

static bool check_operation(prover *v, framing_step_id id, bool is_copy)
{
    const framing_step *step = &v->p->after.steps[id];
    const framing_step *old = step->origin == NO_ID ? NULL : &v->p->before.steps[step->origin];
    if (!old || old->kind != FRAMING_OPERATION || old->shape != step->shape ||
        old->n_reads != step->n_reads || old->n_writes != step->n_writes)
        reject(v, "an instruction is new, or differs in more than its registers", NO_ID, id);
    else if (is_copy && old->unique)
        reject(v, "an asm is copied", NO_ID, id);
    return !v->finding.problem;
}

static void line_up(prover *v, block_id b)
{
    const framing_problem *p = v->p;
    const framing_block *block = &p->after.blocks[b];
    framing_step_id next = 0, end = 0, last = NO_ID;
    if (block->origin != NO_ID) {
        next = p->before.blocks[block->origin].first_step;
        end = p->before.blocks[block->origin].end_step;
    }
    for (framing_step_id id = block->first_step; id < block->end_step; id++) {
        const framing_step *step = &p->after.steps[id];
        framing_step_id partner = NO_ID;
        last = id;
        if (step->kind == FRAMING_OPERATION) {
            if (!check_operation(v, id, block->origin != b && block->origin != NO_ID))
                return;
            if (step->origin >= next && step->origin < end) {
                pass_over(v, next, partner = step->origin, id);
                next = partner + 1;
            } else if (step->pinned) {
                reject(v, "an instruction with a lasting effect has moved", NO_ID, id);
            }
        }
        VEC_PUSH(v->pool, v->pairings, {partner, id});
    }
    pass_over(v, next, end, last);
    if (block->origin != NO_ID && !takes_same_ways(p, block))
        reject(v, "a block leads elsewhere than it did", NO_ID, last);
}

/* Goals.  */

/* Gives true if the goal is new.  */
static bool add_goal(prover *v, goal_set *set, goal g)
{
    if (g.before == g.after && g.before < FRAMING_PLACES) {
        framing_regs *regs = &set->same.granule[g.before % FRAMING_GRANULES], old = *regs;
        return (*regs |= framing_reg(g.before / FRAMING_GRANULES)) != old;
    }
    VEC_EACH (other, set->others)
        if (other->before == g.before && other->after == g.after)
            return false;
    VEC_PUSH(v->pool, set->others, g);
    return true;
}

static bool add_goals(prover *v, goal_set *set, const goal_set *more)
{
    bool changed = false;
    for (unsigned i = 0; i < FRAMING_GRANULES; i++) {
        changed |= (more->same.granule[i] & ~set->same.granule[i]) != 0;
        set->same.granule[i] |= more->same.granule[i];
    }
    VEC_EACH (g, more->others)
        changed |= add_goal(v, set, *g);
    return changed;
}

/* The frame's code gives the pointers the values that the body expects: the stack's proof says so.  */
static framing_regs changed_by(const prover *v, const framing_step *step, unsigned granule)
{
    if (!step || (step->kind == FRAMING_FRAME && v->p->keeps_arguments))
        return 0;
    if (step->kind == FRAMING_FRAME)
        return step->changes & ~v->p->pointers;
    return step->changes | (step->destroys ? step->destroys->granule[granule] : 0);
}

static bool changes(const prover *v, const framing_step *step, uint32_t side)
{
    return side < FRAMING_PLACES &&
           changed_by(v, step, side % FRAMING_GRANULES) & framing_reg(side / FRAMING_GRANULES);
}

/* Which of STEP's results PLACE is, or NO_ID.  */
static uint32_t result_index(const framing_code *code, const framing_step *step, uint32_t place)
{
    for (uint32_t i = 0; i < step->n_writes; i++)
        if (code->places[step->first_place + step->n_reads + i] == place)
            return i;
    return NO_ID;
}

static uint32_t result_operand(const framing_step *old, uint32_t index)
{
    return OPERAND + old->first_place + old->n_reads + index;
}

static void give_up(prover *v, goal g, framing_step_id near)
{
    if (g.after != GARBAGE || g.culprit == NO_ID)
        reject(v, "does not hold the value that it held",
               g.before < FRAMING_PLACES ? g.before / FRAMING_GRANULES : g.victim, near);
    else if (v->p->after.steps[g.culprit].kind == FRAMING_FRAME)
        reject(v, "is read after the frame's code has overwritten it", g.victim, g.culprit);
    else
        reject(v, "is read after its value has been lost", g.victim, g.culprit);
}

static void through_new_step(const prover *v, goal *g, framing_step_id id)
{
    const framing_code *code = &v->p->after;
    const framing_step *step = &code->steps[id];
    if (!changes(v, step, g->after))
        return;
    uint32_t index = result_index(code, step, g->after);
    g->victim = g->after / FRAMING_GRANULES;
    g->culprit = id;
    if (index == NO_ID)
        g->after = GARBAGE;
    else if (step->kind == FRAMING_MOVE)
        g->after = code->places[step->first_place + index];
    else if (step->kind == FRAMING_FRAME)
        g->after += CALLERS;
    else
        g->after = result_operand(&v->p->before.steps[step->origin], index);
}

/* Gives false if G is settled, for good or ill.  */
static bool through_old_step(prover *v, goal *g, const framing_step *step, framing_step_id near)
{
    const framing_code *code = &v->p->before;
    if (g->before - (OPERAND + step->first_place) < step->n_reads) {
        g->before = code->places[g->before - OPERAND];
    } else if (changes(v, step, g->before)) {
        uint32_t index = result_index(code, step, g->before);
        if (index != NO_ID && step->kind == FRAMING_MOVE) {
            g->before = code->places[step->first_place + index];
            return true;
        }
        if (index != NO_ID && g->after != result_operand(step, index))
            give_up(v, *g, near);
        return false;
    }
    if (g->after - result_operand(step, 0) < step->n_writes)
        g->after = GARBAGE;
    return true;
}

/* Takes out of the present goals all that OLD and STEP may bear on.  */
static void take_touched(prover *v, const framing_step *old, const framing_step *step)
{
    v->touched.len = 0;
    VEC_EACH (g, v->now.others)
        VEC_PUSH(v->pool, v->touched, *g);
    v->now.others.len = 0;
    for (unsigned i = 0; i < FRAMING_GRANULES; i++) {
        framing_regs regs =
            v->now.same.granule[i] & (changed_by(v, old, i) | changed_by(v, step, i));
        v->now.same.granule[i] &= ~regs;
        for (; regs; regs &= regs - 1) {
            uint32_t reg = framing_first(regs), place = reg * FRAMING_GRANULES + i;
            VEC_PUSH(v->pool, v->touched, {place, place, NO_ID, reg});
        }
    }
}

/* A step that both sides run is a new run straight after an old one.  */
static void through_pairing(prover *v, pairing pair, framing_step_id near)
{
    const framing_problem *p = v->p;
    const framing_step *old = pair.before == NO_ID ? NULL : &p->before.steps[pair.before];
    const framing_step *step = pair.after == NO_ID ? NULL : &p->after.steps[pair.after];
    take_touched(v, old, step);
    VEC_EACH (g, v->touched) {
        if (step)
            through_new_step(v, g, pair.after);
        if (!old || through_old_step(v, g, old, near))
            add_goal(v, &v->now, *g);
    }
    for (uint32_t i = 0; step && step->kind == FRAMING_OPERATION && i < step->n_reads; i++) {
        uint32_t input = p->before.steps[step->origin].first_place + i;
        uint32_t place = p->after.places[step->first_place + i];
        add_goal(v, &v->now,
                 (goal){old ? p->before.places[input] : OPERAND + input, place, NO_ID,
                        place / FRAMING_GRANULES});
    }
}

static void through_block(prover *v, block_id b)
{
    framing_step_id near = NO_ID;
    for (uint32_t i = v->first_pairing[b + 1]; i-- > v->first_pairing[b];) {
        pairing pair = v->pairings.at[i];
        near = pair.after == NO_ID ? near : pair.after;
        through_pairing(v, pair, near);
    }
}

static void check_entry(prover *v)
{
    VEC_EACH (g, v->now.others) {
        framing_regs defined = v->p->incoming | v->p->kept.granule[g->before % FRAMING_GRANULES];
        if (g->before >= FRAMING_PLACES || (g->after != CALLERS + g->before &&
                                            defined & framing_reg(g->before / FRAMING_GRANULES)))
            give_up(v, *g, NO_ID);
    }
}

static void carry_goals(prover *v)
{
    const framing_problem *p = v->p;
    goal_set *at_end = ARENA_ZERO(v->pool, goal_set, p->graph.n_blocks);
    bool *settled = ARENA_ZERO(v->pool, bool, p->graph.n_blocks);
    CFG_EACH_PRED (e, &p->graph, p->exit)
        for (unsigned i = 0; i < FRAMING_GRANULES; i++)
            if (p->after.blocks[p->graph.edges[*e].from].reads_result)
                at_end[p->graph.edges[*e].from].same.granule[i] = p->outgoing;
    for (bool again = true; again && !v->finding.problem;) {
        again = false;
        for (uint32_t i = p->order.n_reached; i-- > 0;) {
            block_id b = p->order.rpo[i];
            if (settled[b])
                continue;
            settled[b] = true;
            v->now.same = (framing_places){0};
            v->now.others.len = 0;
            add_goals(v, &v->now, &at_end[b]);
            through_block(v, b);
            if (b == p->graph.entry)
                check_entry(v);
            CFG_EACH_PRED (e, &p->graph, b)
                if (add_goals(v, &at_end[p->graph.edges[*e].from], &v->now)) {
                    settled[p->graph.edges[*e].from] = false;
                    again = true;
                }
        }
    }
}

framing_finding framing_check_values(const framing_problem *problem, arena *pool)
{
    prover v = {.p = problem, .pool = pool};
    v.first_pairing = ARENA_RAW(pool, uint32_t, problem->graph.n_blocks + 1);
    VEC_RESERVE(pool, v.pairings, problem->after.n_steps);
    for (block_id b = 0; b < problem->graph.n_blocks; b++) {
        v.first_pairing[b] = v.pairings.len;
        if (problem->order.rpo_index[b] != NO_ID)
            line_up(&v, b);
    }
    v.first_pairing[problem->graph.n_blocks] = v.pairings.len;
    if (!v.finding.problem)
        carry_goals(&v);
    return v.finding;
}
