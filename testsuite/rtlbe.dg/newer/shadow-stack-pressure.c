/* The register of the shadow call stack is never allocated.  */
/* { dg-require-gcc 12 } */
/* { dg-options "-fsanitize=shadow-call-stack -ffixed-x18" } */
#include "../run/other-abis.c"

/* { dg-final { scan-function-times mixed {[xw]18} 2 } } */
