/* Describes the frame that the target has laid out.  */
#include "gcc/gcc.h"

#include "gcc/frame/frame.h"
#include "gcc/target/hidden.h"

/* A larger frame is taken down through a scratch register, which variable tracking cannot follow
   to the code that comes after.  */
static const HOST_WIDE_INT LARGEST_BRIEF_FRAME = 4095;

place_set frame_saved_registers(void)
{
    place_set saved = 0;
    for (unsigned regno = 0; regno <= LAST_SAVED_REGNUM; regno++)
        if (known_ge(cfun->machine->frame.reg_offset[regno], 0))
            saved |= place_bit(regno);
    return saved;
}

/* Counts the instructions of SEQUENCE, which is then dropped, and finds what they write.  */
static uint32_t measure(rtx_insn *sequence, place_set *written)
{
    uint32_t size = 0;
    for (rtx_insn *insn = sequence; insn; insn = NEXT_INSN(insn))
        if (active_insn_p(insn)) {
            HARD_REG_SET changed = hidden_clobbers(insn);
            note_stores(insn, record_hard_reg_sets, &changed);
            *written |= frame_places_of(changed);
            size += recog_memoized(insn) != CODE_FOR_stack_tie;
        }
    return size;
}

/* True if control can come to the function's code along a way that the flow graph does not show,
   or that expects every register to be where the prologue put it.  */
static bool has_hidden_flow(void)
{
    return cfun->calls_setjmp || cfun->has_nonlocal_label || crtl->has_nonlocal_goto ||
           crtl->saves_all_registers || cfun->can_throw_non_call_exceptions;
}

/* By default the target keeps a frame record for the sake of callees, and a loop that makes no call
   does without one as a leaf does.  Whoever asks for records in so many words has a profiler.  */
bool frame_record_is_promised(void)
{
    return cfun->machine->frame.emit_frame_chain &&
           (!flag_omit_leaf_frame_pointer || global_options_set.x_flag_omit_frame_pointer);
}

/* The register that the prologue would store together with REGNO, or else REGNO.  */
static unsigned partner_of(unsigned regno, place_set unpaired)
{
    const poly_int64 *offset = cfun->machine->frame.reg_offset;
    for (unsigned next = regno + 1; next <= LAST_SAVED_REGNUM; next++)
        if (unpaired & place_bit(next)) {
            poly_int64 gap = offset[next] - offset[regno];
            bool adjacent = known_eq(gap, UNITS_PER_WORD) || known_eq(gap, UNITS_PER_VREG);
            return adjacent && GP_REGNUM_P(regno) == GP_REGNUM_P(next) ? next : regno;
        }
    return regno;
}

/* A pair is never broken up: its second register costs nothing.  */
static void find_units(frame_layout *layout, place_set saved)
{
    const aarch64_frame &frame = cfun->machine->frame;
    sbitmap separable = targetm.shrink_wrap.get_separate_components();
    for (unsigned pushed : {frame.wb_push_candidate1, frame.wb_push_candidate2})
        if (pushed != INVALID_REGNUM)
            saved &= ~place_bit(pushed);
    for (unsigned regno = 0; regno <= LAST_SAVED_REGNUM; regno++) {
        if (!(saved & place_bit(regno)))
            continue;
        unsigned partner = partner_of(regno, saved);
        place_set unit = place_bit(regno) | place_bit(partner);
        saved &= ~unit;
        /* The target pairs whole vector registers only in the prologue itself.  */
        bool breaks = partner != regno && !GP_REGNUM_P(regno) && crtl->abi->id() == ARM_PCS_SIMD;
        if (bitmap_bit_p(separable, regno) && bitmap_bit_p(separable, partner) && !breaks)
            layout->units[layout->n_units++] = unit;
    }
    sbitmap_free(separable);
}

static place_set register_range(unsigned first, unsigned last)
{
    return place_bit(last + 1) - place_bit(first);
}

/* The linker may use x16 and x17 on a jump between partitions.  A vector register is handed over
   with an Advanced SIMD move, which would lose the rest of an SVE value.  */
static void find_families(frame_layout *layout, place_set saved)
{
    place_set scratch = frame_places_of(crtl->abi->full_reg_clobbers() & ~fixed_reg_set) &
                        ~layout->prologue_clobbers & ~layout->epilogue_clobbers;
    layout->families[0] = {saved & register_range(R19_REGNUM, R28_REGNUM),
                           scratch & register_range(R0_REGNUM, R15_REGNUM)};
    if (TARGET_SIMD && !TARGET_SVE)
        layout->families[1] = {saved & register_range(V8_REGNUM, V15_REGNUM),
                               scratch & register_range(V0_REGNUM, V31_REGNUM)};
}

frame_layout frame_read_layout(void)
{
    frame_layout layout = {};
    place_set saved = frame_saved_registers();
    layout.pointers = place_bit(STACK_POINTER_REGNUM) | place_bit(HARD_FRAME_POINTER_REGNUM);
    if (uses_shadow_call_stack())
        layout.pointers |= place_bit(R18_REGNUM);
    layout.contents = saved | FRAME_WORDS | place_bit(LR_REGNUM);
    layout.prologue_size = measure(targetm.gen_prologue(), &layout.prologue_clobbers);
    layout.epilogue_size = measure(generate_open_epilogue(nullptr), &layout.epilogue_clobbers);
    layout.prologue_clobbers &= ~layout.pointers;
    layout.epilogue_clobbers &= ~layout.pointers & ~layout.contents;
    layout.covers_loops = frame_record_is_promised();
    layout.lasts_to_exit = has_hidden_flow() || frame_pointer_needed || layout.covers_loops ||
                           maybe_gt(cfun->machine->frame.frame_size, LARGEST_BRIEF_FRAME);
    /* Separate saves and stand-ins add instructions, and keep tails from being merged.  */
    if (optimize_function_for_size_p(cfun))
        return layout;
    if (flag_shrink_wrap_separate && !has_hidden_flow() && !cfun->calls_alloca)
        find_units(&layout, saved);
    if (!has_hidden_flow())
        find_families(&layout, saved);
    return layout;
}
