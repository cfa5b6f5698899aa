/* Runs one instruction: in the old program, in the new one, or in both.

   Copies and constants run in each program on its own, so they may be deleted, moved or repeated
   at will.  Any other old instruction is laid beside its new form:

       (set (reg 95) (mult (reg 93) (const_int 12)))        goals:   r93 = x1, 12 = x2
       (set (reg x0) (mult (reg x1) (reg x2)))              effect:  r95 = x0 = fresh  */
#include "gcc/gcc.h"
#include "print-rtl.h"

#include "gcc/check/private.h"

void check_fail(check_run *run, const char *format, ...)
{
    if (run->failed)
        return;
    run->failed = true;
    va_list arguments;
    va_start(arguments, format);
    char *message = xvasprintf(format, arguments);
    va_end(arguments);
    report_verify_failure(run->insn, "%s", message);
    free(message);
}

void check_commit(check_run *run)
{
    VEC_EACH (effect, run->effects)
        check_write(run->core, effect->place, effect->size, effect->value);
}

static void require(check_run *run, check_value old_value, check_value new_value, const_rtx wanted,
                    const_rtx found)
{
    if (check_require(run->core, old_value, new_value, run->subjects.len))
        VEC_PUSH(run->pool, run->subjects, {run->insn, wanted, found});
}

/* States a goal that cannot be met, so that a commutative instruction may still pass swapped.  */
static void mismatch(check_run *run, const_rtx wanted, const_rtx found)
{
    require(run, check_fresh(run->core), check_nothing(), wanted, found);
}

void check_same(check_run *run, rtx wanted, rtx found)
{
    machine_mode mode = GET_MODE(wanted) == VOIDmode ? GET_MODE(found) : GET_MODE(wanted);
    if (mode == VOIDmode || mode == BLKmode)
        mode = word_mode;
    for (unsigned granule = 0; granule < check_granules(run, mode); granule++)
        require(run, check_value_of(run, OLD, wanted, mode, granule),
                check_value_of(run, NEW, found, mode, granule), wanted, found);
}

void check_same_globals(check_run *run)
{
    check_same(run, stack_pointer_rtx, stack_pointer_rtx);
    unsigned regno;
    hard_reg_set_iterator iterator;
    EXECUTE_IF_SET_IN_HARD_REG_SET (global_reg_set, 0, regno, iterator) {
        check_same(run, regno_reg_rtx[regno], regno_reg_rtx[regno]);
    }
}

void check_destroy_registers(check_run *run, HARD_REG_SET registers, unsigned kept)
{
    static_assert(sizeof registers == sizeof(check_registers), "the core holds every register");
    CLEAR_HARD_REG_BIT(registers, STACK_POINTER_REGNUM);
    if (frame_pointer_needed)
        CLEAR_HARD_REG_BIT(registers, HARD_FRAME_POINTER_REGNUM);
    if (!hard_reg_set_empty_p(registers))
        check_destroy(run->core, {{registers.elts[0], registers.elts[1]}}, kept);
}

static bool is_register(const_rtx x)
{
    return REG_P(x) || (SUBREG_P(x) && REG_P(SUBREG_REG(x)));
}

static bool is_hard_register(const_rtx x)
{
    return REG_P(x) && HARD_REGISTER_P(x);
}

static bool is_marker(const_rtx pattern)
{
    return GET_CODE(pattern) == USE || GET_CODE(pattern) == CLOBBER;
}

/* Effects on one program.  */

static void clobber(check_run *run, check_side side, rtx x)
{
    /* A clobber of the frame pointer only keeps code from moving across a non-local label.  */
    if (REG_P(x) && check_pinned_value(run, REGNO(x)).width)
        return;
    if (is_register(x) || (side == NEW && MEM_P(x)))
        for (unsigned granule = 0; granule < check_granules(run, GET_MODE(x)); granule++)
            check_assign(run, side, x, granule, check_nothing());
}

