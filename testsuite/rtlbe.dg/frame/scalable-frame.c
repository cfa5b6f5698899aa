/* SVE registers are saved, and a scalable frame is probed, only on the path that calls.  */
/* { dg-options "-march=armv8.2-a+sve" } */
/* { dg-variants "-O2" "-O2 -fstack-clash-protection" "-O2 -mbig-endian" } */

typedef __SVInt64_t vector;
void use(vector *);

vector keep(vector v, long x)
{
    if (__builtin_expect(x, 0)) {
        vector local = v;
        use(&local);
        return local;
    }
    return v;
}

/* { dg-final { scan-function keep {^((?!sp).)*\tret\n} } } */
/* { dg-final { scan-function keep {\tstr\tp4, } } } */
