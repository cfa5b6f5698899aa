/* Tests what each allocated instruction must satisfy whatever values it reads.  Each test gives
   the fault that it finds, worded to follow "insn N", or null.  */
#include "gcc/gcc.h"
#include "stmt.h"

#include "gcc/check/private.h"

static const char *leftover_in(const_rtx x, bool allow_frame)
{
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (iter, array, x, NONCONST) {
        if (!*iter || !REG_P(*iter))
            continue;
        if (!HARD_REGISTER_P(*iter))
            return "still names a pseudo";
        if (!allow_frame && check_is_frame_address(*iter))
            return "still names the soft frame pointer or the argument pointer";
    }
    return nullptr;
}

static const char *leftover(rtx_insn *insn)
{
    bool emits_nothing = GET_CODE(PATTERN(insn)) == USE || GET_CODE(PATTERN(insn)) == CLOBBER;
    const char *fault = leftover_in(PATTERN(insn), emits_nothing);
    if (!fault && CALL_P(insn))
        fault = leftover_in(CALL_INSN_FUNCTION_USAGE(insn), false);
    for (rtx note = REG_NOTES(insn); note && !fault; note = XEXP(note, 1))
        if (REG_NOTE_KIND(note) == REG_EQUAL || REG_NOTE_KIND(note) == REG_EQUIV)
            fault = leftover_in(XEXP(note, 0), true);
    return fault;
}

/* Leaves the operands in recog_data.  */
static const char *unrecognised(rtx_insn *insn, bool is_asm)
{
    if (is_asm ? !check_asm_operands(PATTERN(insn))
               : recog(PATTERN(insn), insn, nullptr) < 0 || recog_memoized(insn) < 0)
        return is_asm ? "does not meet its constraints" : "matches no pattern";
    extract_insn(insn);
    if (!constrain_operands(1, get_enabled_alternatives(insn)))
        return "does not meet its constraints";
    for (int i = 0; i < recog_data.n_operands; i++) {
        rtx x = recog_data.operand[i];
        /* The calling convention may itself put a pair in an odd register.  */
        if (REG_P(x) && *recog_data.constraints[i] && !HARD_REGISTER_NUM_P(ORIGINAL_REGNO(x)) &&
            !targetm.hard_regno_mode_ok(REGNO(x), GET_MODE(x)))
            return "has a register that cannot hold its mode";
    }
    return nullptr;
}

/* The hardware leaves the result open if a base that is written back is another operand too.  */
static const char *shared_base(void)
{
    for (int i = 0; i < recog_data.n_operands; i++) {
        rtx mem = recog_data.operand[i];
        if (!MEM_P(mem) || GET_RTX_CLASS(GET_CODE(XEXP(mem, 0))) != RTX_AUTOINC)
            continue;
        for (int j = 0; j < recog_data.n_operands; j++) {
            rtx other = recog_data.operand[j];
            if (!rtx_equal_p(other, mem) && !UNARY_P(other) && !ARITHMETIC_P(other) &&
                reg_overlap_mentioned_p(XEXP(XEXP(mem, 0), 0), other))
                return "writes back a base that is also another operand";
        }
    }
    return nullptr;
}

/* The code of an asm may use what it clobbers before it has read its operands.  */
static const char *overlapping_results(rtx pattern, bool is_asm)
{
    HARD_REG_SET written = {};
    for (int i = 0; GET_CODE(pattern) == PARALLEL && i < XVECLEN(pattern, 0); i++) {
        rtx part = XVECEXP(pattern, 0, i);
        if ((GET_CODE(part) != SET && GET_CODE(part) != CLOBBER) || !REG_P(XEXP(part, 0)))
            continue;
        rtx reg = XEXP(part, 0);
        if (GET_CODE(part) == SET && overlaps_hard_reg_set_p(written, GET_MODE(reg), REGNO(reg)))
            return "writes two results to one register";
        if (GET_CODE(part) == SET)
            add_to_hard_reg_set(&written, GET_MODE(reg), REGNO(reg));
        else if (is_asm && !fixed_regs[REGNO(reg)])
            for (int j = 0; j < recog_data.n_operands; j++)
                if (reg_overlap_mentioned_p(reg, recog_data.operand[j]))
                    return "clobbers a register of one of its operands";
    }
    return nullptr;
}

/* The text of an asm may name the register of a register variable, as system calls do.  */
static const char *moved_variable(const old_insn *old)
{
    rtx operands[MAX_RECOG_OPERANDS];
    const char *constraints[MAX_RECOG_OPERANDS];
    decode_asm_operands(old->pattern, operands, nullptr, constraints, nullptr, nullptr);
    for (int i = 0; i < recog_data.n_operands; i++) {
        rtx was = operands[i], now = recog_data.operand[i];
        bool is_plain = !strcmp(constraints[i], "r") || !strcmp(constraints[i], "=r");
        if (REG_P(was) && GP_REGNUM_P(REGNO(was)) && is_plain && !fixed_regs[REGNO(was)] &&
            (!REG_P(now) || REGNO(now) != REGNO(was)))
            return "no longer has a register variable in its register";
    }
    return nullptr;
}

