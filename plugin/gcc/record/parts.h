/* What the parts of the explanation share.  Strings come from the arena that is named.  */
#pragma once

#include "gcc/flow.h"
#include "gcc/ra/stack.h"
#include "gcc/record/json.h"
#include "gcc/record.h"

extern "C" {
#include "core/explain/account.h"
}

/* names.cc: code and values as their author knows them.  */
const char *words(arena *pool, const char *format, ...) ATTRIBUTE_PRINTF_2;

/* For code inlined from a system header, where it was called.  May be UNKNOWN_LOCATION.  */
location_t user_location(const rtx_insn *insn);

/* "line 7", or "other.h:7" if a remark at FROM is in another file.  */
const char *name_line(arena *pool, location_t where, location_t from);

/* What the source calls the variable or member EXPRESSION, or null.  */
const char *user_name(arena *pool, tree expression);

/* Null for an indirect call.  */
const char *callee_name(arena *pool, const rtx_insn *call);

/* result.cc: the name of the variable that the function returns, or null.  */
const char *result_name(void);

/* traffic.cc  */
struct traffic {
    unsigned spills, reloads;
    float cost; /* How many of them one call runs.  */
};

/* Appends the spill slots that INSN names to SLOTS.  Gives true if it stores to one.  */
bool find_spill_slots(const rtx_insn *insn, vec<const_rtx> *slots);

traffic measure_traffic(void);

/* subject.cc: one allocation, with all that is needed to describe it.  */
struct value_facts {
    const char *name; /* Null for a temporary.  */
    const char *what; /* Of a temporary, such as "an induction variable".  */
    location_t origin;
};

struct subject {
    const reading *r;
    arena *pool;
    why_account account;
    value_facts *values;
    location_t *insn_places, *block_places, *loop_places; /* None of them is unknown.  */
};

extern const char *const bank_names[RA_BANKS];

subject study_allocation(const reading *r, const ra_allocation *result);
location_t place_of(const subject *s, block_id block, insn_id insn);

/* Such as "'sum'" or "a temporary from line 7", for a remark at FROM.  */
const char *describe_value(const subject *s, value_id value, location_t from);

/* causes.cc: an event's reason in words.  */
struct cause {
    const char *kind; /* As the record spells it.  */
    const char *callee;
    const char *culprit; /* Such as "the call to 'f' at line 7".  May be null.  */
    const char *text;    /* A clause, in which "it" is the variable.  */
};

cause describe_cause(const subject *s, const why_event *event, location_t from);

/* Such as "35 vector registers WHERE, and 32 exist".  */
const char *count_shortage(const subject *s, const why_event *event, const char *where);

/* remarks.cc  */
struct remark {
    const char *kind, *cause; /* As the record spells them.  */
    location_t where;
    float cost;
    const char *text;
    uint32_t variable;  /* Or NO_ID.  */
    float outranks = 0; /* A cost that it goes before, though its own is less.  */
    id_vec events = {}; /* Those that it covers, but for a loop's summary.  */
};

void publish_remark(const remark *r);

/* allocation.cc  */
void record_allocation(const subject *s, const stack_layout *stack);

/* How the record spells the slot at OFFSET from the soft frame pointer.  Null if the allocation
   was not ours.  */
const char *name_slot(arena *pool, poly_int64 offset);

/* assembly.cc: appends the instructions and jump targets among the lines from START up to END.  */
void add_code_lines(json::array *lines, const char *start, const char *end);

/* record.cc: the current function's part of the record.  */
struct function_page {
    json::object *object;
    json::array *remarks, *assembly;
    vec<const char *> files;
    hash_map<nofree_string_hash, unsigned> *file_numbers;
    const char *frame_base; /* The register that slots are reached from, or null.  */
    poly_int64 locals_offset;
    arena scratch;
    bool has_frameless_code; /* By the plan of our own epilogue pass.  */
};

extern function_page page;

/* Sets KEY in OBJECT, unless WHERE is unknown.  */
void set_location(json::object *object, const char *key, location_t where);
