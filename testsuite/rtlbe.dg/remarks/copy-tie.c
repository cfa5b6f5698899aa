/* An instruction that overwrites its input needs a copy of one that lives on.  */
void spin(long n)
{
    long seed, next;
    asm volatile("" : "=r"(seed));
    do {
#ifdef REMEDY
        asm volatile("" : "=r"(next) : "r"(seed));
#else
        asm volatile("" : "=r"(next) : "0"(seed)); /* @use */
#endif
        asm volatile("" : : "r"(next));
    } while (--n); /* @loop */
}

/* { dg-final { scan-remarks {@use: 'seed' is copied here: the asm statement at line @use overwrites an input that is still needed} {@loop: loop .*: 1 copy an iteration} } }
   { dg-final { remedy-has-no-remark } } */
