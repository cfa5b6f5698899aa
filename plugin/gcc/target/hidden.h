/* What the target's instructions do that their RTL does not say.  */
#pragma once

/* The registers that the text of INSN, which is volatile or part of a prologue or an epilogue, may
   destroy besides those that its pattern sets.  */
HARD_REG_SET hidden_clobbers(const rtx_insn *insn);

/* If SOURCE is a loop that probes the stack, or masks the stack pointer against speculation, the
   value that it leaves in its result.  Otherwise null.  */
rtx plain_result(const_rtx source);

/* While the loop that probes a scalable frame runs, the CFA is given from a copy of the stack pointer.
   The target says so one instruction before it makes the copy.  This moves that rule of PROLOGUE.  */
void delay_cfa_until_copied(rtx_insn *prologue);

/* True if INSN is an asm whose text is at most some `nop's.  It changes no memory, whatever it
   claims.  */
bool is_idle_asm(const rtx_insn *insn);

/* SYMBOL as the first anchor of its block plus a constant, so that one address has one form.  Null
   if it lies at no anchor, or is that one.  */
rtx from_first_anchor(const_rtx symbol);

/* True if setting the general register DEST to SOURCE, in fewer than 64 bits, is known to clear the
   rest of it.  */
bool clears_upper_bits(const_rtx dest, const_rtx source);

/* Such a pattern is deleted before any text is written, so it does not even clear bits.  */
inline bool is_self_copy(const_rtx pattern)
{
    return GET_CODE(pattern) == SET && REG_P(SET_DEST(pattern)) &&
           rtx_equal_p(SET_DEST(pattern), SET_SRC(pattern));
}
