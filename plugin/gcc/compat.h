/* All that differs between the versions of GCC, with compat/ and internals/.  No other file asks
   which version it is built for.  */
#pragma once

#include "bversion.h"
#include "debug.h"
#if BUILDING_GCC_MAJOR >= 14
#include "stringpool.h"
#include "attribs.h"
#endif

/* The target.  */

/* What a function may use: the extensions, and from GCC 14 the streaming and ZA modes.  */
typedef std::decay_t<decltype(aarch64_isa_flags)> target_features;

/* True if tuples can be moved where Advanced SIMD is off, as it is in streaming mode.  */
inline bool moves_without_simd(void)
{
    return BUILDING_GCC_MAJOR >= 13 && TARGET_FLOAT;
}

/* False where GCC's JSON writer turns a backslash into a line's end.  */
inline bool json_keeps_backslashes(void)
{
    return BUILDING_GCC_MAJOR >= 12;
}

inline bool is_valid_hard_address(machine_mode mode, rtx address)
{
#if BUILDING_GCC_MAJOR >= 14
    return targetm.legitimate_address_p(mode, address, true, ERROR_MARK);
#else
    return targetm.legitimate_address_p(mode, address, true);
#endif
}

/* The registers at which an operand with the register constraint CONSTRAINT may begin.  SME wants
   some tuples aligned, and some strided.  */
inline HARD_REG_SET starts_for_constraint(constraint_num constraint)
{
    HARD_REG_SET starts = reg_class_contents[reg_class_for_constraint(constraint)];
#if BUILDING_GCC_MAJOR >= 14
    if (const HARD_REG_SET *filter = get_register_filter(constraint))
        starts &= *filter;
#endif
    return starts;
}

/* True if the function changes streaming mode round its body, its calls or its landing pads, or
   may have to.  The target adds that code after allocation.  It takes x10 to x17 at a call without
   saying so, and x16 elsewhere, and it reads the frame.  */
inline bool may_switch_streaming_mode(void)
{
#if BUILDING_GCC_MAJOR >= 14
    return cfun->machine->call_switches_pstate_sm || targetm.use_late_prologue_epilogue() ||
           (TARGET_STREAMING_COMPATIBLE && (cfun->eh->lp_array->length() > 1 ||
                                            cfun->has_nonlocal_label || crtl->has_nonlocal_goto));
#else
    return false;
#endif
}

/* The target's epilogue without its return.  SIBCALL is the call that follows it, or null.  */
inline rtx_insn *generate_open_epilogue([[maybe_unused]] rtx_insn *sibcall)
{
#if BUILDING_GCC_MAJOR >= 14
    start_sequence();
    if (!sibcall)
        sibcall = emit_call_insn(gen_rtx_CALL(VOIDmode, const0_rtx, const0_rtx));
    end_sequence();
    start_sequence();
    targetm.emit_epilogue_for_sibcall(as_a<rtx_call_insn *>(sibcall));
    rtx_insn *sequence = get_insns();
    end_sequence();
    return sequence;
#else
    return targetm.gen_sibcall_epilogue();
#endif
}

/* True if PATTERN stores a pair by one access.  */
inline bool is_joint_store([[maybe_unused]] const_rtx pattern)
{
#if BUILDING_GCC_MAJOR >= 14
    return GET_CODE(pattern) == SET && GET_CODE(SET_SRC(pattern)) == UNSPEC &&
           XINT(SET_SRC(pattern), 1) == UNSPEC_STP;
#else
    return false;
#endif
}

/* Calls VISIT (target, source) for SET, or for each register that it moves as part of a pair.  */
template <typename visitor> void for_each_move(const_rtx set, visitor visit)
{
    rtx target = SET_DEST(set), source = SET_SRC(set);
#if BUILDING_GCC_MAJOR >= 14
    auto half = [](rtx memory, int index, const_rtx reg) {
        poly_int64 size = exact_div(GET_MODE_SIZE(GET_MODE(memory)), 2), offset = index * size;
        machine_mode mode = GET_MODE(reg);
        mode = mode == VOIDmode ? int_mode_for_size(size * BITS_PER_UNIT, 0).require() : mode;
        rtx part = gen_rtx_MEM(mode, plus_constant(Pmode, XEXP(memory, 0), offset));
        MEM_COPY_ATTRIBUTES(part, memory);
        return part;
    };
    int kind = GET_CODE(source) == UNSPEC ? XINT(source, 1) : -1;
    if (kind == UNSPEC_LDP_FST || kind == UNSPEC_LDP_SND)
        return visit(target, half(XVECEXP(source, 0, 0), kind == UNSPEC_LDP_SND, target));
    if (rtx word = UNARY_P(source) ? XEXP(source, 0) : source;
        GET_CODE(word) == UNSPEC && IN_RANGE(XINT(word, 1), UNSPEC_LDP_FST, UNSPEC_LDP_SND)) {
        word = half(XVECEXP(word, 0, 0), XINT(word, 1) == UNSPEC_LDP_SND, word);
        return visit(target, gen_rtx_fmt_e(GET_CODE(source), GET_MODE(source), word));
    }
    if (kind == UNSPEC_STP && !side_effects_p(XEXP(target, 0))) {
        for (int i = 0; i < 2; i++)
            visit(half(target, i, XVECEXP(source, 0, i)), XVECEXP(source, 0, i));
        return;
    }
#endif
    visit(target, source);
}

