/* Register variables fill all of the class "y", and an asm needs one of its registers.  */
/* { dg-do run } */
#include "pressure.h"

#define DECLARE(n) register double v##n __asm__("v" #n) = half * n;
#define CHANGE(n) __asm__ volatile("fneg %d0, %d0" : "+w"(v##n));
#define ADD(n) +v##n

int main(void)
{
    double other = half;
    DECLARE(0) DECLARE(1) DECLARE(2) DECLARE(3) DECLARE(4) DECLARE(5) DECLARE(6) DECLARE(7);
    EIGHT(CHANGE, )
    __asm__ volatile("fadd %d0, %d0, %d0" : "+y"(other));
    EIGHT(CHANGE, )
    CHECK(other EIGHT(ADD, ) == 15);
}
