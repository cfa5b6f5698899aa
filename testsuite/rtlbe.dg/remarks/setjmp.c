/* A call that returns twice keeps nothing in a register.
   { dg-variants "-O2" "-O2 alloc=fast" } */
#ifndef REMEDY
__attribute__((returns_twice))
#endif
void mark(void);

void keep(void)
{
    long kept;
    asm volatile("" : "=r"(kept)); /* @made */
    mark();                        /* @call */
    asm volatile("" : : "r"(kept));
}

/* { dg-final { scan-remarks {@made: 'kept' is spilled here: it is live across the call to 'mark' at line @call, and no register survives a second return from that} } }
   { dg-final { remedy-has-no-remark } } */
