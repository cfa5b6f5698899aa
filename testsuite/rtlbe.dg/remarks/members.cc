/* A destructor is named as in the source, and not by its symbol.  */
typedef float vector __attribute__((vector_size(16)));

struct guard {
#ifndef REMEDY
    ~guard();
#endif
};

vector keep(vector kept)
{
    {
        [[maybe_unused]] guard lock;
    } /* @call */
    return kept;
}

/* { dg-final { scan-remarks {\d+: 'kept' is spilled here: it is live across the call to '~guard' at line @call, .*} } }
   { dg-final { remedy-has-no-remark } } */
