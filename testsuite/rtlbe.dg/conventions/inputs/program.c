__attribute__((preserve_none)) long weigh(long a, long b);
__attribute__((preserve_none)) long (*volatile pointer)(long, long) = weigh;

int main(void)
{
    return weigh(1, 2) != 12 || pointer(3, 4) != 34;
}
