/* One handler passes the address of a local to a helper.  Without the pragma GCC makes no tail call
   there, nor anywhere below -O2, and the stack overflows.  */
#include <stdio.h>

#define HANDLER __attribute__((preserve_none))

struct op;
typedef HANDLER long handler(const struct op *pc, long n);
struct op {
    handler *run;
};

__attribute__((noipa)) void get(long *p)
{
    *p = 1;
}

HANDLER long op_get(const struct op *pc, long n)
{
    long v;
    get(&v);
    __rtlbe_musttail return pc[1].run(pc + 1, n - v);
}

HANDLER long op_loop(const struct op *pc, long n)
{
    if (!n)
        return 0;
#pragma rtlbe musttail
    return pc[-1].run(pc - 1, n);
}

const struct op program[] = {{op_get}, {op_loop}};

int main(void)
{
    printf("%ld\n", program[0].run(program, 2000000));
}
