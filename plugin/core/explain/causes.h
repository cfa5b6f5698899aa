/* Puts the reason for an event into words.  docs/remarks.md lists them.  */
#pragma once

#include "core/explain/account.h"

/* What the source says of the place that a reason names, and of the event.  */
typedef struct why_scene {
    const char *line;              /* Such as "line 7".  */
    const char *callee;            /* Null unless the instruction is a direct call.  */
    const char *const *bank_names; /* By bank.  */
    const char *from, *to;         /* The registers of a copy.  */
    bool is_call, is_asm, is_setjmp;
    bool throws;                           /* An exception edge leaves the block.  */
    bool is_passed;                        /* The event is a copy to a hard register.  */
    bool calls_setjmp, has_nonlocal_label; /* Of the function.  */
} why_scene;

typedef struct why_cause {
    const char *kind; /* As the record spells it.  */
    const char *callee;
    const char *culprit; /* Such as "the call to 'f' at line 7".  May be null.  */
    const char *text;    /* A clause, in which "it" is the variable.  */
} why_cause;

why_cause why_describe(const why_account *account, const why_event *event, const why_scene *scene,
                       arena *pool);

/* Such as "35 vector registers WHERE, and 32 exist".  */
const char *why_count_shortage(const ra_reason *reason, const char *bank, const char *where,
                               arena *pool);
