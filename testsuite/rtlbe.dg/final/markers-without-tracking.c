/* Statement markers still make rows when variable tracking has not turned them into notes.  */
/* { dg-options "-O2 -g -fno-var-tracking -gstatement-frontiers all=off final=replace" } */

int sum(int a, int b)
{
    int c = a + b;
    return c;
}

/* { dg-final { scan-function sum {\.loc 1 6 5.*\.loc 1 7 5} } } */
/* { dg-final { same-as-stock } } */
