/* Spells the function as steps: its parameters in the entry block, and then each instruction.  */
#include "gcc/gcc.h"

#include "gcc/target/aliasing.h"
#include "gcc/target/hidden.h"
#include "gcc/vartrack/vartrack.h"

struct step_reader {
    tracking *t;
    VEC(vt_token) writes; /* Of the step that is being read.  Each pops what was pushed for it.  */
    location_t location;  /* The last that an instruction had, and its scope.  */
    vt_scope_id scope;
    /* The next instruction that makes a number of the flags, or null, and two temporaries for what
       they compare.  */
    const rtx_insn *flags_reader;
    rtx compared[2];
};

static void end_step(step_reader *r, rtx_insn *insn, vt_scope_id scope)
{
    tracking *t = r->t;
    while (r->writes.len)
        VEC_PUSH(t->fn.pool, t->fn.tokens, VEC_POP(r->writes));
    VEC_PUSH(t->fn.pool, t->fn.steps, {t->fn.tokens.len, scope});
    VEC_PUSH(t->fn.pool, t->step_insns, insn);
}

/* These happen when the step ends, last first.  */
static void add_write(step_reader *r, vt_action action, uint32_t detail = 0, bool kind = false,
                      const_rtx access = nullptr)
{
    VEC_PUSH(r->t->fn.pool, r->writes, {uintptr_t(access), detail, 0, uint8_t(action), kind});
}

static uint64_t as_mask(const_hard_reg_set set)
{
    static_assert(HARD_REG_SET_LONGS > 1 && HOST_BITS_PER_WIDEST_FAST_INT == VT_REGS);
    return set.elts[0];
}

static void add_clobber(step_reader *r, uint64_t registers, unsigned kept_bits = 0)
{
    if (registers)
        VEC_PUSH(r->t->fn.pool, r->writes, {registers, 0, uint16_t(kept_bits), VT_CLOBBER, 0});
}

static void add_abi_clobbers(step_reader *r, const function_abi &abi)
{
    add_clobber(r, as_mask(abi.mode_clobbers(TFmode)) >> V0_REGNUM << V0_REGNUM, 64);
    add_clobber(r, as_mask(abi.mode_clobbers(DImode)));
}

static uint64_t registers_in(const_rtx x)
{
    HARD_REG_SET found = {};
    find_all_hard_regs(x, &found);
    return as_mask(found);
}

/* Instructions.  */

static void set_register(step_reader *r, rtx reg, rtx source)
{
    machine_mode mode = piece_mode(reg);
    for (unsigned i = 0; i < REG_NREGS(reg) && REGNO(reg) + i < VT_REGS; i++) {
        if (source && REG_NREGS(reg) == 1 && !(REG_P(source) && REG_NREGS(source) > 1))
            push_value(r->t, source, mode);
        else if (source && MEM_P(source))
            push_load(r->t, source, mode, i * GET_MODE_SIZE(mode), is_spill_slot(source));
        else if (source && REG_P(source) && REG_NREGS(source) == REG_NREGS(reg))
            push_value(r->t, gen_raw_REG(mode, REGNO(source) + i), mode);
        else
            add_token(r->t, VT_UNTRACKED);
        add_write(r, VT_WRITE, REGNO(reg) + i);
    }
}

static void set_memory(step_reader *r, rtx mem, rtx source)
{
    bool is_private = is_spill_slot(mem);
    if (!is_private && (GET_MODE(mem) == BLKmode || !GET_MODE_SIZE(GET_MODE(mem)).is_constant()))
        return add_write(r, VT_FORGET_CELLS);
    unsigned count = source && REG_P(source) ? REG_NREGS(source) : 1;
    unsigned size = GET_MODE_SIZE(GET_MODE(mem)).coeffs[0] / count;
    if (MEM_VOLATILE_P(mem) || !GET_MODE_SIZE(GET_MODE(mem)).is_constant())
        source = nullptr;
    for (unsigned i = 0; i < count; i++) {
        push_address(r->t, mem, i * size);
        if (!source)
            add_token(r->t, VT_UNTRACKED);
        else if (count == 1)
            push_value(r->t, source, GET_MODE(mem));
        else
            push_value(r->t, gen_raw_REG(piece_mode(source), REGNO(source) + i), piece_mode(source));
        add_write(r, VT_STORE, size, is_private, mem);
    }
}

