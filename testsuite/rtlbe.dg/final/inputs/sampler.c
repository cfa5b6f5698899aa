/* A little of everything that the final pass writes.  */
typedef int vector __attribute__((vector_size(16)));

extern __thread int per_thread;
void use(void *);
void rare(int) __attribute__((cold));

static int pick(int x, const short *table)
{
    switch (x) {
    case 0:
        return table[x];
    case 1:
        return per_thread;
    case 2:
        rare(x);
        return table[1];
    case 3:
        return x * table[7];
    case 5:
        use(&x);
        return x;
    case 6:
        return -table[-2];
    default:
        return 0x12345678;
    }
}

long loop(const short *table, int count, void (*visit)(long))
{
    long total = 0;
    for (int i = 0; i < count; i++) {
        int picked = pick(i, table);
        total += (long)picked * table[i];
        visit(total);
    }
    return total;
}

double numbers(vector *v, __int128 *wide, long double quad, float single)
{
    v[1] = v[2] + (vector){3, 3, 3, 3} * v[0];
    wide[1] += *wide << 3;
    return quad > 1 ? single * 0.5 : 1e100;
}

void frames(int size)
{
    char fixed[1000000], varying[size];
    use(fixed);
    use(varying);
}

void labels(int x)
{
    static void *const targets[] = {&&even, &&odd};
    goto *targets[x & 1];
unreached:
    use(0);
even:
    __atomic_fetch_add(&per_thread, x, __ATOMIC_SEQ_CST);
odd:
    use(&&unreached);
}

int assembly(int x, int *p)
{
    asm("nop");
    asm("");
    asm("add %w0, %w0, %1\n\tsub %w0, %w0, %n1 // 100%%" : "+r"(x) : "i"(-4));
    asm volatile("prfm pldl1keep, %a0; ldr wzr, %1 // %c2 %=" ::"p"((long long)x), "m"(p[2]),
                 "i"(7));
    asm goto("cbz %w0, %l1" ::"r"(x)::zero);
    return x;
zero:
    return -1;
}
