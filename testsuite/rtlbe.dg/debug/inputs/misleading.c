/* GCC's inliner binds x to its first value for good.  Each call of "stop" passes the true value of x.  */
volatile int chosen, sink;

__attribute__((noipa)) void stop(int x)
{
    sink = x;
}

__attribute__((noipa)) void change(int *where)
{
    *where += 10;
}

static inline __attribute__((always_inline)) void in_memory(int x)
{
    stop(x);
    change(&x);
    stop(x);
    sink = 0;
}

int main(void)
{
    in_memory(chosen + 1);
    in_memory(7);
    return 0;
}
