/* A function that returns through the unwinder keeps its frame throughout.  */
void slow(void);

void quick(int rare, long offset, void *handler) /* @function */
{
    if (rare) {
        slow();
#ifndef REMEDY
        __builtin_eh_return(offset, handler);
#endif
        slow();
    }
}

/* { dg-final { scan-remarks {@function: the prologue is not shrink-wrapped: __builtin_eh_return leaves through it} } }
   { dg-final { remedy-has-no-remark prologue } } */
