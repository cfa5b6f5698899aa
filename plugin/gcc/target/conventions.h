/* Gives the compiler preserve_none and preserve_most.  All of it works through the target's hooks
   and GCC's table of ABIs, so GCC's passes follow the conventions as ours do.

   conventions.cc   the attributes, the types that they make, and what a call destroys
   arguments.cc     where arguments go
   prologues.cc     the target's frame code, which knows only its own conventions
   dispatch.cc      the step from one handler of an interpreter to the next
   merging.cc       calls that differ only in their convention
   linking.cc       lazy binding, LTO and precompiled headers  */
#ifndef RTLBE_TARGET_CONVENTIONS_H
#define RTLBE_TARGET_CONVENTIONS_H

extern "C" {
#include "core/abi/conventions.h"
}

void conventions_install(const char *plugin_name);

/* The rest is for the files above.  A null description stands for one of the target's own.  */

const abi_description *convention_of_abi(unsigned id);
const abi_description *convention_of_type(const_tree function_type);

/* The hard registers for the set REGISTERS of the bank that begins at FIRST.  */
HARD_REG_SET hard_registers(abi_registers registers, unsigned first);

void arguments_install(const char *plugin_name);
void prologues_install(void);
void dispatch_install(void);
void merging_install(const char *plugin_name);
void linking_install(const char *plugin_name);

/* Notes that the translation unit may have a type with one of the conventions.  */
void linking_note_use(void);

#endif
