/* Replaces the virtual registers, which stood for places in the frame while its parts were still
   growing, by a real register plus an offset.

       r92 = virtual-stack-vars - 16          r92 = sfp - 16
       [virtual-outgoing-args + 8] = r93  =>  [sp + 8] = r93
       r94 = virtual-stack-dynamic >> 4       r95 = sp + 32
                                              r94 = r95 >> 4

   A "term" is a virtual register together with the constant, if any, that is added to it.  All the
   terms of an instruction are rewritten in the first of three ways that the target recognises.  */
#include "gcc/gcc.h"
#include "print-rtl.h"

#include "gcc/passes.h"
#include "gcc/vregs/vregs.h"

struct virtual_term {
    rtx *whole, *reg; /* The same place if nothing is added.  */
    const meaning *means;
    poly_int64 addend;
    bool in_subreg;
};

enum rewriting { FOLD_OFFSET, COMPUTE_REGISTER, COMPUTE_TERM, REWRITING_COUNT };

static const char *const rewriting_reasons[REWRITING_COUNT] = {
    "the real register and its offset fit",
    "it needs a plain register, so the virtual one's value is computed first",
    "the offset does not fit, so the whole address is computed first",
};

struct vregs_state {
    const pass_context *context;
    meaning meanings[VIRTUAL_COUNT];
    auto_vec<virtual_term, 8> terms; /* Those of the expression in hand.  */
};

static bool is_virtual_register(const_rtx x)
{
    return REG_P(x) && IN_RANGE(REGNO(x), FIRST_VIRTUAL_REGISTER, LAST_VIRTUAL_REGISTER);
}

/* False for the patterns that only inform other passes, and for an asm without operands.  */
static bool needs_recognition(const rtx_insn *insn)
{
    rtx_code code = GET_CODE(PATTERN(insn));
    return !DEBUG_INSN_P(insn) && code != USE && code != CLOBBER && code != ASM_INPUT;
}

static const meaning *meaning_of(const vregs_state *state, const_rtx reg)
{
    return &state->meanings[REGNO(reg) - FIRST_VIRTUAL_REGISTER];
}

static rtx real_value(const meaning *means, poly_int64 addend)
{
    return plus_constant(Pmode, means->base, means->offset + addend);
}

static void add_term(vregs_state *state, rtx *whole, rtx *reg, poly_int64 addend, bool in_subreg)
{
    state->terms.safe_push({whole, reg, meaning_of(state, *reg), addend, in_subreg});
}

/* Appends the terms of *PLACE to the state's.  */
static void find_terms(vregs_state *state, rtx *place, bool in_subreg = false)
{
    rtx x = *place;
    if (!x || CONSTANT_P(x))
        return;
    if (REG_P(x)) {
        if (is_virtual_register(x))
            add_term(state, place, place, 0, in_subreg);
        return;
    }
    poly_int64 addend;
    if (GET_CODE(x) == PLUS && is_virtual_register(XEXP(x, 0)) &&
        poly_int_rtx_p(XEXP(x, 1), &addend))
        return add_term(state, place, &XEXP(x, 0), addend, in_subreg);
    each_part(x, [=](rtx *part) { find_terms(state, part, SUBREG_P(x)); });
}

/* Rewrites *PLACE, which only describes a value and so need not suit any instruction.  */
static void rewrite_description(vregs_state *state, rtx *place)
{
    state->terms.truncate(0);
    find_terms(state, place);
    for (const virtual_term &t : state->terms)
        if (known_eq(t.means->offset, 0))
            *t.reg = t.means->base;
        else
            *t.whole = real_value(t.means, t.addend);
}

static void rewrite_home(tree, rtx home, void *state)
{
    rewrite_description((vregs_state *)state, &home);
}

/* Queues the changes that put real registers and offsets straight into INSN.  False if that could
   give an operand which passes for valid and is not.  */
static bool propose_folding(vregs_state *state, rtx_insn *insn)
{
    for (const virtual_term &t : state->terms)
        if (known_eq(t.means->offset, 0))
            validate_change(insn, t.reg, t.means->base, true);
        else if (t.in_subreg || asm_noperands(PATTERN(insn)) >= 0)
            return false;
        else
            validate_change(insn, t.whole, real_value(t.means, t.addend), true);
    return true;
}

/* Queues changes that give each term of INSN, or only its register, a new pseudo, and returns the
   instructions that set those.  Equal terms share one, since a pattern may need them equal.  */
static rtx_insn *propose_pseudos(vregs_state *state, rtx_insn *insn, bool whole)
{
    const virtual_term *terms = state->terms.address();
    rtx *pseudos = ARENA_ZERO(state->context->scratch, rtx, state->terms.length());
    start_sequence();
    for (uint32_t i = 0; i < state->terms.length(); i++) {
        for (uint32_t j = 0; j < i; j++)
            if (terms[j].means == terms[i].means &&
                (!whole || known_eq(terms[j].addend, terms[i].addend)))
                pseudos[i] = pseudos[j];
        if (!pseudos[i])
            pseudos[i] = copy_to_mode_reg(
                Pmode, real_value(terms[i].means, whole ? poly_int64(terms[i].addend) : 0));
    }
    rtx_insn *setup = get_insns();
    end_sequence();
    for (uint32_t i = 0; i < state->terms.length(); i++)
        validate_change(insn, whole ? terms[i].whole : terms[i].reg, pseudos[i], true);
    return setup;
}

static void explain(const vregs_state *state, const char *label, const rtx_insn *insn)
{
    if (FILE *dump = state->context->dump)
        fprintf(dump, "  %-6s%s\n", label, str_pattern_slim(PATTERN(insn)));
}

