/* The start of every file of small functions, in C or C++, and what runtime.cc gives them.  */
typedef unsigned char u8;
typedef unsigned u32;
typedef unsigned long long u64;
typedef long long i64;

#define ROWS 8
#define INTEGER_ARGUMENTS 10

/* A function, with the digest of what it must do on each row of arguments.  */
struct test {
    const char *name;
    void *function;
    u64 expected[ROWS];
};

#ifdef __cplusplus
extern "C" {
#endif
extern u64 trace;           /* A digest of the side effects so far.  */
extern u64 thrown;          /* What the latest exception carries.  */
extern void *sampled_frame; /* What a profiler would have found in x29.  */

u64 step(u64 x);
u64 step_or_throw(u64 x);
u64 step_ten(u64, u64, u64, u64, u64, u64, u64, u64, u64, u64);
void step_at(u64 *place);
__attribute__((cold)) u64 rare(u64 x);
__attribute__((noreturn)) void stop(u64 x);
__attribute__((noreturn)) void throw_value(u64 x);
int run_tests(const struct test *tests, const u64 (*rows)[INTEGER_ARGUMENTS], char **argv);
#ifdef __cplusplus
}
#endif

#ifndef RUNTIME
#define KEPT_APART static __attribute__((noipa, unused))

/* Its callers may know which registers it leaves alone.  */
static __attribute__((noinline, unused)) u64 leaf(u64 x)
{
    return x * 5 + 1;
}

KEPT_APART u64 relay(u64 x)
{
    return step(x);
}
KEPT_APART void leap(void **buffer)
{
    __builtin_longjmp(buffer, 1);
}

static u64 (*volatile step_by_pointer)(u64) = relay;
static u64 *volatile escaped;
static const char symbol = 1;
static const u64 squares[] = {0, 1, 4, 9, 16, 25, 36, 49};

/* Objects for an asm's operands.  */
struct bytes3 {
    u8 m0, m1, m2;
};
struct ints3 {
    u32 m0, m1, m2;
};
struct words2 {
    u64 m0, m1;
};
struct words4 {
    u64 m[4];
};
struct words5 {
    u64 m0, m1, m2, m3, m4;
};
typedef union {
    double real;
    u64 bits;
} real_bits;
#ifdef __SIZEOF_INT128__
typedef union {
    unsigned __int128 wide;
    u64 halves[2];
} wide_bits;
#endif

/* The assembler's macros for an operand that may be in either bank, in memory or a constant.  WORD
   picks a half of 16 bytes, and ACCESS is the instruction that suits memory.  */
#define EACH_REGISTER                                                                              \
    ".irp "                                                                                        \
    "n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
#define OPERAND_MACROS                                                                             \
    ".ifndef .Lplace\n.set .Lplace, 0\n"                                                           \
    ".macro locate operand\n.set .Lplace, 65\n"                                                    \
    ".irpc c,\\operand\n.ifc \\c,[\n.set .Lplace, 64\n.endif\n.exitm\n.endr\n" EACH_REGISTER       \
    ".ifc \"\\operand\",\"x\\n\"\n.set .Lplace, \\n\n.endif\n"                                     \
    ".ifc \"\\operand\",\"v\\n\"\n.set .Lplace, 32 + \\n\n.endif\n.endr\n.endm\n"                  \
    ".macro get to, word, access, operand\nlocate \"\\operand\"\n" EACH_REGISTER                   \
    ".if .Lplace < 32 && .Lplace + \\word == \\n\nmov \\to, x\\n\n.endif\n"                        \
    ".if .Lplace == 32 + \\n\n.irp lane,.d\nmov \\to, v\\n\\lane[\\word]\n.endr\n.endif\n.endr\n"  \
    ".if .Lplace == 64\n\\access, \\operand\n.endif\n"                                             \
    ".if .Lplace == 65\n.irp shift,0,16,32,48\n"                                                   \
    "movk \\to, (\\operand) >> \\shift & 65535, lsl \\shift\n.endr\n.endif\n.endm\n"               \
    ".macro store access, operand\nlocate \"\\operand\"\n"                                         \
    ".if .Lplace == 64\n\\access, \\operand\n.endif\n.endm\n"                                      \
    ".macro put from, word, operand\nlocate \"\\operand\"\n" EACH_REGISTER                         \
    ".if .Lplace < 32 && .Lplace + \\word == \\n\nmov x\\n, \\from\n.endif\n"                      \
    ".if .Lplace == 32 + \\n\n.irp lane,.d\nmov v\\n\\lane[\\word], \\from\n.endr\n"               \
    ".endif\n.endr\n.endm\n.endif\n"

#ifdef __ARM_NEON
typedef u64 vector __attribute__((vector_size(16)));

KEPT_APART __attribute__((aarch64_vector_pcs)) u64 vector_step(u64 x)
{
    return step(x);
}
#endif
#endif
