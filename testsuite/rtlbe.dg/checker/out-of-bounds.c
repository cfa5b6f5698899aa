/* A constant index past a local's end is the program's fault.  It may land below the stack pointer
   or on a saved register, and must still compile.  */
/* { dg-options "-w" } */
/* { dg-variants "-O0" "-O1" "-O2" "-O2 -fno-strict-aliasing -fstack-protector-all" } */
double use(volatile long *);

#define REACH(name, index)                                                                         \
    long name##_leaf(long x)                                                                       \
    {                                                                                              \
        volatile long local[2] = {x, x};                                                           \
        return local[index];                                                                       \
    }                                                                                              \
    double name(long x, double kept)                                                               \
    {                                                                                              \
        volatile long local[2];                                                                    \
        if (!x)                                                                                    \
            return 0;                                                                              \
        local[index] = x;                                                                          \
        return use(local) + kept + x;                                                              \
    }

REACH(just_below, -1)
REACH(below, -3)
REACH(far_below, -40)
REACH(just_above, 2)
REACH(above, 5)