/* True if the tuning allows a pair of the two loads or stores of MODE whose four OPERANDS are
   given.  */
inline bool target_wants_pair(rtx *operands, bool loads, [[maybe_unused]] machine_mode mode)
{
#if BUILDING_GCC_MAJOR < 15
    if (mode == V16QImode &&
        aarch64_tune_params.extra_tuning_flags & AARCH64_EXTRA_TUNE_NO_LDP_STP_QREGS)
        return false;
#endif
#if BUILDING_GCC_MAJOR >= 14
    return aarch64_operands_ok_for_ldpstp(operands, loads);
#else
    return aarch64_operands_ok_for_ldpstp(operands, loads, mode);
#endif
}

#if BUILDING_GCC_MAJOR >= 12
#define VECTOR_PAIR_MODE E_V2x16QImode
#else
#define VECTOR_PAIR_MODE E_OImode
#endif

/* LOW, with only those attributes that are true of its neighbour HIGH too.  */
inline rtx access_to_both(rtx low, rtx high)
{
    rtx both = shallow_copy_rtx(low);
    if (MEM_ALIAS_SET(low) != MEM_ALIAS_SET(high))
        set_mem_alias_set(both, 0);
    if (MEM_EXPR(low) != MEM_EXPR(high) || MEM_EXPR(low) != get_spill_slot_decl(false)) {
        set_mem_expr(both, NULL_TREE);
        clear_mem_offset(both);
    }
    set_mem_size(both, 2 * GET_MODE_SIZE(GET_MODE(low)));
    MEM_READONLY_P(both) &= MEM_READONLY_P(high);
    MEM_NOTRAP_P(both) &= MEM_NOTRAP_P(high);
    return both;
}

/* The pattern that loads or stores FIRST at LOW and SECOND at HIGH, which follows it.  */
inline rtx generate_pair(rtx first, rtx low, rtx second, rtx high, bool loads, bool is_signed)
{
#if BUILDING_GCC_MAJOR >= 14
    rtx both = access_to_both(low, high);
    return loads ? aarch64_gen_load_pair(first, second, both, is_signed ? SIGN_EXTEND : rtx_code(0))
                 : aarch64_gen_store_pair(both, first, second);
#else
    auto move = [=](rtx value, rtx mem) {
        return loads ? gen_rtx_SET(value, is_signed ? gen_rtx_SIGN_EXTEND(DImode, mem) : mem)
                     : gen_rtx_SET(mem, value);
    };
    return gen_rtx_PARALLEL(VOIDmode, gen_rtvec(2, move(first, low), move(second, high)));
#endif
}

/* The pass that makes the frame of a function whose prologue enters streaming mode, or null.  */
constexpr const char *LATE_FRAME_PASS =
    BUILDING_GCC_MAJOR >= 14 ? "late_pro_and_epilogue" : nullptr;

/* The fix for CVE-2023-4039 came with a new description of the frame, in the builds of GCC 12 that
   have it too.  */
template <typename frame, typename = void> constexpr bool has_old_frame = false;
template <typename frame>
constexpr bool has_old_frame<frame, decltype(void(frame::below_hard_fp_saved_regs_size))> = true;
constexpr bool PROTECTOR_MISSES_DYNAMIC_ARRAYS = has_old_frame<aarch64_frame>;

template <typename frame> poly_int64 saved_below_frame_pointer(const frame &layout)
{
    if constexpr (has_old_frame<frame>)
        return layout.below_hard_fp_saved_regs_size;
    else
        return layout.bytes_below_hard_fp - layout.bytes_below_saved_regs;
}

/* Where REGNO is saved, from the stack pointer at the function's entry.  */
template <typename frame> poly_int64 save_slot_from_cfa(const frame &layout, unsigned regno)
{
    if constexpr (has_old_frame<frame>)
        return layout.reg_offset[regno] - saved_below_frame_pointer(layout) - layout.hard_fp_offset;
    else
        return layout.reg_offset[regno] - layout.frame_size;
}

/* The target splits a saturating addition of a constant into a subtraction of its negative and a
   test of the carry.  For zero, that carry is set although nothing overflows.  */
constexpr bool HAS_MISSPLIT_INSNS = BUILDING_GCC_MAJOR >= 15;

/* Calling conventions.  */