/* The whole of the register that FIELD is in, once NUMBER is put there.  */
static rtx with_field(rtx field, rtx number)
{
    rtx reg = XEXP(field, 0);
    machine_mode mode = GET_MODE(reg);
    uint64_t mask = (HOST_WIDE_INT_M1U >> (64 - INTVAL(XEXP(field, 1)))) << INTVAL(XEXP(field, 2));
    return gen_rtx_IOR(mode, gen_rtx_AND(mode, reg, gen_int_mode(~mask, mode)),
                       gen_int_mode(UINTVAL(number) << INTVAL(XEXP(field, 2)) & mask, mode));
}

/* SOURCE is null if it is not known.  */
static void assign(step_reader *r, rtx target, rtx source)
{
    if (GET_CODE(target) == ZERO_EXTRACT) {
        bool is_known = source && CONST_INT_P(source) && REG_P(XEXP(target, 0)) &&
                        CONST_INT_P(XEXP(target, 1)) && CONST_INT_P(XEXP(target, 2));
        assign(r, XEXP(target, 0), is_known ? with_field(target, source) : NULL_RTX);
    } else if (REG_P(target))
        set_register(r, target, source);
    else if (MEM_P(target))
        set_memory(r, target, source);
    else if (target != pc_rtx)
        each_part(target, [&](rtx *part) { assign(r, *part, nullptr); });
}

static void read_write_back(step_reader *r, rtx mem, bool completes)
{
    rtx address = XEXP(mem, 0), base = XEXP(address, 0);
    poly_int64 size = GET_MODE_SIZE(GET_MODE(mem));
    rtx_code code = GET_CODE(address);
    rtx sum = code == PRE_MODIFY || code == POST_MODIFY
                  ? XEXP(address, 1)
                  : plus_constant(GET_MODE(base), base,
                                  code == PRE_INC || code == POST_INC ? size : -size);
    assign(r, base, completes ? sum : NULL_RTX);
}

/* COMPLETES is false if the instruction may leave by an exception, with its work undone.  */
static void read_effects(step_reader *r, rtx_insn *insn, bool completes)
{
    each_expression(PATTERN(insn), [&](rtx x) {
        switch (GET_CODE(x)) {
        case SET:
            if (rtx result = probe_result(SET_SRC(x))) {
                assign(r, SET_DEST(x), result);
                return add_clobber(r, as_mask(hidden_clobbers(insn)));
            }
            if (!completes)
                return assign(r, SET_DEST(x), nullptr);
            return for_each_move(x, [&](rtx target, rtx source) { assign(r, target, source); });
        case CLOBBER:
            if (!MEM_P(XEXP(x, 0)) || !is_idle_asm(insn))
                assign(r, XEXP(x, 0), nullptr);
            return;
        case MEM:
            if (GET_RTX_CLASS(GET_CODE(XEXP(x, 0))) == RTX_AUTOINC)
                read_write_back(r, x, completes);
            return;
        case UNSPEC_VOLATILE:
            return add_write(r, VT_FORGET_CELLS);
        default:
            return;
        }
    });
}

/* The general registers that a pattern of several machine instructions writes on its way.  */
static uint64_t early_clobbers(const rtx_insn *insn)
{
    const_rtx pattern = PATTERN(insn);
    uint64_t clobbered = 0, set = 0;
    if (GET_CODE(pattern) != PARALLEL || INSN_CODE(insn) < 0)
        return 0;
    for (int i = 0; i < XVECLEN(pattern, 0); i++) {
        rtx part = XVECEXP(pattern, 0, i);
        if ((GET_CODE(part) == CLOBBER || GET_CODE(part) == SET) && REG_P(XEXP(part, 0)))
            (GET_CODE(part) == SET ? set : clobbered) |= registers_in(XEXP(part, 0));
    }
    return clobbered ? (clobbered | set) & ~(uint64_t(1) << SP_REGNUM) : 0;
}

static bool tests_flags(const_rtx x)
{
    x = GET_CODE(x) == IF_THEN_ELSE ? XEXP(x, 0) : x;
    return COMPARISON_P(x) && REG_P(XEXP(x, 0)) && GET_MODE(XEXP(x, 0)) == CCmode &&
           XEXP(x, 1) == const0_rtx;
}

