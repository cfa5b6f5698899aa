/* The anchor may be in a register that the asm clobbers.  It must not become the operand's base.  */
/* { dg-do run } */
static long *volatile escaped;
static long table[37];

#define CASE(name, clobbered)                                                                      \
    __attribute__((noipa)) long name(long value)                                                   \
    {                                                                                              \
        long result;                                                                               \
        escaped = table;                                                                           \
        table[36] = value;                                                                         \
        asm volatile("mov " clobbered ", 0\n\tldr %0, %1"                                          \
                     : "=r"(result)                                                                \
                     : "m"(table[36])                                                              \
                     : clobbered);                                                                 \
        return result;                                                                             \
    }

CASE(one, "x1")
CASE(two, "x2")
CASE(three, "x3")

int main(void)
{
    return one(1) != 1 || two(2) != 2 || three(3) != 3;
}
