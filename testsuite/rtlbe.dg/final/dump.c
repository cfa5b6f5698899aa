/* The dump shows each element's kind, UID, block, pattern and notes beside its text.  */
/* { dg-options "-O2 dump=final all=off final=replace" } */

int next(int x)
{
    return x + 1;
}

/* { dg-final { scan-file c.*.rtlbe_final {\ninsn +\d+  2 +\*addsi3_aarch64/0 +\| +add w0, w0, 1\n} } } */
/* { dg-final { scan-file c.*.rtlbe_final {\njump_insn +\d+  2 +\*do_return +\| +ret\n} } } */
/* { dg-final { scan-file c.*.rtlbe_final {\nbarrier +\d+  - } } } */
/* { dg-final { scan-file c.*.rtlbe_final {\nnote +\d+  2 +FUNCTION_BEG} } } */
/* { dg-final { same-as-stock } } */
