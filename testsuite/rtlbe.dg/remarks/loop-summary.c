/* A loop gets one summary, and the hottest remarks come first.
   { dg-options "-O2 -ffixed-p1 -ffixed-p2 -ffixed-p3 -ffixed-p4 -ffixed-p5 -ffixed-p6 -ffixed-p7 -ffixed-p8 -ffixed-p9 -ffixed-p10 -ffixed-p11 -ffixed-p12 -ffixed-p13 -ffixed-p14 -ffixed-p15 -march=armv8.2-a+sve" } */
#define MAKE(name)                                                                                 \
    __SVBool_t name;                                                                               \
    asm volatile("" : "=Upa"(name));
#define USE(name) asm volatile("" : : "Upa"(name));

void spin(long n)
{
    MAKE(odd) /* @odd */
#ifdef REMEDY
#define even odd
#else
    MAKE(even) /* @even */
#endif
    do {
        USE(odd) USE(even) /* @use */
    } while (--n);         /* @loop */
}

/* { dg-final { scan-remarks {\A@loop: loop needs 2 predicate registers at line @use, and 1 is available: 2 reloads an iteration} {@odd: 'odd' is spilled here: line @use needs 2 .*} {@even: 'even' is spilled here: line @use needs 2 .*} } }
   { dg-final { remedy-has-no-remark } } */
