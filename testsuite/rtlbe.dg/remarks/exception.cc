/* A double survives a call in v8 to v15, but not the way to a handler.  */
#ifdef REMEDY
void risky() noexcept;
#else
void risky();
#endif

void keep(long n)
{
    double kept;
    asm volatile("" : "=w"(kept)); /* @made */
    try {
        do
            risky(); /* @call */
        while (--n);
    } catch (...) {
        asm volatile("// caught" : : "w"(kept));
        __builtin_trap();
    }
    asm volatile("" : : "w"(kept));
}

/* { dg-final { scan-remarks {@made: 'kept' is spilled here: it is needed after an exception from the call to 'risky' at line @call, and no vector register survives that} } }
   { dg-final { remedy-has-no-remark } } */
/* { dg-options-from-gcc 14 "-mearly-ra=none" } */
