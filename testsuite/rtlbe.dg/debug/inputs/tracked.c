/* One function for each kind of location.  */
struct pair {
    long a, b;
};

long call(long);
void fill(char *);

long across_call(long kept)
{
    long result = call(kept + 1);
    return call(result * kept) * kept + call(kept);
}

long spilled(long *p)
{
    long value = *p;
    asm volatile("str xzr, [%0]" : : "r"(p) : "memory", "x1", "x2", "x3", "x4", "x5", "x6", "x7");
    asm volatile(""
                 :
                 :
                 : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12",
                   "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23",
                   "x24", "x25", "x26", "x27", "x28", "x30");
    return value;
}

long never_computed(long a, long b)
{
    long mixed = a ^ b, three = 3;
    return call(a) + call(b);
}

__int128 in_pieces(__int128 wide)
{
    return wide + call(0);
}

long dies(void)
{
    long brief = call(0);
    call(brief);
    return call(1) + 1;
}

long loops(long n, long *p)
{
    long sum = 0;
    do
        sum += *p++;
    while (--n);
    return sum;
}

static inline long through(const long *pointer)
{
    return call(*pointer);
}

long points_at_register(long pointee)
{
    return through(&pointee) + 1;
}

static __attribute__((noinline)) long ignores(long used, long unused)
{
    return call(used) + 1;
}

long passes_unused(long a)
{
    return ignores(a, 7) + ignores(a + 1, a);
}

long calls_pointer(long (*target)(long))
{
    return target(1) + target(2);
}

struct pair make(void);
void take(struct pair);

void in_registers(void)
{
    struct pair whole = make();
    call(0);
    take(whole);
}

long interprets(const unsigned char *code, long value)
{
    static void *const operations[] = {&&add, &&twice, &&done};
    goto *operations[*code++];
add:
    value += *code++;
    goto *operations[*code++];
twice:
    value = call(value);
    goto *operations[*code++];
done:
    return value;
}
