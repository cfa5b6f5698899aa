/* A structure without a machine mode is one place too, though GCC gives each half a copy.  */
/* { dg-do run } */
struct triple {
    unsigned a, b, c;
};

#define BUMP(object) asm("ldr w9, %0; add w9, w9, 1; str w9, %0" : "+m,r"(object) : : "x9")

__attribute__((noipa)) unsigned local(unsigned x)
{
    struct triple t = {x, 20, 300};
    BUMP(t);
    return t.a + t.b + t.c;
}

__attribute__((noipa)) void element(struct triple *table, int i)
{
    BUMP(table[i]);
}

__attribute__((noipa)) int jumping(struct triple *table)
{
    asm goto("ldr w9, %0; add w9, w9, 1; str w9, %0; b %l[out]" : "+m,r"(table[0]) : : "x9" : out);
    return 1;
out:
    return 0;
}

int main(void)
{
    struct triple table[2] = {{1, 2, 3}, {4, 5, 6}};
    element(table, 1);
    return local(4) != 325 || table[1].a != 5 || table[1].c != 6 || jumping(table) ||
           table[0].a != 2 || table[0].b != 2;
}
