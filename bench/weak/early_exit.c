/* Most calls return at the first test: they should not pay for the loop's saved registers.  */
#include <stdio.h>

long visited;
__attribute__((noipa)) long visit(long item, long depth)
{
    return visited += item ^ depth;
}

__attribute__((noipa)) long kernel(const long *items, long count, long depth, long limit)
{
    long total = depth * 3;
    if (depth + count > limit)
        return total;
    for (long i = 0; i < count; i++)
        total += visit(items[i], depth) & limit;
    return total + count;
}

int main(void)
{
    static const long items[] = {3, 1, 4, 1};
    long sum = 0;
    for (int i = 0; i < 1000; i++)
        sum += kernel(items, 4, i, 7);
    printf("%ld %ld\n", sum, visited);
}
