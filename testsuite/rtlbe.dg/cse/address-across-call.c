/* An address that only the code after a rare call needs is made there, and not kept in a slot.  */
int level, count;
void complain(void);

void step(void)
{
    if (level == 7)
        complain();
    if (level != 10)
        count++;
}
/* { dg-final { scan-function-not step {\tstr\tx|x19} } } */
