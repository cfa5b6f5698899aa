/* The bits of a partial SVE vector can be reached only through the stack.  Its place there must not
   straddle two words, whatever lies beside it.  */
/* { dg-options "-O2 -march=armv8.2-a+sve -msve-vector-bits=256" } */

typedef unsigned char bytes __attribute__((vector_size(4)));

void use(void *);

#define BESIDE(n)                                                                                  \
    bytes beside_##n(bytes *in, _Complex short *out, _Complex short a, _Complex short b)           \
    {                                                                                              \
        char beside[n];                                                                            \
        use(beside);                                                                               \
        __asm__ volatile("" : "+m"(a));                                                            \
        out[1] = b;                                                                                \
        out[2] = a;                                                                                \
        return *in;                                                                                \
    }

BESIDE(1)
BESIDE(4)
BESIDE(6)
BESIDE(12)
