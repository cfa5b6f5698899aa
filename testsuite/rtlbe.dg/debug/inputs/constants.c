/* Each variable vN is N for as long as it exists, though the compiler cannot know that.  There are
   enough of them to be spilled, split, moved between register files, and left to die.  */
#define OPAQUE __attribute__((noipa))
#define RARELY(condition) if (__builtin_expect(condition, 0))
#define SIX(F, type, n)                                                                            \
    F(type, n##1) F(type, n##2) F(type, n##3) F(type, n##4) F(type, n##5) F(type, n##6)
#define DEFINE(type, n) type v##n = (type)numbers[n];
#define USE(type, n) sink = (long)v##n;
#define INTEGERS(F) SIX(F, long, 1) SIX(F, int, 2) SIX(F, char, 3) SIX(F, long, 4) SIX(F, short, 5)
#define OTHERS(F) SIX(F, double, 6) SIX(F, float, 7) F(long double, 81) F(__int128, 82)

static volatile long numbers[100], sink;

OPAQUE void call(void)
{
}

OPAQUE void crowded(long v1, int v2, double v3)
{
#ifdef ROOM
    char room[ROOM];
    asm volatile("" : : "r"(room));
#endif
    INTEGERS(DEFINE)
    OTHERS(DEFINE)
    for (int round = 0; round < 2; round++) {
        SIX(USE, , 1)
        RARELY(round == numbers[1])
        call();
        SIX(USE, , 6)
    }
    call();
    INTEGERS(USE)
    OTHERS(USE)
    sink = v1 + v2 + (long)v3;
}

OPAQUE void seldom_framed(long v4, long rare)
{
    long v5 = v4 + 1, v6 = numbers[6], v12 = v6 * 2;
    double v7 = (double)numbers[7];
    if (rare == 2)
        return;
    sink = v12;
    RARELY(rare)
    {
        call();
        sink = v4;
        call();
    }
    long v11 = v5 + v6;
    sink = v11 + (long)v7;
}

OPAQUE void moving_stack(long v8)
{
    volatile char room[v8];
    SIX(DEFINE, long, 1)
    SIX(DEFINE, int, 2)
    call();
    SIX(USE, , 2)
    SIX(USE, , 1)
    room[0] = 1;
}

OPAQUE void exercise(void)
{
    crowded(1, 2, 3);
    for (long rare = 0; rare < 3; rare++)
        seldom_framed(4, rare);
    moving_stack(8);
}

int main(void)
{
    for (int i = 0; i < 100; i++)
        numbers[i] = i;
#ifdef ALTERED
    numbers[ALTERED] = 0;
#endif
    exercise();
}
