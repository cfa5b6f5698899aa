/* A loop, a spill, a sibling call and a switch.  */
#define APART __attribute__((noipa))
#define TWELVE(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11)
#define LOAD(i) long v##i = values[i];
#define ADD(i) +v##i

static volatile long values[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

APART static long choose(long which, long x)
{
    switch (which) {
    case 0:
        return x + 1;
    case 1:
        return x * 3;
    case 2:
        return x - 4;
    case 3:
        return x << 2;
    case 4:
        return x ^ 9;
    default:
        return -x;
    }
}

APART static long crowded(long rounds)
{
    TWELVE(LOAD)
    long x = 1;
    for (long i = 0; i < rounds; i++)
        x = choose(i, x);
    return choose(rounds, x TWELVE(ADD));
}

int main(void)
{
    return crowded(5) != -79;
}
