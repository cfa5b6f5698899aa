/* With one callee-saved register left, two values cannot both stay over a call.
   { dg-options "-O2 alloc=fast -ffixed-d9 -ffixed-d10 -ffixed-d11 -ffixed-d12 -ffixed-d13 -ffixed-d14 -ffixed-d15" } */
void step(void);

void two(void)
{
    double left, right;
    asm volatile("" : "=w"(left), "=w"(right)); /* @made */
    for (;;) {
        step(); /* @call */
        asm volatile("" : : "w"(left));
#ifndef REMEDY
        asm volatile("" : : "w"(right));
#endif
    }
}

/* { dg-final { scan-remarks {@made: '(left|right)' is spilled here: it is live across the call to 'step' at line @call, and 2 values compete for the 1 vector register that survives a call} } }
   { dg-final { remedy-has-no-remark } } */
/* { dg-options-from-gcc 14 "-mearly-ra=none" } */
