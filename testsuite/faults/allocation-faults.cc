/* Seeds one fault into a finished allocation, so that tests can see the checker catch it.  Each
   seeder is offered the instructions in turn, and says whether it has made its change.  */
#include "gcc/gcc.h"

#include "alias.h"

#include "seeding.h"

static bool is_slot(const_rtx x)
{
    return MEM_P(x) && MEM_EXPR(x) && MEM_EXPR(x) == get_spill_slot_decl(false);
}

static bool is_general(const_rtx x)
{
    return REG_P(x) && GP_REGNUM_P(REGNO(x)) && REG_NREGS(x) == 1;
}

/* The pattern of INSN if it moves something that FROM accepts to something that TO does.  */
static rtx move_in(rtx_insn *insn, bool (*to)(const_rtx), bool (*from)(const_rtx))
{
    rtx set = insn && NONJUMP_INSN_P(insn) ? PATTERN(insn) : nullptr;
    return set && GET_CODE(set) == SET && to(SET_DEST(set)) && from(SET_SRC(set)) ? set : nullptr;
}

/* Replaces each part of each instruction by what CHANGE makes of it.  */
template <typename function_type> static void change_everywhere(function_type change)
{
    subrtx_ptr_iterator::array_type array;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONDEBUG_INSN_P(insn))
            FOR_EACH_SUBRTX_PTR (iter, array, &PATTERN(insn), NONCONST)
                **iter = **iter ? change(**iter) : nullptr;
}

static bool is_product(const_rtx x)
{
    return GET_CODE(x) == MULT && is_general(XEXP(x, 0));
}

static bool wrong_register(rtx_insn *insn)
{
    rtx set = move_in(insn, is_general, is_product);
    if (set) {
        rtx *operand = &XEXP(SET_SRC(set), 0);
        *operand = gen_raw_REG(GET_MODE(*operand), REGNO(*operand) == R14_REGNUM ? 15 : 14);
    }
    return set;
}

static bool delete_if(rtx_insn *insn, bool wanted)
{
    if (wanted)
        delete_insn(insn);
    return wanted;
}

static bool lost_reload(rtx_insn *insn)
{
    return delete_if(insn, move_in(insn, is_general, is_slot));
}

static bool lost_spill(rtx_insn *insn)
{
    return delete_if(insn, move_in(insn, is_slot, is_general));
}

/* Joins the slots of two spills with no reload between them.  */
static bool overlapping_slots(rtx_insn *insn)
{
    rtx first = move_in(insn, is_slot, is_general), second = nullptr;
    for (; first && insn && !second && !move_in(insn, is_general, is_slot); insn = NEXT_INSN(insn))
        if (rtx set = move_in(insn, is_slot, is_general))
            second = rtx_equal_p(SET_DEST(set), SET_DEST(first)) ? nullptr : set;
    if (!second)
        return false;
    rtx kept = SET_DEST(first), lost = XEXP(SET_DEST(second), 0);
    change_everywhere(
        [=](rtx x) { return is_slot(x) && rtx_equal_p(XEXP(x, 0), lost) ? copy_rtx(kept) : x; });
    return true;
}

static void rename_register(unsigned from, unsigned to)
{
    change_everywhere(
        [=](rtx x) { return REG_P(x) && REGNO(x) == from ? gen_raw_REG(GET_MODE(x), to) : x; });
}

static bool clobbered_register(rtx_insn *)
{
    rename_register(R19_REGNUM, R18_REGNUM);
    return true;
}

static bool unsaved_register(rtx_insn *)
{
    rename_register(R19_REGNUM, R28_REGNUM);
    return true;
}

static bool fixed_register(rtx_insn *)
{
    rename_register(R19_REGNUM, R29_REGNUM);
    return true;
}

/* Exchanges two moves of which the second overwrites the source of the first.  */
static bool misordered_moves(rtx_insn *insn)
{
    rtx_insn *next = next_nonnote_nondebug_insn(insn);
    rtx first = move_in(insn, is_general, is_general);
    rtx second = move_in(next, is_general, is_general);
    if (!first || !second || REGNO(SET_SRC(first)) != REGNO(SET_DEST(second)))
        return false;
    std::swap(PATTERN(insn), PATTERN(next));
    std::swap(INSN_CODE(insn), INSN_CODE(next));
    return true;
}

static bool is_write_back(const_rtx x)
{
    return MEM_P(x) && GET_RTX_CLASS(GET_CODE(XEXP(x, 0))) == RTX_AUTOINC;
}

