#if __has_attribute(preserve_none)
#define HANDLER __attribute__((preserve_none))
#else
#define HANDLER
#endif

#if defined __rtlbe_musttail
#define MUSTTAIL __rtlbe_musttail
#elif __has_attribute(musttail) /* Clang, and GCC 15 */
#define MUSTTAIL __attribute__((musttail))
#else
#define MUSTTAIL /* No guarantee: a real interpreter would use a loop here.  */
#endif

#define STATE const struct op *pc, long *stack, long top, long steps
#define NEXT MUSTTAIL return pc[1].run(pc + 1, stack, top, steps + 1)

struct op {
    HANDLER long (*run)(STATE);
    long operand;
};

long power(long base, long exponent);

HANDLER long op_push(STATE)
{
    *stack++ = top;
    NEXT;
}

HANDLER long op_add(STATE)
{
    top += pc->operand;
    NEXT;
}

HANDLER long op_power(STATE)
{
    top = power(*--stack, top);
    NEXT;
}
