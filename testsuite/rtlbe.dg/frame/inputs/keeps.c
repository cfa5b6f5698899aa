long work(long);

long keeps(long x)
{
    if (x == 0)
        return 0;
    return work(work(work(work(x) - x) - x) - x) - x;
}
