/* A floating-point vector of under 8 bytes goes in a general register.  */
/* { dg-do run } */
/* { dg-options "conventions" } */
#define NONE __attribute__((preserve_none))
typedef __fp16 half2 __attribute__((vector_size(4)));
NONE __attribute__((noipa)) long pick(half2 v, long a)
{
    return a + (long)v[1];
}
int main(void)
{
    return pick((half2){1, 2}, 40) != 42;
}
