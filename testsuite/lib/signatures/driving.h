/* What the two main programs share.  It follows a batch's types.h.  */
#include <string.h>

/* The go-betweens of conventions.S.  */
#define ENTRY(name) void name(void), (*name##_target)(void);
extern ENTRY(from_standard_to_none) extern ENTRY(from_standard_to_most);
extern ENTRY(from_standard_to_standard);

/* The bits that belong to a value of each type.  */
static slot masks[256];
#define MASK(number, type)                                                                         \
    memset(&masks[number], 0xff, sizeof(type));                                                    \
    __builtin_clear_padding((type *)&masks[number]);                                               \
    masks[number].bytes[0] &= _Generic(*(type *)0, bool : 1, default : 0xff);
