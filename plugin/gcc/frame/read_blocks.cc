/* Builds the model of the current function from its RTL.  */
#include "gcc/gcc.h"

#include "gcc/flow.h"
#include "gcc/frame/frame.h"

/* The frame's memory is followed in words of the smallest usual spill.  */
enum { WORD_SIZE = 4, N_WORDS = N_PLACES - FIRST_PSEUDO_REGISTER };

/* Words get their places in the order that they are met, while places last.  */
struct word_table {
    HOST_WIDE_INT index[N_WORDS];
    unsigned count;
};

typedef VEC(frame_insn) insn_list;

place_set frame_places_of(const_hard_reg_set registers)
{
    place_set places = 0;
    unsigned regno;
    hard_reg_set_iterator it;
    EXECUTE_IF_SET_IN_HARD_REG_SET (registers, 0, regno, it)
        places |= place_bit(regno);
    return places;
}

/* A sibling call comes after the epilogue, so what it does as a call is not the function's
   concern.  Any other may destroy more of a register than the function's own ABI allows.  */
frame_effect frame_register_effect(rtx_insn *insn)
{
    frame_effect effect = {};
    int ignored =
        CALL_P(insn) && SIBLING_CALL_P(insn) ? DF_REF_MAY_CLOBBER | DF_REF_CALL_STACK_USAGE : 0;
    df_ref ref;
    FOR_EACH_INSN_USE (ref, insn)
        if (!DF_REF_FLAGS_IS_SET(ref, ignored))
            effect.reads |= place_bit(DF_REF_REGNO(ref));
    FOR_EACH_INSN_DEF (ref, insn) {
        if (DF_REF_FLAGS_IS_SET(ref, ignored))
            continue;
        effect.writes |= place_bit(DF_REF_REGNO(ref));
        if (!DF_REF_FLAGS_IS_SET(ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL))
            effect.kills |= place_bit(DF_REF_REGNO(ref));
    }
    if (CALL_P(insn) && !ignored && insn_callee_abi(insn).id() != crtl->abi->id()) {
        function_abi_aggregator callee;
        callee.note_callee_abi(insn_callee_abi(insn));
        effect.writes |= frame_places_of(callee.caller_save_regs(*crtl->abi));
    }
    return effect;
}

/* The place of the word INDEX words above the stack pointer, or nothing if none is left.  */
static place_set word_place(word_table *words, HOST_WIDE_INT index)
{
    unsigned i = 0;
    while (i < words->count && words->index[i] != index)
        i++;
    if (i == N_WORDS)
        return 0;
    if (i == words->count)
        words->index[words->count++] = index;
    return place_bit(FIRST_PSEUDO_REGISTER + i);
}

enum access_kind { ACCESS_READS, ACCESS_OVERWRITES, ACCESS_MAY_DO_EITHER };

static void note_bytes(frame_effect *effect, word_table *words, HOST_WIDE_INT start,
                       HOST_WIDE_INT size, access_kind kind)
{
    for (HOST_WIDE_INT at = ROUND_DOWN(start, WORD_SIZE); at < start + size; at += WORD_SIZE) {
        place_set place = word_place(words, at / WORD_SIZE);
        if (kind != ACCESS_OVERWRITES)
            effect->reads |= place;
        if (kind == ACCESS_READS)
            continue;
        effect->writes |= place;
        effect->leaks |= !place;
        if (kind == ACCESS_OVERWRITES && at >= start && at + WORD_SIZE <= start + size)
            effect->kills |= place;
    }
}

/* Any use of the stack pointer but as the base of a plain access may give the frame's address
   away.  */