static void run_clobbers(check_run *run, check_side side, rtx pattern)
{
    if (GET_CODE(pattern) == CLOBBER)
        clobber(run, side, XEXP(pattern, 0));
    else if (GET_CODE(pattern) == PARALLEL)
        for (int i = 0; i < XVECLEN(pattern, 0); i++)
            run_clobbers(run, side, XVECEXP(pattern, 0, i));
}

static void run_write_backs(check_run *run, check_side side, rtx pattern)
{
    subrtx_var_iterator::array_type array;
    FOR_EACH_SUBRTX_VAR (iter, array, pattern, NONCONST) {
        rtx x = *iter;
        if (x && MEM_P(x) && GET_RTX_CLASS(GET_CODE(XEXP(x, 0))) == RTX_AUTOINC)
            check_assign(run, side, XEXP(XEXP(x, 0), 0), 0, check_written_back(run, side, x));
    }
}

/* The SET of OLD if it only gives a register a value that the checker follows, or else null.  */
static rtx copy_in(const old_insn *old)
{
    rtx set = old->is_jump || old->is_call ? nullptr : check_only_set(old->pattern);
    if (!set || !is_register(SET_DEST(set)))
        return nullptr;
    rtx source = SET_SRC(set);
    bool follows = is_register(source) || CONSTANT_P(source) || check_is_frame_address(source);
    return follows || old->loads_argument ? set : nullptr;
}

static void run_old_copy(check_run *run, const old_insn *old, rtx set)
{
    machine_mode mode = GET_MODE(SET_DEST(set));
    for (unsigned granule = 0; granule < check_granules(run, mode); granule++)
        check_assign(run, OLD, SET_DEST(set), granule,
                     old->loads_argument ? check_home_value(run, SET_SRC(set), granule)
                                         : check_value_of(run, OLD, SET_SRC(set), mode, granule));
    run_clobbers(run, OLD, old->pattern);
}

static check_late_store store_of(check_run *run, check_side side, rtx mem, unsigned granule,
                                 check_value value)
{
    return {check_address_of(run, side, mem, granule), value, uintptr_t(MEM_ATTRS(mem)) + granule};
}

/* A new store to the program's own memory makes up for one that an old instruction has lost.  */
static void match_store(check_run *run, rtx mem, unsigned granule, check_value value)
{
    if (!run->pending.len)
        return check_fail(run, "insn %d stores outside the spill area", INSN_UID(run->insn));
    check_late_store made = store_of(run, NEW, mem, granule, value);
    check_late_store expected = check_match_store(run->core, &run->pending, made);
    require(run, expected.address, made.address, nullptr, mem);
    require(run, expected.value, made.value, nullptr, mem);
}

/* The register that the field FIELD lies in, with the constant BITS put there.  */
static check_value insert_bits(check_run *run, rtx field, rtx bits)
{
    rtx reg = XEXP(field, 0);
    check_value value = check_simplify(run->core, check_value_of(run, NEW, reg, VOIDmode, 0));
    if (value.kind != CHECK_SYMBOL || value.id != 0 || !CONST_INT_P(bits) ||
        !CONST_INT_P(XEXP(field, 2)))
        return check_fresh(run->core);
    unsigned position = INTVAL(XEXP(field, 2));
    uint64_t mask = HOST_WIDE_INT_M1U >> (64 - INTVAL(XEXP(field, 1))) << position;
    value.offset = (value.offset & ~mask) | (UINTVAL(bits) << position & mask);
    return value;
}

/* NOTED is the constant that the result is said to be, or null.  It is believed only where the
   result cannot be worked out, and for predicates, whose idle bits may differ.  */
static void run_new_set(check_run *run, rtx set, rtx noted)
{
    rtx target = SET_DEST(set);
    if (GET_CODE(target) == ZERO_EXTRACT)
        return check_assign(run, NEW, XEXP(target, 0), 0, insert_bits(run, target, SET_SRC(set)));
    if (!is_register(target) && !MEM_P(target))
        return check_fail(run, "insn %d sets something unknown", INSN_UID(run->insn));
    machine_mode mode = GET_MODE(target);
    for (unsigned granule = 0; granule < check_granules(run, mode); granule++) {
        check_value value = check_value_of(run, NEW, SET_SRC(set), mode, granule);
        check_value simple = check_simplify(run->core, value);
        if (noted && (simple.kind != CHECK_SYMBOL || GET_MODE_CLASS(mode) == MODE_VECTOR_BOOL))
            value = check_value_of(run, NEW, noted, mode, granule);
        if (MEM_P(target) && check_slot_place(run, target, granule) == NO_ID)
            match_store(run, target, granule, value);
        else
            check_assign(run, NEW, target, granule, value);
    }
}

