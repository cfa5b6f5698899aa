/* Finds loads, and stores, that a later pass could join into one instruction.

       a = [p]; b = f (a); c = [p + 8]

   It can if C's register is free from the first load on, and the allocator is told so.  */
#include "gcc/gcc.h"

#include "gcc/ra/reading.h"

/* How far apart two accesses may be, in instructions and in other accesses.  */
enum { FARTHEST = 24, REMEMBERED = 8 };

struct pairable {
    insn_id insn;
    unsigned base; /* A register's number.  */
    HOST_WIDE_INT offset, size;
    bool loads;
};

static bool describe_access(rtx pattern, pairable *access)
{
    if (GET_CODE(pattern) != SET)
        return false;
    rtx source = SET_SRC(pattern), target = SET_DEST(pattern);
    if (GET_CODE(source) == SIGN_EXTEND || GET_CODE(source) == ZERO_EXTEND)
        source = XEXP(source, 0);
    access->loads = MEM_P(source);
    rtx mem = access->loads ? source : target, data = access->loads ? target : source;
    if (!MEM_P(mem) || MEM_VOLATILE_P(mem) || !is_pseudo(without_subreg(data)))
        return false;
    poly_int64 offset;
    rtx base = strip_offset(XEXP(mem, 0), &offset);
    access->base = REG_P(base) ? REGNO(base) : 0;
    return REG_P(base) && offset.is_constant(&access->offset) &&
           GET_MODE_SIZE(GET_MODE(mem)).is_constant(&access->size) && access->size >= 4;
}

static bool are_mates(const pairable *a, const pairable *b)
{
    return b->insn - a->insn <= FARTHEST && a->loads == b->loads && a->base == b->base &&
           a->size == b->size && abs_hwi(a->offset - b->offset) == a->size;
}

/* The scheduler can carry an access past a step of its base.  */
static void follow_step(rtx pattern, pairable *recent, unsigned count)
{
    if (GET_CODE(pattern) != SET || GET_CODE(SET_SRC(pattern)) != PLUS)
        return;
    rtx base = SET_DEST(pattern), sum = SET_SRC(pattern);
    if (REG_P(base) && XEXP(sum, 0) == base && CONST_INT_P(XEXP(sum, 1)))
        for (unsigned i = 0; i < count; i++)
            recent[i].offset -= recent[i].base == REGNO(base) ? INTVAL(XEXP(sum, 1)) : 0;
}

void find_mates(reading *r, const ra_block *block)
{
    pairable recent[REMEMBERED], access;
    unsigned count = 0;
    for (insn_id id = block->first_insn; id < block->end_insn; id++) {
        count = r->insns.at[id].clobbers ? 0 : count;
        rtx pattern = PATTERN(r->insn_origins.at[id].insn);
        follow_step(pattern, recent, MIN(count, unsigned(REMEMBERED)));
        if (!describe_access(pattern, &access))
            continue;
        access.insn = id;
        for (unsigned back = 1; back <= MIN(count, unsigned(REMEMBERED)); back++) {
            pairable *earlier = &recent[(count - back) % REMEMBERED];
            if (!are_mates(earlier, &access))
                continue;
            int distance = id - earlier->insn;
            r->insns.at[access.loads ? id : earlier->insn].pair_hint =
                access.loads ? -distance : distance;
            break;
        }
        recent[count++ % REMEMBERED] = access;
    }
}
