/* A diamond, nested loops, a loop with two ways in, one with no way out, and a dead end.  */
void act(int);

void diamond(int x)
{
    if (x)
        act(1);
    else
        act(2);
    act(3);
}

void nested(int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            act(j);
}

void irreducible(int x)
{
    if (x & 1)
        goto second;
first:
    act(--x);
second:
    act(--x);
    if (x > 0)
        goto first;
}

void endless(int x)
{
    if (x == 1)
        __builtin_abort();
    while (x)
        act(x);
}
