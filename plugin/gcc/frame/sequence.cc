/* Appends the target's prologues, epilogues, saves and restores to the sequence being built, and
   tells GCC what they are, so that later passes neither delete nor reorder them.  */
#include "gcc/gcc.h"

#include "gcc/internals/internals.h"
#include "gcc/frame/frame.h"

static void emit_recorded(rtx_insn *sequence, void (*record)(rtx_insn *), location_t location)
{
    record(sequence);
    set_insn_locations(sequence, location);
    emit_insn(sequence);
}

void frame_emit_prologue(void)
{
    start_sequence();
    emit_insn(targetm.gen_prologue());
    /* The profiler reads the frame chain, and its call must not be mixed into the prologue.  */
    if (crtl->profile && frame_pointer_needed)
        emit_use(hard_frame_pointer_rtx);
    rtx_insn *sequence = get_insns();
    end_sequence();
    frame_describe_saves(sequence);
    emit_recorded(sequence, record_prologue_seq, prologue_location);
    emit_note(NOTE_INSN_PROLOGUE_END);
    if (crtl->profile)
        INSN_LOCATION(emit_insn(gen_blockage())) = prologue_location;
}

/* An epilogue that the function outlives has no line of its own: a debugger would show the closing
   brace there.  Nor has it a note, after which later passes expect the function to end.  */
void frame_emit_epilogue(epilogue_kind kind, rtx_insn *sibcall)
{
    if (kind != EPILOGUE_GOES_ON)
        emit_note(NOTE_INSN_EPILOGUE_BEG);
    rtx_insn *sequence =
        kind == EPILOGUE_RETURNS ? targetm.gen_epilogue() : generate_open_epilogue(sibcall);
    frame_describe_restores(sequence);
    emit_recorded(sequence, record_epilogue_seq,
                  kind == EPILOGUE_GOES_ON ? UNKNOWN_LOCATION : epilogue_location);
    if (kind == EPILOGUE_RETURNS)
        set_return_jump_label(get_last_insn());
}

/* Runs HOOK on REGISTERS, and gives the instructions that it emits.  */
static rtx_insn *run_component_hook(void (*hook)(sbitmap), place_set registers)
{
    auto_sbitmap components(LAST_SAVED_REGNUM + 1);
    bitmap_clear(components);
    for (unsigned regno = 0; regno <= LAST_SAVED_REGNUM; regno++)
        if (registers & place_bit(regno))
            bitmap_set_bit(components, regno);
    start_sequence();
    hook(components);
    rtx_insn *sequence = get_insns();
    end_sequence();
    return sequence;
}

void frame_emit_saves(const frame_plan *plan, place_set registers)
{
    for (const place_set *unit = plan->units; *unit; unit++)
        if (*unit & registers)
            emit_recorded(run_component_hook(targetm.shrink_wrap.emit_prologue_components, *unit),
                          record_prologue_seq, UNKNOWN_LOCATION);
}

void frame_emit_restores(const frame_plan *plan, place_set registers)
{
    for (const place_set *unit = plan->units; *unit; unit++)
        if (*unit & registers)
            emit_recorded(run_component_hook(targetm.shrink_wrap.emit_epilogue_components, *unit),
                          record_epilogue_seq, UNKNOWN_LOCATION);
}

void frame_adopt_units(const frame_layout *layout, const frame_plan *plan)
{
    if (!plan->separate)
        return;
    const aarch64_frame before = cfun->machine->frame;
    for (uint32_t i = 0; i < layout->n_units; i++) {
        place_set owners = layout->units[i];
        PLACE_EACH (regno, plan->units[i]) {
            set_save_offset(regno, before.reg_offset[place_first(owners)]);
            owners &= owners - 1;
        }
    }
    run_component_hook(targetm.shrink_wrap.set_handled_components, plan->separate);
}
