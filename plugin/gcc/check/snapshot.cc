/* Copies the function before allocation, sharing nothing that the allocator may change.  */
#include "gcc/gcc.h"

#include "gcc/check/private.h"

struct copier {
    ra_check *old;
    rtx *pseudos; /* By register number: its copy.  */
    uint32_t n_pseudo_bytes;
    /* The outputs of an asm share one vector of inputs, and so must their copies.  */
    rtvec inputs, copied_inputs;
    bool saw_write_back;
};

static rtx copy_node(copier *c, rtx x)
{
    return (rtx)memcpy(arena_alloc(&c->old->pool, rtx_size(x)), x, rtx_size(x));
}

static rtx copy_pseudo(copier *c, rtx reg)
{
    rtx *copy = &c->pseudos[REGNO(reg)];
    if (!*copy) {
        poly_int64 size = GET_MODE_SIZE(GET_MODE(reg));
        c->old->pseudo_bytes[REGNO(reg)] = c->n_pseudo_bytes;
        int64_t bytes = size.coeffs[0] + size.coeffs[1] * LONGEST_VECTOR;
        /* Each member of a tuple of predicates has a granule, however short it is.  */
        if (GET_MODE_CLASS(GET_MODE(reg)) == MODE_VECTOR_BOOL)
            bytes = MAX(bytes, hard_regno_nregs(P0_REGNUM, GET_MODE(reg)) * CHECK_GRANULE);
        c->n_pseudo_bytes += ROUND_UP(bytes, CHECK_GRANULE);
        *copy = copy_node(c, reg);
    }
    return *copy;
}

static rtx copy_tree(copier *c, rtx x);

static rtvec copy_vector(copier *c, rtvec from)
{
    rtvec to = (rtvec)arena_alloc(&c->old->pool, sizeof *from + from->num_elem * sizeof(rtx));
    to->num_elem = from->num_elem;
    for (int i = 0; i < from->num_elem; i++)
        RTVEC_ELT(to, i) = copy_tree(c, RTVEC_ELT(from, i));
    return to;
}

static rtvec copy_asm_inputs(copier *c, rtvec from)
{
    if (from != c->inputs) {
        c->copied_inputs = copy_vector(c, from);
        c->inputs = from;
    }
    return c->copied_inputs;
}

static rtx copy_tree(copier *c, rtx x)
{
    if (!x || CONSTANT_P(x))
        return x;
    if (REG_P(x) && !HARD_REGISTER_P(x))
        return copy_pseudo(c, x);
    rtx copy = copy_node(c, x);
    c->saw_write_back |= GET_RTX_CLASS(GET_CODE(x)) == RTX_AUTOINC;
    if (GET_CODE(x) == ASM_OPERANDS) {
        ASM_OPERANDS_INPUT_VEC(copy) = copy_asm_inputs(c, ASM_OPERANDS_INPUT_VEC(x));
        return copy;
    }
    const char *format = GET_RTX_FORMAT(GET_CODE(x));
    for (int i = 0; format[i]; i++) {
        if (format[i] == 'e')
            XEXP(copy, i) = copy_tree(c, XEXP(x, i));
        else if (format[i] == 'E')
            XVEC(copy, i) = copy_vector(c, XVEC(x, i));
    }
    return copy;
}

rtx check_only_set(rtx pattern)
{
    if (GET_CODE(pattern) != PARALLEL)
        return GET_CODE(pattern) == SET ? pattern : nullptr;
    rtx set = nullptr;
    for (int i = 0; i < XVECLEN(pattern, 0); i++) {
        rtx part = XVECEXP(pattern, 0, i);
        if (GET_CODE(part) == SET && !set)
            set = part;
        else if (GET_CODE(part) != USE && GET_CODE(part) != CLOBBER)
            return nullptr;
    }
    return set;
}

