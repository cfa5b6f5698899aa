/* Registers that only a rare path uses are saved there, in pairs.  */
/* { dg-options "-O2 dump=epilogue ira=off" } */

long work(long);

long rare_pressure(long x)
{
    long total = work(x);
    if (__builtin_expect(total == 1, 0)) {
        long a = work(1), b = work(2), c = work(3), d = work(4);
        total = ((work(5) ^ a) + b) * c + d;
    }
    return total;
}

/* { dg-final { scan-function rare_pressure {^((?!x2[0-8]).)*\tret\n} } } */
/* { dg-final { scan-function-times rare_pressure {\tstp\tx(19|21), x2[02]} 2 } } */
/* { dg-final { scan-file c.*.rtlbe_epilogue {saved apart from it: x19 x20 x21 x22\n} } } */
/* { dg-final { scan-file c.*.rtlbe_epilogue {edge \d+ -> \d+, frequency 0.1: save x19} } } */
