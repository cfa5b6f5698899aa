/* Spells the function out for core/check/terms.h, before the vregs pass and after it.  */
#include "gcc/gcc.h"

#include "gcc/check/vregs_proof.h"

extern "C" {
#include "core/check/terms.h"
}

struct vregs_check {
    term_proof *proof;
    unsigned n_registers; /* Later ones are temporaries.  */
    int n_uids;
    bool is_after, saw_virtual, failed;
};

static term_number at_both_lengths(poly_int64 x)
{
    uint64_t shortest = x.coeffs[0], longest = shortest + uint64_t(x.coeffs[1]) * 15;
    return {{shortest, longest}};
}

static bool is_temporary(const vregs_check *check, const_rtx x)
{
    return REG_P(x) && REGNO(x) >= check->n_registers;
}

static void read_word(vregs_check *check, uint64_t word)
{
    term_gather(check->proof, word, TERM_OPAQUE, 0);
}

static void read_register(vregs_check *check, const_rtx reg)
{
    static const struct {
        unsigned regno;
        term_base base;
    } bases[] = {
        {ARG_POINTER_REGNUM, TERM_ARGUMENT_POINTER},
        {FRAME_POINTER_REGNUM, TERM_FRAME_POINTER},
        {STACK_POINTER_REGNUM, TERM_STACK_POINTER},
        {VIRTUAL_INCOMING_ARGS_REGNUM, TERM_INCOMING_ARGUMENTS},
        {VIRTUAL_STACK_VARS_REGNUM, TERM_LOCALS},
        {VIRTUAL_STACK_DYNAMIC_REGNUM, TERM_DYNAMIC_AREA},
        {VIRTUAL_OUTGOING_ARGS_REGNUM, TERM_OUTGOING_ARGUMENTS},
        {VIRTUAL_CFA_REGNUM, TERM_CANONICAL_FRAME_ADDRESS},
        {VIRTUAL_PREFERRED_STACK_BOUNDARY_REGNUM, TERM_STACK_ALIGNMENT},
    };
    if (is_temporary(check, reg))
        return term_push_temporary(check->proof, REGNO(reg));
    check->saw_virtual |= IN_RANGE(REGNO(reg), FIRST_VIRTUAL_REGISTER, LAST_VIRTUAL_REGISTER);
    for (const auto &known : bases)
        if (known.regno == REGNO(reg) && GET_MODE(reg) == Pmode)
            return term_push_base(check->proof, known.base);
    read_word(check, (uint64_t(REGNO(reg)) << 16 | GET_MODE(reg)) << 16 | REG);
}

static term_operation operation_of(const_rtx x)
{
    static const struct {
        rtx_code code;
        term_operation operation;
    } operations[] = {{PLUS, TERM_ADD},          {MINUS, TERM_SUBTRACT},
                      {NEG, TERM_NEGATE},        {MULT, TERM_MULTIPLY},
                      {ASHIFT, TERM_SHIFT_LEFT}, {ASHIFTRT, TERM_SHIFT_RIGHT}};
    for (const auto &known : operations)
        if (known.code == GET_CODE(x) && GET_MODE(x) == Pmode)
            return known.operation;
    return GET_CODE(x) == SET ? TERM_ASSIGN : TERM_OPAQUE;
}

/* Recognition adds and drops these as a pattern needs them.  */
static bool is_scratch_clobber(const vregs_check *check, const_rtx x)
{
    return x && GET_CODE(x) == CLOBBER &&
           (GET_CODE(XEXP(x, 0)) == SCRATCH || is_temporary(check, XEXP(x, 0)));
}

static void read_term(vregs_check *check, const_rtx x);

/* Pushes field I of X, and gives the number of terms that it took.  */
static uint32_t read_field(vregs_check *check, const_rtx x, int i)
{
    uint32_t count = 0;
    switch (GET_RTX_FORMAT(GET_CODE(x))[i]) {
    case 'e':
        read_term(check, XEXP(x, i));
        return 1;
    case 'E':
        for (int j = 0; j < XVECLEN(x, i); j++)
            if (!is_scratch_clobber(check, XVECEXP(x, i, j))) {
                read_term(check, XVECEXP(x, i, j));
                count++;
            }
        return count;
    case 'i':
        read_word(check, XINT(x, i));
        return 1;
    case 'p':
        term_push_number(check->proof, at_both_lengths(SUBREG_BYTE(x)));
        return 1;
    case 's':
        read_word(check, uintptr_t(XSTR(x, i)));
        return 1;
    case 't':
        read_word(check, uintptr_t(XTREE(x, i)));
        return 1;
    default:
        return 0;
    }
}

