/* Scopes and inlined calls get their address ranges, and variables their views.  */
/* { dg-options "-O2 -g all=off final=replace" } */

int use(int);

static int twice(int x)
{
    int once = use(x);
    return use(once);
}

int nested(int n)
{
    for (int i = 0; i < n; i++) {
        int square = i * i;
        if (twice(square))
            return i;
    }
    return 0;
}

/* { dg-final { scan-function nested {\.LBB\d+:.*\.LBI\d+:.*\.LBE\d+:} } } */
/* { dg-final { scan-function nested {is_stmt 1 view \.LVU\d+} } } */
/* The function's own entry is completed with its frame base.  */
/* { dg-final { scan-assembler {\.uleb128 0x1\n\t\.byte\t0x9c} } } */
/* { dg-final { same-as-stock } } */
