/* What the callers and callees that tools/check-conventions writes have in common.  A caller passes
   the values in `sent`, and the callee stores them in `received`.  The result goes the other way.  */
#include <stdbool.h>

#define NONE __attribute__((preserve_none))
#ifdef __clang__
/* Clang 19 puts the target of a tail call in x9, and then restores x9.  */
#define MOST __attribute__((preserve_most, disable_tail_calls))
/* It takes a direct call with another convention than its callee's for unreachable.  */
#define CAST(n) callee##n
#define TARGET(text)
#else
#define MOST __attribute__((preserve_most))
#define CAST(n) ((__typeof__(callee##n) *)plain##n)
#define TARGET(text) __attribute__((target(text)))
#endif
#define STANDARD
#define APART __attribute__((noinline))

enum { RESULT = 48, SLOTS, SLOT_SIZE = 256, LIVE_WORDS = 18, LIVE_FLOATS = 4 };
typedef struct {
    unsigned char bytes[SLOT_SIZE] __attribute__((aligned(32)));
} slot;

extern slot sent[SLOTS], received[SLOTS];
extern volatile long live_words[LIVE_WORDS], never;
extern volatile double live_floats[LIVE_FLOATS];
extern void *volatile escaped, *through_none_target, *through_most_target;
extern long lost_registers;
void through_none(void), through_most(void), destroy_registers(void), compare_slots(void);

#define SENT(type, i) (*(type *)&sent[i])
#define RECEIVED(type, i) (*(type *)&received[i])

/* Values that a caller holds across its calls.  */
#define SIX(X, a, b, c, d, e, f) X(a) X(b) X(c) X(d) X(e) X(f)
#define EACH_WORD(X)                                                                               \
    SIX(X, 0, 1, 2, 3, 4, 5) SIX(X, 6, 7, 8, 9, 10, 11) SIX(X, 12, 13, 14, 15, 16, 17)
#define EACH_FLOAT(X) X(0) X(1) X(2) X(3)
#define HOLD_WORD(i) long w##i = live_words[i];
#define HOLD_FLOAT(i) double f##i = live_floats[i];
#define RETURN_WORD(i) live_words[i] = w##i;
#define RETURN_FLOAT(i) live_floats[i] = f##i;
#define HOLD EACH_WORD(HOLD_WORD) EACH_FLOAT(HOLD_FLOAT)
#define RELEASE EACH_WORD(RETURN_WORD) EACH_FLOAT(RETURN_FLOAT)

/* What a callee may do before it looks at its arguments.  */
#define CALL destroy_registers();
#define RARE_CALL                                                                                  \
    if (never)                                                                                     \
        destroy_registers();
#define CLOBBER                                                                                    \
    __asm__ volatile("mov x9, 0; mov x12, 0; mov x15, 0; mov x21, 0; mov x28, 0; movi d9, 0" ::    \
                         : "x9", "x12", "x15", "x21", "x28", "d9");
#define PRESSURE                                                                                   \
    {                                                                                              \
        HOLD RELEASE                                                                               \
    }

/* Clang 19 builds large frames in x9, whatever that holds.  */
#ifdef __clang__
#define FRAME(size)
#define DYNAMIC
#else
#define FRAME(size)                                                                                \
    volatile char buffer[size];                                                                    \
    buffer[never] = 1;
#define DYNAMIC escaped = __builtin_alloca(never + 24);
#endif
