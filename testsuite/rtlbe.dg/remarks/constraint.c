/* Nine values take turns in the eight registers that "y" allows, though 24 others are free.  */
#define ALL(F) F(a) F(b) F(c) F(d) F(e) F(f) F(g) F(h) F(i)
#define MAKE(name)                                                                                 \
    double name;                                                                                   \
    asm volatile("" : "=w"(name));
#ifdef REMEDY
#define USE(name) asm volatile("" : "+w"(name));
#else
#define USE(name) asm volatile("" : "+y"(name));
#endif

void spin(long n)
{
    ALL(MAKE)
    do {
        ALL(USE) /* @use */
    } while (--n);
}

/* { dg-final { scan-remarks {\d+: '[a-i]' is (spilled|copied) here: the asm statement at line @use takes only 8 of the vector registers, and none of those is free} } }
   { dg-final { remedy-has-no-remark } } */
