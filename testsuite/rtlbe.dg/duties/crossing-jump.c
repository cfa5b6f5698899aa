/* A jump between partitions is direct: through a register it would land on no BTI instruction.  */
/* { dg-options "-freorder-blocks-and-partition -mbranch-protection=standard" } */
/* { dg-variants "-O1" "-O2" "-O2 -mcmodel=large -fno-pie" "-O2 -fPIC" "-O2 alloc=fast" } */

__attribute__((cold)) void rare(long);
long step(long);

long there_and_back(long x)
{
    if (x == 7) {
        rare(x);
        rare(x + 1);
    }
    return step(x) + x;
}

/* { dg-final { scan-assembler {there_and_back\.cold} } } */
/* { dg-final { scan-assembler-not {\tbr\t} } } */
