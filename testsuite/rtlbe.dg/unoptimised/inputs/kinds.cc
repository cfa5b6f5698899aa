struct guard {
    ~guard();
    virtual int value(int);
};
struct other {
    virtual int more();
};
struct both : guard, other {
    int more() override;
};
int both::more()
{
    return value(1);
}

int caught(guard *g, int a)
{
    guard local;
    try {
        return g->value(a) + g->value(a + 1);
    } catch (int thrown) {
        return thrown / a;
    }
}
