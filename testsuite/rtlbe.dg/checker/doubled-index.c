/* Some cores scale an index by adding it to itself, and the proof follows that.  */
/* { dg-do compile } */
/* { dg-variants "-O2 -mcpu=cortex-a53" "-O2 -mcpu=thunderx" "-Os" } */

#define INDEXED(name, type, index)                                                                 \
    void name(type *p, index i)                                                                    \
    {                                                                                              \
        asm volatile("// %0" : : "I,Q"(p[i]));                                                     \
    }

INDEXED(halves, short, long)
INDEXED(extended, short, int)
INDEXED(words, int, long)
