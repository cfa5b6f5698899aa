/* A vector of 32 bytes is an integer in two vector registers, even without Advanced SIMD.  */
/* { dg-do run } */
/* { dg-require-gcc 14 } */
/* { dg-variants "-O0" "-O2" "-O2 -mearly-ra=none" "-O0 -march=armv8-a+nosimd" "-O2 -march=armv8-a+nosimd -mearly-ra=none" } */
#define CHECK(condition) ((condition) ? (void)0 : __builtin_abort())

typedef long wide __attribute__((vector_size(32)));

__attribute__((noipa)) void exchange(wide *p, wide *q, int again)
{
    wide a = *p, b = {};
    b[2] = again;
    __asm__("" : "+w"(a), "+w"(b));
    if (again)
        exchange(q, p, 0);
    *p = b;
    *q = a;
}

int main(void)
{
    wide p = {1, 2, 3, 4}, q = {5, 6, 7, 8};
    exchange(&p, &q, 9);
    CHECK(p[0] == 0 && p[2] == 9 && p[3] == 0 && q[0] == 1 && q[1] == 2 && q[3] == 4);
    return 0;
}
