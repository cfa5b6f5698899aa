/* The kernel's kind of guard gets its second canary too.  */
/* { dg-require-gcc 12 12 } */
/* { dg-options "-O2 -dp -fstack-protector -mstack-protector-guard=sysreg" } */
/* { dg-variants "-mstack-protector-guard-reg=sp_el0 -mstack-protector-guard-offset=1024" } */
void use(char *);

void dynamic(int size)
{
    char bytes[size];
    use(bytes);
}

/* { dg-final { scan-assembler-times stack_protect_set 2 } } */
/* { dg-final { scan-assembler-times stack_protect_test 2 } } */
