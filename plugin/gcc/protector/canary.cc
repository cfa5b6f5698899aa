/* Puts a second canary between the saved registers and what a function allocates as it runs.

       canary                    canary
       locals                    locals
       saved registers     =>    saved registers
       dynamic arrays            second canary
       outgoing arguments        dynamic arrays
                                 outgoing arguments

   The room comes from the area for outgoing arguments.  That grows once vregs has fixed where
   dynamic arrays begin, so nothing else uses its top.

   Later compilers put the canary and the locals below the saved registers, and need no second.  */
#include "gcc/gcc.h"

#include "gcc/passes.h"
#include "gcc/protector/canary.h"
#include "gcc/target/hooks.h"

static decltype(targetm.compute_frame_layout) stock_layout;

static struct {
    unsigned function;         /* The UID of the latest one that has a second canary.  */
    poly_int64 dynamic_offset; /* From the stack pointer to the latest dynamic array.  */
} second = {UINT_MAX, 0};

/* The most that a prologue saves below the frame pointer: the vectors that it must keep, which
   -fcall-saved adds to, and the predicates in the room of two more.  The canary needs its place
   before allocation decides which of them are saved.  */
static poly_int64 room_for_saves(void)
{
    if (crtl->abi->id() != ARM_PCS_SVE)
        return 0;
    int vectors = 2;
    for (unsigned regno = V0_REGNUM; regno <= V31_REGNUM; regno++)
        vectors += !crtl->abi->clobbers_full_reg_p(regno);
    return vectors * poly_int64(BYTES_PER_SVE_VECTOR);
}

static void lay_out_frame(void)
{
    stock_layout();
    if (second.function != DECL_UID(current_function_decl))
        return;
    poly_int64 unused = room_for_saves() - saved_below_frame_pointer(cfun->machine->frame);
    gcc_assert(known_ge(unused, 0));
    crtl->outgoing_args_size = second.dynamic_offset + unused + STACK_BOUNDARY / BITS_PER_UNIT;
    stock_layout();
}

/* The assignment in INSN, if it is the target's instruction of KIND for the protector.  */
static rtx protector_set(const rtx_insn *insn, int kind)
{
    if (!NONJUMP_INSN_P(insn) || GET_CODE(PATTERN(insn)) != PARALLEL)
        return NULL_RTX;
    rtx set = XVECEXP(PATTERN(insn), 0, 0);
    bool matches =
        GET_CODE(set) == SET && GET_CODE(SET_SRC(set)) == UNSPEC && XINT(SET_SRC(set), 1) == kind;
    return matches ? set : NULL_RTX;
}

/* Emits a copy of INSN in which the second canary stands for the first, at *SLOT.  */
static void emit_for_second(rtx_insn *insn, rtx *slot)
{
    rtx first = *slot;
    rtx address = plus_constant(Pmode, hard_frame_pointer_rtx, -room_for_saves() - UNITS_PER_WORD);
    *slot = validize_mem(gen_rtx_MEM(GET_MODE(first), address));
    MEM_VOLATILE_P(*slot) = true;
    emit_insn(copy_insn(PATTERN(insn)));
    *slot = first;
}

/* Alias analysis sees no way from an array to the canary, so blockages keep the order.  */
static void set_second(rtx_insn *insn, rtx set)
{
    start_sequence();
    emit_for_second(insn, &SET_DEST(set));
    emit_insn(gen_blockage());
    rtx_insn *sequence = get_insns();
    end_sequence();
    emit_insn_after(sequence, insn);
}

/* Tests the second canary before INSN tests the first, and fails in the same way.  */
static void test_second(rtx_insn *insn, rtx set)
{
    basic_block block = BLOCK_FOR_INSN(insn);
    rtx branch = SET_SRC(pc_set(BB_END(block)));
    bool jumps_if_intact = (GET_CODE(XEXP(branch, 0)) == EQ) == (XEXP(branch, 2) == pc_rtx);
    basic_block failure = (jumps_if_intact ? FALLTHRU_EDGE(block) : BRANCH_EDGE(block))->dest;
    rtx_code_label *label = block_label(failure);

    start_sequence();
    emit_insn(gen_blockage());
    emit_for_second(insn, &XVECEXP(SET_SRC(set), 0, 0));
    rtx flags = copy_rtx(SET_DEST(set));
    rtx_insn *jump =
        emit_jump_insn(gen_condjump(gen_rtx_NE(VOIDmode, flags, const0_rtx), flags, label));
    JUMP_LABEL(jump) = label;
    LABEL_NUSES(label)++;
    rtx_insn *sequence = get_insns();
    end_sequence();
    emit_insn_before_setloc(sequence, insn, INSN_LOCATION(insn));

    edge intact = split_block(block, jump);
    edge broken = make_edge(block, failure, 0);
    broken->probability = profile_probability::very_unlikely();
    intact->probability = broken->probability.invert();
    add_reg_br_prob_note(jump, broken->probability);
}

static void add_second(void)
{
    second = {DECL_UID(current_function_decl), STACK_DYNAMIC_OFFSET(current_function_decl)};
    for (rtx_insn *insn = get_last_insn(), *previous; insn; insn = previous) {
        previous = PREV_INSN(insn);
        if (rtx set = protector_set(insn, UNSPEC_SP_SET))
            set_second(insn, set);
        else if (rtx test = protector_set(insn, UNSPEC_SP_TEST))
            test_second(insn, test);
    }
}

/* __builtin_return_address reads a copy of x30 that is made on entry.  Spilled, that copy would lie
   on the wrong side of the canary, so the frame record is read in its place.  */
static void read_saved_return_address(void)
{
    rtx copy = has_hard_reg_initial_val(Pmode, LR_REGNUM);
    for (rtx_insn *insn = get_insns(); copy && insn; insn = NEXT_INSN(insn))
        if (rtx set = single_set(insn); set && SET_SRC(set) == copy) {
            rtx address = plus_constant(Pmode, hard_frame_pointer_rtx, UNITS_PER_WORD);
            validate_change(insn, &SET_SRC(set), gen_rtx_MEM(Pmode, address), false);
        }
}

bool canary_is_needed(void)
{
    return cfun->calls_alloca && crtl->stack_protect_guard;
}

const pass_entry canary_entry = {[](const pass_context *) {
    PROTECTOR_MISSES_DYNAMIC_ARRAYS ? add_second() : read_saved_return_address();
}};

void canary_install(void)
{
    if (PROTECTOR_MISSES_DYNAMIC_ARRAYS)
        stock_layout = replace_hook(targetm.compute_frame_layout, lay_out_frame);
}
