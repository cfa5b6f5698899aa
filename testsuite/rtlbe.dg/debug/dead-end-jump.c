/* A computed jump may have no edge at all, and its block is tracked like any other.  */
void leap(void **buffer)
{
    __builtin_longjmp(buffer, 1);
}

/* { dg-options "-g -fvar-tracking" } */
/* { dg-variants "-O0" "-O2" } */
