/* An argument that lives through the call is copied to its register each time round.
   { dg-options "-O2 alloc=fast" } */
void take(long);

void spin(long token)
{
    for (;;)
#ifdef REMEDY
        take(1);
#else
        take(token); /* @call */
#endif
}

/* { dg-final { scan-remarks {@call: 'token' is copied here: it must be passed in x0, and lives elsewhere} } }
   { dg-final { remedy-has-no-remark } } */