static void recognise(rtx_insn *insn)
{
    if (recog_memoized(insn) < 0)
        fatal_insn_not_found(insn);
}

/* Recognises the new instructions from FIRST up to END.  */
static void adopt(const vregs_state *state, rtx_insn *first, const rtx_insn *end)
{
    for (rtx_insn *insn = first; insn != end; insn = NEXT_INSN(insn)) {
        if (needs_recognition(insn))
            recognise(insn);
        explain(state, "new", insn);
    }
}

/* Rewrites the terms that the state holds for INSN.  False, with INSN as it was, if no way gives
   a valid instruction.  */
static bool rewrite_terms(vregs_state *state, rtx_insn *insn)
{
    if (state->context->dump)
        fprintf(state->context->dump, "insn %d\n", INSN_UID(insn));
    explain(state, "was", insn);
    for (int way = 0; way < REWRITING_COUNT; way++) {
        rtx_insn *setup = nullptr;
        if (way != FOLD_OFFSET)
            setup = propose_pseudos(state, insn, way == COMPUTE_TERM);
        else if (!propose_folding(state, insn)) {
            cancel_changes(0);
            continue;
        }
        if (!apply_change_group())
            continue;
        if (setup) {
            emit_insn_before(setup, insn);
            adopt(state, setup, insn);
        }
        explain(state, "now", insn);
        if (state->context->dump)
            fprintf(state->context->dump, "  why   %s\n", rewriting_reasons[way]);
        return true;
    }
    return false;
}

/* Turns "virtual = x" into "pseudo = x; real = pseudo - offset".  */
static void redirect_assignment(vregs_state *state, rtx_insn *insn)
{
    rtx set = single_set(insn);
    if (!set || !is_virtual_register(SET_DEST(set)))
        return;
    const meaning *means = meaning_of(state, SET_DEST(set));
    SET_DEST(set) = gen_reg_rtx(Pmode);
    INSN_CODE(insn) = -1;
    start_sequence();
    rtx value = plus_constant(Pmode, SET_DEST(set), -means->offset);
    emit_move_insn(means->base, force_operand(value, NULL_RTX));
    rtx_insn *assignment = get_insns();
    end_sequence();
    emit_insn_after(assignment, insn);

    state->terms.truncate(0);
    find_terms(state, &PATTERN(insn));
}

/* Diagnoses an asm whose operands cannot meet its constraints, and leaves nothing of it that a
   later pass could trip over.  An asm goto stays as a jump, because it has edges.  */
static void reject_asm(rtx_insn *insn)
{
    error_for_asm(insn, "impossible constraint in %<asm%>");
    if (!JUMP_P(insn)) {
        delete_insn_and_edges(insn);
        return;
    }
    rtx old = extract_asm_operands(PATTERN(insn));
    PATTERN(insn) =
        gen_rtx_ASM_OPERANDS(VOIDmode, "", "", 0, rtvec_alloc(0), rtvec_alloc(0),
                             ASM_OPERANDS_LABEL_VEC(old), ASM_OPERANDS_SOURCE_LOCATION(old));
    MEM_VOLATILE_P(PATTERN(insn)) = 1;
}

static void rewrite_pattern(vregs_state *state, rtx_insn *insn)
{
    state->terms.truncate(0);
    find_terms(state, &PATTERN(insn));
    if (state->terms.length())
        redirect_assignment(state, insn);

    bool is_asm = asm_noperands(PATTERN(insn)) >= 0;
    bool valid = state->terms.length() ? rewrite_terms(state, insn)
                 : is_asm              ? check_asm_operands(PATTERN(insn))
                                       : recog_memoized(insn) >= 0;
    if (!valid && is_asm)
        reject_asm(insn);
    else if (!valid)
        fatal_insn_not_found(insn);
}

static void rewrite_insn(vregs_state *state, rtx_insn *insn)
{
    if (REG_NOTES(insn))
        rewrite_description(state, &REG_NOTES(insn));
    if (CALL_P(insn))
        rewrite_description(state, &CALL_INSN_FUNCTION_USAGE(insn));
    if (needs_recognition(insn))
        rewrite_pattern(state, insn);
    else
        rewrite_description(state, &PATTERN(insn));
}

static void explain_meanings(const vregs_state *state, FILE *dump)
{
    static const char *const names[VIRTUAL_COUNT] = {
        "incoming arguments", "stack variables",         "dynamic stack area",
        "outgoing arguments", "canonical frame address", "preferred stack boundary"};
    fputs("virtual registers\n", dump);
    for (int i = 0; i < VIRTUAL_COUNT; i++)
        fprintf(dump, "  r%d, %-25s= %s\n", FIRST_VIRTUAL_REGISTER + i, names[i],
                str_pattern_slim(real_value(&state->meanings[i], 0)));
}

static void run(const pass_context *context)
{
    vregs_state state;
    state.context = context;
    vregs_define_meanings(state.meanings);
    if (context->dump)
        explain_meanings(&state, context->dump);

    init_recog(); /* Lets volatile accesses be recognised.  */
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (INSN_P(insn))
            rewrite_insn(&state, insn);
    vregs_visit_homes(rewrite_home, &state);
    targetm.instantiate_decls();
    virtuals_instantiated = 1;
}

/* Nothing reads the list of locals again, and it keeps the trees alive.  */
static void forget_locals(const pass_context *)
{
    vec_free(cfun->local_decls);
}

const pass_entry vregs_entry = {run, nullptr, forget_locals};
const pass_checker vregs_checker = {[](const pass_context *context) -> void * {
                                        return vregs_check_begin(context, vregs_visit_homes);
                                    },
                                    [](void *check) {
                                        if (!seen_error())
                                            vregs_check_end(static_cast<vregs_check *>(check),
                                                            vregs_visit_homes);
                                    }};
