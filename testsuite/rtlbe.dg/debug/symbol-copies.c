/* The code never reads `cell', so each bind gets a copy of its symbol.  They read it in three widths.  */
/* { dg-options "-O2 -g" } */
union {
    char byte;
    short half;
    long word;
} cell;

static inline long ignoring(int byte, int half, long word, long kept)
{
    return kept * kept + 1;
}

long square(long x)
{
    return ignoring(cell.byte, cell.half, cell.word, x);
}
