/* The pragma in templates, members, lambdas and constant expressions, and with results that C++
   builds in place.  */
/* { dg-do run } */
/* { dg-options "conventions -std=c++17 -Wall -Wextra" } */
/* { dg-variants "-O0" "-Og -g" "-O2 -g -fchecking" "-O2 -flto" } */
#include "inputs/depth.h"

template <typename T, int STEP> T count(T n)
{
    STAY_SHALLOW;
    if (n <= 0)
        return n;
    if constexpr (STEP == 1)
        TAIL return count<T, 2>(n - 1);
    else
        TAIL return count<T, 1>(n - 2);
}

template <typename T> APART void drain(T *n)
{
    STAY_SHALLOW;
    if (!--*n)
        return;
    TAIL return drain(n);
}

constexpr long triangle(long n, long sum)
{
    if (!n)
        return sum;
    TAIL return triangle(n - 1, sum + n);
}
static_assert(triangle(4, 0) == 10);

struct pinned {
    const pinned *self = this;
    long value;
    explicit pinned(long n) : value(n)
    {
    }
    pinned(const pinned &) = delete;
    ~pinned()
    {
    }
};

APART pinned build(long n)
{
    STAY_SHALLOW;
    if (!n)
        return pinned(5);
    TAIL return build(n - 1);
}

struct empty {
};
APART empty nothing(long n, empty tag)
{
    STAY_SHALLOW;
    if (!n)
        return tag;
    TAIL return nothing(n - 1, empty());
}

APART long &find(long *place, long n) noexcept
{
    STAY_SHALLOW;
    if (!n)
        return *place;
    TAIL return find(place, n - 1);
}

/* The call reaches `second' through a thunk.  */
#define MACHINE(convention)                                                                        \
    struct first {                                                                                 \
        virtual void unused()                                                                      \
        {                                                                                          \
        }                                                                                          \
    };                                                                                             \
    struct second {                                                                                \
        convention virtual long run(long n) = 0;                                                   \
    };                                                                                             \
    second *volatile current;                                                                      \
    struct machine : first, second {                                                               \
        long answer = 6;                                                                           \
        convention long run(long n) override                                                       \
        {                                                                                          \
            STAY_SHALLOW;                                                                          \
            if (!n)                                                                                \
                return answer;                                                                     \
            TAIL return current->run(n - 1);                                                       \
        }                                                                                          \
    } instance;
namespace standard
{
MACHINE()
}
namespace none
{
MACHINE(__attribute__((preserve_none)))
}

struct walker {
    long (walker::*next)(long);
    APART long walk(long n)
    {
        STAY_SHALLOW;
        if (!n)
            return 7;
        TAIL return (this->*next)(n - 1);
    }
};

long (*volatile next_lambda)(long);

APART long calls_local_class(long n)
{
    struct local {
        static APART long twice(long n)
        {
            return 2 * n;
        }
    };
    TAIL return local::twice(n);
}

/* A destructor that has run already is no obstacle, and an exception passes through.  */
int destroyed;
struct guard {
    ~guard()
    {
        destroyed++;
    }
};
APART long throws(long n)
{
    {
        guard scoped;
        STAY_SHALLOW;
    }
    if (!n)
        throw 8;
    TAIL return throws(n - 1);
}

int main()
{
    CHECK((count<long, 1>(3 * DEEP) == 0 && count<double, 2>(3 * DEEP + 1) == -1));
    int n = DEEP;
    drain(&n);
    pinned built = build(DEEP);
    CHECK(n == 0 && built.self == &built && built.value == 5);
    nothing(DEEP, {});
    long place = 0;
    CHECK(&find(&place, DEEP) == &place);
    CHECK((standard::current = &standard::instance, standard::current->run(DEEP)) == 6);
    CHECK((none::current = &none::instance, none::current->run(DEEP)) == 6);
    CHECK(walker{&walker::walk}.walk(DEEP) == 7 && calls_local_class(4) == 8);
    next_lambda = [](long n) -> long {
        STAY_SHALLOW;
        if (!n)
            return 9;
        TAIL return next_lambda(n - 1);
    };
    CHECK(next_lambda(DEEP) == 9);
    try {
        return throws(DEEP) + 1;
    } catch (int thrown) {
        CHECK(thrown == 8 && destroyed == DEEP + 1);
    }
}