static void run_new_pattern(check_run *run, rtx pattern, rtx noted)
{
    if (rtx set = check_only_set(pattern))
        run_new_set(run, set, noted);
    else if (!is_marker(pattern) && !rtx_equal_p(pattern, gen_nop()))
        check_fail(run, "insn %d is no move and no arithmetic", INSN_UID(run->insn));
    run_write_backs(run, NEW, pattern);
    run_clobbers(run, NEW, pattern);
}

void check_run_added(check_run *run, rtx_insn *insn)
{
    run->effects.len = 0;
    if (simplejump_p(insn))
        return;
    if (!NONJUMP_INSN_P(insn))
        return check_fail(run, "insn %d is a new call or branch", INSN_UID(insn));
    run_new_pattern(run, PATTERN(insn), check_noted_constant(insn));
    check_commit(run);
}

/* Effects on both programs.  */

static rtx whole_register(rtx target)
{
    bool is_part = GET_CODE(target) == ZERO_EXTRACT || GET_CODE(target) == STRICT_LOW_PART;
    return is_part ? XEXP(target, 0) : target;
}

/* Gives the old TARGET and its new form NOW one value: CONSTANT, or else a fresh one.  NOW is
   null if the instruction is gone.  */
static void define(check_run *run, rtx target, rtx now, rtx constant)
{
    if (GET_CODE(target) == PARALLEL) {
        for (int i = 0; i < XVECLEN(target, 0); i++)
            if (rtx reg = XEXP(XVECEXP(target, 0, i), 0))
                check_define(run, reg);
        return;
    }
    target = whole_register(target);
    bool defines_new = now && (is_register(whole_register(now)) || MEM_P(now));
    bool is_deferred = MEM_P(target) && now && (!MEM_P(now) || check_is_spill(run, now));
    machine_mode mode = GET_MODE(now ? whole_register(now) : target);
    for (unsigned granule = 0; granule < check_granules(run, mode); granule++) {
        check_value value =
            constant ? check_value_of(run, OLD, constant, mode, granule) : check_fresh(run->core);
        value = check_narrow(value, check_width(run, mode, granule));
        if (is_register(target))
            check_assign(run, OLD, target, granule, value);
        if (defines_new)
            check_assign(run, NEW, whole_register(now), granule, value);
        if (is_deferred)
            check_expect_store(run->core, &run->pending,
                               store_of(run, OLD, target, granule, value));
    }
}

void check_define(check_run *run, rtx reg)
{
    define(run, reg, reg, nullptr);
}

/* True if the old X and the new Y are both accesses to the program's own memory.  An access out
   of bounds may fall in the spill area, and is still the program's.  Its attributes tell it from a
   spill, and the two addresses must then be proved equal.  */
static bool both_in_memory(check_run *run, rtx x, rtx y)
{
    return MEM_P(x) && MEM_P(y) && (MEM_ATTRS(x) == MEM_ATTRS(y) || !check_is_spill(run, y));
}

/* An extension keeps its operand, which may therefore live on in the register of the result.  */
static bool run_extension(check_run *run, rtx set, rtx now)
{
    rtx source = SET_SRC(now);
    if ((GET_CODE(source) != ZERO_EXTEND && GET_CODE(source) != SIGN_EXTEND) ||
        GET_MODE(source) != DImode || !REG_P(XEXP(source, 0)) || !REG_P(SET_DEST(now)) ||
        !is_register(SET_DEST(set)))
        return false;
    rtx operand = XEXP(source, 0);
    check_value wide =
        check_widen(run->core, check_narrow(check_value_of(run, NEW, operand, GET_MODE(operand), 0),
                                            check_width(run, GET_MODE(operand), 0)));
    check_assign(run, OLD, SET_DEST(set), 0, wide);
    check_assign(run, NEW, SET_DEST(now), 0, wide);
    return true;
}

