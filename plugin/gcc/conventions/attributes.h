/* Gives the compiler preserve_none and preserve_most.  All of it works through the target's hooks
   and GCC's table of ABIs, so GCC's passes follow the conventions as ours do.

   attributes.cc    the attributes, the types that they make, and what a call destroys
   arguments.cc     where arguments go
   calls.cc         casts, and the way round the lazy resolver
   misuse.cc        the uses that are errors
   zeroing.cc       -fzero-call-used-regs
   prologues.cc     the target's frame code, which knows only its own conventions
   dispatch.cc      the step from one handler of an interpreter to the next
   merging.cc       calls that differ only in their convention
   linking.cc       lazy binding, LTO and precompiled headers
   stubs.cc         the one case of lazy binding that only shows when the program runs

   tail_calls.h lists the files for `#pragma rtlbe musttail'.  */
#pragma once

extern "C" {
#include "core/abi/conventions.h"
}

void conventions_install(const char *plugin_name);

/* Without the argument `conventions', the pragma is an error.  */
void pragma_install(const char *plugin_name);

/* The rest is for the files above.  A null description stands for one of the target's own.  */

const abi_description *convention_of_abi(unsigned id);
const abi_description *convention_of_type(const_tree function_type);

/* True if a function of the ABI CALLER can end by jumping to one of the ABI CALLEE.  */
bool can_jump_between(const predefined_function_abi &caller, const predefined_function_abi &callee);

/* The hard registers for the set REGISTERS of the bank that begins at FIRST.  */
HARD_REG_SET hard_registers(abi_registers registers, unsigned first);

void arguments_install(const char *plugin_name);
void prologues_install(void);
void merging_install(const char *plugin_name);
void linking_install(const char *plugin_name);
void misuse_install(const char *plugin_name);
void zeroing_install(void);
void stubs_install(void);

/* Called at the end of the assembly file.  */
void stubs_write_check(void);

/* Each is called just before the current function is expanded.  */
void calls_prepare(void);
void zeroing_prepare(bool moves_arguments);
void refuse_misused_call(const gcall *call);
void tail_calls_prepare(void);
void tail_calls_add_parameters(void); /* Last, since it lengthens the list of parameters.  */

/* Called before each pass, to undo that once the function has been expanded.  */
void tail_calls_finish(void);

/* True if a call of this type may rely on a register that the lazy resolver destroys.  */
bool fears_lazy_binding(const_tree function_type);

/* An empty class among the parameters of a preserve_none function type, if other objects can name
   it, and Clang 19 and Clang 22 then put some other parameter in different places.  */
tree disputed_empty_class(tree function_type);

/* Notes that the translation unit may have a marked call, or a type with a convention.  */
void linking_note_use(void);
