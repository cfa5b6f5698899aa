/* Each variable that the debugger prints is still needed after the call that it stops in, so no
   level of optimisation has an excuse to lose it.  There are more of them than saved registers.  */
#define OPAQUE __attribute__((noipa))

struct pair {
    long first, second;
};

OPAQUE long stop_here(long token)
{
    return token + 1;
}

OPAQUE long value(long x)
{
    return x;
}

OPAQUE double crowded(long a, long b, long c, long d, long e, long f, long g, long h, long stacked)
{
    long i = value(10), j = value(11), k = value(12), l = value(13), m = value(14);
    int narrow = (int)value(-15);
    double real = (double)value(33) / 2;
    long double quad = (long double)value(35) / 2;
    __int128 wide = (__int128)value(1) << 64 | value(2);
    struct pair both = {value(19), value(20)};
    register long kept = value(21);

    /* The scheduler could otherwise move a variable's first binding past the call.  */
    asm volatile("");
    long x = stop_here(41);
    asm volatile("");
    x = ((((((((x ^ a) + b) ^ c) + d) ^ e) + f) ^ g) + h) ^ stacked;
    x = ((((((((x + i) ^ j) + k) ^ l) + m) ^ narrow) + both.first) ^ both.second) + kept;
    return value(value(x) * wide % 7 + x * quad + x * real) ? 2.5 : real;
}

OPAQUE long sized(int count)
{
    long squares[count];
    for (int i = 0; i < count; i++)
        squares[i] = value(i * i);
    long result = (long)(2 * crowded(1, 2, 3, 4, 5, 6, 7, 8, 9));
    return result + squares[value(count) - 1];
}

/* Needs no frame at the bottom of its recursion.  */
OPAQUE long descend(int depth)
{
    if (depth < 0)
        return 0;
    long below = depth ? descend(depth - 1) : sized(4);
    return value(below) + depth;
}

int main(void)
{
    return descend(2) != 17;
}
