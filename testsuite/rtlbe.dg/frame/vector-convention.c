/* A vector-convention function saves what an ordinary callee destroys, where it calls one.  */
/* { dg-options "-O2" } */

void ordinary(void);

__attribute__((aarch64_vector_pcs)) void sometimes(long x)
{
    if (__builtin_expect(x, 0))
        ordinary();
}

/* { dg-final { scan-function sometimes {^((?!sp).)*\tret\n} } } */
/* { dg-final { scan-function sometimes {\tstp\tq8, q9.*\tstp\tq22, q23.*\tbl\tordinary} } } */
