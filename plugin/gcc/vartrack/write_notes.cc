/* Writes the core's locations as the notes that GCC's DWARF writer reads.  Addresses in the frame
   are given from the argument pointer, which the writer turns into the frame base.  */
#include "gcc/gcc.h"

#include "gcc/vartrack/vartrack.h"

static machine_mode integer_mode(unsigned bits)
{
    return int_mode_for_size(bits, 0).else_blk();
}

static bool is_numeric(const_rtx x)
{
    return CONST_SCALAR_INT_P(x) || CONST_DOUBLE_P(x) || GET_CODE(x) == CONST_VECTOR;
}

/* The low part of X as TO.  Each of these functions gives null if DWARF cannot say it.  */
static rtx reinterpreted(rtx x, machine_mode from, machine_mode to)
{
    if (!x || from == to)
        return x;
    unsigned bits = tracked_bits(from);
    bool is_whole = bits == tracked_bits(to);
    if (is_numeric(x)) {
        rtx result = bits <= 64 ? lowpart_subreg(to, x, from) : NULL_RTX;
        if (!result || !is_numeric(result))
            return NULL_RTX;
        return !is_whole || rtx_equal_p(lowpart_subreg(from, result, to), x) ? result : NULL_RTX;
    }
    /* DWARF would take all 64 bits of an integer for the narrower number.  */
    if (SCALAR_INT_MODE_P(from) && !SCALAR_INT_MODE_P(to) && tracked_bits(to) < 64)
        return NULL_RTX;
    if (is_whole || (SCALAR_INT_MODE_P(from) && SCALAR_INT_MODE_P(to)))
        return gen_rtx_raw_SUBREG(to, x, subreg_lowpart_offset(to, from));
    machine_mode between = integer_mode(SCALAR_INT_MODE_P(from) ? tracked_bits(to) : bits);
    return reinterpreted(reinterpreted(x, from, between), between, to);
}

/* The writer works out a narrow operation in 64 bits, and for these it takes the bits above the
   operands to be their extension, which they need not be.  */
static rtx_code extension_for(rtx_code code)
{
    switch (code) {
    case ASHIFTRT:
    case DIV:
    case MOD:
    case ABS:
        return SIGN_EXTEND;
    case LSHIFTRT:
    case UDIV:
    case UMOD:
    case ROTATE:
    case ROTATERT:
    case BSWAP:
    case CLZ:
    case CTZ:
    case FFS:
    case POPCOUNT:
    case PARITY:
        return ZERO_EXTEND;
    default:
        return UNKNOWN;
    }
}

static rtx extended(rtx x, machine_mode mode, rtx_code extension)
{
    if (extension == UNKNOWN || !SCALAR_INT_MODE_P(mode) || tracked_bits(mode) >= 64)
        return x;
    if (CONST_INT_P(x))
        return extension == ZERO_EXTEND ? GEN_INT(UINTVAL(x) & GET_MODE_MASK(mode)) : x;
    if (extension == ZERO_EXTEND && MEM_P(x))
        return x;
    return reinterpreted(gen_rtx_fmt_e(extension, word_mode, x), word_mode, mode);
}

static bool is_shift(rtx_code code)
{
    return code == ASHIFT || code == ASHIFTRT || code == LSHIFTRT || code == ROTATE ||
           code == ROTATERT;
}

/* The machine takes a count modulo the WIDTH, and DWARF does not.  */
static rtx reduced_count(rtx count, machine_mode mode, unsigned width)
{
    if (CONST_INT_P(count) && UINTVAL(count) < width)
        return count;
    return gen_rtx_UMOD(mode, count, GEN_INT(width));
}

static rtx build(const vt_values *values, vt_id location, machine_mode mode);

static operation_shape shape_of(const vt_value *node)
{
    operation_shape shape;
    memcpy(&shape, &node->label, sizeof shape);
    return shape;
}