static void run_outputs(check_run *run, rtx pattern, rtx now, rtx constant)
{
    if (GET_CODE(pattern) == SET && now && !constant && run_extension(run, pattern, now))
        return;
    if (GET_CODE(pattern) == PARALLEL) {
        for (int i = 0; i < XVECLEN(pattern, 0); i++)
            run_outputs(run, XVECEXP(pattern, 0, i), now ? XVECEXP(now, 0, i) : nullptr, constant);
    } else if (GET_CODE(pattern) == SET) {
        if (!now || !both_in_memory(run, SET_DEST(pattern), SET_DEST(now)))
            define(run, SET_DEST(pattern), now ? SET_DEST(now) : nullptr, constant);
        else if (!run->homes.is_empty())
            clobber(run, NEW, SET_DEST(now));
    }
}

static void note_lasting_effect(rtx target, const_rtx setter, void *found)
{
    bool lasts = MEM_P(target) || (is_hard_register(target) && global_regs[REGNO(target)]);
    *(bool *)found |= lasts && GET_CODE(setter) == SET;
}

static bool may_be_deleted(const old_insn *old)
{
    rtx pattern = old->pattern;
    if (GET_CODE(pattern) == USE)
        return !is_hard_register(XEXP(pattern, 0)) || fixed_regs[REGNO(XEXP(pattern, 0))];
    if (GET_CODE(pattern) == CLOBBER || (GET_CODE(pattern) == SET && set_noop_p(pattern)))
        return true;
    if (old->is_jump)
        return GET_CODE(pattern) == SET && GET_CODE(SET_SRC(pattern)) == LABEL_REF;
    bool lasting = old->is_call || old->may_throw || old->writes_back || volatile_refs_p(pattern) ||
                   GET_CODE(pattern) == TRAP_IF;
    note_pattern_stores(pattern, note_lasting_effect, &lasting);
    return !lasting;
}

void check_run_deleted(check_run *run, const old_insn *old)
{
    run->effects.len = 0;
    if (rtx set = copy_in(old)) {
        run_old_copy(run, old, set);
    } else if (may_be_deleted(old)) {
        run_outputs(run, old->pattern, nullptr, old->constant);
        run_clobbers(run, OLD, old->pattern);
    } else {
        check_fail(run, "insn %d, %s, is gone", old->uid, str_pattern_slim(old->pattern));
    }
    check_commit(run);
}

/* Inputs.  */

static void match(check_run *run, rtx x, rtx y);

static void match_addresses(check_run *run, rtx x, rtx y)
{
    if (GET_MODE(x) != GET_MODE(y) || (MEM_VOLATILE_P(x) && !MEM_VOLATILE_P(y)))
        mismatch(run, x, y);
    /* An operand that takes anything may have any expression for its address.  */
    subrtx_iterator::array_type stack;
    FOR_EACH_SUBRTX (iter, stack, XEXP(x, 0), NONCONST)
        if (GET_CODE(*iter) == UNSPEC && GET_CODE(XEXP(x, 0)) == GET_CODE(XEXP(y, 0)))
            return match(run, XEXP(x, 0), XEXP(y, 0));
    require(run, check_start_of(run, OLD, x), check_start_of(run, NEW, y), XEXP(x, 0), XEXP(y, 0));
}

/* Matches what is read in writing to the old X, which is now Y.  */
static void match_target(check_run *run, rtx x, rtx y)
{
    if (both_in_memory(run, x, y))
        match_addresses(run, x, y);
    else if (!is_register(x) && !MEM_P(x) && GET_CODE(x) != SCRATCH && GET_CODE(x) != PARALLEL)
        match(run, x, y);
    else if (GET_MODE(x) != GET_MODE(y) || (MEM_P(y) && check_slot_place(run, y, 0) == NO_ID) ||
             (CALL_P(run->insn) && is_hard_register(x) && !rtx_equal_p(x, y)))
        mismatch(run, x, y);
}

