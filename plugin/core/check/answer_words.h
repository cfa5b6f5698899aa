/* What the two halves of the checker of answers share.  */
#pragma once

#include "core/check/answer.h"
#include "core/support/format.h"

/* The format and the arguments that name a register below RA_REGS.  */
#define REG_FORMAT "%c%u"
#define REG_NAME(reg) "xvp"[(reg) / RA_BANK_SIZE], (unsigned)(reg) % RA_BANK_SIZE

/* Slots and values beyond this many would have no place in the proof.  */
enum { CHECK_MAX_ITEMS = 1 << 22 };
