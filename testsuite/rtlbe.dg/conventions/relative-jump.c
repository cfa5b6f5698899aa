/* A handler that jumps by an offset loads through the new `pc', even after a branch.  So the old
   one is not kept in a copy.  */
/* { dg-options "-O2 conventions" } */
#define HANDLER __attribute__((preserve_none))

struct op {
    unsigned char code;
    short offset;
};
typedef HANDLER long handler(const struct op *pc, long fuel);
extern handler *const table[], refuel;

HANDLER long jump(const struct op *pc, long fuel)
{
    pc += pc->offset;
    if (--fuel < 0) {
        __rtlbe_musttail return refuel(pc, fuel);
    }
    __rtlbe_musttail return table[pc->code](pc, fuel);
}

/* { dg-final { scan-assembler {ldrb\tw[0-9]+, \[x20\]} } } */
/* { dg-final { scan-assembler-not {\tmov\t} } } */
