/* Puts the reason that the allocator noted into words.  docs/remarks.md lists them.  */
#include "gcc/gcc.h"

#include "gcc/record/parts.h"

struct cause_writer {
    const subject *s;
    arena *pool;
    const why_event *event;
    const ra_reason *reason;
    const char *bank, *line;
    const rtx_insn *insn; /* May be null.  */
};

static cause name_culprit(const cause_writer *w)
{
    cause found = {"instruction", nullptr, "the instruction", nullptr};
    if (w->insn && CALL_P(w->insn)) {
        found.kind = "call";
        found.callee = callee_name(w->pool, w->insn);
        found.culprit =
            found.callee ? words(w->pool, "the call to '%s'", found.callee) : "the indirect call";
    } else if (w->insn && asm_noperands(PATTERN(w->insn)) >= 0) {
        found.kind = "asm";
        found.culprit = "the asm statement";
    }
    found.culprit = words(w->pool, "%s at %s", found.culprit, w->line);
    return found;
}

static const char *what_survives(const cause_writer *w, const char *what)
{
    unsigned left = w->reason->available;
    bool in_part = w->bank == bank_names[RA_VECTOR] && w->reason->kind == RA_WHY_CLOBBER &&
                   w->s->account.variables.at[w->event->variable].width > RA_8_BYTES;
    if (!left)
        return words(w->pool, "no %s register survives %s%s", w->bank, what,
                     in_part && CALL_P(w->insn) ? " whole" : "");
    if (w->reason->by_choice)
        return "this costs less than a callee-saved register would";
    if (w->reason->needed > left)
        return words(w->pool, "%u values compete for the %u %s register%s that survive%s %s",
                     w->reason->needed, left, w->bank, left > 1 ? "s" : "", left > 1 ? "" : "s",
                     what);
    return words(w->pool, "none of the %s registers that survive %s is free", w->bank, what);
}

static cause describe_clobber(const cause_writer *w)
{
    cause found = name_culprit(w);
    const char *rest = what_survives(w, CALL_P(w->insn) ? "a call" : "it");
    if (CALL_P(w->insn) && cfun->calls_setjmp && find_reg_note(w->insn, REG_SETJMP, NULL_RTX)) {
        found.kind = "setjmp";
        rest = "no register survives a second return from that";
    } else if (CALL_P(w->insn) && cfun->has_nonlocal_label) {
        found.kind = "nonlocal-goto";
        rest = "no register survives a non-local goto back from there";
    }
    found.text = words(w->pool, "it is live across %s, and %s", found.culprit, rest);
    return found;
}

static cause describe_arrival(const cause_writer *w)
{
    cause found = name_culprit(w);
    bool throws = false;
    for (edge e : w->s->r->block_origins.at[w->reason->block].block->succs)
        throws |= e->flags & EDGE_EH;
    const char *way = throws               ? "an exception"
                      : cfun->calls_setjmp ? "a longjmp"
                                           : "a non-local goto";
    found.kind = throws ? "exception" : cfun->calls_setjmp ? "setjmp" : "nonlocal-goto";
    found.culprit = words(w->pool, "%s from %s", way, found.culprit);
    found.text =
        words(w->pool, "it is needed after %s, and %s", found.culprit, what_survives(w, "that"));
    return found;
}

static cause describe_operand(const cause_writer *w, const char *kind)
{
    cause found = name_culprit(w);
    found.kind = kind;
    if (w->reason->needed)
        found.text = words(w->pool, "%s takes %u consecutive registers, and no such run is free",
                           found.culprit, w->reason->needed);
    else if (w->reason->kind == RA_WHY_TUPLE)
        found.text = "it has another place in a run of consecutive registers than its copy has";
    else
        found.text = words(w->pool, "%s takes only %u of the %s registers%s", found.culprit,
                           w->reason->available, w->bank,
                           w->reason->by_choice ? "" : ", and none of those is free");
    return found;
}

static cause describe_fixed(const cause_writer *w)
{
    const reading *r = w->s->r;
    bool leaves = w->event->insn != NO_ID && r->insns.at[w->event->insn].n_operands &&
                  r->operands.at[r->insns.at[w->event->insn].first_operand].value < RA_REGS;
    const char *name = reg_names[gcc_regno((leaves ? w->event->to : w->event->from).index)];
    const char *text = leaves ? words(w->pool, "it must be passed in %s, and lives elsewhere", name)
                              : words(w->pool, "it arrives in %s, and lives elsewhere", name);
    return {"convention", nullptr, "the calling convention", text};
}

static cause plain(const char *kind, const char *text)
{
    return {kind, nullptr, nullptr, text};
}

const char *count_shortage(const subject *s, const why_event *event, const char *where)
{
    unsigned needed = event->reason.needed, available = event->reason.available;
    return words(s->pool, "%u %s register%s%s, and %u %s", needed,
                 bank_names[s->account.variables.at[event->variable].bank], needed > 1 ? "s" : "",
                 where, available,
                 available == RA_BANK_SIZE ? "exist"
                 : available == 1          ? "is available"
                                           : "are available");
}

cause describe_cause(const subject *s, const why_event *event, location_t from)
{
    const ra_reason *reason = &event->reason;
    cause_writer w = {s,
                      s->pool,
                      event,
                      reason,
                      bank_names[s->account.variables.at[event->variable].bank],
                      name_line(s->pool, place_of(s, reason->block, reason->insn), from),
                      reason->insn == NO_ID ? nullptr : s->r->insn_origins.at[reason->insn].insn};
    switch (reason->kind) {
    case RA_WHY_PRESSURE:
        return plain("pressure",
                     words(w.pool, "%s needs %s", w.line, count_shortage(s, event, "")));
    case RA_WHY_GAPS:
        return plain("pressure", words(w.pool, "no %s register is free for long enough around %s",
                                       w.bank, w.line));
    case RA_WHY_CLOBBER:
        return describe_clobber(&w);
    case RA_WHY_ARRIVAL:
        return describe_arrival(&w);
    case RA_WHY_CONSTRAINT:
        return describe_operand(&w, "constraint");
    case RA_WHY_TUPLE:
        return describe_operand(&w, "tuple");
    case RA_WHY_SAVE_COST:
        return plain("save-cost", "this costs less than one more callee-saved register would");
    case RA_WHY_FIXED:
        return describe_fixed(&w);
    case RA_WHY_BANKS:
        return plain("class", words(w.pool, "it is made in a %s register and used in a %s one",
                                    bank_names[event->from.index / RA_BANK_SIZE],
                                    bank_names[event->to.index / RA_BANK_SIZE]));
    case RA_WHY_OVERLAP:
        return plain("overlap", "one of the two changes while the other is still needed");
    case RA_WHY_TIE: {
        cause found = name_culprit(&w);
        return {"tie", nullptr, found.culprit,
                words(w.pool, "%s overwrites an input that is still needed", found.culprit)};
    }
    case RA_WHY_UNSTATED:
        return plain("unstated", "the allocator gave no reason");
    default:
        return plain("untried", "the allocator did not try to join the two");
    }
}
