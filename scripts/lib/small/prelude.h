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

#ifdef __ARM_NEON
typedef u64 vector __attribute__((vector_size(16)));

KEPT_APART __attribute__((aarch64_vector_pcs)) u64 vector_step(u64 x)
{
    return step(x);
}
#endif
#endif
