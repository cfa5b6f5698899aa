/* Numbers the function's scopes and the variables that are tracked.  */
#include "gcc/gcc.h"

#include "gcc/vartrack/vartrack.h"

enum { OUTERMOST = 0 };

/* A result is hidden, but a variable that is built in its place is found through it.  */
static bool is_local_variable(tree decl)
{
    if (TREE_CODE(decl) == RESULT_DECL)
        return !DECL_IGNORED_P(decl) || cfun->returns_struct;
    return (VAR_P(decl) || TREE_CODE(decl) == PARM_DECL) && !is_global_var(decl) &&
           !DECL_IGNORED_P(decl);
}

tree whole_variable(tree decl)
{
    tree whole = VAR_P(decl) && DECL_HAS_DEBUG_EXPR_P(decl) ? DECL_DEBUG_EXPR(decl) : NULL_TREE;
    return whole && !DECL_P(whole) ? get_base_address(whole) : whole;
}

bool is_worth_tracking(tree decl)
{
    if (TREE_CODE(decl) == DEBUG_EXPR_DECL)
        return true;
    tree whole = whole_variable(decl);
    return is_local_variable(decl) && (!whole || is_local_variable(whole));
}

poly_int64 soft_pointer_offset(unsigned regno)
{
    poly_int64 own, entry;
    INITIAL_ELIMINATION_OFFSET(regno, STACK_POINTER_REGNUM, own);
    INITIAL_ELIMINATION_OFFSET(ARG_POINTER_REGNUM, STACK_POINTER_REGNUM, entry);
    return own - entry;
}

bool is_in_frame(const_rtx x, poly_int64 *offset)
{
    rtx base = x && MEM_P(x) ? strip_offset(XEXP(x, 0), offset) : NULL_RTX;
    if (base != frame_pointer_rtx && base != arg_pointer_rtx)
        return false;
    *offset += soft_pointer_offset(REGNO(base));
    return true;
}

static vt_place add_variable(tracking *t, tree decl, vt_scope_id scope)
{
    vt_place place = vt_first_slot(&t->fn);
    VEC_PUSH(t->fn.pool, t->variables, {decl, NO_ID, 0});
    VEC_PUSH(t->fn.pool, t->fn.variables, scope);
    t->numbers.put(decl, place);
    return place;
}

/* A variable without a name may be the bound of an array, which any scope can ask for.  */
static void number_scope(tracking *t, tree block, vt_scope_id parent)
{
    vt_scope_id scope = t->fn.scopes.len;
    VEC_PUSH(t->fn.pool, t->fn.scopes, {parent, 0});
    t->numbers.put(block, scope);
    for (tree decl = BLOCK_VARS(block); decl; decl = DECL_CHAIN(decl))
        if (is_worth_tracking(decl) && !whole_variable(decl) && !t->numbers.get(decl))
            add_variable(t, decl, DECL_NAME(decl) ? scope : +OUTERMOST);
    for (tree inner = BLOCK_SUBBLOCKS(block); inner; inner = BLOCK_CHAIN(inner))
        number_scope(t, inner, scope);
    t->fn.scopes.at[scope].end = t->fn.scopes.len;
}

void number_scopes(tracking *t)
{
    number_scope(t, DECL_INITIAL(current_function_decl), OUTERMOST);
}

vt_scope_id scope_at(tracking *t, location_t location)
{
    tree block = LOCATION_BLOCK(location);
    uint32_t *scope = block ? t->numbers.get(block) : nullptr;
    return scope ? *scope : +OUTERMOST;
}

vt_place place_of(tracking *t, tree decl)
{
    if (uint32_t *place = t->numbers.get(decl))
        return *place;
    if (!is_worth_tracking(decl))
        return NO_ID;
    tree whole = whole_variable(decl);
    vt_place whole_place = whole ? place_of(t, whole) : NO_ID;
    vt_place place = add_variable(t, decl, TREE_CODE(decl) == DEBUG_EXPR_DECL ? NO_ID : +OUTERMOST);
    variable_at(t, place)->whole = whole_place;
    return place;
}

void widen_scope(tracking *t, tree decl)
{
    if (vt_place place = place_of(t, decl); place != NO_ID)
        t->fn.variables.at[place - VT_FIRST_VARIABLE] = OUTERMOST;
}

/* A debugger shows the variables of a scope without code in the scope around it.  */
void settle_scopes(tracking *t)
{
    vt_function *fn = &t->fn;
    bool *has_code = ARENA_ZERO(fn->pool, bool, fn->scopes.len);
    has_code[OUTERMOST] = true;
    VEC_EACH (step, fn->steps)
        for (vt_scope_id s = step->scope; s != NO_ID && !has_code[s]; s = fn->scopes.at[s].parent)
            has_code[s] = true;
    for (uint32_t i = 0; i < fn->variables.len; i++) {
        vt_scope_id *scope = &fn->variables.at[i];
        if (vt_place whole = t->variables.at[i].whole; whole != NO_ID)
            *scope = fn->variables.at[whole - VT_FIRST_VARIABLE];
        while (*scope != NO_ID && !has_code[*scope])
            *scope = fn->scopes.at[*scope].parent;
    }
}
