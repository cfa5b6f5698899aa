/* GCC binds only the variables that it puts into SSA form.  A small structure may still live in a
   pseudo, and an object at an address that a pseudo holds.  The pass `binds' gives those their binds
   while each still has a pseudo of its own, and every later pass then keeps them right.

       r93 = x0                  r94 = r92 & -64
       debug pair => r93         debug aligned => [r94]:BLK

   Memory of no mode stands for the object there, and not for its present value.  */
#include "gcc/gcc.h"
#include "gimple-expr.h"

#include "gcc/editing.h"
#include "gcc/vartrack/vartrack.h"
#include "gcc/vregs/vregs.h"

/* The pseudo that holds the variable at HOME, or its address.  */
static rtx pseudo_behind(rtx home)
{
    poly_int64 offset;
    rtx reg = MEM_P(home) ? strip_offset(XEXP(home, 0), &offset) : home;
    return REG_P(reg) && REGNO(reg) > LAST_VIRTUAL_REGISTER ? reg : NULL_RTX;
}

struct unbound_variables {
    hash_set<tree> decls;
    hash_map<int_hash<unsigned, 0, 1>, auto_vec<tree>> by_pseudo;
};

static void note_if_unbound(tree decl, rtx home, void *data)
{
    auto *found = static_cast<unbound_variables *>(data);
    rtx pseudo = home == DECL_RTL_IF_SET(decl) ? pseudo_behind(home) : NULL_RTX;
    bool has_binds = is_gimple_reg(decl) && TREE_CODE(decl) != RESULT_DECL;
    if (pseudo && is_worth_tracking(decl) && !has_binds && !found->decls.add(decl))
        found->by_pseudo.get_or_insert(REGNO(pseudo)).safe_push(decl);
}

static rtx what_to_bind(tree decl)
{
    rtx home = DECL_RTL(decl);
    if (!MEM_P(home))
        return home;
    /* No pass takes it for a load that a store could change.  */
    rtx object = gen_rtx_MEM(BLKmode, copy_rtx(XEXP(home, 0)));
    MEM_READONLY_P(object) = true;
    return object;
}

/* Calls VISIT with each register that INSN sets, and whether that is to a value.  */
template <typename visitor> static void each_register_set(rtx_insn *insn, visitor visit)
{
    note_stores(
        insn,
        [](rtx dest, const_rtx setter, void *data) {
            if (REG_P(dest))
                (*static_cast<visitor *>(data))(dest, GET_CODE(setter) == SET);
        },
        &visit);
}

static void bind_aggregates(void)
{
    unbound_variables found;
    vregs_visit_homes(note_if_unbound, &found);
    if (found.decls.is_empty())
        return;
    /* Where the pieces of a variable have binds, those say more.  */
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (DEBUG_BIND_INSN_P(insn)) {
            tree whole = whole_variable(INSN_VAR_LOCATION_DECL(insn));
            found.decls.remove(whole ? whole : INSN_VAR_LOCATION_DECL(insn));
        }
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONDEBUG_INSN_P(insn))
            each_register_set(insn, [&](rtx reg, bool has_value) {
                auto *decls = HARD_REGISTER_P(reg) ? nullptr : found.by_pseudo.get(REGNO(reg));
                for (unsigned i = 0; decls && i < decls->length(); i++)
                    if (tree decl = (*decls)[i]; found.decls.contains(decl))
                        bind_after(insn,
                                   variable_binding(decl, has_value ? what_to_bind(decl)
                                                                    : gen_rtx_UNKNOWN_VAR_LOC()));
            });
}

/* The inliner binds a parameter to its first value even if it lives in memory, where no bind tells
   of its later ones.  */
static void unbind_objects(void)
{
    for (rtx_insn *insn = get_insns(), *next; insn; insn = next) {
        next = NEXT_INSN(insn);
        tree decl = DEBUG_BIND_INSN_P(insn) ? INSN_VAR_LOCATION_DECL(insn) : NULL_TREE;
        if (decl && (VAR_P(decl) || TREE_CODE(decl) == PARM_DECL) && DECL_RTL_SET_P(decl) &&
            MEM_P(DECL_RTL(decl)) && !is_gimple_reg(decl))
            delete_insn(insn);
    }
}

static void complete_binds(const pass_context *)
{
    unbind_objects();
    bind_aggregates();
    reset_conditional_binds();
}

const pass_entry binds_entry = {complete_binds};

bool has_debug_binds(void)
{
    return flag_var_tracking && MAY_HAVE_DEBUG_BIND_INSNS;
}

/* The variable that REG is named after, unless that lives in memory.  */
static tree namesake(const_rtx reg)
{
    tree decl = REG_EXPR(reg);
    if (!decl || !DECL_P(decl) || TREE_CODE(decl) == RESULT_DECL || !is_worth_tracking(decl))
        return NULL_TREE;
    return DECL_RTL_SET_P(decl) && MEM_P(DECL_RTL(decl)) ? NULL_TREE : decl;
}

static bool holds_all_of(const_rtx reg, tree decl)
{
    return DECL_MODE(decl) != BLKmode && !paradoxical_subreg_p(DECL_MODE(decl), GET_MODE(reg)) &&
           known_eq(REG_OFFSET(reg), byte_lowpart_offset(GET_MODE(reg), DECL_MODE(decl)));
}

/* A copy into a variable's register may be gone, so its reads tell of the variable too.  */
void bind_named_registers(void)
{
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
        if (!NONDEBUG_INSN_P(insn))
            continue;
        if (rtx set = single_set(insn))
            each_expression(SET_SRC(set), [&](rtx x) {
                if (tree decl = REG_P(x) ? namesake(x) : NULL_TREE; decl && holds_all_of(x, decl))
                    emit_debug_insn_before(variable_binding(decl, x), insn);
            });
        each_register_set(insn, [&](rtx reg, bool has_value) {
            if (tree decl = namesake(reg))
                bind_after(insn, variable_binding(decl, has_value && holds_all_of(reg, decl)
                                                            ? reg
                                                            : gen_rtx_UNKNOWN_VAR_LOC()));
        });
    }
}
