/* Operands that no choice of registers can satisfy get an ordinary error at their line.  */
/* { dg-variants "-O0" "-O2" "-O2 alloc=fast" } */
#define EARLY "=&r"(*p++)
#define TEN EARLY, EARLY, EARLY, EARLY, EARLY, EARLY, EARLY, EARLY, EARLY, EARLY
#define CLOBBERS "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7"

void too_many_outputs(long *p)
{
    __asm__("" : TEN, TEN, TEN : : CLOBBERS); /* { dg-error "impossible constraint" } */
}

long the_next_function_still_compiles(long x)
{
    return x + 1;
}
