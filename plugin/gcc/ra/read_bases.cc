/* Reads the accesses at a register plus a constant, and the steps of such registers, from which the
   core finds the pair hints.  */
#include "gcc/gcc.h"

#include "gcc/ra/reading.h"

static bool read_access(rtx set, ra_base_use *use)
{
    rtx source = SET_SRC(set), target = SET_DEST(set);
    if (GET_CODE(source) == SIGN_EXTEND || GET_CODE(source) == ZERO_EXTEND)
        source = XEXP(source, 0);
    rtx mem = MEM_P(source) ? source : target, data = MEM_P(source) ? target : source;
    if (!MEM_P(mem) || MEM_VOLATILE_P(mem) || !is_pseudo(without_subreg(data)))
        return false;
    poly_int64 offset;
    rtx base = strip_offset(XEXP(mem, 0), &offset);
    use->kind = MEM_P(source) ? ra_base_use::BASE_LOADS : ra_base_use::BASE_STORES;
    use->base = REG_P(base) ? REGNO(base) : 0;
    return REG_P(base) && offset.is_constant(&use->offset) &&
           GET_MODE_SIZE(GET_MODE(mem)).is_constant(&use->size) && use->size >= 4;
}

static bool read_step(rtx set, ra_base_use *use)
{
    rtx base = SET_DEST(set), sum = SET_SRC(set);
    if (!REG_P(base) || GET_CODE(sum) != PLUS || XEXP(sum, 0) != base || !CONST_INT_P(XEXP(sum, 1)))
        return false;
    *use = {ra_base_use::BASE_STEPS, use->insn, REGNO(base), INTVAL(XEXP(sum, 1)), 0};
    return true;
}

void read_pair_hints(reading *r, const ra_block *block)
{
    r->base_uses.len = 0;
    for (insn_id id = block->first_insn; id < block->end_insn; id++) {
        rtx pattern = PATTERN(r->insn_origins.at[id].insn);
        ra_base_use use = {};
        use.insn = id;
        if (GET_CODE(pattern) == SET && (read_step(pattern, &use) || read_access(pattern, &use)))
            *VEC_ADD(r->pool, r->base_uses) = use;
    }
    ra_find_pair_hints(r->insns.at, r->base_uses.at, r->base_uses.len);
}
