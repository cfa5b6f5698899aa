/* Guaranteed tail calls.  A *marked* call is one that `#pragma rtlbe musttail' stands before.  It
   carries GCC's own flag for that from the front end to the expander, through LTO too.

   pragma.cc           the pragma and its macro: finds the call in the `return', and marks it
   tail_lowering.cc    moves the call out of every scope, or says what must still run after it
   tail_fit.cc         whether the callee's convention and arguments fit the caller's
   tail_guards.cc      keeps GCC's inliner and tree passes from losing or spoiling a mark
   tail_position.cc    what follows the call once those passes have run
   tail_expansion.cc   rewrites the call into a form that GCC's expander always makes a jump
   tail_proof.cc       the rules of `verify'

   GCC 15's attribute `musttail' sets the same flag, so the two can be mixed and inlined into each
   other.  A function without the pragma is left to GCC.  */
#pragma once

#include "gimple.h"
#include "gimple-iterator.h"
#include "stringpool.h"
#include "attribs.h"

#include "gcc/compat/musttail.h"

/* The pragma leaves a hint for branch prediction with this predictor, as no front end does.  No
   other statement passes through templates and constant expressions unchanged.  Once the call is
   marked, the hint has the call's location, so that lowering can see that the mark has arrived.  */
constexpr br_predictor PRAGMA_PREDICTOR = PRED_NO_PREDICTION;
constexpr prediction PRAGMA_PENDING = TAKEN, PRAGMA_OBEYED = NOT_TAKEN;

/* The attribute of a function with a marked call, and of the type of a call that is rewritten.  */
constexpr char MUSTTAIL_ATTRIBUTE[] = "rtlbe musttail";

inline bool is_marked(const gimple *statement)
{
    const gcall *call = dyn_cast<const gcall *>(statement);
    return call && gimple_call_must_tail_p(call);
}

inline bool has_marked_calls(const_tree function)
{
    return lookup_attribute(MUSTTAIL_ATTRIBUTE, DECL_ATTRIBUTES(function));
}

inline bool returns_in_memory(tree function)
{
    return DECL_BY_REFERENCE(DECL_RESULT(function)) ||
           aggregate_value_p(DECL_RESULT(function), function);
}

/* Unlike GCC's own test, this does not mind that GCC writes some calls with the wrong types.  */
inline bool calls_built_in(const gimple *statement, built_in_function code)
{
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    return callee && fndecl_built_in_p(callee, code);
}

/* Calls VISIT on each call in the current function.  */
template <typename visitor> void for_each_call(visitor visit)
{
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (gcall *call = dyn_cast<gcall *>(gsi_stmt(at)))
                visit(call);
}

/* pragma.cc.  */

void refuse_stray_pragma(location_t where);

/* tail_lowering.cc.  */

void tail_lowering_install(const char *plugin_name);

/* tail_fit.cc.  */

struct tail_call_plan {
    /* For each argument that is passed as the address of a copy, the parameter whose copy it takes
       over.  Null for the others.  */
    auto_vec<tree> homes;
    bool overwrites_parameters; /* It has such an argument, or one on the stack.  */
};

/* Fills PLAN for CALL in the current function.  False if they do not fit, which is then an error.  */
bool plan_tail_call(const gcall *call, tail_call_plan *plan);

/* tail_guards.cc.  */

void tail_guards_install(const char *plugin_name);

/* Gives FUNCTION the attribute, and keeps it from being cloned, split or merged with another.  */
void note_marked_calls(tree function);

/* tail_position.cc.  */

/* True if nothing that matters follows CALL, once the profile's counters have been updated before
   it instead.  False after an error.  */
bool secure_tail_position(gcall *call);

/* True if STATEMENT updates a counter of -fprofile-arcs.  */
bool updates_profile(const gimple *statement);

/* tail_expansion.cc.  */

void tail_expansion_install(void);

/* tail_proof.cc.  */

void tail_proof_install(const char *plugin_name);

/* Under verify, checks that the code after CALL can be dropped.  */
void prove_nothing_follows(const gcall *call);
