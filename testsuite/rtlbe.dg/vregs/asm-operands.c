/* Frame addresses reach an asm as registers and as memory, also when it has several outputs, and
   volatile accesses are recognised.  */
/* { dg-do run } */
/* { dg-variants "-O0" "-O2" } */
int main(int argc, char **argv)
{
    volatile long local = 5;
    long *dynamic = __builtin_alloca(argc * sizeof(long));
    *dynamic = 7;
    long a, b, c;
    __asm__("ldr %0, %3\n\tldr %1, [%4]\n\tldr %2, [%5]"
            : "=&r"(a), "=&r"(b), "=&r"(c)
            : "m"(local), "r"(&local), "r"(dynamic)
            : "memory");
    return a != 5 || b != 5 || c != 7;
}
