/* A local in memory keeps the frame on the path that makes no call.  */
void slow(void);

void quick(int rare) /* @function */
{
#ifndef REMEDY
    volatile int flag = 1; /* @local */
#endif
    if (rare) {
        slow();
        slow();
    }
}

/* { dg-final { scan-remarks {@function: the prologue is not shrink-wrapped: line @local uses the stack for 'flag' on a path that makes no call} } }
   { dg-final { remedy-has-no-remark } } */
