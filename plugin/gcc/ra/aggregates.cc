/* Makes a read-write operand of an asm one place where it is an aggregate without a machine mode.

       t = a[i]                               t = a[i]
       asm ("=m,r" (a[i]) : "m,0" (t))   =>   u = t
                                              asm ("=m,r" (u) : "m,0" (u))
                                              a[i] = u

   GCC gives the input a copy, and the output another unless it is a whole variable.  No instruction
   moves such an object, so this is done before expansion.  */
#include "gcc/gcc.h"
#include "gimple.h"
#include "gimple-iterator.h"
#include "gimplify.h"
#include "ssa.h"
#include "tree-into-ssa.h"

#include "gcc/passes.h"

extern "C" {
#include "core/ra/model/constraints.h"
}

static const char *constraint_of(tree operand)
{
    return TREE_STRING_POINTER(TREE_VALUE(TREE_PURPOSE(operand)));
}

/* The copy may become a call, so it keeps the register variables among the inputs of BESIDE if it
   comes before that, and otherwise those among the outputs.  */
static gimple_seq build_copy(tree to, tree from, const gasm *beside, bool is_before)
{
    gimple_seq copy = nullptr, restores = nullptr;
    for (unsigned i = is_before ? gimple_asm_ninputs(beside) : gimple_asm_noutputs(beside); i--;) {
        tree operand = TREE_VALUE(is_before ? gimple_asm_input_op(beside, i)
                                            : gimple_asm_output_op(beside, i));
        if (!VAR_P(operand) || !DECL_HARD_REGISTER(operand))
            continue;
        tree type = TYPE_MAIN_VARIANT(TREE_TYPE(operand));
        tree held = is_gimple_reg_type(type) ? make_ssa_name(type) : create_tmp_var(type);
        gimple_seq_add_stmt(&copy, gimple_build_assign(held, operand));
        gimple_seq_add_stmt(&restores, gimple_build_assign(operand, held));
    }
    gimple_seq_add_stmt(&copy, gimple_build_assign(unshare_expr(to), unshare_expr(from)));
    gimple_seq_add_seq(&copy, restores);
    annotate_all_with_location(copy, gimple_location(beside));
    return copy;
}

/* INPUT and OUTPUT are links of STATEMENT's lists of operands.  */
static void join(gimple_stmt_iterator at, gasm *statement, tree input, tree output)
{
    tree object = TREE_VALUE(output);
    tree place = object;
    /* GCC's passes may miss that a jump stores, and forward an older value past it.  */
    if (!VAR_P(object) || gimple_asm_nlabels(statement)) {
        place = create_tmp_var(TYPE_MAIN_VARIANT(TREE_TYPE(object)));
        TREE_THIS_VOLATILE(place) = TREE_SIDE_EFFECTS(place) = gimple_asm_nlabels(statement) != 0;
    }
    gsi_insert_seq_before(&at, build_copy(place, TREE_VALUE(input), statement, true),
                          GSI_SAME_STMT);
    TREE_VALUE(input) = TREE_VALUE(output) = place;
    update_stmt(statement);
    if (place != object && !gimple_asm_nlabels(statement))
        gsi_insert_seq_after(&at, build_copy(object, place, statement, false), GSI_SAME_STMT);
    else if (place != object)
        for (edge e : gimple_bb(statement)->succs)
            gsi_insert_seq_on_edge(e, build_copy(object, place, statement, false));
}

/* Gives true if it changes anything.  */
static bool tie_operands(gimple_stmt_iterator at, gasm *statement)
{
    bool changed = false;
    auto_vec<const char *, MAX_RECOG_OPERANDS> texts;
    for (unsigned i = 0; i < gimple_asm_noutputs(statement); i++)
        texts.safe_push(constraint_of(gimple_asm_output_op(statement, i)));
    for (unsigned i = 0; i < gimple_asm_ninputs(statement); i++) {
        tree input = gimple_asm_input_op(statement, i), type = TREE_TYPE(TREE_VALUE(input));
        texts.safe_push(constraint_of(input));
        unsigned output = read_write_output(texts.address(), texts.length() - 1);
        if (output == RA_NO_TIE || TYPE_MODE(type) != BLKmode || TREE_ADDRESSABLE(type) ||
            !tree_fits_poly_uint64_p(TYPE_SIZE_UNIT(type)))
            continue;
        tree link = gimple_asm_output_op(statement, output);
        if (!useless_type_conversion_p(TREE_TYPE(TREE_VALUE(link)), type))
            continue;
        join(at, statement, input, link);
        changed = true;
    }
    return changed;
}

void ra_before_expansion(void)
{
    bool changed = false;
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (gasm *statement = dyn_cast<gasm *>(gsi_stmt(at)))
                changed |= tie_operands(at, statement);
    if (!changed)
        return;
    gsi_commit_edge_inserts();
    mark_virtual_operands_for_renaming(cfun);
    update_ssa(TODO_update_ssa_only_virtuals);
    free_dominance_info(CDI_DOMINATORS);
}
