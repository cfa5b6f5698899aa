/* -Wclobbered, which GCC gives from the pass that we replace, still names a variable that longjmp
   may find changed, and no other.  */
/* { dg-options "-O2 -Wclobbered" } */
#include <setjmp.h>

jmp_buf env;
int next(int);

int changes(int count) /* { dg-warning "'count' might be clobbered" } */
{
    volatile int safe = count;
    if (count > 9)
        count = next(0);
    if (setjmp(env))
        return count + safe;
    safe = next(count);
    return next(count);
}
