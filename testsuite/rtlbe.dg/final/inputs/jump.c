/* Without optimisation, the first arm ends in an unconditional jump.  */
int choose(int x)
{
    return x ? x + 1 : 7;
}
