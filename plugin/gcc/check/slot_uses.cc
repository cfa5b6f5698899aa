/* Reads what core/check/slot_rules.h needs to know of each instruction.  */
#include "gcc/gcc.h"

#include "gcc/check/private.h"

static check_object object_named(bool is_named, bool is_spill_area)
{
    return !is_named ? CHECK_ANY_OBJECT : is_spill_area ? CHECK_SPILL_AREA : CHECK_OTHER_OBJECT;
}

static check_attributes attributes_of(check_run *run, rtx mem)
{
    tree slots = get_spill_slot_decl(false);
    const mem_attrs *said = get_mem_attrs(mem);
    return {object_named(said->expr, said->expr == slots),
            object_named(said->alias, slots && said->alias == MEM_ALIAS_SET(DECL_RTL(slots))),
            said->offset_known_p,
            said->size_known_p,
            bool(MEM_READONLY_P(mem)),
            check_evaluate(run, said->offset),
            check_evaluate(run, said->size),
            MAX(said->align / BITS_PER_UNIT, 1)};
}

static void check_attributes_of(check_run *run, const old_insn *old, rtx mem)
{
    check_attributes said = attributes_of(run, mem);
    /* The program's own access stays its own, even if it strays out of bounds.  */
    if (said.object != CHECK_SPILL_AREA && old && contains_mem_rtx_p(old->pattern))
        return;
    check_access access = {check_is_spill(run, mem),
                           int64_t(check_simplify(run->core, check_start_of(run, NEW, mem)).offset),
                           check_evaluate(run, GET_MODE_SIZE(GET_MODE(mem)))};
    if (const char *fault = check_slot_attributes(access, said))
        check_fail(run, "insn %d %s", INSN_UID(run->insn), fault);
}

static void note_spill_or_reload(check_run *run, rtx set)
{
    rtx source = SET_SRC(set), target = SET_DEST(set);
    if (MEM_P(source) && check_is_spill(run, source))
        check_note_reload(run->core, check_slot_place(run, source, 0), run->epoch);
    if (MEM_P(target) && check_is_spill(run, target)) {
        check_note_spill(run->core, check_slot_place(run, target, 0),
                         check_value_of(run, NEW, source, GET_MODE(target), 0), run->epoch,
                         run->subjects.len);
        VEC_PUSH(run->pool, run->subjects, {run->insn, nullptr, target});
    }
}

void check_slots_in(check_run *run, const old_insn *old, rtx_insn *insn)
{
    if (GET_CODE(PATTERN(insn)) == USE || GET_CODE(PATTERN(insn)) == CLOBBER)
        return;
    subrtx_var_iterator::array_type array;
    FOR_EACH_SUBRTX_VAR (iter, array, PATTERN(insn), NONCONST)
        if (*iter && MEM_P(*iter))
            check_attributes_of(run, old, *iter);
    if (rtx set = old || flag_ira_share_spill_slots ? nullptr : check_only_set(PATTERN(insn)))
        note_spill_or_reload(run, set);
}

/* True if an allocator may give the result of OLD the place of one of its inputs.  */
static bool may_merge_operands(const old_insn *old)
{
    rtx set = check_only_set(old->pattern), source = set ? SET_SRC(set) : nullptr;
    if (source && (GET_CODE(source) == ZERO_EXTEND || GET_CODE(source) == SIGN_EXTEND))
        source = XEXP(source, 0);
    if (source && (REG_P(source) || SUBREG_P(source)))
        return !MEM_P(SET_DEST(set));
    for (int i = 0; old->code >= 0 && i < insn_data[old->code].n_operands; i++)
        if (strpbrk(insn_data[old->code].operand[i].constraint, "0123456789+"))
            return true;
    return old->code < 0 && !old->is_call;
}

void check_find_webs(check_run *run)
{
    check_follow_webs(run->core);
    subrtx_iterator::array_type array;
    VEC_EACH (old, run->old->insns) {
        check_place first = NO_ID;
        if (!may_merge_operands(old))
            continue;
        FOR_EACH_SUBRTX (iter, array, old->pattern, NONCONST) {
            if (!*iter || !REG_P(*iter) || HARD_REGISTER_P(*iter))
                continue;
            for (unsigned granule = 0; granule < check_granules(run, GET_MODE(*iter)); granule++) {
                check_place place = check_pseudo_place(run, *iter, granule);
                first = first == NO_ID ? place : first;
                check_join_pseudos(run->core, first, place);
            }
        }
    }
}
