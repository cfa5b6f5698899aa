/* GCC's registers, modes and constraints in the model's terms.  What is worked out is kept until
   the target changes.  */
#pragma once

extern "C" {
#include "core/ra/model/places.h"
}

/* The model's number for a hard register, or RA_NO_REG.  The stack pointer is general register
   31.  */
static inline ra_reg model_reg(unsigned regno)
{
    if (regno <= V31_REGNUM)
        return regno;
    return PR_REGNUM_P(regno) ? RA_PREDICATE * RA_BANK_SIZE + regno - P0_REGNUM : +RA_NO_REG;
}

static inline unsigned gcc_regno(ra_reg reg)
{
    return reg <= V31_REGNUM ? reg : P0_REGNUM + reg % RA_BANK_SIZE;
}

static inline ra_mask bank_mask(const_hard_reg_set set, unsigned bank)
{
    static_assert(sizeof(HARD_REG_ELT_TYPE) == 8 && V0_REGNUM == 32 && P0_REGNUM >= 64);
    if (bank == RA_PREDICATE)
        return set.elts[1] >> (P0_REGNUM - 64) & 0xffff;
    return set.elts[0] >> bank * RA_BANK_SIZE;
}

static inline bool is_pseudo(const_rtx x)
{
    return REG_P(x) && !HARD_REGISTER_P(x);
}

/* True for the soft frame pointer and the argument pointer, which have no register.  */
static inline bool is_soft_pointer(const_rtx x)
{
    return REG_P(x) && (REGNO(x) == FRAME_POINTER_REGNUM || REGNO(x) == ARG_POINTER_REGNUM);
}

static inline bool is_hard_reg(const_rtx x)
{
    return REG_P(x) && HARD_REGISTER_P(x) && !is_soft_pointer(x);
}

static inline rtx without_subreg(rtx x)
{
    return SUBREG_P(x) ? SUBREG_REG(x) : x;
}

/* True for a soft pointer plus a constant, which may be missing.  */
static inline bool is_frame_address(const_rtx x)
{
    if (GET_CODE(x) == PLUS && (CONST_INT_P(XEXP(x, 1)) || CONST_POLY_INT_P(XEXP(x, 1))))
        x = XEXP(x, 0);
    return is_soft_pointer(x) && GET_MODE(x) == Pmode;
}

/* Forgets what no longer holds, if the current function has another target than the last.  */
void machine_refresh(void);

/* For what is kept until then.  */
arena *machine_pool(void);

const ra_view *view_of_mode(machine_mode mode);

static inline bool fits_registers(machine_mode mode)
{
    const ra_mask *starts = view_of_mode(mode)->starts;
    return starts[RA_GENERAL] | starts[RA_VECTOR] | starts[RA_PREDICATE];
}

struct subreg_view {
    ra_view view;
    bool keeps_rest[RA_BANKS]; /* Writing it there loses no other part of its register.  */
};

const subreg_view *view_of_subreg(const_rtx subreg);

/* The mode in which a whole unit is moved.  */
machine_mode unit_mode(unsigned bank, unsigned width);
