/* GCC may put a register in the input half of "+m,r".  The output must still start with its value.  */
/* { dg-do run } */
template <class T> inline __attribute__((always_inline)) void keep(T &value)
{
    asm volatile("" : "+m,r"(value) : : "memory");
}
__attribute__((noipa)) void set(long *q, long x)
{
    *q = x + 1;
    keep(*q);
}
int main()
{
    long k = 0;
    set(&k, 41);
    return k != 42;
}
