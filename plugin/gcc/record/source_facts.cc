/* Tells the core what the source says of the place that an event's reason names.  */
#include "gcc/gcc.h"

#include "gcc/record/parts.h"

extern "C" {
#include "core/explain/causes.h"
}

const char *count_shortage(const subject *s, const why_event *event, const char *where)
{
    return why_count_shortage(
        &event->reason, bank_names[s->account.variables.at[event->variable].bank], where, s->pool);
}

static bool throws(basic_block block)
{
    for (edge e : block->succs)
        if (e->flags & EDGE_EH)
            return true;
    return false;
}

static const char *name_register(ra_location where)
{
    return where.kind == RA_IN_REG ? reg_names[gcc_regno(where.index)] : nullptr;
}

cause describe_cause(const subject *s, const why_event *event, location_t from)
{
    const reading *r = s->r;
    const ra_reason *reason = &event->reason;
    const rtx_insn *insn = reason->insn == NO_ID ? nullptr : r->insn_origins.at[reason->insn].insn;
    const ra_insn *own = event->insn == NO_ID ? nullptr : &r->insns.at[event->insn];
    basic_block block = r->block_origins.at[reason->block].block;
    why_scene scene = {};
    scene.line = name_line(s->pool, place_of(s, reason->block, reason->insn), from);
    scene.bank_names = bank_names;
    scene.from = name_register(event->from);
    scene.to = name_register(event->to);
    scene.is_call = insn && CALL_P(insn);
    scene.callee = scene.is_call ? callee_name(s->pool, insn) : nullptr;
    scene.is_asm = insn && asm_noperands(PATTERN(insn)) >= 0;
    scene.is_setjmp = scene.is_call && find_reg_note(insn, REG_SETJMP, NULL_RTX);
    scene.throws = reason->kind == RA_WHY_ARRIVAL && block && throws(block);
    scene.is_passed = own && own->n_operands && r->operands.at[own->first_operand].value < RA_REGS;
    scene.calls_setjmp = cfun->calls_setjmp;
    scene.has_nonlocal_label = cfun->has_nonlocal_label;
    why_cause why = why_describe(&s->account, event, &scene, s->pool);
    return {why.kind, why.callee, why.culprit, why.text};
}