/* The `cset' or `csel' that the comparison INSN is for, if it comes soon.  */
static const rtx_insn *reader_of_flags(rtx_insn *insn)
{
    enum { FARTHEST = 8 };
    const_rtx set = PATTERN(insn);
    if (GET_CODE(set) != SET || GET_CODE(SET_SRC(set)) != COMPARE || GET_MODE(SET_DEST(set)) != CCmode ||
        !SCALAR_INT_MODE_P(GET_MODE(XEXP(SET_SRC(set), 0))))
        return nullptr;
    for (int i = 0; i < FARTHEST && insn != BB_END(BLOCK_FOR_INSN(insn)); i += NONDEBUG_INSN_P(insn)) {
        insn = NEXT_INSN(insn);
        if (!NONDEBUG_INSN_P(insn))
            continue;
        const_rtx next = PATTERN(insn);
        if (!NONJUMP_INSN_P(insn) || reg_set_p(SET_DEST(set), insn))
            break;
        if (GET_CODE(next) == SET && REG_P(SET_DEST(next)) && tests_flags(SET_SRC(next)))
            return insn;
    }
    return nullptr;
}

/* X, or if that tests the flags, the comparison that set them.  */
static rtx without_flags(const step_reader *r, rtx x)
{
    if (!r->flags_reader || !tests_flags(x))
        return x;
    if (GET_CODE(x) == IF_THEN_ELSE)
        return gen_rtx_IF_THEN_ELSE(GET_MODE(x), without_flags(r, XEXP(x, 0)), XEXP(x, 1), XEXP(x, 2));
    return gen_rtx_fmt_ee(GET_CODE(x), GET_MODE(x), r->compared[0], r->compared[1]);
}

/* The flags are no place.  A comparison and its reader are read as one operation.  */
static bool read_flags(step_reader *r, rtx_insn *insn)
{
    const rtx_insn *reader = reader_of_flags(insn);
    if (!reader && insn != r->flags_reader)
        return false;
    rtx source = SET_SRC(PATTERN(insn));
    if (!reader)
        assign(r, SET_DEST(PATTERN(insn)), without_flags(r, source));
    for (int i = 0; i < 2; i++) {
        if (reader) {
            r->compared[i] = make_debug_expr_from_rtl(XEXP(source, 0));
            push_value(r->t, XEXP(source, i), GET_MODE(XEXP(source, 0)));
        } else
            add_token(r->t, VT_UNTRACKED);
        add_write(r, VT_WRITE, place_of(r->t, DEBUG_EXPR_TREE_DECL(r->compared[i])));
    }
    r->flags_reader = reader;
    return true;
}

static void read_instruction(step_reader *r, rtx_insn *insn)
{
    if (uint64_t early = early_clobbers(insn)) {
        add_clobber(r, early);
        end_step(r, insn, NO_ID);
    }
    if (!read_flags(r, insn))
        read_effects(r, insn, !cfun->can_throw_non_call_exceptions || !can_throw_internal(insn));
    end_step(r, insn, r->scope);
}

/* Calls.  */

static void add_argument(step_reader *r, rtx_insn *call, rtx subject, rtx value, machine_mode mode)
{
    tracking *t = r->t;
    push_value(t, value, mode);
    add_write(r, VT_ARGUMENT, t->fn.n_arguments++);
    VEC_PUSH(t->fn.pool, t->arguments, {call, subject, mode});
}

/* The mode of the integer that CALLEE's argument in REG refers to, if it is such a reference and
   only integers and pointers come before it.  */
static machine_mode referent_mode(tree callee, const_rtx reg)
{
    unsigned regno = R0_REGNUM;
    for (tree each = TYPE_ARG_TYPES(TREE_TYPE(callee)); each; each = TREE_CHAIN(each), regno++) {
        tree type = TREE_VALUE(each);
        if (!SCALAR_INT_MODE_P(TYPE_MODE(type)) || tracked_bits(TYPE_MODE(type)) > 64)
            break;
        if (regno == REGNO(reg) && TREE_CODE(type) == REFERENCE_TYPE &&
            INTEGRAL_TYPE_P(TREE_TYPE(type)))
            return TYPE_MODE(TREE_TYPE(type));
    }
    return VOIDmode;
}

