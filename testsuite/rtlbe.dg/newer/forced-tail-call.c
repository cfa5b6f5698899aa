/* A call that must be a jump gets its epilogue at every level, so this needs next to no stack.  */
/* { dg-do run } */
/* { dg-require-gcc 15 } */

__attribute__((noipa)) long step(long n)
{
    return n & 3;
}

__attribute__((noipa)) long sum(long n, long total)
{
    if (!n)
        return total;
    __attribute__((musttail)) return sum(n - 1, total + step(n));
}

int main(void)
{
    return sum(1000000, 0) != 1500000;
}
