#if __has_attribute(preserve_none)
#define HANDLER __attribute__((preserve_none))
#else
#define HANDLER
#endif

#define STATE const struct op *pc, long *stack, long top, long steps
#define NEXT return pc[1].run(pc + 1, stack, top, steps + 1)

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
