/* A callee is written under the name that the linker should see.  */
/* { dg-options "-O2 all=off final=replace" } */

void plain(void);
void renamed(void) asm("other_name");
static void reference(void) __attribute__((weakref("referent")));

void f(void)
{
    plain();
    renamed();
    reference();
    plain();
}

/* { dg-final { scan-function f {bl\tplain\n\tbl\tother_name\n\tbl\t(?:reference|referent)\n} } } */
/* { dg-final { same-as-stock } } */
