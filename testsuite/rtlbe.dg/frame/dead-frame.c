/* A frame that nothing uses is left out.  */
/* { dg-options "-O2" } */

struct pair {
    double a[2];
};

double second(struct pair p)
{
    return p.a[1];
}

/* { dg-final { scan-function-not second {sp} } } */
