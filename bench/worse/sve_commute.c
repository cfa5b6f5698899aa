/* Destructive SVE operations: the operand that dies should be the one overwritten.  */
#include <arm_sve.h>
#include <stdio.h>

__attribute__((noipa)) long kernel(const int *in, long n)
{
    svbool_t all = svptrue_b32();
    svint32_t k = svdup_s32(in[0]), acc = svdup_s32(1), top = svdup_s32(0);
    for (long i = 0; i < n; i++) {
        svint32_t x = svld1(all, in + (i & 7));
        svint32_t y = svmul_x(all, k, x);
        top = svmax_x(all, y, top);
        acc = svmla_x(all, k, acc, y);
        acc = svmin_x(all, top, acc);
    }
    return svlasta(svpfalse(), acc) + svlasta(svpfalse(), top);
}

int main(void)
{
    static int in[80] = {3, 1, 4, 1, 5, 9, 2, 6};
    printf("%ld\n", kernel(in, 1000));
}
