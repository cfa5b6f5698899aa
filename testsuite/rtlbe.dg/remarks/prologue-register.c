/* So does a callee-saved register for which no other will do.  */
void slow(void);

void quick(int rare) /* @function */
{
#ifdef REMEDY
    asm volatile("" : : : "x9");
#else
    asm volatile("" : : : "x19"); /* @asm */
#endif
    if (rare) {
        slow();
        slow();
    }
}

/* { dg-final { scan-remarks {@function: the prologue is not shrink-wrapped: line @asm uses x19 on a path that makes no call, and no register that needs no save can stand in} } }
   { dg-final { remedy-has-no-remark } } */
