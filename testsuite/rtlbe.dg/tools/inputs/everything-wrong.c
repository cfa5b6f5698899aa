/* A test that the harness must fail in each of its ways.  */
/* { dg-do run } */
/* { dg-variants "-O2 all=off" } */
int main(void)
{
    __asm__("b 1f; str x0, [x0], 8; 1:");
    return 1; /* { dg-error "no such error" } */
}
/* { dg-final { scan-function-not main {\tret} } } */
