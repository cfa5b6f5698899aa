/* Explains a plan.  */
#include "gcc/gcc.h"

#include "gcc/frame/frame.h"

static void print_places(FILE *out, const char *label, place_set places)
{
    if (!places)
        return;
    fputs(label, out);
    for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
        if (places & place_bit(regno))
            fprintf(out, " %s", reg_names[regno]);
    if (places >> FIRST_PSEUDO_REGISTER)
        fputs(" stack slots", out);
}

static void print_layout(FILE *out, const frame_layout *layout, const frame_plan *plan)
{
    fputs("frame of ", out);
    print_dec(cfun->machine->frame.frame_size, out, SIGNED);
    fprintf(out, " bytes; prologue %u insns, epilogue %u", layout->prologue_size,
            layout->epilogue_size);
    print_places(out, "\nsaved by the prologue:", frame_saved_registers() & ~plan->separate);
    print_places(out, "\nsaved apart from it:", plan->separate);
    print_places(out, "\nmust be dead at a prologue:", layout->prologue_clobbers);
    PLACE_EACH (regno, plan->replaced)
        fprintf(out, "\n%s stands in for %s where there is no frame",
                reg_names[plan->stand_in[regno]], reg_names[regno]);
    fputs(layout->lasts_to_exit ? "\nonly an exit may take this frame down\n\n" : "\n\n", out);
}

static void print_block(FILE *out, block_id b, const frame_block *block, const frame_state *state)
{
    fprintf(out, "block %u, frequency %.3g: %s", b, block->frequency,
            state->framed ? "framed" : "frameless");
    print_places(out, ", for", state->needs);
    if (state->copied)
        fputs(", with a copy for frameless paths", out);
    else if (state->framed && !state->needs)
        fputs(", as there is no cheaper way round it", out);
    if (block->effect.leaks)
        fputs("; keeps the frame to the exit", out);
    print_places(out, "; also saved:", state->saved);
    fputc('\n', out);
}

static void print_edge(FILE *out, const frame_function *fn, edge_id e, const frame_plan *plan)
{
    cfg_edge ends = fn->graph.edges[e];
    const frame_state *from = &plan->blocks[ends.from], *to = &plan->blocks[ends.to];
    if ((from->framed == to->framed && from->saved == to->saved) || (to->copied && !from->framed))
        return;
    fprintf(out, "edge %u -> %u, frequency %.3g:", ends.from, ends.to, fn->edges[e].frequency);
    print_places(out, " restore", from->saved & ~to->saved);
    if (from->framed != to->framed)
        fputs(to->framed ? " prologue" : " epilogue", out);
    print_places(out, " save", to->saved & ~from->saved);
    fputc('\n', out);
}

void frame_dump_plan(FILE *out, const frame_view *view, const frame_layout *layout,
                     const frame_plan *plan)
{
    const frame_function *fn = &view->fn;
    print_layout(out, layout, plan);
    for (block_id b = NUM_FIXED_BLOCKS; b < fn->graph.n_blocks; b++)
        if (fn->order.rpo_index[b] != NO_ID)
            print_block(out, b, &fn->blocks[b], &plan->blocks[b]);
    fprintf(out, "\nblock %d is the entry and block %d the exit\n", ENTRY_BLOCK, EXIT_BLOCK);
    for (edge_id e = 0; e < fn->graph.n_edges; e++)
        print_edge(out, fn, e, plan);
    fputc('\n', out);
}
