/* Debug binds and notes may name a pseudo whose assignment `cse' has removed.  They get the pseudo's
   holder or its constant instead.  Failing those, a bind gets a debug temporary that is bound where
   the assignment was, and a note is dropped.  */
#include "gcc/gcc.h"

#include "gcc/cse/cse_session.h"
#include "gcc/editing.h"

/* Both are by register.  */
struct lost_pseudos {
    /* What stands for it, which may name other lost ones.  pc_rtx if nothing does, and null if it
       is not lost.  */
    rtx *substitutes;
    bool *is_bound; /* Some debug bind names it.  */
};

static void note_bound(lost_pseudos *lost, const_rtx x)
{
    each_expression(x, [lost](rtx part) {
        if (REG_P(part))
            lost->is_bound[REGNO(part)] = true;
    });
}

static lost_pseudos *start(cse_session *s)
{
    lost_pseudos *lost = ARENA_RAW(s->fn.pool, lost_pseudos, 1);
    *lost = {ARENA_ZERO(s->fn.pool, rtx, max_reg_num()),
             ARENA_ZERO(s->fn.pool, bool, max_reg_num())};
    for (rtx_insn *insn = MAY_HAVE_DEBUG_BIND_INSNS ? get_insns() : nullptr; insn;
         insn = NEXT_INSN(insn))
        if (DEBUG_BIND_INSN_P(insn))
            note_bound(lost, INSN_VAR_LOCATION_LOC(insn));
    return lost;
}

static rtx substitute_for(cse_session *s, rtx_insn *insn, var_id holder)
{
    rtx reg = SET_DEST(PATTERN(insn)), source = SET_SRC(PATTERN(insn));
    if (s->lost->substitutes[REGNO(reg)] || s->fn.vars.at[REGNO(reg)].n_writes != 1)
        return pc_rtx;
    if (holder != NO_ID)
        return regno_reg_rtx[holder];
    if (CONST_INT_P(source))
        return source;
    if (!s->lost->is_bound[REGNO(reg)])
        return pc_rtx;
    note_bound(s->lost, source);
    return name_before(copy_rtx(source), insn, reg);
}

void note_lost_pseudo(cse_session *s, rtx_insn *insn, var_id holder)
{
    s->lost = s->lost ? s->lost : start(s);
    unsigned regno = REGNO(SET_DEST(PATTERN(insn)));
    rtx substitute = s->lost->substitutes[regno] = substitute_for(s, insn, holder);
    if (REG_P(substitute))
        s->lost->is_bound[REGNO(substitute)] |= s->lost->is_bound[regno];
}

/* What stands for X in the end, or null if it is no lost pseudo.  */
static rtx resolve(const lost_pseudos *lost, const_rtx x)
{
    rtx found = nullptr;
    for (; REG_P(x) && lost->substitutes[REGNO(x)]; x = found)
        found = lost->substitutes[REGNO(x)];
    return found;
}

/* X without lost pseudos, which is X itself if it has none, or null.  */
static rtx without_lost(lost_pseudos *lost, rtx x, bool is_debug)
{
    bool names_any = false, is_known = true;
    each_expression(x, [&](rtx part) {
        rtx found = resolve(lost, part);
        names_any |= found != nullptr;
        is_known &= found != pc_rtx && (is_debug || !found || GET_CODE(found) != DEBUG_EXPR);
    });
    if (!names_any || !is_known)
        return is_known ? x : nullptr;
    auto replace = [](rtx part, const_rtx, void *data) {
        return resolve(static_cast<lost_pseudos *>(data), part);
    };
    return simplify_replace_fn_rtx(x, nullptr, replace, lost);
}

void replace_lost_pseudos(cse_session *s)
{
    for (rtx_insn *insn = s->lost ? get_insns() : nullptr; insn; insn = NEXT_INSN(insn))
        if (DEBUG_BIND_INSN_P(insn)) {
            rtx &location = INSN_VAR_LOCATION_LOC(insn);
            if (rtx now = without_lost(s->lost, location, true); now != location) {
                location = now ? now : gen_rtx_UNKNOWN_VAR_LOC();
                df_insn_rescan(insn);
            }
        } else if (NONDEBUG_INSN_P(insn))
            for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1)) {
                if (REG_NOTE_KIND(note) != REG_EQUAL && REG_NOTE_KIND(note) != REG_EQUIV)
                    continue;
                rtx now = without_lost(s->lost, XEXP(note, 0), false);
                if (!now)
                    remove_note(insn, note);
                else if (now != XEXP(note, 0)) {
                    XEXP(note, 0) = now;
                    df_notes_rescan(insn);
                }
            }
}
