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
        break;

__attribute__((noipa)) void dispatch(const unsigned char *code)
{
    for (;; code++)
        switch (*code) {
            CASE(1)
            CASE(2)
            CASE(3)
            CASE(4) CASE(5) CASE(6) CASE(7) CASE(8) CASE(10) CASE(11) CASE(12) CASE(13) CASE(14)
                CASE(15) CASE(16) CASE(17) CASE(18) CASE(19) CASE(20) case 9 : seldom(100);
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
