/* Range bits, against a plain array.  */
#include "unit.h"

#include "support/random.h"

#include "core/support/range_bits.h"

enum { POINTS = 40000, ROUNDS = 3000 };

/* The end of a range that starts at FROM, with lengths of every order of magnitude up to
   2^BITS.  */
static uint32_t end_after(uint64_t *seed, uint32_t from, unsigned bits)
{
    uint32_t to = from + 1 + random_below(seed, 1U << random_below(seed, bits + 1));
    return to < POINTS ? to : POINTS;
}

static void range_bits_answer_as_an_array_does(void **state)
{
    (void)state;
    static uint64_t plain[POINTS];
    uint64_t seed = 1;
    arena pool = {0};
    range_bits set;
    range_bits_create(&set, POINTS, &pool);
    for (unsigned round = 0; round < ROUNDS; round++) {
        uint64_t bit = UINT64_C(1) << random_below(&seed, 64);
        uint32_t from = random_below(&seed, POINTS),
                 to = end_after(&seed, from, round % 2 ? 6 : 16);
        (round % 2 ? range_bits_set : range_bits_clear)(&set, from, to, bit);
        for (uint32_t point = from; point < to; point++)
            plain[point] = round % 2 ? plain[point] | bit : plain[point] & ~bit;

        from = random_below(&seed, POINTS);
        to = end_after(&seed, from, 16);
        uint64_t all = 0;
        uint32_t first = to;
        for (uint32_t point = to; point-- > from;) {
            all |= plain[point];
            first = plain[point] & bit ? point : first;
        }
        assert_int_equal(range_bits_union(&set, from, to), all);
        assert_int_equal(range_bits_find(&set, from, to, bit), first);
    }
    arena_release(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(range_bits_answer_as_an_array_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
