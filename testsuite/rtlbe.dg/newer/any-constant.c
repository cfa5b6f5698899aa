/* %cc prints a symbol even where that is no valid address.  */
/* { dg-require-gcc 15 } */
/* { dg-options "-O2 all=off final=replace" } */

static int table[4];

void note(void)
{
    __asm__("// %cc0 %cc1" : : "S"(&table[1]), "i"(-3));
}

/* { dg-final { scan-function note {// \S+\+4 -3} } } */
/* { dg-final { same-as-stock } } */