/* The alternatives of the constraint TEXT, without the sign of an output.  */
static auto_vec<char *> alternatives_in(char *text)
{
    auto_vec<char *> parts;
    for (text += *text == '='; text;)
        parts.safe_push(strsep(&text, ","));
    return parts;
}

/* True if GCC could have made operands OUTPUT and INPUT from one with `+'.  It gives the input the
   output's number where a register is allowed, and the output's own constraint elsewhere.  */
static bool are_halves(int output, int input, bool were_one_memory)
{
    auto_vec<char *> outs = alternatives_in(ASTRDUP(recog_data.constraints[output]));
    auto_vec<char *> ins = alternatives_in(ASTRDUP(recog_data.constraints[input]));
    bool is_numbered = false;
    for (unsigned i = 0; i < MIN(ins.length(), outs.length()); i++) {
        bool numbered = ISDIGIT(*ins[i]) && atoi(ins[i]) == output, memory, reg, both;
        const char *own = ACONCAT(("=", outs[i], nullptr));
        if (!numbered &&
            (strcmp(ins[i], outs[i]) != 0 ||
             !parse_output_constraint(&own, output, 0, 0, &memory, &reg, &both) || reg))
            return false;
        is_numbered |= numbered;
    }
    return is_numbered || were_one_memory;
}

/* The text of an asm reads and writes a read-write operand under one name.  GCC's own test of
   constraints holds it to that only in a register.  */
static const char *parted_operand(const old_insn *old)
{
    rtx was[MAX_RECOG_OPERANDS];
    decode_asm_operands(old->pattern, was, nullptr, nullptr, nullptr, nullptr);
    for (int in = 0; in < recog_data.n_operands; in++)
        for (int out = 0; out < in && recog_data.operand_type[out] != OP_IN; out++) {
            rtx read = recog_data.operand[in], written = recog_data.operand[out];
            if (recog_data.operand_type[in] != OP_IN || GET_MODE(written) == BLKmode ||
                (!MEM_P(read) && !MEM_P(written)) ||
                (MEM_P(read) && MEM_P(written) && rtx_equal_p(XEXP(read, 0), XEXP(written, 0))))
                continue;
            if (are_halves(out, in, MEM_P(was[in]) && rtx_equal_p(was[in], was[out])))
                return "reads an operand from one place and writes it to another";
        }
    return nullptr;
}

static const char *fault_in(const ra_check *old, rtx_insn *insn)
{
    rtx pattern = PATTERN(insn);
    const char *fault = leftover(insn);
    if (fault || GET_CODE(pattern) == USE || GET_CODE(pattern) == CLOBBER ||
        GET_CODE(pattern) == ASM_INPUT)
        return fault;
    bool is_asm = asm_noperands(pattern) >= 0;
    fault = unrecognised(insn, is_asm);
    fault = fault ? fault : shared_base();
    fault = fault ? fault : overlapping_results(pattern, is_asm);
    const old_insn *was = is_asm ? check_old_form(old, insn) : nullptr;
    fault = fault || !was ? fault : moved_variable(was);
    return fault || !was ? fault : parted_operand(was);
}

/* The registers that INSN changes and that the caller may expect to be kept.  */
static HARD_REG_SET changed_by(const rtx_insn *insn)
{
    HARD_REG_SET changed = {};
    if (GET_CODE(PATTERN(insn)) != CLOBBER)
        check_add_written(&changed, PATTERN(insn));
    if (CALL_P(insn) && !SIBLING_CALL_P(insn)) {
        function_abi_aggregator callee;
        callee.note_callee_abi(insn_callee_abi(insn));
        changed |= callee.caller_save_regs(*crtl->abi) & ~fixed_reg_set;
    }
    return changed;
}

/* The registers that nothing may write: the fixed ones that the old function left alone, and
   those that the prologue would have to save but will not.  */
static HARD_REG_SET forbidden_registers(const ra_check *old)
{
    HARD_REG_SET forbidden = fixed_reg_set & ~old->written;
    CLEAR_HARD_REG_BIT(forbidden, CC_REGNUM);
    for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        if (!fixed_regs[regno] && !df_regs_ever_live_p(regno) &&
            (regno == LR_REGNUM || !crtl->abi->clobbers_full_reg_p(regno)))
            SET_HARD_REG_BIT(forbidden, regno);
    return forbidden;
}

static bool passes_rules(const ra_check *old, rtx_insn *insn, const_hard_reg_set forbidden)
{
    if (const char *fault = fault_in(old, insn)) {
        report_verify_failure(insn, "insn %d %s", INSN_UID(insn), fault);
        return false;
    }
    HARD_REG_SET wrong = changed_by(insn) & forbidden;
    if (hard_reg_set_empty_p(wrong))
        return true;
    unsigned regno = 0;
    while (!TEST_HARD_REG_BIT(wrong, regno))
        regno++;
    report_verify_failure(insn, "insn %d writes %s, which is %s", INSN_UID(insn), reg_names[regno],
                          fixed_regs[regno] ? "fixed" : "not saved");
    return false;
}

bool check_rules(const ra_check *old)
{
    temporary_volatile_ok allow_volatile(true);
    HARD_REG_SET forbidden = forbidden_registers(old);
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (NONDEBUG_INSN_P(insn) && !passes_rules(old, insn, forbidden))
            return false;
    return true;
}
