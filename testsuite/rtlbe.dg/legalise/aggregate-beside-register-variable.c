/* The copies that join the halves of a large operand are calls, and keep register variables.  */
/* { dg-do run } */
struct big {
    long word[200];
} object = {{3}};

__attribute__((noipa)) long add(long amount)
{
    register long in __asm__("x1") = amount;
    register long out __asm__("x2");
    __asm__ goto("ldr %1, %0\n\tadd %1, %1, %2\n\tstr %1, %0\n\tcbz %1, %l[zero]"
                 : "+m,r"(object), "=&r,&r"(out)
                 : "r,r"(in)
                 :
                 : zero);
    return out;
zero:
    return -1;
}

int main(void)
{
    return add(4) != 7 || object.word[0] != 7 || add(-7) != -1;
}
