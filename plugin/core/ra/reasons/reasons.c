/* Gives each edit the obstacle that was noted when its var lost its register, and each copy the
   refusal that left it in place.  */
#include <stdlib.h>

#include "core/ra/reasons/obstacles.h"

/* Each edit looks at all the obstacles of its var, unless that makes more looks than these allow.
   Then it looks at the NEAREST on either side.  */
enum { BASE_LOOKS = 4000000, NEAREST = 32 };

typedef struct reasoner {
    ra_state *s;
    ra_notes *notes;
    bool hurried;
    ra_reason *narrowest; /* By var: its operand that takes the fewest registers, once known.  */
} reasoner;

static bool borders(const ra_obstacle *obstacle, ra_point point)
{
    return obstacle->from <= point + 1 && point <= obstacle->to;
}

/* How well an obstacle accounts for an event at POINT, at the edge of the bundle NEIGHBOUR.  A real
   one is better than a busy stretch, then one of that bundle, then one in a nearer loop.  Outside
   loops, one that the event borders is better than a hotter one.  */
static uint32_t relevance(const reasoner *a, const ra_obstacle *obstacle, ra_point point,
                          bundle_id neighbour, bool spilled)
{
    const loop_forest *forest = &a->notes->forest;
    loop_id loop = forest->innermost[block_at(a->s, point)];
    while (!loop_contains_block(forest, loop, obstacle->reason.block))
        loop = forest->loops[loop].parent;
    bool repeats = forest->innermost[obstacle->reason.block] != LOOP_ROOT;
    return (uint32_t)(obstacle->weight != ONLY_BUSY) << 31 |
           (uint32_t)(obstacle->bundle == neighbour) << 30 |
           (uint32_t)(obstacle->spilled == spilled) << 29 | forest->loops[loop].depth << 2 |
           (repeats ? 2 : borders(obstacle, point));
}

static obstacle_vec obstacles_near(const reasoner *a, var_id leader, ra_point point)
{
    const obstacle_vec *all = &a->notes->obstacles[leader];
    if (!a->hurried || all->len <= 2 * NEAREST)
        return *all;
    uint32_t low = PARTITION_POINT(i, NEAREST, all->len - NEAREST, all->at[i].from < point);
    return (obstacle_vec){all->at + low - NEAREST, 2 * NEAREST, 0};
}

/* SPILLED asks for why the variable is in memory, and not why it changes registers.  */
static ra_reason obstacle_for(const reasoner *a, var_id leader, ra_point point, bool spilled)
{
    obstacle_vec near = obstacles_near(a, leader, point);
    bundle_id neighbour = NO_ID;
    VEC_EACH (obstacle, near)
        if (obstacle->spilled == spilled && borders(obstacle, point))
            neighbour = obstacle->bundle;
    const ra_obstacle *best = NULL;
    uint32_t highest = 0;
    VEC_EACH (obstacle, near) {
        uint32_t merit = relevance(a, obstacle, point, neighbour, spilled);
        if (!best || merit > highest || (merit == highest && ra_is_worse(obstacle, best))) {
            best = obstacle;
            highest = merit;
        }
    }
    /* A variable that was never spilled or divided has no edits of its own.  */
    return best ? best->reason
                : (ra_reason){RA_WHY_UNTRIED, .block = block_at(a->s, point), .insn = NO_ID};
}

static ra_reason_kind why_not_joined(const ra_state *s, const ra_step *step)
{
    const ra_access *sides = &s->accesses.at[step->first_access];
    if (sides[0].var < RA_REGS || sides[1].var < RA_REGS)
        return RA_WHY_FIXED;
    if (s->vars.at[sides[0].var].bank != s->vars.at[sides[1].var].bank)
        return RA_WHY_BANKS;
    switch (step->refusal) {
    case REFUSED_OVERLAP:
        return RA_WHY_OVERLAP;
    case REFUSED_LANES:
        return RA_WHY_TUPLE;
    case REFUSED_REGISTERS:
        return RA_WHY_CONSTRAINT;
    default:
        return RA_WHY_UNTRIED;
    }
}

