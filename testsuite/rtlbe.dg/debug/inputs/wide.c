/* Variables of every width and kind of home, each of which is 49 or holds it.  Nine others take the
   registers first, if CROWDED is defined.  */
#include <arm_neon.h>

struct big {
    long a, b, c;
};
struct two {
    long a, b;
};

void stop(void)
{
}

long f(long a, struct big by_reference, register __int128 parameter)
{
#ifdef CROWDED
    register long v0 = a, v1 = a, v2 = a, v3 = a, v4 = a, v5 = a, v6 = a, v7 = a, v8 = a;
    register double d0 = a, d1 = a, d2 = a, d3 = a, d4 = a, d5 = a, d6 = a, d7 = a;
#else
    enum { v0, v1, v2, v3, v4, v5, v6, v7, v8, d0, d1, d2, d3, d4, d5, d6, d7 };
#endif
    register __int128 wide = (__int128)a * a << 64 | 49;
    register long double quad = a * a;
    register _Complex double complex = __builtin_complex(1.0, (double)a * a);
    register _Complex long integers = a * a * 1i;
    register struct two two = {1, a * a};
    register int64x2_t vector = {1, a * a};
    register int64x2x2_t tuple = {{vector, vector}};
    register long constant = 49;
    _Alignas(128) long aligned = a * a;
    stop();
    volatile _Complex double whole = complex;
    volatile _Complex long other = integers;
    return wide + quad + __imag__ whole + __imag__ other + two.b + vector[1] + tuple.val[1][1] +
           aligned + constant + by_reference.c + parameter + v0 + v1 + v2 + v3 + v4 + v5 + v6 + v7 +
           v8 + d0 + d1 + d2 + d3 + d4 + d5 + d6 + d7;
}

int main(void)
{
    return !f(7, (struct big){1, 2, 49}, 49);
}
