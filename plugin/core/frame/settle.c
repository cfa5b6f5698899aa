#include "core/frame/settle.h"

#include "core/ra/model/ease.h"

enum { PREDICATES_PER_VECTOR = 8, VECTOR_ALIGNMENT = 16 };

static bool has_wide_vectors(const ra_allocation *done)
{
    for (value_id id = RA_REGS; id < done->problem->n_values; id++)
        if (done->bank_of[id] == RA_VECTOR &&
            done->problem->values[id].width[RA_VECTOR] == RA_16_BYTES)
            return true;
    for (uint32_t i = 0; i < done->answer.n_edits; i++)
        if (done->answer.edits[i].kind == RA_EDIT_MOVE &&
            done->answer.edits[i].width == RA_16_BYTES &&
            done->answer.edits[i].to >= RA_BANK_SIZE && done->answer.edits[i].from >= RA_BANK_SIZE)
            return true;
    return false;
}

/* The narrow slots, whose reach is shortest, come nearest the base.  */
static void lay_out(settlement *s, const stack_target *target)
{
    const ra_allocation *done = &s->allocation;
    stack_area areas[STACK_AREAS];
    for (unsigned width = 0; width < RA_WIDTHS; width++) {
        int64_t count = done->answer.n_slots[width];
        if (width == RA_SCALABLE_PREDICATE)
            count += -count & (PREDICATES_PER_VECTOR - 1);
        areas[RA_WIDTHS - 1 - width] =
            (stack_area){width, width < RA_16_BYTES ? 4U << width : VECTOR_ALIGNMENT,
                         stack_plus((stack_offset){0}, target->slot_size[width], count)};
    }
    areas[STACK_BOUNCE] = (stack_area){STACK_BOUNCE, VECTOR_ALIGNMENT, {0}};
    if (target->bounces && has_wide_vectors(done))
        areas[STACK_BOUNCE].size = target->slot_size[RA_16_BYTES];
    ra_mask used[RA_BANKS];
    memcpy(used, done->used, sizeof used);
    used[RA_GENERAL] |= s->reserved;
    s->frame = target->lay_out(target, areas, used);
}

static bool is_near(const settlement *s, const stack_target *target, unsigned bank, unsigned width,
                    stack_offset offset)
{
    return target->reaches((stack_access){NULL, target->slot_mode[bank][width], 0},
                           stack_plus(offset, s->frame.locals, 1));
}

static bool can_bounce(const settlement *s, const stack_target *target)
{
    return !target->bounces ||
           is_near(s, target, RA_VECTOR, RA_16_BYTES, s->frame.areas[STACK_BOUNCE]);
}

/* A general register that is being loaded can hold its own address.  */
static bool edit_reaches(const settlement *s, const stack_target *target, const ra_edit *edit)
{
    ra_reg reg = edit->kind == RA_EDIT_STORE ? edit->from : edit->to;
    if (edit->kind == RA_EDIT_MOVE)
        return reg < RA_BANK_SIZE || edit->width != RA_16_BYTES || can_bounce(s, target);
    return edit->kind == RA_EDIT_REMAT || (edit->kind == RA_EDIT_LOAD && reg < RA_BANK_SIZE) ||
           is_near(
               s, target, reg / RA_BANK_SIZE, edit->width,
               stack_plus(s->frame.areas[edit->width], target->slot_size[edit->width], edit->slot));
}

/* A copy that is kept may bounce as well.  */
static bool edits_reach(const settlement *s, const stack_target *target)
{
    const ra_allocation *done = &s->allocation;
    if (s->reserved)
        return true;
    for (uint32_t i = 0; i < done->answer.n_edits; i++)
        if (!done->spare_at_edit[i] && !edit_reaches(s, target, &done->answer.edits[i]))
            return false;
    for (insn_id i = 0; target->bounces && i < done->problem->n_insns; i++)
        if (done->problem->insns[i].kind == RA_INSN_COPY && done->answer.fate[i] != RA_REMOVED &&
            !done->spare_before[i] &&
            done->answer.regs[done->problem->insns[i].first_operand] >= RA_BANK_SIZE &&
            !can_bounce(s, target))
            return false;
    return true;
}

/* Routes the far sites through spare registers, or else THROUGH_VALUES that are yet to be allocated.
   Gives the first instruction that has too few spare ones, or NO_ID.  */
static insn_id route_sites(settlement *s, const stack_target *target, bool through_values,
                           arena *pool)
{
    const ra_allocation *done = &s->allocation;
    stack_insn insn = {target->reaches, .locals = s->frame.locals, .arguments = s->frame.arguments};
    stack_route *routes = NULL;
    for (uint32_t first = 0; first < target->n_sites; first += insn.count) {
        insn.sites = target->sites + first;
        insn_id id = insn.sites->insn;
        for (insn.count = 1;
             first + insn.count < target->n_sites && insn.sites[insn.count].insn == id;)
            insn.count++;
        insn.alternative = done->answer.alternative[id];
        if (done->answer.fate[id] == RA_REMOVED || stack_is_near(&insn))
            continue;
        if (!routes) {
            routes = ARENA_RAW(pool, stack_route, target->n_sites);
            for (uint32_t i = 0; i < target->n_sites; i++)
                routes[i] = (stack_route){.reg = RA_NO_REG};
        }
        ra_mask spare = through_values ? ~0U : done->spare_before[id] | s->reserved;
        if (through_values && insn.sites->in_asm)
            stack_share_anchors(&insn, routes + first);
        else if (!stack_find_routes(&insn, spare, routes + first))
            return id;
    }
    s->routes = routes;
    return NO_ID;
}

/* A general register that no instruction names itself, or 0.  One that needs no save is best.  */
static ra_mask next_reserved(const ra_problem *problem)
{
    ra_mask unnamed = problem->allocatable[RA_GENERAL];
    for (const ra_operand *o = problem->operands; o != problem->operands + problem->n_operands; o++)
        if (o->value < RA_BANK_SIZE)
            unnamed &= ~ra_operand_regs(o, (ra_reg)o->value);
    ra_mask unsaved = unnamed & ~problem->preserved[RA_GENERAL];
    ra_mask choices = unsaved ? unsaved : unnamed;
    return choices & -choices;
}

settlement stack_settle(const ra_problem *given, const ra_request *request,
                        const stack_target *target, arena *pool)
{
    ra_problem *problem = ARENA_RAW(pool, ra_problem, 1);
    *problem = *given;
    for (settlement s = {0};; s.repeats++) {
        s.allocation = ra_allocate(problem, request, pool);
        s.stranded = NO_ID;
        if (s.allocation.fault)
            return s;
        if (s.allocation.answer.impossible != NO_ID) {
            if (!ra_ease(problem, s.allocation.answer.impossible, pool))
                return s;
            continue;
        }
        lay_out(&s, target);
        s.stranded = route_sites(&s, target, false, pool);
        if (s.stranded != NO_ID)
            route_sites(&s, target, true, pool);
        else if (edits_reach(&s, target))
            return s;
        ra_mask reserved = next_reserved(problem);
        s.out_of_reach = !reserved || s.stranded != NO_ID;
        if (s.out_of_reach)
            return s;
        s.reserved |= reserved;
        problem->allocatable[RA_GENERAL] &= ~reserved;
    }
}
