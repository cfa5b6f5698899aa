/* Debug binds and the homes of declarations lose their virtual registers, those reached only
   through a value expression too: the debug information is what GCC's pass leads to.  */
/* { dg-options "-g all=off vregs=replace" } */
/* { dg-variants "-O0" "-O2" } */
void use(void *);

struct pair {
    long a, b;
};

struct pair outer(int n, _Complex double z, struct pair a, struct pair b, struct pair c,
                  struct pair on_stack)
{
    int shared = n;
    int *bound = &n;
    void inner(void)
    {
        use(&shared);
    }
    {
        _Complex float scoped = z;
        use(&scoped);
    }
    inner();
    use(&on_stack);
    use(bound + 1);
    return on_stack;
}

/* { dg-final { same-as-stock } } */
