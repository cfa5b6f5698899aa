/* Virtual registers are replaced wherever they stand, and the verifier proves each of them.  */
/* { dg-options "all=off vregs=replace" } */
/* { dg-variants "-O0" "-O2 -g" "-O1 -mabi=ilp32 -Wno-deprecated" "-O2 -fstack-clash-protection" "-O2 -mbig-endian -fstack-check" } */
#define TIMES8(x) x, x, x, x, x, x, x, x
#define TIMES576(x) TIMES8(TIMES8(TIMES8(x))), TIMES8(TIMES8(x))

void use(void *, ...);
long pure(int, ...) __attribute__((const));

/* The call's usage lists its stack arguments.  */
long in_usage(long x)
{
    return pure(0, TIMES8(x), x);
}

int in_subreg(int size)
{
    char local;
    return (int)(long)&local * (int)(long)__builtin_alloca(size);
}

/* The pattern names its memory twice.  */
long in_duplicate(long x)
{
    long local = 0;
    use(&local);
    return __atomic_exchange_n(&local, x, __ATOMIC_SEQ_CST);
}

void in_asm(long x)
{
    long local[4];
    asm volatile("" : "=Q"(local[1]), "+m"(local[2]) : "X"(&local[3]), "r"(local), "p"(local + x));
}

/* No one addition reaches the dynamic area.  */
void beyond_an_immediate(long x)
{
    use(__builtin_alloca(x), TIMES576(x), x);
}

void in_nonlocal_goto(void **buffer)
{
    if (!__builtin_setjmp(buffer))
        use(__builtin_alloca(8), __builtin_apply_args());
}
