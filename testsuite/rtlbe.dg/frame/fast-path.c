/* A value that is live across a rare call does not force a frame onto the common path.  */
/* { dg-options "-O2 ira=off" } */

struct buffer {
    long *next, *end;
};
void flush(struct buffer *);

void push(struct buffer *b, long *seen)
{
    if (__builtin_expect(b->next == b->end, 0))
        flush(b);
    *seen = *b->next++;
}

/* { dg-final { scan-function push {^((?!sp).)*\tret\n} } } */
/* { dg-final { scan-function-times push {\tstp\tx29, x30} 1 } } */
