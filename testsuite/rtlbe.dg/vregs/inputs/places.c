/* Each function uses one virtual register.  */
void use(void *);
void take_nine(long, long, long, long, long, long, long, long, long);

long incoming(long a, long b, long c, long d, long e, long f, long g, long h, long on_stack)
{
    return on_stack;
}

void locals(void)
{
    long local;
    use(&local);
}

void dynamic(long size)
{
    use(__builtin_alloca(size));
}

void outgoing(void)
{
    take_nine(1, 2, 3, 4, 5, 6, 7, 8, 9);
}

void *cfa(void)
{
    return __builtin_dwarf_cfa();
}
