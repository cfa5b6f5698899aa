/* Functions that need their frame, or some of their saved registers, on only some paths.  */
#define OPAQUE __attribute__((noipa))

OPAQUE long work(long x)
{
    return x * 3 + 1;
}

OPAQUE double real_work(double x)
{
    return x + 0.5;
}

OPAQUE void fill(long *to)
{
    *to = 1;
}

OPAQUE long early_exit(long x)
{
    if (x == 0)
        return -1;
    return work(x) + work(x + 1);
}

OPAQUE long rare_pressure(long x)
{
    long total = work(x);
    if (__builtin_expect(x == 1, 0)) {
        long a = work(1), b = work(2), c = work(3), d = work(4);
        total += ((work(5) ^ a) + b) * c + d;
    } else if (__builtin_expect(x == 2, 0)) {
        double a = real_work(1), b = real_work(2), c = real_work(3);
        total += (long)((real_work(4) + a) * b + c);
    }
    return total;
}

OPAQUE long sibling_calls(long x)
{
    if (x == 0)
        return work(x);
    long kept = work(x);
    return x == 1 ? work(kept + work(kept)) : kept + x;
}

OPAQUE long loop(long x)
{
    long total = 0;
    while (x-- > 0)
        total += work(x);
    return total;
}

OPAQUE long large_frame(long x)
{
    if (x == 0)
        return -1;
    long cells[9000];
    fill(cells);
    return cells[0] + x;
}

OPAQUE long moving_stack(long x)
{
    if (x == 0)
        return -1;
    long cells[x];
    fill(cells);
    return cells[0] + x;
}

OPAQUE long exercise(void)
{
    long total = 0;
    for (long x = 0; x < 3; x++)
        total += early_exit(x) + rare_pressure(x) + sibling_calls(x) + loop(x) + large_frame(x) +
                 moving_stack(x);
    return total;
}

int main(void)
{
    return exercise() == 0;
}
