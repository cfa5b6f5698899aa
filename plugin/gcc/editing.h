/* What the passes that edit instructions share.  */
#pragma once

/* The pattern of a debug instruction that binds the debug temporary NAME to X.  */
rtx debug_binding(rtx name, rtx x);

/* Gives a debug temporary for what X is just before INSN.  A number takes the mode of LIKE.  */
rtx name_before(rtx x, rtx_insn *insn, rtx like = nullptr);

/* Writes a line of a change to DUMP.  SIGN tells an old PATTERN of INSN from a new one.  */
void log_pattern(FILE *dump, char sign, const rtx_insn *insn, const_rtx pattern);
