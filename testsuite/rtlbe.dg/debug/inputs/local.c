/* Prints how far a local and a parameter are from the frame base, as DWARF would put it.  */
#include <stdio.h>

#define PRINT_PLACE(name)                                                                          \
    printf(#name " DW_OP_fbreg %+td\n", (char *)&name - (char *)__builtin_dwarf_cfa())

__attribute__((noipa)) void report(int a, int b, int c, int d, int e, int f, int g, int h, int i,
                                   long parameter)
{
    char padding[SIZE];
    long local = a;
    asm volatile("" ::"r"(padding));
    PRINT_PLACE(local);
    PRINT_PLACE(parameter);
}

int main(void)
{
    report(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
}
