#include "core/explain/causes.h"

#include "core/support/format.h"

typedef struct cause_writer {
    const why_scene *scene;
    arena *pool;
    const why_event *event;
    const ra_reason *reason;
    const why_variable *variable;
    const char *bank;
} cause_writer;

static why_cause name_culprit(const cause_writer *w)
{
    why_cause found = {"instruction", NULL, "the instruction", NULL};
    if (w->scene->is_call) {
        found.kind = "call";
        found.callee = w->scene->callee;
        found.culprit = found.callee ? arena_printf(w->pool, "the call to '%s'", found.callee)
                                     : "the indirect call";
    } else if (w->scene->is_asm) {
        found.kind = "asm";
        found.culprit = "the asm statement";
    }
    found.culprit = arena_printf(w->pool, "%s at %s", found.culprit, w->scene->line);
    return found;
}

static const char *what_survives(const cause_writer *w, const char *what)
{
    unsigned left = w->reason->available;
    bool in_part = w->variable->bank == RA_VECTOR && w->reason->kind == RA_WHY_CLOBBER &&
                   w->variable->width > RA_8_BYTES;
    if (!left)
        return arena_printf(w->pool, "no %s register survives %s%s", w->bank, what,
                            in_part && w->scene->is_call ? " whole" : "");
    if (w->reason->by_choice)
        return "this costs less than a callee-saved register would";
    if (w->reason->needed > left)
        return arena_printf(w->pool, "%u values compete for the %u %s register%s that survive%s %s",
                            w->reason->needed, left, w->bank, left > 1 ? "s" : "",
                            left > 1 ? "" : "s", what);
    return arena_printf(w->pool, "none of the %s registers that survive %s is free", w->bank, what);
}

static why_cause describe_clobber(const cause_writer *w)
{
    why_cause found = name_culprit(w);
    const char *rest = what_survives(w, w->scene->is_call ? "a call" : "it");
    if (w->scene->is_setjmp && w->scene->calls_setjmp) {
        found.kind = "setjmp";
        rest = "no register survives a second return from that";
    } else if (w->scene->is_call && w->scene->has_nonlocal_label) {
        found.kind = "nonlocal-goto";
        rest = "no register survives a non-local goto back from there";
    }
    found.text = arena_printf(w->pool, "it is live across %s, and %s", found.culprit, rest);
    return found;
}

static why_cause describe_arrival(const cause_writer *w)
{
    why_cause found = name_culprit(w);
    bool throws = w->scene->throws;
    const char *way = throws                   ? "an exception"
                      : w->scene->calls_setjmp ? "a longjmp"
                                               : "a non-local goto";
    found.kind = throws ? "exception" : w->scene->calls_setjmp ? "setjmp" : "nonlocal-goto";
    found.culprit = arena_printf(w->pool, "%s from %s", way, found.culprit);
    found.text = arena_printf(w->pool, "it is needed after %s, and %s", found.culprit,
                              what_survives(w, "that"));
    return found;
}

static why_cause describe_operand(const cause_writer *w, const char *kind)
{
    why_cause found = name_culprit(w);
    found.kind = kind;
    if (w->reason->needed)
        found.text =
            arena_printf(w->pool, "%s takes %u consecutive registers, and no such run is free",
                         found.culprit, w->reason->needed);
    else if (w->reason->kind == RA_WHY_TUPLE)
        found.text = "it has another place in a run of consecutive registers than its copy has";
    else
        found.text = arena_printf(w->pool, "%s takes only %u of the %s registers%s", found.culprit,
                                  w->reason->available, w->bank,
                                  w->reason->by_choice ? "" : ", and none of those is free");
    return found;
}

static why_cause describe_fixed(const cause_writer *w)
{
    const char *text =
        w->reason->by_choice ? "the register that it is passed in is free only part of the time"
        : w->scene->is_passed
            ? arena_printf(w->pool, "it must be passed in %s, and lives elsewhere", w->scene->to)
            : arena_printf(w->pool, "it arrives in %s, and lives elsewhere", w->scene->from);
    return (why_cause){"convention", NULL, "the calling convention", text};
}

static why_cause plain(const char *kind, const char *text)
{
    return (why_cause){kind, NULL, NULL, text};
}

const char *why_count_shortage(const ra_reason *reason, const char *bank, const char *where,
                               arena *pool)
{
    unsigned needed = reason->needed, available = reason->available;
    return arena_printf(pool, "%u %s register%s%s, and %u %s", needed, bank, needed > 1 ? "s" : "",
                        where, available,
                        available == RA_BANK_SIZE ? "exist"
                        : available == 1          ? "is available"
                                                  : "are available");
}

why_cause why_describe(const why_account *account, const why_event *event, const why_scene *scene,
                       arena *pool)
{
    const ra_reason *reason = &event->reason;
    const why_variable *variable = &account->variables.at[event->variable];
    cause_writer w = {scene, pool, event, reason, variable, scene->bank_names[variable->bank]};
    switch (reason->kind) {
    case RA_WHY_PRESSURE:
        return plain("pressure", arena_printf(w.pool, "%s needs %s", scene->line,
                                              why_count_shortage(reason, w.bank, "", pool)));
    case RA_WHY_GAPS:
        return plain("pressure",
                     arena_printf(w.pool, "no %s register is free for long enough around %s",
                                  w.bank, scene->line));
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
        return plain("class",
                     arena_printf(w.pool, "it is made in a %s register and used in a %s one",
                                  scene->bank_names[event->from.index / RA_BANK_SIZE],
                                  scene->bank_names[event->to.index / RA_BANK_SIZE]));
    case RA_WHY_OVERLAP:
        return plain("overlap", "one of the two changes while the other is still needed");
    case RA_WHY_TIE: {
        why_cause found = name_culprit(&w);
        return (why_cause){
            "tie", NULL, found.culprit,
            arena_printf(w.pool, "%s overwrites an input that is still needed", found.culprit)};
    }
    case RA_WHY_UNSTATED:
        return plain("unstated", "the allocator gave no reason");
    default:
        return plain("untried", "the allocator did not try to join the two");
    }
}
