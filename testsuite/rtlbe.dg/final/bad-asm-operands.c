/* A template that cannot be filled in is the user's error, at its line.  */
/* { dg-options "-O2 all=off final=replace" } */

void f(int x, float y)
{
    asm("%Y0" ::"r"(x));  /* { dg-error "invalid 'asm': invalid operand prefix '%Y'" } */
    asm("%s0" ::"r"(x));  /* { dg-error "invalid 'asm': incompatible floating point" } */
    asm("%l0" ::"r"(x));  /* { dg-error "invalid 'asm': '%l' operand isn't a label" } */
    asm("%1" ::"w"(y));   /* { dg-error "invalid 'asm': operand number out of range" } */
    asm("%w99" ::"r"(x)); /* { dg-error "invalid 'asm': operand number out of range" } */
    asm("%w" ::"r"(x));   /* { dg-error "invalid 'asm': operand number missing after %-letter" } */
    asm("a %" ::"r"(x));  /* { dg-error "invalid 'asm': invalid %-code" } */
}
