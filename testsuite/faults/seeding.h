/* Faults for the tests to seed, so that they see a checker or shadow mode catch each one.  They are
   linked into a build of the plugin that is never installed, where the linker's --wrap puts them in
   front of the plugin's own functions.

   The environment variable RTLBE_SEED_FAULT holds NAME, or NAME:SYMBOL for one function alone.  */
#ifndef RTLBE_SEEDING_H
#define RTLBE_SEEDING_H

#include "gcc/options.h"

/* True if the fault PREFIX + NAME is asked for in the current function.  */
bool is_seeded(const char *name, const char *prefix = "");

/* Begins the function that takes every call of NAME from another file.  real_NAME is the original,
   and SYMBOL is its name for the linker.  */
#define WRAP(result, name, symbol, parameters)                                                     \
    result real_##name parameters __asm__("__real_" symbol);                                       \
    result wrap_##name parameters __asm__("__wrap_" symbol);                                       \
    result wrap_##name parameters

/* Defines the checker that the pass table gets in the place of NAME.  It calls DAMAGE just before
   the original compares.  */
#define DAMAGE_BEFORE(name, damage)                                                                \
    extern const pass_checker real_##name __asm__("__real_" #name);                                \
    extern const pass_checker wrap_##name __asm__("__wrap_" #name);                                \
    const pass_checker wrap_##name = {                                                             \
        [](const pass_context *context) { return real_##name.begin(context); },                    \
        [](void *copy) {                                                                           \
            damage();                                                                              \
            real_##name.end(copy);                                                                 \
        }}

/* vregs-faults.cc: damages the function that the vregs pass has finished.  */
void seed_vregs_damage(void);

/* frame-faults.cc: damages the function that the epilogue pass is about to take.  */
void seed_before_epilogue(void);

#endif
