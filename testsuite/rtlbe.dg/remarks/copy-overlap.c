/* A copy stays if the old value is wanted after the new one is made.  */
void spin(long n)
{
    long now = 0;
    do {
        long before = now;
        asm volatile("" : "=r"(now) : "r"(before)); /* @made */
#ifndef REMEDY
        asm volatile("" : : "r"(before), "r"(now));
#endif
    } while (--n);
}

/* { dg-final { scan-remarks {@made: '(now|before)' is copied here: one of the two changes while the other is still needed} } }
   { dg-final { remedy-has-no-remark } } */
