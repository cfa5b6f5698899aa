/* Exceptions, thunks and functions that the compiler makes up.  */
struct left {
    virtual ~left();
};

struct right {
    virtual int get(int);
    virtual ~right();
};

struct both : left, right {
    int get(int) override;
};

int both::get(int x)
{
    try {
        right local;
        if (x > 3)
            throw x;
        return [&] { return local.get(x) + right::get(x); }();
    } catch (long) {
        return 0;
    }
}

both instance;
