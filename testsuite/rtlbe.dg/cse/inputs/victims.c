void call(void *);

long stores_between(long *p, long *q)
{
    long first = *p;
    *q = first;
    return *p;
}

long calls_between(long *p)
{
    long first = *p;
    call(0);
    return first ^ *p;
}

long stores_on_one_path(long *p, long *q)
{
    long first = *p;
    if (first)
        *q = 1;
    return first ^ *p;
}

int reads_volatile(volatile int *p)
{
    return *p ^ *p;
}

long on_two_paths(long a, long b, long *p)
{
    if (a)
        *p = a * b;
    else
        call(p);
    return a * b;
}

long in_a_loop(long a, long *p)
{
    long first = a * a;
    do
        a = *p++ ^ a * a;
    while (a);
    return first;
}

double rounds(double a, double b, double *p)
{
    *p = a * b;
    call(p);
    return a * b;
}

long divides(long a, long b)
{
    return b ? a / b : 0;
}

void lends(void)
{
    long local = 1;
    call(&local);
}

long guards(long *p)
{
    return p ? *p : 0;
}

long stores_in_a_loop(long *p, long *q, long n)
{
    long first = *p;
    do
        *q++ = n ^ *p;
    while (--n);
    return first;
}
