/* For tests of tail calls.  A chain of them ends at the depth at which it began.  */
#define TAIL __rtlbe_musttail
#define APART __attribute__((noipa))
#define INLINE static inline __attribute__((always_inline))
#define CHECK(condition) ((condition) ? (void)0 : __builtin_abort())

/* Stops the program if it has been here before with a much shallower stack.  */
#define STAY_SHALLOW                                                                               \
    do {                                                                                           \
        char local;                                                                                \
        note_depth(&local);                                                                        \
    } while (0)

static APART void note_depth(char *local)
{
    static unsigned long highest;
    *local = 0;
    highest = (unsigned long)local > highest ? (unsigned long)local : highest;
    CHECK(highest - (unsigned long)local < 8192);
}

enum { DEEP = 10000 };