static void note_frame_memory(frame_effect *effect, word_table *words, rtx x, access_kind kind)
{
    poly_int64 offset;
    HOST_WIDE_INT start, size;
    if (GET_CODE(x) == SET) {
        note_frame_memory(effect, words, SET_SRC(x), ACCESS_READS);
        note_frame_memory(effect, words, SET_DEST(x),
                          MEM_P(SET_DEST(x)) ? ACCESS_OVERWRITES : ACCESS_MAY_DO_EITHER);
    } else if (MEM_P(x) && strip_offset(XEXP(x, 0), &offset) == stack_pointer_rtx &&
               offset.is_constant(&start) && GET_MODE_SIZE(GET_MODE(x)).is_constant(&size) &&
               size && !MEM_VOLATILE_P(x)) {
        note_bytes(effect, words, start, size, kind);
    } else if (REG_P(x)) {
        effect->leaks |= REGNO(x) == STACK_POINTER_REGNUM;
    } else if (!CONSTANT_P(x)) {
        each_part(x, [=](rtx *part) { note_frame_memory(effect, words, *part, kind); });
    }
}

/* The text of INSN if it is an asm, or null.  */
static const char *asm_text(const rtx_insn *insn)
{
    rtx x = INSN_CODE(insn) < 0 ? PATTERN(insn) : NULL_RTX;
    if (x && GET_CODE(x) == PARALLEL)
        x = XVECEXP(x, 0, 0);
    if (x && GET_CODE(x) == SET)
        x = SET_SRC(x);
    return x && (GET_CODE(x) == ASM_INPUT || GET_CODE(x) == ASM_OPERANDS) ? XSTR(x, 0) : nullptr;
}

/* An asm that is shown a part of the frame knows an address in it.  One that clobbers memory may
   find the frame by itself, and one with any text may be a profiler's probe.  */
static void note_asm(frame_block *block, frame_effect *effect, const rtx_insn *insn,
                     const char *text)
{
    rtx pattern = PATTERN(insn);
    if (effect->reads & place_bit(STACK_POINTER_REGNUM)) {
        effect->leaks = true;
        effect->reads |= FRAME_WORDS;
    }
    for (int i = 0; GET_CODE(pattern) == PARALLEL && i < XVECLEN(pattern, 0); i++)
        if (GET_CODE(XVECEXP(pattern, 0, i)) == CLOBBER && MEM_P(XEXP(XVECEXP(pattern, 0, i), 0)))
            block->peeks = FRAME_WORDS;
    if (*text && frame_record_is_promised())
        effect->reads |= place_bit(STACK_POINTER_REGNUM);
    /* It may be of any length, and may define a label.  */
    block->copyable &= !*text;
}

static frame_effect whole_effect(rtx_insn *insn, word_table *words)
{
    frame_effect effect = frame_register_effect(insn);
    place_set touched = effect.reads | effect.writes;
    effect.leaks = touched & place_bit(HARD_FRAME_POINTER_REGNUM);
    if (touched & place_bit(STACK_POINTER_REGNUM))
        note_frame_memory(&effect, words, PATTERN(insn), ACCESS_MAY_DO_EITHER);
    if (CALL_P(insn) && !SIBLING_CALL_P(insn)) {
        HOST_WIDE_INT outgoing = constant_lower_bound(crtl->outgoing_args_size);
        if (outgoing > N_WORDS * WORD_SIZE)
            effect.leaks = true;
        else
            note_bytes(&effect, words, 0, outgoing, ACCESS_READS);
    }
    /* Whatever is in the frame by now may be read through the address that gets away.  */
    if (effect.leaks)
        effect.reads |= FRAME_WORDS;
    /* The unwinder gives a landing pad the frame of a call.  */
    if (cfun->can_throw_non_call_exceptions && can_throw_internal(insn))
        effect.reads |= place_bit(STACK_POINTER_REGNUM);
    return effect;
}

bool frame_is_copy(const rtx_insn *insn)
{
    rtx set = PATTERN(insn);
    return GET_CODE(set) == SET && REG_P(SET_DEST(set)) && REG_P(SET_SRC(set)) &&
           REG_NREGS(SET_DEST(set)) == 1 && REG_NREGS(SET_SRC(set)) == 1;
}

