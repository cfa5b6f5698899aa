/* A variable that shares a register with the function's result keeps its name, without -g too.
   { dg-variants "-O1" "-O2" "-O2 -g" "-O2 alloc=fast" } */
typedef float vector __attribute__((vector_size(16)));
void trace(void);

vector always(const vector *in, long n)
{
    vector sum = *in;
    do {
        sum += in[n];
        trace();
    } while (--n);
    return sum;
}

vector perhaps(const vector *in, long n)
{
    vector product = {1, 1, 1, 1};
    for (long i = 0; i < n; i++) {
        product *= in[i];
        trace();
    }
    return product;
}

vector either(const vector *in, long n, vector otherwise)
{
    if (!in)
        return otherwise;
    vector total = {0};
    for (long i = 0; i < n; i++) {
        trace();
        total += in[i];
    }
    return total;
}

static inline vector fold(const vector *in, long n)
{
    vector inner = {0};
    for (long i = 0; i < n; i++) {
        inner -= in[i];
        trace();
    }
    return inner;
}

vector inlined(const vector *in, long n)
{
    return fold(in, n);
}

/* { dg-final { scan-remarks {\d+: 'sum' is spilled here: .*} {\d+: 'product' is spilled here: .*} {\d+: 'total' is spilled here: .*} {\d+: 'inner' is spilled here: .*} } } */