static void match_parts(check_run *run, rtx x, rtx y)
{
    const char *format = GET_RTX_FORMAT(GET_CODE(x));
    for (int i = 0; format[i]; i++) {
        if (format[i] == 'e' && i == 0 && (GET_CODE(x) == SET || GET_CODE(x) == CLOBBER))
            match_target(run, XEXP(x, i), XEXP(y, i));
        else if (format[i] == 'e')
            match(run, XEXP(x, i), XEXP(y, i));
        else if (format[i] == 'E' && XVECLEN(x, i) == XVECLEN(y, i))
            for (int j = 0; j < XVECLEN(x, i); j++)
                match(run, XVECEXP(x, i, j), XVECEXP(y, i, j));
        else if (format[i] == 'E' || (format[i] == 'i' && XINT(x, i) != XINT(y, i)) ||
                 (format[i] == 'p' && maybe_ne(SUBREG_BYTE(x), SUBREG_BYTE(y))))
            mismatch(run, x, y);
    }
}

/* True if X may have taken the place of an operand of another shape.  */
static bool is_operand(rtx x)
{
    if (GET_CODE(x) == PLUS)
        return REG_P(XEXP(x, 0)) && poly_int_rtx_p(XEXP(x, 1)) &&
               HWI_COMPUTABLE_MODE_P(GET_MODE(x));
    return is_register(x) || MEM_P(x) || CONSTANT_P(x);
}

/* States that the new Y reads what the old X did.  */
static void match(check_run *run, rtx x, rtx y)
{
    /* Jumps are redirected by GCC's own routines, which keep the graph in step.  */
    if (!x || !y || (x == y && CONSTANT_P(x)) ||
        (GET_CODE(x) == LABEL_REF && GET_CODE(y) == LABEL_REF && JUMP_P(run->insn)))
        return;
    if (both_in_memory(run, x, y))
        match_addresses(run, x, y);
    else if (GET_MODE(x) != GET_MODE(y) && GET_MODE(x) != VOIDmode && GET_MODE(y) != VOIDmode)
        mismatch(run, x, y);
    else if (is_operand(y))
        check_same(run, x, y);
    else if (GET_CODE(x) == GET_CODE(y))
        match_parts(run, x, y);
    else
        mismatch(run, x, y);
}

/* Fills recog_data from OLD, which is now INSN, and gives its first commutative operand or -1.  */
static int extract_commutative(const old_insn *old, const rtx_insn *insn)
{
    int code = old->code >= 0 ? old->code : INSN_CODE(insn), first = -1;
    for (int i = 0; code >= 0 && i < insn_data[code].n_operands; i++)
        if (insn_data[code].operand[i].constraint[0] == '%')
            first = i;
    if (first < 0 && asm_noperands(old->pattern) <= 0)
        return -1;
    rtx_insn *stand_in = as_a<rtx_insn *>(rtx_alloc(INSN));
    PATTERN(stand_in) = old->pattern;
    INSN_CODE(stand_in) = code;
    extract_insn(stand_in);
    for (int i = 0; i + 1 < recog_data.n_operands; i++)
        if (strchr(recog_data.constraints[i], '%'))
            return i;
    return -1;
}

static void swap_operands(int first)
{
    std::swap(*recog_data.operand_loc[first], *recog_data.operand_loc[first + 1]);
    for (int i = 0; i < recog_data.n_dups; i++)
        if (recog_data.dup_num[i] == first || recog_data.dup_num[i] == first + 1)
            *recog_data.dup_loc[i] = *recog_data.operand_loc[uint8_t(recog_data.dup_num[i])];
}

static void match_inputs(check_run *run, const old_insn *old, rtx_insn *insn)
{
    uint32_t straight = check_goal_count(run->core);
    match(run, old->pattern, PATTERN(insn));
    uint32_t swapped = check_goal_count(run->core);
    int first = swapped == straight ? -1 : extract_commutative(old, insn);
    if (first < 0)
        return;
    swap_operands(first);
    match(run, old->pattern, PATTERN(insn));
    swap_operands(first);
    check_either(run->core, straight, swapped);
}