static void read_arguments(step_reader *r, rtx_insn *call)
{
    rtx target = XEXP(XEXP(get_call_rtx_from(call), 0), 0);
    tree callee = SYMBOL_REF_P(target) ? SYMBOL_REF_DECL(target) : NULL_TREE;
    callee = callee && TREE_CODE(callee) == FUNCTION_DECL ? callee : NULL_TREE;
    if (REG_P(target))
        add_argument(r, call, pc_rtx, target, GET_MODE(target));
    for (rtx link = CALL_INSN_FUNCTION_USAGE(call); link; link = XEXP(link, 1)) {
        rtx passed = GET_CODE(XEXP(link, 0)) == USE ? XEXP(XEXP(link, 0), 0) : pc_rtx;
        machine_mode mode = GET_MODE(link);
        if (!tracked_bits(mode) || !(MEM_P(passed) || (REG_P(passed) && REG_NREGS(passed) == 1)))
            continue;
        add_argument(r, call, passed, passed, mode);
        if (callee && REG_P(passed) && (mode = referent_mode(callee, passed)) != VOIDmode) {
            rtx referent = gen_rtx_MEM(mode, passed);
            add_argument(r, call, referent, referent, mode);
        }
    }
    /* The parameters that a clone no longer takes, each with a temporary for its value.  */
    auto **absent = callee && DECL_HAS_DEBUG_ARGS_P(callee) ? decl_debug_args_lookup(callee) : nullptr;
    for (unsigned i = 0; absent && i + 1 < vec_safe_length(*absent); i += 2) {
        tree temporary = (**absent)[i + 1];
        machine_mode mode = DECL_MODE(temporary);
        if (DECL_RTL_SET_P(temporary))
            add_argument(r, call, gen_rtx_DEBUG_PARAMETER_REF(mode, (**absent)[i]),
                         DECL_RTL(temporary), mode);
    }
}

/* A call is two steps, since a debugger sees the caller's frame in between.  */
static void read_call(step_reader *r, rtx_insn *call)
{
    if (MAY_HAVE_DEBUG_BIND_INSNS)
        read_arguments(r, call);
    add_write(r, VT_FORGET_CELLS);
    if (SIBLING_CALL_P(call) || find_reg_note(call, REG_SETJMP, NULL_RTX))
        add_write(r, VT_FORGET_SLOTS);
    HARD_REG_SET written;
    find_all_hard_reg_sets(call, &written, false);
    add_clobber(r, as_mask(written));
    add_abi_clobbers(r, insn_callee_abi(call));
    end_step(r, call, r->scope);
    if (!SIBLING_CALL_P(call))
        end_step(r, call, r->scope);
}

/* Binds.  */

static void write_variable(step_reader *r, vt_place place)
{
    tracked_variable *variable = variable_at(r->t, place);
    variable->n_binds++;
    add_write(r, VT_WRITE, place);
    /* A location of the whole would hide those of its pieces.  */
    if (variable->whole != NO_ID && variable_at(r->t, variable->whole)->n_binds) {
        add_token(r->t, VT_UNTRACKED);
        add_write(r, VT_WRITE, variable->whole);
    }
}

static void push_object(tracking *t, rtx mem)
{
    push_address(t, mem);
    add_token(t, VT_LIVES_AT);
}

static void read_bind(step_reader *r, rtx_insn *insn)
{
    tree decl = INSN_VAR_LOCATION_DECL(insn);
    rtx value = without_flags(r, INSN_VAR_LOCATION_LOC(insn));
    vt_place place = place_of(r->t, decl);
    if (place == NO_ID)
        return;
    if (MEM_P(value) && GET_MODE(value) == BLKmode && MEM_READONLY_P(value))
        push_object(r->t, value);
    else
        push_value(r->t, value, DECL_MODE(decl) == BLKmode ? GET_MODE(value) : DECL_MODE(decl));
    write_variable(r, place);
    end_step(r, insn, NO_ID);
}

/* Parameters.  */

static void push_register_argument(tracking *t, tree parameter, rtx reg)
{
    if (GET_MODE(reg) == BLKmode)
        return push_value(t, gen_raw_REG(word_mode, REGNO(reg)), word_mode);
    bool is_promoted = SCALAR_INT_MODE_P(GET_MODE(reg)) && !AGGREGATE_TYPE_P(TREE_TYPE(parameter));
    push_value(t, reg, is_promoted ? DECL_MODE(parameter) : GET_MODE(reg));
}

