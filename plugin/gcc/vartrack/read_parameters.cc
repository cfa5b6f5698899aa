/* Spells the entry block, in which each parameter gets the value that it is passed.  */
#include "gcc/gcc.h"

#include "gcc/vartrack/step_reader.h"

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
    if (!incoming ||
        (has_home && (MEM_P(incoming) || arrives_converted(parameter) || !DECL_SIZE(parameter) ||
                      !tree_fits_uhwi_p(DECL_SIZE(parameter)))))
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
void read_entry(step_reader *r)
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
