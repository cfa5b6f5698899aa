/* What the passes that edit instructions share.  */
#pragma once

/* The pattern of a debug instruction that binds the debug temporary NAME to X.  */
rtx debug_binding(rtx name, rtx x);

/* The same for the variable DECL.  */
rtx variable_binding(tree decl, rtx x);

/* Emits BINDING after INSN, and gives that.  If INSN ends its block, it resets what BINDING binds
   before INSN instead, and gives null.  */
rtx_insn *bind_after(rtx_insn *insn, rtx binding);

/* Gives a debug temporary for what X is just before INSN.  A number takes the mode of LIKE.  */
rtx name_before(rtx x, rtx_insn *insn, rtx like = nullptr);

/* Writes a line of a change to DUMP.  SIGN tells an old PATTERN of INSN from a new one.  */
void log_pattern(FILE *dump, char sign, const rtx_insn *insn, const_rtx pattern);
