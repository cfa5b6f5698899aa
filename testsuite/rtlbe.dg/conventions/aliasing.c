/* x21 brings a pointer to anything, though all that the function puts there is one address.  */
/* { dg-do run } */
/* { dg-options "conventions" } */
/* { dg-variants "-O2" "-O2 all=off" "-O2 -fno-schedule-insns" } */
long first, second;

__attribute__((preserve_none, noipa)) long finish(long value, long *unused)
{
    return value;
}

__attribute__((preserve_none, noipa)) long store_and_load(long value, long *pointer)
{
    *pointer = value / 7 * value;
    return finish(second * second, &first);
}

int main(void)
{
    return store_and_load(14, &second) != 28 * 28;
}
