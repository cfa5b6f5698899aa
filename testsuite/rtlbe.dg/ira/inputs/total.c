long weigh(long);

long total(long n, long step)
{
    long sum = 0;
    do {
        if (__builtin_expect(sum > 1000, 0))
            sum = weigh(sum);
        sum += step;
    } while (--n);
    return sum;
}
