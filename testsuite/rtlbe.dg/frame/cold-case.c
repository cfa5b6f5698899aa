/* A case in the cold section cannot stand in a jump table of the hot one.  */
/* { dg-do run } */
/* { dg-options "-freorder-blocks-and-partition" } */
/* { dg-variants "-O1" "-O2" "-O2 -g alloc=fast" "-O3 -mbranch-protection=standard" } */
int total;

__attribute__((noipa)) void add(int n)
{
    total += n;
}

__attribute__((noipa, cold)) void seldom(int n)
{
    total -= n;
}

#define CASE(n)                                                                                    \
    case n:                                                                                        \
        add(n);                                                                                    \
        total ^= n;                                                                                \
        break
#define FOUR_CASES(n)                                                                              \
    CASE(n);                                                                                       \
    CASE(n + 1);                                                                                   \
    CASE(n + 2);                                                                                   \
    CASE(n + 3)

__attribute__((noipa)) void dispatch(const unsigned char *code)
{
    for (;; code++)
        switch (*code) {
            FOUR_CASES(1);
            FOUR_CASES(5);
            FOUR_CASES(10);
            FOUR_CASES(14);
            FOUR_CASES(18);
        case 9:
            seldom(100);
            break;
        case 0:
            return;
        }
}

int main(void)
{
    dispatch((const unsigned char[]){9, 0});
    return total != -100;
}
