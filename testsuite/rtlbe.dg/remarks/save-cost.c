/* A value that crosses only a rare call is cheaper stored round that call than given a register
   that every run would save.  */
#ifdef REMEDY
#define fail() asm volatile("")
#else
__attribute__((cold)) void fail(void);
#endif
void work(void);

void check(void)
{
    double kept;
    work();
    asm volatile("" : "=w"(kept));
    if (__builtin_expect(kept < 0, 0))
        fail(); /* @call */
    asm volatile("" : : "w"(kept));
}

/* { dg-final { scan-remarks {\d+: 'kept' is spilled here: it is live across the call to 'fail' at line @call, and this costs less than a callee-saved register would} } }
   { dg-final { remedy-has-no-remark } } */
/* { dg-options-from-gcc 14 "-mearly-ra=none" } */
