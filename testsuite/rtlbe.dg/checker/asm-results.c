/* Where an asm has more results in memory than there are registers to address them, some go
   through the frame.  Their stores come later, in any order, and on each way out of a branch.  */
/* { dg-variants "-O0" "-O2" "-O2 alloc=fast" "-O1 -fnon-call-exceptions" } */
#define FOUR(F, i) F(i), F(i + 1), F(i + 2), F(i + 3)
#define MANY(F)                                                                                    \
    FOUR(F, 0), FOUR(F, 4), FOUR(F, 8), FOUR(F, 12), FOUR(F, 16), FOUR(F, 20), FOUR(F, 24)
#define RESULT(i) "=X"(*p[i])
#define CLOBBERS "x9", "x10", "x11", "x12", "x13", "x14", "x15"

void results(long **p)
{
    asm volatile("// results" : MANY(RESULT) : : CLOBBERS);
}

int branches(long **p)
{
    asm goto("// branches" : MANY(RESULT) : : CLOBBERS : away);
    return 1;
away:
    return 2;
}

/* { dg-final { scan-assembler-times {// (results|branches)} 2 } } */
