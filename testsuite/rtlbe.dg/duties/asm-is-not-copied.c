/* An asm may define a label, so a tail that holds one is not copied for the frameless path.  */
/* { dg-variants "-O1" "-O2" "-O3" } */

void complain(long *);

#define NOPS "nop; nop; nop; nop; nop; nop; nop; nop; nop; nop"

long short_tail(long x)
{
    if (__builtin_expect(x > 1000, 0))
        complain(0);
    asm volatile("first_site: " NOPS);
    return 3;
}

long lasting_frame(long x)
{
    long local;
    if (__builtin_expect(x > 1000, 0))
        complain(&local);
    asm volatile("second_site: " NOPS : "+r"(x));
    return x;
}

/* { dg-final { scan-assembler-times {_site:} 2 } } */
