/* An asm that clobbers every register of a class is named as the cause.
   { dg-variants "-O2" "-O2 alloc=fast" } */
#define TEN(p) p "0", p "1", p "2", p "3", p "4", p "5", p "6", p "7", p "8", p "9"

void keep(void)
{
    double kept;
    asm volatile("" : "=w"(kept)); /* @made */
#ifdef REMEDY
    asm volatile("" : : : "v0");
#else
    asm volatile("" : : : TEN("v"), TEN("v1"), TEN("v2"), "v30", "v31"); /* @asm */
#endif
    asm volatile("" : : "w"(kept));
}

/* { dg-final { scan-remarks {@made: 'kept' is spilled here: it is live across the asm statement at line @asm, and no vector register survives it} } }
   { dg-final { remedy-has-no-remark } } */
