/* A nested function has its static chain, also through a trampoline, and an indirect function has
   the convention of its type.  */
/* { dg-do run } */
/* { dg-options "conventions -Wl,-z,execstack" } */
#define NONE __attribute__((preserve_none))
typedef NONE long handler(long, long);

__attribute__((noipa)) long apply(handler *function)
{
    return function(30, 1);
}

static NONE long chosen(long a, long b)
{
    return a - b;
}
static handler *resolve(void)
{
    return chosen;
}
handler indirect __attribute__((ifunc("resolve")));

int main(int argc, char **argv)
{
    NONE __attribute__((noipa)) long inner(long a, long b)
    {
        return a - b + argc * 100;
    }
    return inner(20, 3) != 117 || apply(inner) != 129 || indirect(9, 2) != 7;
}
