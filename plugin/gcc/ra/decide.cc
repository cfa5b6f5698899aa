#include "gcc/gcc.h"

#include "gcc/options.h"
#include "gcc/ra/decide.h"
#include "gcc/ra/legalise.h"
#include "gcc/record.h"
#include "gcc/shadow.h"

extern "C" {
#include "core/check/answer.h"
#include "core/ra/model/print.h"
#include "core/ra/model/text.h"
#include "core/support/format.h"
}

static const ra_allocator *library;

bool ra_load_library(void)
{
    arena pool = {};
    const char *why = nullptr;
    if (options.allocator_path &&
        !(library = ra_load_allocator(options.allocator_path, &why, &pool)))
        error("rtlbe: cannot load the allocator: %s", why);
    arena_release(&pool);
    return !why;
}

/* Appends to TEXT what WRITE writes.  */
template <typename writer> static void capture(vec<char> *text, writer write)
{
    char *bytes = nullptr;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    if (out)
        write(out);
    if (!out || fclose(out) || size > INT_MAX - text->length())
        fatal_error(UNKNOWN_LOCATION, "rtlbe: the problems do not fit in memory");
    text->safe_grow(text->length() + size);
    memcpy(text->end() - size, bytes, size);
    free(bytes);
}

void ra_write_problems(void)
{
    if (!wants_side_files())
        return;
    auto_vec<char> text;
    capture(&text, ra_write_header);
    text.safe_splice(own_notebook.problems);
    capture(&text, ra_write_trailer);
    if (seen_error() || werrorcount ||
        !write_side_file(ACONCAT((aux_base_name, ".rtlbe.ra", nullptr)), text))
        remove_old_side_file(".rtlbe.ra");
}

static void keep_problem(const ra_allocation *done, arena *pool)
{
    if (own_notebook.problems.is_empty())
        remove_old_side_file(".rtlbe.ra");
    capture(&own_notebook.problems, [&](FILE *out) {
        ra_write_problem(out, done->problem, pool);
        ra_write_answer(out, done->problem, &done->answer, pool);
    });
}

static void report_fault(reading *r, const ra_allocation *done)
{
    name_problem(r);
    const char *where = "";
    if (done->faulty_insn != NO_ID)
        where = arena_printf(r->pool, " at i%u", done->faulty_insn);
    if (done->faulty_value < RA_REGS)
        where = arena_printf(r->pool, "%s for %s", where, reg_names[gcc_regno(done->faulty_value)]);
    else if (done->faulty_value != NO_ID)
        where = arena_printf(r->pool, "%s for %%%u, which is %s", where,
                             done->faulty_value - RA_REGS, r->fn.value_names[done->faulty_value]);
    report_verify_failure(done->faulty_insn == NO_ID ? nullptr
                                                     : r->insn_origins.at[done->faulty_insn].insn,
                          "the allocator '%s' is wrong%s: %s", done->allocator, where, done->fault);
}

static ra_request make_request(const reading *r, const pass_context *context,
                               const ra_allocator *allocator)
{
    return {allocator,
            allocator == library ? check_answer : nullptr,
            context->verify,
            r->debug_sites.len != 0,
            context->dump || explanation_wanted(),
            context->dump_flags & TDF_DETAILS ? context->dump : nullptr};
}

/* After a fault, which is an error, `fast' only carries the compiler to its end.  It also says
   whether a library is right to give up.  */
static stack_layout ask(reading *r, const pass_context *context, const ra_allocator *allocator)
{
    ra_request request = make_request(r, context, allocator);
    stack_layout stack = settle_stack(r, &request);
    ra_allocation *done = &stack.settled.allocation;
    if (!done->fault && (allocator != library || done->answer.impossible == NO_ID))
        return stack;
    request = make_request(r, context, &ra_fast);
    request.verify = false;
    stack_layout second = settle_stack(r, &request);
    if (!done->fault && second.settled.allocation.answer.impossible == NO_ID) {
        done->fault = "it finds no registers, though there are some";
        done->faulty_insn = done->answer.impossible;
    }
    if (done->fault)
        report_fault(r, done);
    return second;
}

/* The instruction that must change before the function can be allocated, or NO_ID.  */
static insn_id find_obstacle(const settlement *settled)
{
    if (!settled->out_of_reach)
        return settled->allocation.answer.impossible;
    if (settled->stranded == NO_ID)
        fatal_error(DECL_SOURCE_LOCATION(current_function_decl),
                    "rtlbe: no register is left for reaching the frame of %qD",
                    current_function_decl);
    return settled->stranded;
}

static void tell_of(const ra_allocation *done, const pass_context *context)
{
    if (done->retreats & RA_RETREAT_TO_FAST)
        note_retreat(RETREAT_TO_FAST);
    if (done->retreats & RA_RETREAT_TO_RANGES)
        note_retreat(RETREAT_TO_RANGES);
    if (done->retreats & RA_RETREAT_BUDGET_SPENT)
        note_retreat(RETREAT_BUDGET_SPENT);
    if (context->dump)
        ra_print(context->dump, done, context->scratch);
    if (options.problems)
        keep_problem(done, context->scratch);
}

stack_layout decide(reading *r, legaliser *fixes, const pass_context *context)
{
    bool best = context->effort == EFFORT_BEST || (context->effort == EFFORT_AUTO && optimize);
    const ra_allocator *allocator = library ? library : best ? &ra_best : &ra_fast;
    for (;;) {
        read_function(r, fixes, allocator != &ra_fast, context->scratch);
        if (context->dump || options.problems || library)
            name_problem(r);
        stack_layout stack = ask(r, context, allocator);
        insn_id obstacle = find_obstacle(&stack.settled);
        for (unsigned i = 0; i < stack.settled.repeats + (obstacle != NO_ID); i++)
            note_retreat(RETREAT_REPEATED);
        if (obstacle == NO_ID) {
            tell_of(&stack.settled.allocation, context);
            return stack;
        }
        if (stack.settled.out_of_reach)
            give_frame_bases(fixes, r, &stack.settled);
        else
            relieve_insn(fixes, r, obstacle);
    }
}