static bool shared_base(rtx_insn *insn)
{
    rtx set = move_in(insn, is_write_back, is_general);
    if (set)
        SET_SRC(set) = gen_raw_REG(GET_MODE(SET_SRC(set)), REGNO(XEXP(XEXP(SET_DEST(set), 0), 0)));
    return set;
}

static bool is_local(const_rtx x)
{
    return MEM_P(x) && !is_slot(x) && reg_mentioned_p(stack_pointer_rtx, x);
}

static bool wrong_offset(rtx_insn *insn)
{
    rtx set = move_in(insn, is_local, is_general);
    if (set)
        SET_DEST(set) = adjust_address_nv(SET_DEST(set), GET_MODE(SET_DEST(set)), UNITS_PER_WORD);
    return set;
}

static bool lost_store(rtx_insn *insn)
{
    return delete_if(insn, move_in(insn, is_local, is_general));
}

static bool is_predicate_tuple(const_rtx x)
{
    return REG_P(x) && PR_REGNUM_P(REGNO(x)) && REG_NREGS(x) > 1;
}

/* Stores only the first member of a tuple of predicates.  */
static bool lost_predicate(rtx_insn *insn)
{
    rtx set = move_in(insn, is_slot, is_predicate_tuple);
    if (set) {
        SET_DEST(set) = adjust_address_nv(SET_DEST(set), VNx16BImode, 0);
        SET_SRC(set) = gen_raw_REG(VNx16BImode, REGNO(SET_SRC(set)));
        INSN_CODE(insn) = -1;
    }
    return set;
}

static bool is_memory(const_rtx x)
{
    return MEM_P(x);
}

static bool lost_trap(rtx_insn *insn)
{
    return delete_if(insn, move_in(insn, is_general, is_memory) && insn_could_throw_p(insn));
}

/* Lets CHANGE spoil the attributes of the first slot that is reloaded.  */
template <void (*change)(rtx)> static bool misdescribe_slot(rtx_insn *insn)
{
    rtx set = move_in(insn, is_general, is_slot);
    if (set)
        change(SET_SRC(set));
    return set;
}

static void shift_offset(rtx mem)
{
    set_mem_offset(mem, MEM_OFFSET(mem) + UNITS_PER_WORD);
}

static void shrink(rtx mem)
{
    set_mem_size(mem, 1);
}

static void overalign(rtx mem)
{
    set_mem_align(mem, 2 * STACK_BOUNDARY);
}

static void give_other_alias_set(rtx mem)
{
    set_mem_alias_set(mem, 0);
    set_mem_alias_set(mem, new_alias_set());
}

static void make_read_only(rtx mem)
{
    MEM_READONLY_P(mem) = 1;
}

static bool false_slot(rtx_insn *insn)
{
    rtx set = move_in(insn, is_local, is_general);
    if (set)
        set_mem_expr(SET_DEST(set), get_spill_slot_decl(true));
    return set;
}

/* As if the allocator had overlooked the option.  */
static bool shared_slots(rtx_insn *)
{
    flag_ira_share_spill_slots = false;
    return true;
}

/* Leaves a read-write operand of an asm as GCC has split it.  */
WRAP(void, tie_operand, "tie_read_write_operand",
     (void *facts, const char *const *texts, unsigned input))
{
    if (!is_seeded("untied-operand"))
        real_tie_operand(facts, texts, input);
}

static void seed_damage(void)
{
    static const struct {
        const char *name;
        bool (*seed)(rtx_insn *);
    } seeders[] = {
        {"wrong-register", wrong_register},
        {"lost-reload", lost_reload},
        {"lost-spill", lost_spill},
        {"overlapping-slots", overlapping_slots},
        {"clobbered-register", clobbered_register},
        {"misordered-moves", misordered_moves},
        {"unsaved-register", unsaved_register},
        {"fixed-register", fixed_register},
        {"shared-base", shared_base},
        {"wrong-offset", wrong_offset},
        {"lost-store", lost_store},
        {"lost-predicate", lost_predicate},
        {"lost-trap", lost_trap},
        {"slot-offset", misdescribe_slot<shift_offset>},
        {"slot-size", misdescribe_slot<shrink>},
        {"slot-alignment", misdescribe_slot<overalign>},
        {"slot-alias-set", misdescribe_slot<give_other_alias_set>},
        {"slot-read-only", misdescribe_slot<make_read_only>},
        {"false-slot", false_slot},
        {"shared-slots", shared_slots},
    };
    for (const auto &seeder : seeders)
        if (is_seeded(seeder.name))
            for (rtx_insn *insn = get_insns(); insn && !seeder.seed(insn);)
                insn = NEXT_INSN(insn);
}

DAMAGE_BEFORE(allocation_checker, seed_damage);
