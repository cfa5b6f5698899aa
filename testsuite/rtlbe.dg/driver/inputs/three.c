int first(int x)
{
    return x + 1;
}

int second(int x)
{
    return x * 3;
}

int third(int x)
{
    return x - 7;
}