/* PIECES lists registers with their offsets.  */
static void push_pieces(tracking *t, rtx pieces)
{
    poly_int64 size = 0;
    for (int i = 0; i < XVECLEN(pieces, 0); i++) {
        rtx reg = XEXP(XVECEXP(pieces, 0, i), 0);
        if (reg && known_eq(rtx_to_poly_int64(XEXP(XVECEXP(pieces, 0, i), 1)), size)) {
            push_value(t, reg, GET_MODE(reg));
            size += GET_MODE_SIZE(GET_MODE(reg));
        } else
            add_token(t, VT_UNTRACKED);
    }
    for (int i = 1; i < XVECLEN(pieces, 0); i++)
        add_token(t, VT_CONCAT);
}

/* A `float' comes as a `double' to a function without a prototype.  */
static bool arrives_converted(const_tree parameter)
{
    return SCALAR_FLOAT_TYPE_P(TREE_TYPE(parameter)) &&
           TYPE_MODE(DECL_ARG_TYPE(parameter)) != DECL_MODE(parameter);
}

static void push_incoming(tracking *t, tree parameter, rtx incoming)
{
    poly_int64 offset;
    if (arrives_converted(parameter))
        add_token(t, VT_UNTRACKED);
    else if (is_in_frame(incoming, &offset)) {
        machine_mode mode = DECL_MODE(parameter), passed = GET_MODE(incoming);
        offset = SCALAR_INT_MODE_P(passed) && SCALAR_INT_MODE_P(mode)
                     ? byte_lowpart_offset(mode, passed)
                     : poly_int64(0);
        push_load(t, incoming, mode, offset, true);
    } else if (MEM_P(incoming))
        push_object(t, incoming);
    else if (GET_CODE(incoming) == PARALLEL)
        push_pieces(t, incoming);
    else if (REG_P(incoming))
        push_register_argument(t, parameter, incoming);
    else
        push_value(t, incoming, DECL_MODE(parameter));
}

static void read_parameter(step_reader *r, tree parameter)
{
    tracking *t = r->t;
    rtx incoming = DECL_INCOMING_RTL(parameter), home = DECL_RTL_IF_SET(parameter);
    poly_int64 offset;
    bool has_home = is_in_frame(home, &offset);
    /* One that stays where the caller put it needs no notes, nor does one whose home is all that
       can be told.  */
    if (!incoming || (has_home && (MEM_P(incoming) || arrives_converted(parameter) ||
                                   !DECL_SIZE(parameter) || !tree_fits_uhwi_p(DECL_SIZE(parameter)))))
        return;
    vt_place place = place_of(t, parameter);
    if (place == NO_ID)
        return;
    if (has_home)
        VEC_PUSH(t->fn.pool, t->fn.homes, {place, offset.coeffs[0], offset.coeffs[1]});
    push_incoming(t, parameter, incoming);
    write_variable(r, place);
    end_step(r, nullptr, NO_ID);
}

/* A caller tells the values only of the scalars that it passes in registers.  */
static void read_entry(step_reader *r)
{
    tracking *t = r->t;
    tree parameters = DECL_ARGUMENTS(current_function_decl);
    push_frame_address(t, 0);
    add_write(r, VT_WRITE, SP_REGNUM);
    for (tree parameter = parameters; parameter; parameter = DECL_CHAIN(parameter)) {
        rtx reg = DECL_INCOMING_RTL(parameter);
        bool is_indirect = reg && MEM_P(reg);
        reg = is_indirect ? XEXP(reg, 0) : reg;
        if (reg && REG_P(reg) && REGNO(reg) < VT_REGS && MAY_HAVE_DEBUG_BIND_INSNS &&
            (is_indirect || !AGGREGATE_TYPE_P(TREE_TYPE(parameter)))) {
            push_entry_value(t, reg);
            add_write(r, VT_WRITE, REGNO(reg));
        }
    }
    end_step(r, nullptr, NO_ID);
    for (tree parameter = parameters; parameter; parameter = DECL_CHAIN(parameter))
        read_parameter(r, parameter);
    end_step(r, nullptr, 0);
}

/* Blocks.  */

/* An unwinder restores only what the standard convention preserves, and a jump from another
   function only the frame.  */
static void read_arrival(step_reader *r, basic_block block)
{
    unsigned flags = 0;
    for (edge in : block->preds)
        flags |= in->flags & EDGE_EH ? EDGE_EH : in->flags & EDGE_ABNORMAL_CALL;
    if (flags & EDGE_EH)
        add_abi_clobbers(r, eh_edge_abi);
    if (flags & EDGE_ABNORMAL_CALL)
        add_clobber(r, ~(uint64_t(!cfun->calls_alloca) << SP_REGNUM |
                         uint64_t(frame_pointer_needed) << HARD_FRAME_POINTER_REGNUM));
    if (flags)
        end_step(r, nullptr, NO_ID);
}