static rtx build_operation(const vt_values *values, const vt_value *node)
{
    operation_shape shape = shape_of(node);
    rtx_code code = rtx_code(shape.code);
    const vt_id operands[] = {node->a, node->b, node->c};
    const unsigned modes[] = {unsigned(shape.first), unsigned(shape.second), unsigned(shape.third)};
    rtx x = rtx_alloc(code);
    PUT_MODE(x, machine_mode(shape.mode));
    bool has_mode = false;
    for (unsigned i = 0; i < 3 && operands[i]; i++) {
        machine_mode mode = machine_mode(modes[i]);
        rtx operand = build(values, operands[i], mode);
        if (!operand)
            return NULL_RTX;
        operand = i == 1 && is_shift(code) ? reduced_count(operand, mode, node->bits)
                                           : extended(operand, mode, extension_for(code));
        has_mode |= GET_MODE(operand) != VOIDmode;
        XEXP(x, i) = operand;
    }
    if (code == MEM) {
        MEM_ATTRS(x) = nullptr;
        MEM_READONLY_P(x) = true;
    }
    /* Only the operands tell the width of these.  */
    return has_mode || !(UNARY_P(x) || COMPARISON_P(x)) ? x : NULL_RTX;
}

static rtx build_memory(const vt_values *values, vt_id address, machine_mode mode)
{
    rtx at = build(values, address, integer_mode(vt_bits(values, address)));
    return at ? gen_rtx_MEM(mode, at) : NULL_RTX;
}

static bool follows_in_memory(rtx first, rtx second)
{
    poly_int64 start, next;
    return MEM_P(first) && MEM_P(second) && !MEM_READONLY_P(first) &&
           rtx_equal_p(strip_offset(XEXP(first, 0), &start),
                       strip_offset(XEXP(second, 0), &next)) &&
           known_eq(start + GET_MODE_SIZE(GET_MODE(first)), next);
}

/* Pieces that lie together in memory become one object, whose address a debugger can take.  */
static rtx build_pieces(const vt_values *values, vt_id location, machine_mode mode)
{
    auto_vec<rtx, 4> pieces;
    bool is_one_object = true;
    for (vt_id rest = location; rest;) {
        const vt_value *pair = vt_at(values, rest);
        vt_id piece = pair->kind == VT_PAIR ? pair->a : rest;
        const vt_value *node = vt_at(values, piece);
        machine_mode own =
            node->kind == VT_LITERAL ? GET_MODE(rtx(node->label)) : integer_mode(node->bits);
        rtx x = node->kind == VT_PAIR || !tracked_bits(own) ? NULL_RTX : build(values, piece, own);
        if (!x)
            return NULL_RTX;
        is_one_object &= pieces.is_empty() || follows_in_memory(pieces.last(), x);
        pieces.safe_push(x);
        rest = pair->kind == VT_PAIR ? pair->b : +VT_NONE;
    }
    if (is_one_object)
        return gen_rtx_MEM(BLKmode, XEXP(pieces[0], 0));
    return gen_rtx_CONCATN(mode, gen_rtvec_v(pieces.length(), pieces.address()));
}

static rtx build_sum(const vt_values *values, vt_sum sum, machine_mode integer)
{
    poly_int64 offset(int64_t(sum.offset), int64_t(sum.scaled));
    if (sum.root == VT_ZERO)
        return gen_int_mode(offset, integer);
    if (sum.root == VT_FRAME)
        return reinterpreted(plus_constant(Pmode, arg_pointer_rtx, offset), Pmode, integer);
    rtx root = build(values, sum.root, integer);
    if (!root || known_eq(offset, 0))
        return root;
    return CONSTANT_P(root) && offset.is_constant()
               ? plus_constant(integer, root, offset)
               : gen_rtx_PLUS(integer, root, gen_int_mode(offset, integer));
}

