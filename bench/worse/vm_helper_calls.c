/* An interpreter in which some operations call helpers.  GCC's guess gives each case an equal, small share.  */
#include <stdio.h>

__attribute__((noipa)) long multiply(long a, long b)
{
    return a * b % 1000003;
}
__attribute__((noipa)) long look_up(const long *table, long key)
{
    return table[key & 7];
}

#define PLAIN(n)                                                                                   \
    case n:                                                                                        \
        acc = acc * (n) + sp[-1] + regs[(n)&7];                                                    \
        steps += n;                                                                                \
        break;
#define FIVE(n) PLAIN(n) PLAIN((n) + 1) PLAIN((n) + 2) PLAIN((n) + 3) PLAIN((n) + 4)

__attribute__((noipa)) long kernel(const unsigned char *pc, long *sp, long *regs, const long *table,
                                   long rounds)
{
    const unsigned char *start = pc;
    long acc = 1, flags = 0, steps = 0;
    for (;;)
        switch (*pc++) {
        case 0:
            *sp++ = acc;
            break;
        case 1:
            acc = multiply(acc, *--sp);
            flags ^= acc;
            break;
        case 2:
            acc += look_up(table, acc);
            steps++;
            break;
        case 3:
            regs[*pc++] = acc + flags;
            break;
        case 4:
            if (!--rounds)
                return acc + flags + steps;
            pc = start;
            break;
            FIVE(5);
            FIVE(10);
            FIVE(15);
            FIVE(20);
        }
}

int main(void)
{
    static const unsigned char code[] = {0, 2, 1, 2, 3, 1, 4};
    static long stack[8], regs[8], table[8] = {3, 1, 4, 1, 5, 9, 2, 6};
    printf("%ld\n", kernel(code, stack + 1, regs, table, 1000));
}
