/* A vector of zeros is stored as a pair of xzr, whose constraint takes offsets that the move's
   predicate does not: those above 255 that are no multiple of 16.  */
/* { dg-options "-O3" } */
struct printer {
    char text[256];
    long *fields[8];
};

void print(struct printer *);

#define CLEAR(n)                                                                                   \
    void clear_##n(int size)                                                                       \
    {                                                                                              \
        struct printer p;                                                                          \
        p.fields[n] = p.fields[n + 1] = 0;                                                         \
        print(&p);                                                                                 \
        print(__builtin_alloca(size));                                                             \
    }

CLEAR(0)
CLEAR(1)
