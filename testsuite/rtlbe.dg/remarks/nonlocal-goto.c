/* A call from which a goto can come back keeps nothing in a register.  */
void run(void (*)(void));

void keep(void)
{
    __label__ out;
    void leave(void)
    {
#ifndef REMEDY
        goto out;
#endif
    }
    long kept;
    asm volatile("" : "=r"(kept)); /* @made */
    run(leave);                    /* @call */
out:
    asm volatile("" : : "r"(kept));
}

/* { dg-final { scan-remarks {@made: 'kept' is spilled here: it is live across the call to 'run' at line @call, and no register survives a non-local goto back from there} } }
   { dg-final { remedy-has-no-remark "'kept'" } } */
