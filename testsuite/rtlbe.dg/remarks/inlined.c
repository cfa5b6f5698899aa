/* Inlined code keeps its names, and a temporary goes by its line.  */
typedef float vector __attribute__((vector_size(16)));

#ifdef REMEDY
#define pause() asm volatile("" : : : "memory")
#else
void pause(void);
#endif

static inline vector twice(vector *p)
{
    vector inner = *p; /* @inner */
    pause();           /* @call */
    return inner + inner;
}

void outer(vector *p)
{
    p[0] = p[3] / p[4] + twice(p); /* @product */
}

/* { dg-final { scan-remarks {@inner: 'inner' is spilled here: .* 'pause' at line @call, .*} {@product: a temporary from line @product is spilled here: .*} } }
   { dg-final { remedy-has-no-remark } } */