rtx check_noted_constant(const rtx_insn *insn)
{
    rtx set = check_only_set(PATTERN(insn));
    if (set && REG_P(SET_DEST(set)))
        for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1))
            if ((REG_NOTE_KIND(note) == REG_EQUAL || REG_NOTE_KIND(note) == REG_EQUIV) &&
                CONSTANT_P(XEXP(note, 0)))
                return XEXP(note, 0);
    return nullptr;
}

bool check_is_frame_address(const_rtx x)
{
    if (GET_CODE(x) == PLUS && CONSTANT_P(XEXP(x, 1)))
        x = XEXP(x, 0);
    if (SUBREG_P(x))
        x = SUBREG_REG(x);
    return REG_P(x) && (REGNO(x) == FRAME_POINTER_REGNUM || REGNO(x) == ARG_POINTER_REGNUM);
}

static bool loads_argument(const rtx_insn *insn)
{
    rtx note = find_reg_note(insn, REG_EQUIV, nullptr), pattern = PATTERN(insn);
    return note && MEM_P(XEXP(note, 0)) && GET_CODE(pattern) == SET && REG_P(SET_DEST(pattern)) &&
           rtx_equal_p(SET_SRC(pattern), XEXP(note, 0)) &&
           check_is_frame_address(XEXP(SET_SRC(pattern), 0)) &&
           reg_mentioned_p(arg_pointer_rtx, SET_SRC(pattern));
}

void check_add_written(HARD_REG_SET *set, const_rtx pattern)
{
    note_pattern_stores(pattern, record_hard_reg_sets, set);
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (iter, array, pattern, NONCONST)
        if (*iter && GET_RTX_CLASS(GET_CODE(*iter)) == RTX_AUTOINC)
            record_hard_reg_sets(XEXP(*iter, 0), nullptr, set);
}

static void copy_insn_of(copier *c, rtx_insn *insn)
{
    ra_check *old = c->old;
    c->saw_write_back = false;
    c->inputs = nullptr;
    old_insn copy = {};
    copy.pattern = copy_tree(c, PATTERN(insn));
    copy.usage = CALL_P(insn) ? copy_tree(c, CALL_INSN_FUNCTION_USAGE(insn)) : nullptr;
    copy.constant = check_noted_constant(insn);
    copy.uid = INSN_UID(insn);
    copy.code = INSN_CODE(insn);
    copy.loads_argument = loads_argument(insn);
    copy.may_throw = !insn_nothrow_p(insn);
    copy.writes_back = c->saw_write_back;
    copy.is_jump = JUMP_P(insn);
    copy.is_call = CALL_P(insn);
    check_add_written(&old->written, PATTERN(insn));
    old->insn_at[copy.uid] = old->insns.len;
    VEC_PUSH(&old->pool, old->insns, copy);
}

ra_check *check_take_snapshot(void)
{
    ra_check *old = new ra_check();
    old->n_blocks = last_basic_block_for_fn(cfun);
    old->locals_start = frame_offset;
    old->n_uids = get_max_uid();
    old->blocks = ARENA_ZERO(&old->pool, old_block, old->n_blocks);
    old->insn_at = ARENA_ONES(&old->pool, uint32_t, old->n_uids);
    old->pseudo_bytes = ARENA_RAW(&old->pool, uint32_t, max_reg_num());
    copier c = {};
    c.old = old;
    c.pseudos = ARENA_ZERO(&old->pool, rtx, max_reg_num());
    basic_block block;
    rtx_insn *insn;
    FOR_EACH_BB_FN (block, cfun) {
        uint32_t first = old->insns.len;
        FOR_BB_INSNS (block, insn)
            if (NONDEBUG_INSN_P(insn))
                copy_insn_of(&c, insn);
        old->blocks[block->index] = {block, first, old->insns.len};
    }
    return old;
}

old_insn *check_old_form(const ra_check *old, const rtx_insn *insn)
{
    uint32_t at = INSN_UID(insn) < old->n_uids ? old->insn_at[INSN_UID(insn)] : NO_ID;
    return at == NO_ID ? nullptr : &old->insns.at[at];
}