/* The instruction that next works on TARGET in place while SOURCE lives on, or NO_ID.  */
static insn_id overwriter(const ra_state *s, step_id copy, var_id source, var_id target)
{
    const ref_vec *refs = &s->vars.at[target].refs;
    uint32_t next = first_ref_from(refs, copy + 1);
    if (next == refs->len)
        return NO_ID;
    ra_ref ref = refs->at[next];
    bool in_place = s->steps.at[ref.step].block == s->steps.at[copy].block &&
                    s->accesses.at[ref.access].role & RA_READ &&
                    s->accesses.at[ref.access].role & RA_WRITE;
    return in_place && is_live_at(&s->vars.at[source], write_point(ref.step))
               ? s->steps.at[ref.step].insn
               : NO_ID;
}

static ra_reason narrowest_operand(const reasoner *a, var_id id)
{
    const ra_state *s = a->s;
    const ra_var *var = &s->vars.at[id];
    ra_reason *reason = &a->narrowest[id];
    if (reason->kind)
        return *reason;
    *reason = (ra_reason){RA_WHY_CONSTRAINT, .by_choice = true, .available = RA_BANK_SIZE + 1};
    VEC_EACH (ref, var->refs) {
        ra_mask regs = s->accesses.at[ref->access].starts & s->problem->allocatable[var->bank];
        if ((uint32_t)__builtin_popcount(regs) >= reason->available)
            continue;
        reason->available = (uint32_t)__builtin_popcount(regs);
        reason->block = s->steps.at[ref->step].block;
        reason->insn = s->steps.at[ref->step].insn;
    }
    return *reason;
}

static ra_reason reason_for_copy(const reasoner *a, step_id id)
{
    const ra_state *s = a->s;
    const ra_step *step = &s->steps.at[id];
    var_id source = s->vars.at[s->accesses.at[step->first_access].var].leader;
    var_id target = s->vars.at[s->accesses.at[step->first_access + 1].var].leader;
    ra_reason_kind kind = why_not_joined(s, step);
    insn_id tied = kind == RA_WHY_OVERLAP ? overwriter(s, id, source, target) : NO_ID;
    if (tied != NO_ID)
        return (ra_reason){RA_WHY_TIE, .block = step->block, .insn = tied};
    if (kind != RA_WHY_CONSTRAINT)
        return (ra_reason){(uint8_t)kind, .block = step->block, .insn = step->insn};
    ra_reason first = narrowest_operand(a, target), second = narrowest_operand(a, source);
    return second.available < first.available ? second : first;
}

static ra_reason reason_for_edit(const reasoner *a, const ra_action *action)
{
    ra_state *s = a->s;
    ra_edit_site *site = VEC_ADD(s->pool, s->edit_sites);
    *site = (ra_edit_site){action->step - (action->turn == TURN_STORE), action->var, NO_ID};
    if (action->kind != RA_EDIT_MOVE || action->turn != TURN_STEP)
        return obstacle_for(a, action->var, read_point(site->step), action->turn != TURN_MOVE);
    site->copy = s->vars.at[s->accesses.at[s->steps.at[site->step].first_access + 1].var].leader;
    return reason_for_copy(a, site->step);
}

static int by_place(const void *left, const void *right)
{
    const ra_obstacle *a = left, *b = right;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    return a->bundle < b->bundle ? -1 : a->bundle > b->bundle;
}

void ra_give_reasons(ra_state *s)
{
    reasoner a = {s, ra_notes_of(s), false, ARENA_ZERO(s->pool, ra_reason, s->vars.len)};
    ra_answer *answer = s->answer;
    uint64_t looks = 0;
    VEC_EACH (action, a.notes->actions)
        looks += a.notes->obstacles[action->var].len;
    a.hurried = looks > BASE_LOOKS + (uint64_t)2 * NEAREST * answer->n_edits;
    for (obstacle_vec *own = a.notes->obstacles; own != a.notes->obstacles + s->vars.len; own++)
        if (a.hurried && own->len > 2 * NEAREST)
            qsort(own->at, own->len, sizeof *own->at, by_place);
    answer->edit_reasons = ARENA_RAW(s->pool, ra_reason, answer->n_edits);
    for (uint32_t i = 0; i < answer->n_edits; i++)
        answer->edit_reasons[i] = reason_for_edit(&a, &a.notes->actions.at[i]);
    answer->copy_reasons = ARENA_ZERO(s->pool, ra_reason, s->problem->n_insns);
    for (step_id id = 0; id < s->steps.len; id++) {
        const ra_step *step = &s->steps.at[id];
        if (step->kind == STEP_COPY && step->is_insn && s->fate[step->insn] != RA_REMOVED)
            answer->copy_reasons[step->insn] = reason_for_copy(&a, id);
    }
}
