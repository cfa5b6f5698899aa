/* The conventions in members, overriders with thunks, pointers to members and templates.  */
/* { dg-do run } */
/* { dg-options "conventions" } */
/* { dg-variants "-O0" "-O2" "-O2 -g -flto" "-O2 all=off" } */
#include <type_traits>

#define NONE __attribute__((preserve_none))
#define MOST __attribute__((preserve_most))
#define APART __attribute__((noipa))

struct large {
    long words[5];
};

struct padding {
    virtual void other()
    {
    }
    char bytes[60001];
};

struct base {
    virtual NONE large none(long a, char b) = 0;
    virtual MOST long most(long a) = 0;
};

struct derived : padding, virtual base {
    long value = 100;
    NONE large none(long a, char b) override
    {
        return {{value, a, b}};
    }
    MOST long most(long a) override
    {
        return value + a;
    }
};

template <typename T> NONE APART T twice(T x)
{
    return x + x;
}

typedef NONE int none_function(int);
template <typename F> APART int apply(F *function)
{
    return function(21);
}
APART int standard(int x)
{
    return x;
}

static_assert(!std::is_same<none_function, int(int)>::value, "");
static_assert(std::is_same<none_function, decltype(twice<int>)>::value, "");
static_assert(!std::is_convertible<none_function *, int (*)(int)>::value, "");

APART long use(base *object, decltype(&base::none) member)
{
    large direct = object->none(20, 3), indirect = (object->*member)(4000, 5);
    return direct.words[0] + direct.words[1] + direct.words[2] + indirect.words[1] +
           object->most(50000);
}

int main()
{
    static derived object;
    return use(&object, &base::none) != 54223 || apply(twice<int>) != 42 || apply(standard) != 21 ||
           twice(1.5) != 3;
}
