/* Finds the declarations of the current function that may live in its frame.  Debug information
   is made from their RTL, so that must lose its virtual registers too.  */
#include "gcc/gcc.h"

#include "gcc/vregs/vregs.h"

struct home_walk {
    home_visitor *visit;
    void *data;
};

static void visit_decl(tree decl, home_walk *walk);

static tree visit_if_decl(tree *node, int *, void *walk)
{
    if (DECL_P(*node))
        visit_decl(*node, (home_walk *)walk);
    return NULL_TREE;
}

static void visit_decl(tree decl, home_walk *walk)
{
    if (!decl || !(VAR_P(decl) || TREE_CODE(decl) == PARM_DECL || TREE_CODE(decl) == RESULT_DECL))
        return;
    if (DECL_RTL_SET_P(decl))
        walk->visit(decl, DECL_RTL(decl), walk->data);
    if (TREE_CODE(decl) == PARM_DECL && DECL_INCOMING_RTL(decl))
        walk->visit(decl, DECL_INCOMING_RTL(decl), walk->data);
    /* A variable-length array, or a variable that a nested function uses, stands for an
       expression over other declarations, which may be listed nowhere else.  */
    if (DECL_HAS_VALUE_EXPR_P(decl)) {
        tree meaning = DECL_VALUE_EXPR(decl);
        walk_tree(&meaning, visit_if_decl, walk, nullptr);
    }
}

static void visit_chain(tree first, home_walk *walk)
{
    for (tree decl = first; decl; decl = DECL_CHAIN(decl))
        visit_decl(decl, walk);
}

static void visit_scopes(tree first, home_walk *walk)
{
    for (tree scope = first; scope; scope = BLOCK_CHAIN(scope)) {
        visit_chain(BLOCK_VARS(scope), walk);
        visit_scopes(BLOCK_SUBBLOCKS(scope), walk);
    }
}

void vregs_visit_homes(home_visitor *visit, void *data)
{
    home_walk walk = {visit, data};
    visit_chain(DECL_ARGUMENTS(current_function_decl), &walk);
    visit_decl(DECL_RESULT(current_function_decl), &walk);
    visit_decl(cfun->static_chain_decl, &walk);
    visit_scopes(DECL_INITIAL(current_function_decl), &walk);
    for (tree local : cfun->local_decls)
        visit_decl(local, &walk);
}
