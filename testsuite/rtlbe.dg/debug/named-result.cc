/* A variable that is built in the caller's memory is found through the result's address.  */
/* { dg-options "-O2 -g -dA" } */
struct counted {
    counted();
    counted(const counted &);
    int count;
};

counted make()
{
    counted made;
    made.count++;
    return made;
}

/* { dg-final { scan-assembler {DEBUG made => (x19|\[ap)} } } */
