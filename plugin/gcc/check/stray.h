/* The accesses with which the program itself may reach past its objects in the frame.  The proof of
   the epilogue pass excuses those, and no others.  */
#pragma once

/* Reads the current function.  Call it just before registers are allocated.  */
void remember_stray_accesses(void);

/* True if MEM, which is OFFSET bytes above the stack pointer, lies outside the locals and the
   arguments, and the function made that access before allocation too.  */
bool is_programs_stray_access(const_rtx mem, poly_int64 offset);