/* True if the current function may run in streaming mode, be entered in it, or has ZA state.  */
inline bool function_involves_sme(void)
{
#if BUILDING_GCC_MAJOR >= 14
    tree attributes = TYPE_ATTRIBUTES(TREE_TYPE(current_function_decl));
    return !TARGET_NON_STREAMING || TARGET_ZA || lookup_attribute("arm", "streaming", attributes);
#else
    return false;
#endif
}

/* The same for either end of the call that STATE describes.  */
inline bool call_involves_sme([[maybe_unused]] const CUMULATIVE_ARGS *state)
{
#if BUILDING_GCC_MAJOR >= 15
    return function_involves_sme() || state->isa_mode != AARCH64_ISA_MODE_SM_OFF;
#elif BUILDING_GCC_MAJOR >= 14
    return function_involves_sme() || state->isa_mode != AARCH64_FL_SM_OFF;
#else
    return false;
#endif
}

/* From now on the epilogue before a sibling call is what WRAP (generate) gives, where generate ()
   gives the target's.  */
template <typename wrapper> void wrap_open_epilogue(wrapper wrap)
{
    static constexpr wrapper kept = wrap;
#if BUILDING_GCC_MAJOR >= 14
    static void (*stock)(rtx_call_insn *);
    stock = targetm.emit_epilogue_for_sibcall;
    targetm.emit_epilogue_for_sibcall = [](rtx_call_insn *sibcall) {
        emit_insn(kept([&] {
            start_sequence();
            stock(sibcall);
            rtx_insn *sequence = get_insns();
            end_sequence();
            return sequence;
        }));
    };
#else
    static rtx_insn *(*stock)(void);
    stock = targetm.gen_sibcall_epilogue;
    targetm.gen_sibcall_epilogue = [] { return kept(stock); };
#endif
}

/* Calls VISIT on each hook that prices the saves of registers.  */
template <typename visitor> void visit_save_cost_hook([[maybe_unused]] visitor visit)
{
#if BUILDING_GCC_MAJOR >= 15
    visit(targetm.callee_save_cost);
    visit(targetm.frame_allocation_cost);
#endif
}

/* Replaces the target's table of attributes with a copy, on each entry of which it calls EDIT.  */
inline void edit_target_attributes(void (*edit)(attribute_spec *))
{
    auto edited = [edit](const attribute_spec *specs, size_t count) {
        attribute_spec *copy = XCNEWVEC(attribute_spec, count + 1);
        for (size_t i = 0; i < count; i++) {
            copy[i] = specs[i];
            edit(&copy[i]);
        }
        return copy;
    };
#if BUILDING_GCC_MAJOR >= 14
    unsigned count = targetm.attribute_table.size();
    auto *scopes = XNEWVEC(const scoped_attribute_specs *, count);
    for (unsigned i = 0; i < count; i++) {
        const scoped_attribute_specs *scope = targetm.attribute_table[i];
        unsigned size = scope->attributes.size();
        scopes[i] =
            new scoped_attribute_specs{scope->ns, {edited(scope->attributes.begin(), size), size}};
    }
    targetm.attribute_table = {scopes, count};
#else
    size_t count = 0;
    while (targetm.attribute_table[count].name)
        count++;
    targetm.attribute_table = edited(targetm.attribute_table, count);
#endif
}

/* Assembly output.  */

/* Later versions define the sanitiser's label together with the function's own.  */
constexpr bool FINAL_DEFINES_ASAN_LABEL = BUILDING_GCC_MAJOR < 14;

/* %cc prints any constant, where %c takes only one that is an address.  */
constexpr bool HAS_CC_MODIFIER = BUILDING_GCC_MAJOR >= 15;

/* A discriminator tells apart the paths through one source line.  It belonged to a block, and now
   belongs to a location.  Each of these gives CURRENT where it has nothing to say.  */
inline int discriminator_in_block([[maybe_unused]] basic_block block, [[maybe_unused]] int current)
{
#if BUILDING_GCC_MAJOR >= 13
    return current;
#else
    return block->discriminator;
#endif
}

inline int discriminator_at([[maybe_unused]] location_t location, [[maybe_unused]] int current)
{
#if BUILDING_GCC_MAJOR >= 13
    return get_discriminator_from_loc(location);
#else
    return current;
#endif
}

inline void debug_begin_scope(const gcc_debug_hooks *debug, unsigned line, tree scope)
{
#if BUILDING_GCC_MAJOR >= 15
    debug->begin_block(line, BLOCK_NUMBER(scope), scope);
#else
    debug->begin_block(line, BLOCK_NUMBER(scope));
#endif
}

inline char_span source_line(const char *file, int line)
{
#if BUILDING_GCC_MAJOR >= 14
    return global_dc->get_file_cache().get_source_line(file, line);
#else
    return location_get_source_line(file, line);
#endif
}

/* Diagnostics.  */

/* Prints VALUE, a json::value, on one line.  */
template <typename json_value> void print_json(const json_value *value, pretty_printer *printer)
{
#if BUILDING_GCC_MAJOR >= 14
    value->print(printer, false);
#else
    value->print(printer);
#endif
}
