/* Google Benchmark's barriers, on objects of each size and in each kind of place.  An object must
   keep its value through one, and a store before one must reach memory.  */
#include <array>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#define APART __attribute__((noipa))

using benchmark::DoNotOptimize;

static int failures;

static void expect(bool holds, const char *place, size_t size)
{
    if (!holds)
        printf("an object of %zu bytes is wrong %s\n", size, place);
    failures += !holds;
}

template <typename T> APART void assigned(T *to, T value)
{
    *to = value;
    DoNotOptimize(*to);
}

template <typename T> APART void copied(T *to, const T *from, int index)
{
    to[index] = *from;
    DoNotOptimize(to[index]);
    benchmark::ClobberMemory();
}

template <typename T> APART T local(T value, int turns)
{
    for (int i = 0; i < turns; i++) {
        T copy = value;
        DoNotOptimize(copy);
        DoNotOptimize(static_cast<const T &>(value));
        value = copy;
    }
    return value;
}

template <typename T> APART T far_in_frame(T value)
{
    T many[70000 / sizeof(T)];
    many[0] = many[60000 / sizeof(T)] = value;
    DoNotOptimize(many[0]);
    DoNotOptimize(many[60000 / sizeof(T)]);
    return many[0] == value ? many[60000 / sizeof(T)] : T();
}

template <typename T> void try_value(T value)
{
    T places[3] = {};
    assigned(&places[0], value);
    copied(places, &value, 2);
    expect(places[0] == value, "after an assignment", sizeof(T));
    expect(places[2] == value && places[1] == T(), "after a copy", sizeof(T));
    expect(local(value, 3) == value, "as a local", sizeof(T));
    expect(far_in_frame(value) == value, "in a large frame", sizeof(T));
}

APART long sum_of(const std::vector<long> &numbers)
{
    long sum = 0;
    for (long number : numbers)
        DoNotOptimize(sum += number * number);
    return sum;
}

int main()
{
    try_value(true);
    try_value<char>(77);
    try_value<short>(-300);
    try_value(123456);
    try_value(0x123456789abl);
    try_value(1.5f);
    try_value(2.25);
    try_value(3.125l);
    try_value(__int128(5) << 70 | 9);
    try_value<void *>(&failures);
    try_value(std::array<char, 3>{1, 2, 3});
    try_value(std::array<char, 7>{1, 2, 3, 4, 5, 6, 7});
    try_value(std::array<float, 2>{1, 2});
    try_value(std::array<int, 3>{1, 2, 3});
    try_value(std::array<long, 2>{1, 2});
    try_value(std::array<double, 4>{1, 2, 3, 4});
    try_value(std::array<long, 9>{1, 2, 3, 4, 5, 6, 7, 8, 9});
    try_value(std::string("a string that is too long to lie within its object"));
    expect(sum_of({1, 2, 3, 4}) == 30, "as a sum", sizeof(long));
    return failures != 0;
}
