/* The schedulers expect the function to end after the note that begins an epilogue, so an epilogue
   that the function outlives has none.  */
/* { dg-variants "-O2 -fselective-scheduling2" "-O3 -fsched2-use-superblocks -ftracer" } */

long count, step(long);
__attribute__((noreturn)) void stop(void);

long goes_on(long a)
{
    if (count) {
        a = step(a - 1);
        if (__builtin_expect(a & 4, 0))
            stop();
    }
    if (count) {
        count = 1;
        asm("" : "+r"(a));
    }
    return 0;
}

/* { dg-final { scan-function goes_on {\tret\n} } } */
