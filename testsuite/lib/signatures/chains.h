/* What the pairs of functions that tools/check-tail-calls writes have in common.  They pass on their
   parameters and values from `constants'.  The last of a chain stores its parameters in `received'.  */
#include "calls.h"

#ifdef __clang__
#define TAIL __attribute__((musttail))
#else
#define TAIL __rtlbe_musttail
#endif

enum { MOST_CONSTANTS = 256 };
extern slot constants[MOST_CONSTANTS];
extern long calls_left;
extern void *last_frame;

#define CONSTANT(type, i) (*(type *)&constants[i])
#define NOTE_FRAME last_frame = __builtin_dwarf_cfa();

/* What a function may do before its tail call, besides the deeds of calls.h.  */
#define ESCAPE(object) __asm__ volatile("" : : "r"(&object) : "memory");
#define LOCAL                                                                                      \
    long local = 0;                                                                                \
    ESCAPE(local)
