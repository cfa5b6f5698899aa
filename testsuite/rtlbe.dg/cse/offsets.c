/* A pseudo that is only another plus a constant needs no register of its own.  */
/* { dg-do run } */
/* { dg-variants "-O2" } */
#define F __attribute__((noipa))

struct reader {
    long total;
    struct bits {
        long held, count;
    } bits;
};

F void refill(struct bits *b)
{
    b->held = b->held * 3 + 1;
}

F void flush(struct reader *r)
{
    r->total += r->bits.held;
}

/* The member's address is made for each call, and is not kept across them.  */
F void passes_member(struct reader *r, int n)
{
    do {
        refill(&r->bits);
        flush(r);
    } while (--n);
}
/* { dg-final { scan-function-not passes_member {x21} } } */

/* What the counter was in the last turn is worked out after the loop, and not copied in each.  */
F long last_below(const unsigned short *limits, unsigned key)
{
    long i = 0, last;
    do
        last = i++;
    while (limits[last] <= key);
    return last * 5 ^ limits[i];
}
/* { dg-final { scan-function-not last_below {\tmov\tx[0-9]+, x[0-9]+\n} } } */

int main(void)
{
    static const unsigned short limits[] = {1, 4, 9, 16, 25};
    struct reader r = {0, {1, 0}};
    passes_member(&r, 3);
    return r.total != 4 + 13 + 40 || last_below(limits, 9) != (15 ^ 25);
}