static rtx build_entry_value(operation_shape shape)
{
    rtx x = gen_rtx_ENTRY_VALUE(machine_mode(shape.mode));
    rtx reg = gen_raw_REG(machine_mode(shape.first), shape.second);
    ENTRY_VALUE_EXP(x) = shape.code == MEM ? gen_rtx_MEM(GET_MODE(x), reg) : reg;
    return x;
}

/* Most notes name a register, and one REG serves them all.  */
static rtx shared_register(machine_mode mode, unsigned regno)
{
    rtx natural = regno_reg_rtx[regno];
    return GET_MODE(natural) == mode && !REG_ATTRS(natural) ? natural : gen_raw_REG(mode, regno);
}

/* MODE is no wider than LOCATION, unless that is an object or in pieces.  */
static rtx build(const vt_values *values, vt_id location, machine_mode mode)
{
    const vt_value *node = vt_at(values, location);
    machine_mode integer = integer_mode(node->bits);
    if (node->kind == VT_PAIR || node->kind == VT_OBJECT || !location)
        return NULL_RTX;
    switch (node->kind) {
    case VT_HELD:
        return node->a ? build_memory(values, node->a, mode) : shared_register(mode, node->label);
    case VT_LITERAL: {
        rtx x = rtx(node->label);
        return reinterpreted(x, GET_MODE(x) == VOIDmode ? integer : GET_MODE(x), mode);
    }
    case VT_ENTRY:
        return reinterpreted(build_entry_value(shape_of(node)), machine_mode(shape_of(node).mode),
                             mode);
    case VT_OPERATION:
    case VT_EXTENSION:
        return reinterpreted(build_operation(values, node), machine_mode(shape_of(node).mode),
                             mode);
    default:
        return reinterpreted(build_sum(values, vt_as_sum(values, location), integer), integer,
                             mode);
    }
}

static rtx build_for_variable(const vt_values *values, vt_id location, machine_mode mode)
{
    const vt_value *node = vt_at(values, location);
    if (node->kind == VT_PAIR)
        return build_pieces(values, location, mode);
    if (node->kind == VT_OBJECT)
        return build_memory(values, node->a, BLKmode);
    return build(values, location,
                 tracked_bits(mode) == node->bits ? mode : integer_mode(node->bits));
}

/* Notes.  */

static void fill_note(rtx_note *note, tree decl, rtx location)
{
    NOTE_VAR_LOCATION(note) =
        gen_rtx_VAR_LOCATION(VOIDmode, decl, location, VAR_INIT_STATUS_INITIALIZED);
}

/* A block's first notes stand before its label, so that they cover any padding too.  */
static rtx_insn *place_for_step(const tracking *t, vt_step_id step)
{
    rtx_insn *insn = t->step_insns.at[step];
    if (!insn)
        return BB_HEAD(ENTRY_BLOCK_PTR_FOR_FN(cfun)->next_bb);
    basic_block block = BLOCK_FOR_INSN(insn);
    while (step-- > t->fn.blocks[block->index].first)
        if (t->fn.steps.at[step].scope != NO_ID)
            return insn;
    return BB_HEAD(block);
}

static bool is_during_call(const tracking *t, vt_step_id step)
{
    rtx_insn *insn = t->step_insns.at[step];
    return insn && CALL_P(insn) && t->step_insns.at[step - 1] == insn;
}

/* Without any note, the writer gives a variable the place that it had when the function was
   expanded.  With just one, it takes that to hold from the start.  That does no harm for a constant
   that is assigned once, which then takes less space.  */