static bool wants_low_vector_register(rtx_insn *insn)
{
    int code = recog_memoized(insn);
    for (int i = 0; code >= 0 && i < insn_data[code].n_operands; i++)
        if (strpbrk(insn_data[code].operand[i].constraint, "xy"))
            return true;
    return false;
}

/* An asm may name its registers, and the members of a group must stay together.  */
static place_set bound_registers(rtx_insn *insn, place_set named)
{
    const place_set low_vectors = place_bit(V16_REGNUM) - place_bit(V8_REGNUM);
    if (DF_INSN_INFO_MWS(DF_INSN_INFO_GET(insn)) ||
        (recog_memoized(insn) < 0 && active_insn_p(insn)) ||
        (named & low_vectors && wants_low_vector_register(insn)))
        return named;
    return 0;
}

static frame_block read_block(basic_block bb, word_table *words, insn_list *insns, arena *pool)
{
    frame_block block = {};
    block.first_insn = insns->len;
    block.copyable = true;
    rtx_insn *insn;
    FOR_BB_INSNS (bb, insn) {
        if (!NONDEBUG_INSN_P(insn))
            continue;
        frame_effect effect = whole_effect(insn, words);
        if (const char *text = asm_text(insn))
            note_asm(&block, &effect, insn, text);
        frame_effect_append(&block.effect, &effect);
        block.size += active_insn_p(insn);
        if (block.effect.reads & place_bit(STACK_POINTER_REGNUM)) {
            insns->len = block.first_insn;
            continue;
        }
        block.bound |= bound_registers(insn, effect.reads | effect.writes);
        VEC_PUSH(pool, *insns, {effect, frame_is_copy(insn)});
    }
    block.n_insns = insns->len - block.first_insn;
    block.copyable &=
        !(block.effect.reads & place_bit(STACK_POINTER_REGNUM)) && can_duplicate_block_p(bb);
    block.frequency = flow_frequency(bb->count);
    return block;
}

static frame_edge read_edge(edge e, const frame_block *source)
{
    float share = e->probability.initialized_p()
                      ? (float)e->probability.to_reg_br_prob_base() / REG_BR_PROB_BASE
                      : 1.0F / (float)EDGE_COUNT(e->src->succs);
    /* Code on a jump between partitions would need a block and a jump of its own.  */
    return {source->frequency * share, (e->flags & (EDGE_COMPLEX | EDGE_CROSSING)) != 0};
}

frame_view frame_read_function(arena *pool)
{
    frame_view view = {};
    frame_function *fn = &view.fn;
    fn->graph = flow_read(pool, &view.edges);
    fn->order = cfg_walk(&fn->graph, pool);
    fn->exit = EXIT_BLOCK;
    fn->measured = profile_status_for_fn(cfun) == PROFILE_READ;
    fn->for_size = optimize_function_for_size_p(cfun);

    frame_block *blocks = ARENA_ZERO(pool, frame_block, fn->graph.n_blocks);
    word_table words = {};
    insn_list insns = {};
    basic_block bb;
    FOR_EACH_BB_FN (bb, cfun)
        blocks[bb->index] = read_block(bb, &words, &insns, pool);
    fn->insns = insns.at;
    HARD_REG_SET read_by_caller;
    REG_SET_TO_HARD_REG_SET(read_by_caller, df->exit_block_uses);
    blocks[EXIT_BLOCK].effect.reads = frame_places_of(read_by_caller);
    blocks[ENTRY_BLOCK].frequency = 1;
    fn->blocks = blocks;

    frame_edge *edges = ARENA_RAW(pool, frame_edge, fn->graph.n_edges);
    for (edge_id e = 0; e < fn->graph.n_edges; e++)
        edges[e] = read_edge(view.edges[e], &blocks[fn->graph.edges[e].from]);
    fn->edges = edges;
    view.live = frame_find_live(fn, pool);
    return view;
}
