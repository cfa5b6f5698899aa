/* Thirty-three values do not fit in 32 registers, and the one that the loop ignores makes way.  */
#define EIGHT(F, p) F(p##0) F(p##1) F(p##2) F(p##3) F(p##4) F(p##5) F(p##6) F(p##7)
#define ALL(F) EIGHT(F, a) EIGHT(F, b) EIGHT(F, c) EIGHT(F, d)
#define MAKE(name)                                                                                 \
    double name;                                                                                   \
    asm volatile("" : "=w"(name));
#define USE(name) asm volatile("" : "+w"(name));

void spin(long n)
{
#ifndef REMEDY
    MAKE(rare) /* @made */
#endif
    ALL(MAKE)
    do {
        ALL(USE)   /* @use */
    } while (--n); /* @loop */
#ifndef REMEDY
    asm volatile("" : : "w"(rare));
#endif
}

/* { dg-final { scan-remarks {@made: 'rare' is spilled here: line @use needs 33 vector registers, and 32 exist} } }
   { dg-final { remedy-has-no-remark } } */
