/* A probing loop changes the flags, though its pattern does not say so.  It must not land between a
   comparison and that comparison's second use.  */
/* { dg-do run } */
/* { dg-variants "-O2 -fstack-clash-protection" "-O2 -fstack-check" "-O2 -fstack-clash-protection -march=armv8.2-a+sve -DSCALABLE" } */

#ifdef SCALABLE
typedef __SVInt8_t room;
#else
typedef char room[2000000];
#endif

__attribute__((noipa)) long fill(void *buffer, long x)
{
    return *(char *)buffer = x;
}

__attribute__((noipa)) long order(long a, long b)
{
    room buffer;
    if (a == b)
        return b;
    if (a < b)
        return fill(&buffer, 11) + a;
    return fill(&buffer, 20) + a;
}

int main(void)
{
    return order(1, 2) != 12 || order(2, 1) != 22 || order(5, 5) != 5;
}
