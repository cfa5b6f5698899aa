/* Without the scheduler too, debug binds do not decide where the notes of deleted instructions
   lie.  */
void step(void);
long start;

long lanes(long turns)
{
    __SVUint64_t all;
    asm("dup %0.d, %1" : "=w"(all) : "r"(0L));
    double real = (int)start;
    for (long i = turns; i;)
        step();
#define LANE                                                                                       \
    ({                                                                                             \
        long t;                                                                                    \
        asm("andv %d0, p7, %1.d" : "=w"(t) : "w"(all));                                            \
        t;                                                                                         \
    })
    return (((int)real + LANE) ^ LANE) + (int)real;
}

/* { dg-options "-Os -fno-tree-sink -fno-schedule-insns2 -fcompare-debug -march=armv8.2-a+sve" } */
