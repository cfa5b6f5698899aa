/* ASan's frame descriptions point at a label at the start of the function.  */
/* { dg-options "-O2 -fsanitize=address all=off final=replace" } */

void use(char *);

void f(void)
{
    char buffer[40];
    use(buffer);
}

/* { dg-final { scan-function f {^\n\.LASANPC0:} } } */
/* { dg-final { same-as-stock } } */
