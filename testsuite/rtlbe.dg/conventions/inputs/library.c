__attribute__((preserve_none)) long weigh(long a, long b)
{
    return 10 * a + b;
}
