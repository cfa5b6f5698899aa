/* Constructors and destructors are listed, with their priorities.  */
/* { dg-options "-O2 all=off final=replace" } */

/* { dg-do run } */
/* { dg-output "early late main end" } */
#include <stdio.h>

__attribute__((constructor)) static void late(void)
{
    printf("late ");
}

__attribute__((constructor(200))) static void early(void)
{
    printf("early ");
}

__attribute__((destructor)) static void end(void)
{
    printf("end");
}

int main(void)
{
    printf("main ");
}

/* { dg-final { same-as-stock } } */
