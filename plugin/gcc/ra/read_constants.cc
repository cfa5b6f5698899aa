/* Tells the model which instructions make the same constant.  */
#include "gcc/gcc.h"

#include "gcc/ra/reading.h"

struct made {
    machine_mode mode;
    rtx x;
};

static made made_by(const reading *r, insn_id id)
{
    rtx set = PATTERN(r->insn_origins.at[id].insn);
    return {GET_MODE(SET_DEST(set)), thing_made(r->insn_origins.at[id].how, set)};
}

/* No address goes into it, so that the outcome is the same in every run.  */
static void hash_constant(inchash::hash &hash, rtx x)
{
    if (GET_CODE(x) == LABEL_REF)
        hash.add_int(CODE_LABEL_NUMBER(label_ref_label(x)));
    else if (SYMBOL_REF_P(x))
        hash.add(XSTR(x, 0), strlen(XSTR(x, 0)));
    else if (CONST_INT_P(x))
        hash.add_hwi(INTVAL(x));
    else if (CONST_DOUBLE_AS_FLOAT_P(x))
        hash.add_int(real_hash(CONST_DOUBLE_REAL_VALUE(x)));
    else if (CONST_WIDE_INT_P(x))
        for (int i = 0; i < CONST_WIDE_INT_NUNITS(x); i++)
            hash.add_hwi(CONST_WIDE_INT_ELT(x, i));
    else if (CONST_POLY_INT_P(x))
        hash.add_poly_hwi(const_poly_int_value(x).force_shwi());
    else
        each_part(x, [&](rtx *part) { hash_constant(hash, *part); });
}

static bool make_the_same(const reading *r, insn_id a, insn_id b)
{
    return r->insn_origins.at[a].how == r->insn_origins.at[b].how &&
           made_by(r, a).mode == made_by(r, b).mode &&
           rtx_equal_p(made_by(r, a).x, made_by(r, b).x);
}

void find_repeated_constants(reading *r)
{
    unsigned count = 0;
    VEC_EACH (insn, r->insns)
        count += insn->kind == RA_INSN_CONSTANT;
    if (count < 2)
        return;
    unsigned size = 2U << ceil_log2(count);
    insn_id *firsts = ARENA_ONES(r->pool, insn_id, size);
    for (insn_id id = 0; id < r->insns.len; id++) {
        if (r->insns.at[id].kind != RA_INSN_CONSTANT)
            continue;
        inchash::hash hash(made_by(r, id).mode);
        hash_constant(hash, made_by(r, id).x);
        unsigned at = hash.end() & (size - 1);
        while (firsts[at] != NO_ID && !make_the_same(r, firsts[at], id))
            at = (at + 1) & (size - 1);
        firsts[at] = MIN(firsts[at], id);
        r->insns.at[id].repeats = id - firsts[at];
    }
}
