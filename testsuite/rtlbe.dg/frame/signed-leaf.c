/* A leaf that needs no frame still signs its return address if asked to.  */
/* { dg-options "-O2 -mbranch-protection=pac-ret+leaf" } */

int leaf(int x)
{
    return x ? 3 : 5;
}

/* { dg-final { scan-function leaf {paciasp.*autiasp} } } */
