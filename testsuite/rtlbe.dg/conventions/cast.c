/* A call through a cast has the arguments and the clobbers of the type that it is cast to.  */
/* { dg-do run } */
/* { dg-options "conventions" } */
#define NONE __attribute__((preserve_none))
__asm__(".text\n.globl stub\n.type stub,%function\nstub: add x0, x20, 1\n"
        "mov x19,0\nmov x20,0\nmov x21,0\nmov x22,0\nmov x23,0\nret");
extern void stub(void);
typedef NONE long handler(long);
static inline long enter(void (*code)(void), long a)
{
    return ((handler *)code)(a);
}
__attribute__((noinline)) long tail(long a)
{
    return enter(stub, a);
}
__attribute__((noinline)) long keep(long a, long b)
{
    return enter(stub, a) + b;
}
volatile long five = 5, hundred = 100;
int main(void)
{
    return (keep(five, hundred) != 106) | (tail(five) != 6) << 1;
}
