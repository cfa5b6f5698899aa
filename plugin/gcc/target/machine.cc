#include "gcc/gcc.h"

#include "gcc/target/matching.h"
#include "gcc/target/machine.h"

struct cached_subreg {
    cached_subreg *next;
    machine_mode inner;
    poly_uint64 byte;
    subreg_view answer;
};

static struct {
    arena pool;
    const target_regs *target;
    target_features features;
    poly_uint16 vector_length;
    HARD_REG_SET fixed;
    const ra_view *modes[NUM_MACHINE_MODES];
    cached_subreg *subregs[NUM_MACHINE_MODES]; /* By outer mode.  */
} cache;

static const unsigned first_regno[RA_BANKS] = {R0_REGNUM, V0_REGNUM, P0_REGNUM};
static const unsigned bank_size[RA_BANKS] = {31, 32, 16};

void machine_refresh(void)
{
    if (cache.target == this_target_regs && cache.features == aarch64_isa_flags &&
        known_eq(cache.vector_length, aarch64_sve_vg) && cache.fixed == fixed_reg_set)
        return;
    arena_reset(&cache.pool);
    cache.target = this_target_regs;
    cache.features = aarch64_isa_flags;
    cache.vector_length = aarch64_sve_vg;
    cache.fixed = fixed_reg_set;
    memset(cache.modes, 0, sizeof cache.modes);
    memset(cache.subregs, 0, sizeof cache.subregs);
    forget_patterns();
}

arena *machine_pool(void)
{
    return &cache.pool;
}

static ra_width width_of(machine_mode mode, unsigned bank, unsigned count)
{
    if (bank == RA_PREDICATE)
        return RA_SCALABLE_PREDICATE;
    if (bank == RA_VECTOR && aarch64_sve_mode_p(mode))
        return RA_SCALABLE_VECTOR;
    unsigned bytes = constant_lower_bound(GET_MODE_SIZE(mode)) / MAX(count, 1);
    return bytes <= 4 ? RA_4_BYTES : bytes <= 8 ? RA_8_BYTES : RA_16_BYTES;
}

static ra_view describe_mode(machine_mode mode)
{
    ra_view view = {};
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        unsigned count = hard_regno_nregs(first_regno[bank], mode);
        view.count[bank] = MIN(count, (unsigned)RA_MAX_UNITS);
        view.width[bank] = width_of(mode, bank, count);
        for (unsigned i = 0; count && count <= RA_MAX_UNITS && i + count <= bank_size[bank]; i++)
            if (targetm.hard_regno_mode_ok(first_regno[bank] + i, mode) &&
                !overlaps_hard_reg_set_p(fixed_reg_set, mode, first_regno[bank] + i))
                view.starts[bank] |= 1U << i;
    }
    /* Without Advanced SIMD there may be no move for a tuple.  */
    if (view.count[RA_VECTOR] > 1 && !TARGET_SIMD && !moves_without_simd())
        view.starts[RA_VECTOR] = 0;
    /* No instruction moves a pair of 64-bit vectors between the banks.  */
    if (view.count[RA_VECTOR] > 1 && view.starts[RA_VECTOR])
        view.starts[RA_GENERAL] = 0;
    return view;
}

const ra_view *view_of_mode(machine_mode mode)
{
    if (!cache.modes[mode]) {
        ra_view *view = ARENA_RAW(&cache.pool, ra_view, 1);
        *view = describe_mode(mode);
        cache.modes[mode] = view;
    }
    return cache.modes[mode];
}

static subreg_view describe_subreg(machine_mode outer, machine_mode inner, poly_uint64 byte)
{
    subreg_view answer = {*view_of_mode(outer), {}};
    const ra_view *whole = view_of_mode(inner);
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        answer.view.first[bank] = RA_NO_UNIT;
        if (!whole->starts[bank] || !answer.view.starts[bank])
            continue;
        unsigned count = answer.view.count[bank], base = first_regno[bank];
        int regno = simplify_subreg_regno(base, inner, byte, outer);
        if (regno < (int)base || regno - base + count > whole->count[bank] ||
            (count > 1 && answer.view.width[bank] != whole->width[bank]))
            continue;
        answer.view.first[bank] = regno - base;
        poly_uint64 unit = GET_MODE_SIZE(inner);
        can_div_trunc_p(GET_MODE_SIZE(inner), whole->count[bank], &unit);
        answer.keeps_rest[bank] =
            known_ge(GET_MODE_SIZE(outer), unit) || known_ge(REGMODE_NATURAL_SIZE(inner), unit);
    }
    return answer;
}

const subreg_view *view_of_subreg(const_rtx subreg)
{
    machine_mode outer = GET_MODE(subreg), inner = GET_MODE(SUBREG_REG(subreg));
    cached_subreg *entry = cache.subregs[outer];
    while (entry && (entry->inner != inner || maybe_ne(entry->byte, SUBREG_BYTE(subreg))))
        entry = entry->next;
    if (!entry) {
        entry = ARENA_RAW(&cache.pool, cached_subreg, 1);
        *entry = {cache.subregs[outer], inner, SUBREG_BYTE(subreg),
                  describe_subreg(outer, inner, SUBREG_BYTE(subreg))};
        cache.subregs[outer] = entry;
    }
    return &entry->answer;
}

machine_mode unit_mode(unsigned bank, unsigned width)
{
    switch (width) {
    case RA_4_BYTES:
        return bank == RA_GENERAL ? E_SImode : E_SFmode;
    case RA_8_BYTES:
        return bank == RA_GENERAL ? E_DImode : E_DFmode;
    case RA_16_BYTES:
        return TARGET_SIMD ? E_V16QImode : E_TFmode;
    case RA_SCALABLE_VECTOR:
        return E_VNx16QImode;
    default:
        return E_VNx16BImode;
    }
}
