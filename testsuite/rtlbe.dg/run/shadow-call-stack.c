/* The same code passes the checker and the assembler with a shadow call stack.  */
/* { dg-require-gcc 12 } */
/* { dg-variants "-O2 -fsanitize=shadow-call-stack -ffixed-x18" } */
#include "other-abis.c"
