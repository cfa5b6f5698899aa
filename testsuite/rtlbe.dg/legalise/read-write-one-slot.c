/* Only the first alternative suits P, so A goes through memory: one slot, in and out.  */
/* { dg-do run } */
__attribute__((noipa)) long through(long a, void *p)
{
    asm volatile("" : "+m,r"(a) : "r,i"(p) : "memory");
    return a;
}
int main(void)
{
    return through(0x1234567, main) != 0x1234567;
}
