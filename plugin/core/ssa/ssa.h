/* SSA form over the expression model.

   A *name* is what one assignment, or one phi function, leaves in a variable.  The code is never
   renamed.  Instead a client walks the dominator tree, reports each assignment, and asks for the
   name that a variable has at that point.  A variable that is set in parts gets a new name from
   each part.

   Phi functions stand at the closure of the dominance frontiers of a variable's assignments.  A
   variable that only one block assigns needs none: a read that this block does not dominate gets a
   *passing* name, which lasts only until the next barrier or block.  So do all the names of hard
   registers, and of every variable in a function that has hidden edges.  */
#pragma once

#include "core/cfg/dom.h"
#include "core/ssa/exprs.h"
#include "core/support/scoped_map.h"

typedef uint32_t name_id;

typedef struct ssa_name {
    var_id var;
    block_id block;
    insn_id insn; /* NO_ID unless an instruction made it.  */
    uint32_t era; /* That of a passing name, and otherwise NO_ID.  */
} ssa_name;

typedef struct ssa_form {
    const ex_function *fn;
    cfg_order order;
    dom_tree dom;
    /* Two more variables.  A store or a barrier assigns the first, and a call the second.  */
    var_id memory, calls;
    id_vec *phis; /* By block: the variables.  */

    VEC(ssa_name) names;
    scoped_map current;
    block_id block;
    uint32_t era;
} ssa_form;

void ssa_build(ssa_form *ssa, const ex_function *fn);

/* Moves on to BLOCK, which must be the next in the dominator tree's preorder.  */
void ssa_enter(ssa_form *ssa, block_id block);

/* Ends all passing names.  */
static inline void ssa_pass_barrier(ssa_form *ssa)
{
    ssa->era++;
}

name_id ssa_assign(ssa_form *ssa, var_id var, insn_id insn);

static inline bool ssa_is_current(const ssa_form *ssa, name_id name)
{
    return name != NO_ID && scoped_get(&ssa->current, ssa->names.at[name].var) == name &&
           (ssa->names.at[name].era == NO_ID || ssa->names.at[name].era == ssa->era);
}

/* Gives VAR a passing name.  */
name_id ssa_name_afresh(ssa_form *ssa, var_id var);

static inline name_id ssa_current(ssa_form *ssa, var_id var)
{
    name_id name = scoped_get(&ssa->current, var);
    return ssa_is_current(ssa, name) ? name : ssa_name_afresh(ssa, var);
}