/* An instruction without a location is in the scope of the one before, as `final' has it.  */
static void move_to(step_reader *r, location_t location)
{
    if (location != UNKNOWN_LOCATION && location != r->location) {
        r->location = location;
        r->scope = scope_at(r->t, location);
    }
}

static void read_block(step_reader *r, basic_block block)
{
    if (cfun->has_nonlocal_label || vec_safe_length(cfun->eh->lp_array) > 1)
        read_arrival(r, block);
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn)
        if (DEBUG_BIND_INSN_P(insn))
            read_bind(r, insn);
        else if (DEBUG_INSN_P(insn) && cfun->debug_nonbind_markers) {
            move_to(r, INSN_LOCATION(insn));
            end_step(r, insn, debug_variable_location_views ? r->scope : NO_ID);
        } else if (NONDEBUG_INSN_P(insn) && active_insn_p(insn) &&
 recog_memoized(insn) != CODE_FOR_stack_tie) {
            move_to(r, INSN_LOCATION(insn));
            CALL_P(insn) ? read_call(r, insn) : read_instruction(r, insn);
        }
}

/* Computed jumps may each lead to every label whose address is taken.  They go through one block of
   ours instead, the last, so that the edges are as many as the jumps and labels, not their
   product.  */
static cfg_graph read_graph(arena *pool)
{
    block_id hub = last_basic_block_for_fn(cfun);
    VEC(cfg_edge) edges = {};
    auto jumps_anywhere = [](basic_block block) {
        return block->index != ENTRY_BLOCK && computed_jump_p(BB_END(block));
    };
    basic_block block;
    FOR_BB_BETWEEN (block, ENTRY_BLOCK_PTR_FOR_FN(cfun), EXIT_BLOCK_PTR_FOR_FN(cfun), next_bb) {
        block_id index = block->index;
        for (edge in : block->preds)
            if (in->flags & EDGE_ABNORMAL && jumps_anywhere(in->src)) {
                VEC_PUSH(pool, edges, {hub, index});
                break;
            }
        if (jumps_anywhere(block) && !block->succs->is_empty() &&
            EDGE_SUCC(block, 0)->flags & EDGE_ABNORMAL)
            VEC_PUSH(pool, edges, {index, hub});
        else
            for (edge out : block->succs)
                if (out->dest->index != EXIT_BLOCK)
                    VEC_PUSH(pool, edges, {index, block_id(out->dest->index)});
    }
    return cfg_build(hub + 1, ENTRY_BLOCK, edges.at, edges.len, pool);
}

void read_steps(tracking *t)
{
    vt_function *fn = &t->fn;
    step_reader r = {t, {}, UNKNOWN_LOCATION, 0, nullptr, {}};
    fn->graph = read_graph(fn->pool);
    fn->blocks = ARENA_ZERO(fn->pool, vt_block, fn->graph.n_blocks);
    fn->preserved = ~as_mask(default_function_abi.full_reg_clobbers());
    fn->is_big_endian = BYTES_BIG_ENDIAN;
    fn->may_change = [](uint64_t store, uint64_t access) {
        return objects_may_conflict(const_rtx(access), true, const_rtx(store), true);
    };
    uint32_t count = 0;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        count += CALL_P(insn) + INSN_P(insn);
    VEC_RESERVE(fn->pool, fn->steps, count + count / 8);
    VEC_RESERVE(fn->pool, t->step_insns, count + count / 8);
    VEC_RESERVE(fn->pool, fn->tokens, 3 * count);

    basic_block block;
    FOR_BB_BETWEEN (block, ENTRY_BLOCK_PTR_FOR_FN(cfun), EXIT_BLOCK_PTR_FOR_FN(cfun), next_bb) {
        vt_step_id first = fn->steps.len;
        block->index == ENTRY_BLOCK ? read_entry(&r) : read_block(&r, block);
        fn->blocks[block->index] = {first, fn->steps.len};
        VEC_PUSH(fn->pool, fn->layout, block_id(block->index));
    }
    VEC_EACH (token, fn->tokens)
        fn->n_private_accesses += (token->action == VT_LOAD || token->action == VT_STORE) && token->kind;
}
