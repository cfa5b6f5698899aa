/* An asm may take more operands than one bank has registers, if its constraints offer another.  */
/* { dg-do compile } */

#define TEN(c, p)                                                                                  \
    c(p[0]), c(p[1]), c(p[2]), c(p[3]), c(p[4]), c(p[5]), c(p[6]), c(p[7]), c(p[8]), c(p[9])
#define THIRTY(c, p) TEN(c, p), TEN(c, (p + 10)), TEN(c, (p + 20))
#define CLOBBERS "x9", "x10", "x11", "x12", "x13"

void either_bank(long *p)
{
    asm volatile("" : : THIRTY("rw", p) : CLOBBERS);
}

void another_alternative(long *p)
{
    asm volatile("" : : THIRTY("r,w", p) : CLOBBERS);
}

void outputs(long *p)
{
    asm volatile("" : THIRTY("=rw", p) : : CLOBBERS);
}