/* Calls.  */

static void match_arguments(check_run *run, const old_insn *old)
{
    for (rtx link = old->usage; link; link = XEXP(link, 1)) {
        rtx item = XEXP(link, 0);
        if (GET_CODE(item) == USE && is_hard_register(XEXP(item, 0)))
            check_same(run, XEXP(item, 0), XEXP(item, 0));
    }
    check_same_globals(run);
}

static void destroy_in_call(check_run *run, const old_insn *old, const rtx_insn *insn)
{
    function_abi abi = insn_callee_abi(insn);
    HARD_REG_SET whole = abi.full_reg_clobbers(), touched = abi.full_and_partial_reg_clobbers();
    HARD_REG_SET above_word = abi.mode_clobbers(V16QImode);
    if (find_reg_note(insn, REG_SETJMP, nullptr))
        whole |= ~fixed_reg_set;
    for (rtx link = old->usage; link; link = XEXP(link, 1))
        if (GET_CODE(XEXP(link, 0)) == CLOBBER)
            check_add_written(&whole, XEXP(link, 0));
    check_destroy_registers(run, whole, 0);
    check_destroy_registers(run, above_word & ~whole, 1);
    check_destroy_registers(run, touched & ~above_word & ~whole, 2);
    unsigned regno;
    hard_reg_set_iterator iterator;
    EXECUTE_IF_SET_IN_HARD_REG_SET (global_reg_set, 0, regno, iterator) {
        if (regno != STACK_POINTER_REGNUM)
            check_define(run, regno_reg_rtx[regno]);
    }
}

static bool same_outline(rtx x, rtx y)
{
    if (GET_CODE(x) != GET_CODE(y) || (GET_CODE(x) == PARALLEL && XVECLEN(x, 0) != XVECLEN(y, 0)))
        return false;
    for (int i = 0; GET_CODE(x) == PARALLEL && i < XVECLEN(x, 0); i++)
        if (GET_CODE(XVECEXP(x, 0, i)) != GET_CODE(XVECEXP(y, 0, i)))
            return false;
    return true;
}

static void run_in_both(check_run *run, const old_insn *old, rtx_insn *insn)
{
    if (run->pending.len)
        check_fail(run, "a store is missing before insn %d", INSN_UID(insn));
    if (!same_outline(old->pattern, PATTERN(insn)))
        return check_fail(run, "insn %d was %s", INSN_UID(insn), str_pattern_slim(old->pattern));
    match_inputs(run, old, insn);
    if (old->is_call) {
        match_arguments(run, old);
        destroy_in_call(run, old, insn);
    }
    run_outputs(run, old->pattern, PATTERN(insn), old->constant);
    if (old->writes_back) {
        run_write_backs(run, OLD, old->pattern);
        run_write_backs(run, NEW, PATTERN(insn));
    }
    run_clobbers(run, OLD, old->pattern);
    run_clobbers(run, NEW, PATTERN(insn));
    run->epoch++;
}

void check_run_surviving(check_run *run, const old_insn *old, rtx_insn *insn)
{
    rtx pattern = old->pattern;
    run->effects.len = 0;
    if (rtx set = copy_in(old)) {
        run_old_copy(run, old, set);
        run_new_pattern(run, PATTERN(insn), nullptr);
    } else if (is_marker(pattern)) {
        if (GET_CODE(pattern) == USE && !may_be_deleted(old))
            check_same(run, XEXP(pattern, 0), XEXP(pattern, 0));
        else if (GET_CODE(pattern) == USE && rtx_equal_p(XEXP(pattern, 0), stack_pointer_rtx))
            check_same_globals(run);
        run_clobbers(run, OLD, pattern);
        run_clobbers(run, NEW, PATTERN(insn));
    } else {
        run_in_both(run, old, insn);
    }
    check_commit(run);
}
