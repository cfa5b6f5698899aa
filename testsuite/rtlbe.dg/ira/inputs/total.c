long weigh(long);

long total(long n, long step)
{
    long sum = 0;
    do {
        if (__builtin_expect_with_probability(sum > 1000, 0, 0.99))
            sum = weigh(sum);
        sum += step;
    } while (--n);
    return sum;
}