static void guard_against_defaults(const tracking *t, const vt_history *history,
                                   const vt_ranges *ranges)
{
    uint8_t *weights = ARENA_ZERO(t->fn.pool, uint8_t, t->variables.len);
    VEC_EACH (note, ranges->notes) {
        const tracked_variable *variable = variable_at(t, note->variable);
        vt_sum sum = vt_as_sum(&history->values, note->location);
        bool may_stand_alone =
            !t->step_insns.at[note->step] || (variable->n_binds == 1 && variable->whole == NO_ID &&
                                              sum.root == VT_ZERO && !sum.scaled);
        uint8_t *weight = &weights[variable - t->variables.at];
        *weight = *weight || may_stand_alone ? 2 : 1;
    }
    rtx_insn *start = BB_HEAD(ENTRY_BLOCK_PTR_FOR_FN(cfun)->next_bb);
    VEC_EACH (variable, t->variables) {
        tree decl = variable->decl;
        unsigned weight = weights[variable - t->variables.at];
        rtx home = TREE_CODE(decl) == DEBUG_EXPR_DECL ? NULL_RTX : DECL_RTL_IF_SET(decl);
        bool is_parameter = TREE_CODE(decl) == PARM_DECL;
        if (weight == 1 || (!weight && is_parameter && variable->n_binds))
            fill_note(emit_note_before(NOTE_INSN_VAR_LOCATION, start), decl, NULL_RTX);
        else if (!weight && home && !is_parameter && !(VAR_P(decl) && DECL_HARD_REGISTER(decl)) &&
                 (!MEM_P(home) || (variable->n_binds && !reg_mentioned_p(frame_pointer_rtx, home))))
            SET_DECL_RTL(decl, NULL_RTX);
    }
}

static void write_locations(const tracking *t, const vt_values *values, const vt_ranges *ranges)
{
    vt_step_id step = NO_ID;
    rtx_insn *anchor = nullptr;
    bool is_during = false;
    VEC_EACH (each, ranges->notes) {
        if (each->step != step) {
            step = each->step;
            is_during = is_during_call(t, step);
            anchor = is_during ? t->step_insns.at[step] : place_for_step(t, step);
        }
        rtx_note *note = is_during ? emit_note_after(NOTE_INSN_VAR_LOCATION, anchor)
                                   : emit_note_before(NOTE_INSN_VAR_LOCATION, anchor);
        NOTE_DURING_CALL_P(note) = is_during;
        anchor = is_during ? note : anchor;
        tree decl = variable_at(t, each->variable)->decl;
        fill_note(note, decl,
                  each->location ? build_for_variable(values, each->location, DECL_MODE(decl))
                                 : NULL_RTX);
    }
}

/* The writer describes each call that has this note, even if it lists nothing.  */
static void write_arguments(const tracking *t, const vt_values *values, const vt_ranges *ranges)
{
    uint32_t next = 0;
    for (vt_step_id step = 0; step < t->step_insns.len; step++) {
        rtx_insn *call = t->step_insns.at[step];
        if (!call || !CALL_P(call) || is_during_call(t, step))
            continue;
        rtx list = NULL_RTX, *end = &list;
        bool has_last = false;
        for (; next < t->arguments.len && t->arguments.at[next].call == call; next++) {
            const call_argument *argument = &t->arguments.at[next];
            rtx subject = argument->subject;
            bool is_referent = next && MEM_P(subject) && XEXP(subject, 0) == argument[-1].subject;
            rtx value = is_referent && !has_last
                            ? NULL_RTX
                            : build(values, ranges->arguments[next], argument->mode);
            if (!(has_last = value))
                continue;
            if (REG_P(subject))
                subject = shared_register(argument->mode, REGNO(subject));
            *end = gen_rtx_EXPR_LIST(
                VOIDmode, gen_rtx_CONCAT(argument->mode, copy_rtx(subject), copy_rtx(value)),
                nullptr);
            end = &XEXP(*end, 1);
        }
        add_reg_note(call, REG_CALL_ARG_LOCATION, list);
    }
}

void write_notes(tracking *t, const vt_history *history, const vt_ranges *ranges)
{
    guard_against_defaults(t, history, ranges);
    write_locations(t, &history->values, ranges);
    if (MAY_HAVE_DEBUG_BIND_INSNS)
        write_arguments(t, &history->values, ranges);
}
