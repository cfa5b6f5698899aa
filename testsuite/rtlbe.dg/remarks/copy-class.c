/* A value that is made in one register file and used in another has to cross.  */
void cross(void)
{
    long bits;
    asm volatile("" : "=r"(bits)); /* @made */
#ifdef REMEDY
    asm volatile("" : : "r"(bits));
#else
    asm volatile("" : : "w"(bits)); /* @use */
#endif
}

/* { dg-final { scan-remarks {(@made|@use): 'bits' is copied here: it is made in a general register and used in a vector one} } }
   { dg-final { remedy-has-no-remark } } */
