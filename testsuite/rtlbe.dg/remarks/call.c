/* A whole vector cannot stay in any register over a call.  The name needs no -g.
   { dg-variants "-O2" "-O2 -g" "-O2 alloc=fast" } */
typedef float vector __attribute__((vector_size(16)));

#ifdef REMEDY
#define trace() asm volatile("")
#else
void trace(void);
#endif

void sum(const vector *in, vector *out, long n)
{
    vector acc = *out;
    do {
        acc += in[n];
        trace();   /* @call */
    } while (--n); /* @loop */
    *out = acc;
}

/* { dg-final { scan-remarks {\d+: 'acc' is spilled here: it is live across the call to 'trace' at line @call, and no vector register survives a call whole} {@loop: loop makes way for the call to 'trace' at line @call: 1 spill and 1 reload an iteration} } }
   { dg-final { remedy-has-no-remark } } */
