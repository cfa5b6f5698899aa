/* An option adds to the vectors that a prologue saves, and the second canary is still below them.  */
#define TEN(p) p "0", p "1", p "2", p "3", p "4", p "5", p "6", p "7", p "8", p "9"

void fill(char *);

void everything(__SVBool_t unused, int n)
{
    char array[n];
    fill(array);
    __asm__ volatile("" : : : TEN("z"), TEN("z1"), TEN("z2"), TEN("p"), "p10", "p11", "p12");
}

/* { dg-options "-O2 -march=armv8.2-a+sve -fstack-protector-strong -fcall-saved-v7" } */
/* { dg-final { scan-function everything {\tstr\tz7,} } } */
