#include <stdio.h>

long triangle(long n);

int main(int argc, char **argv)
{
    (void)argv;
    printf("%ld\n", triangle(argc * 100));
    return 0;
}
