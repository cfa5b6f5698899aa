__attribute__((noipa)) long triangle(long n)
{
    return n ? n + triangle(n - 1) : 0;
}
