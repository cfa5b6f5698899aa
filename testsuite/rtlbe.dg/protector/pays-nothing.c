/* A function with no dynamic array has one canary, and one without the protector has none.  */
/* { dg-options "-O2 -fstack-protector-strong -dp" } */
void use(char *);

void fixed(void)
{
    char bytes[32];
    use(bytes);
}

__attribute__((no_stack_protector)) void unprotected(int size)
{
    char bytes[size];
    use(bytes);
}

/* { dg-final { scan-assembler-times stack_protect_set 1 } } */
/* { dg-final { scan-assembler-times stack_protect_test 1 } } */