static void read_term(vregs_check *check, const_rtx x)
{
    poly_int64 number;
    if (x && poly_int_rtx_p(x, &number))
        return term_push_number(check->proof, at_both_lengths(number));
    if (!x || CONSTANT_P(x) || INSN_CHAIN_CODE_P(GET_CODE(x)))
        return read_word(check, uintptr_t(x));
    if (REG_P(x))
        return read_register(check, x);
    uint32_t count = 0;
    for (int i = 0; i < GET_RTX_LENGTH(GET_CODE(x)); i++)
        count += read_field(check, x, i);
    if (MEM_P(x)) {
        read_word(check, uintptr_t(MEM_ATTRS(x)));
        count++;
    }
    uint64_t label = (uint64_t(x->volatil) << 16 | GET_MODE(x)) << 16 | GET_CODE(x);
    if (GET_CODE(x) != PARALLEL || GET_MODE(x) != VOIDmode || count != 1)
        term_gather(check->proof, label, operation_of(x), count);
}

static void fail(vregs_check *check, const rtx_insn *insn, const char *fault, const char *where)
{
    if (!check->failed)
        report_verify_failure(insn, "%s %s", fault, where);
    check->failed = true;
}

/* Ends the statement that has been read from WHERE.  */
static void state(vregs_check *check, bool acts, const rtx_insn *insn, const char *where)
{
    bool same = term_state(check->proof, acts);
    if (check->is_after && check->saw_virtual)
        fail(check, insn, "a virtual register is left in", where);
    else if (!same)
        fail(check, insn, "a term differs from the original in", where);
    check->saw_virtual = false;
}

/* The SET of INSN if it does nothing but give a temporary its value, or else null.  */
static rtx temporary_set(const vregs_check *check, const rtx_insn *insn)
{
    rtx pattern = PATTERN(insn), set = check->is_after ? single_set(insn) : nullptr;
    if (!set || !is_temporary(check, SET_DEST(set)))
        return nullptr;
    if (INSN_UID(insn) < check->n_uids)
        return set;
    for (int i = 0; pattern != set && i < XVECLEN(pattern, 0); i++)
        if (XVECEXP(pattern, 0, i) != set && !is_scratch_clobber(check, XVECEXP(pattern, 0, i)))
            return nullptr;
    return side_effects_p(SET_SRC(set)) || may_trap_p(SET_SRC(set)) ? nullptr : set;
}

/* Asks the machine description afresh, whatever code the instruction has cached.  */
static bool is_recognised(rtx_insn *insn)
{
    rtx pattern = PATTERN(insn);
    if (DEBUG_INSN_P(insn) || GET_CODE(pattern) == USE || GET_CODE(pattern) == CLOBBER ||
        GET_CODE(pattern) == ASM_INPUT)
        return true;
    if (asm_noperands(pattern) >= 0)
        return check_asm_operands(pattern);
    return INSN_CODE(insn) >= 0 && recog(pattern, insn, nullptr) >= 0;
}

static void read_insn(vregs_check *check, rtx_insn *insn)
{
    if (REG_NOTES(insn)) {
        read_term(check, REG_NOTES(insn));
        if (INSN_UID(insn) < check->n_uids || check->saw_virtual)
            state(check, false, insn, "a note");
        else
            term_drop(check->proof);
    }
    if (CALL_P(insn)) {
        read_term(check, CALL_INSN_FUNCTION_USAGE(insn));
        state(check, false, insn, "the usage of a call");
    }
    rtx set = temporary_set(check, insn);
    read_term(check, set ? SET_SRC(set) : PATTERN(insn));
    if (set && !check->saw_virtual)
        term_set_temporary(check->proof, REGNO(SET_DEST(set)));
    else
        state(check, true, insn, "an instruction");
    if (check->is_after && !check->failed && !is_recognised(insn))
        fail(check, insn, "an instruction is", "not recognised");
}

static void read_home(tree decl, rtx home, void *data)
{
    const char *name = DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "a temporary";
    char *where = concat("the home of ", name, nullptr);
    read_term((vregs_check *)data, home);
    state((vregs_check *)data, true, nullptr, where);
    free(where);
}

static void read_function(vregs_check *check, home_walker *walk)
{
    for (rtx_insn *insn = get_insns(); insn && !check->failed; insn = NEXT_INSN(insn))
        if (INSN_P(insn)) {
            read_insn(check, insn);
        } else {
            read_term(check, insn);
            state(check, true, insn, "the order of the instructions");
        }
    walk(read_home, check);
}

vregs_check *vregs_check_begin(const pass_context *context, home_walker *walk)
{
    term_frame frame = {at_both_lengths(crtl->outgoing_args_size),
                        crtl->preferred_stack_boundary / BITS_PER_UNIT,
                        flag_stack_clash_protection && cfun->calls_alloca};
    vregs_check *check = ARENA_ZERO(context->scratch, vregs_check, 1);
    check->proof = term_begin_old(&frame, context->scratch);
    check->n_registers = max_reg_num();
    check->n_uids = get_max_uid();
    read_function(check, walk);
    return check;
}

void vregs_check_end(vregs_check *check, home_walker *walk)
{
    check->is_after = true;
    term_begin_new(check->proof);
    read_function(check, walk);
    if (!term_is_complete(check->proof))
        fail(check, nullptr, "something is missing at", "the end");
}
