/* The generic way of checking the stack warns of a frame that it cannot cover.  */
/* { dg-options "-O2 -fstack-check=generic" } */

void use(long *);

#define ONE(n)                                                                                     \
    long n[4];                                                                                     \
    use(n);
#define FOUR(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3)
#define SIXTEEN(n) FOUR(n##0) FOUR(n##1) FOUR(n##2) FOUR(n##3)
#define MANY(n) SIXTEEN(n##0) SIXTEEN(n##1) SIXTEEN(n##2) SIXTEEN(n##3)

void large(void)
{
    MANY(a);
    MANY(b);
    MANY(c);
} /* { dg-warning "frame size too large for reliable stack checking" } */
