void next(int *item);

int total(int count)
{
    int sum = 0, item;
    for (; count > 0; count--) {
        next(&item);
        sum += item;
    }
    return sum;
}
