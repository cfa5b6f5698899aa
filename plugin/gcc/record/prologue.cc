/* The remark on a prologue that runs on every path, though one of them makes no call.  */
#include "gcc/gcc.h"

#include "gcc/frame/frame.h"
#include "gcc/record/parts.h"

extern "C" {
#include "core/explain/wrap.h"
}

static const bool *find_calls(const frame_function *fn, arena *pool)
{
    bool *calls = ARENA_ZERO(pool, bool, fn->graph.n_blocks);
    for (const rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (CALL_P(insn) && !SIBLING_CALL_P(insn))
            calls[BLOCK_FOR_INSN(insn)->index] = true;
    return calls;
}

/* What the source calls the stack memory or the register REGNO that INSN names, or null.  */
static const char *name_operand(arena *pool, const rtx_insn *insn, unsigned regno)
{
    const char *name = nullptr;
    each_expression(PATTERN(insn), [&](rtx x) {
        bool in_memory = MEM_P(x) && refers_to_regno_p(regno, XEXP(x, 0)) &&
                         (regno == STACK_POINTER_REGNUM || regno == HARD_FRAME_POINTER_REGNUM);
        tree named = in_memory                       ? MEM_EXPR(x)
                     : REG_P(x) && REGNO(x) == regno ? REG_EXPR(x)
                                                     : nullptr;
        while (in_memory && named && handled_component_p(named))
            named = TREE_OPERAND(named, 0);
        name = name ? name : user_name(pool, named);
    });
    return name;
}

/* Fills in R for BLOCK, which needs the frame for the sake of the places NEEDS.  */
static void blame_block(remark *r, basic_block block, place_set needs, arena *pool)
{
    const place_set pointers =
        place_bit(STACK_POINTER_REGNUM) | place_bit(HARD_FRAME_POINTER_REGNUM);
    needs = needs & pointers ? needs & pointers : needs;
    unsigned regno = place_first(needs);
    const char *name = nullptr;
    location_t where = UNKNOWN_LOCATION;
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn) {
        if (!NONDEBUG_INSN_P(insn) || name)
            continue;
        frame_effect effect = frame_register_effect(insn);
        if (place_set touched = (effect.reads | effect.writes) & needs) {
            regno = place_first(touched);
            name = name_operand(pool, insn, regno);
            where = name || !where ? user_location(insn) : where;
        }
    }
    const char *place = where ? name_line(pool, where, r->where) : "the function";
    const char *owner = name ? words(pool, " for '%s'", name) : "";
    bool on_stack = regno >= FIRST_PSEUDO_REGISTER || needs & pointers;
    r->cause = on_stack ? "stack" : "saved-register";
    r->text = words(pool, "%s uses %s%s on a path that makes no call%s", place,
                    on_stack ? "the stack" : reg_names[regno], owner,
                    on_stack ? "" : ", and no register that needs no save can stand in");
}

void explain_frame(const frame_view *view, const frame_plan *plan, const char *refusal, arena *pool)
{
    if (!optimize || !flag_shrink_wrap || known_eq(cfun->machine->frame.frame_size, 0))
        return;
    for (block_id b = NUM_FIXED_BLOCKS; plan && b < view->fn.graph.n_blocks; b++)
        page.has_frameless_code |= !plan->blocks[b].framed && BASIC_BLOCK_FOR_FN(cfun, b);
    frame_view own = view ? *view : frame_read_function(pool);
    why_framed found = why_not_wrapped(&own.fn, plan, find_calls(&own.fn, pool), pool);
    if (!found.missed)
        return;
    remark r = {"prologue", "required", DECL_SOURCE_LOCATION(current_function_decl),
                1,          refusal,    NO_ID};
    if (plan && found.culprit != NO_ID) {
        blame_block(&r, BASIC_BLOCK_FOR_FN(cfun, found.culprit), plan->blocks[found.culprit].needs,
                    pool);
    } else if (plan) {
        r.cause = "no-place";
        r.text = "no later place for it is both possible and cheaper";
    }
    r.text = words(pool, "the prologue is not shrink-wrapped: %s", r.text);
    publish_remark(&r);
}
