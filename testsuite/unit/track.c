/* Tracks, against a plain array.  */
#include "unit.h"

#include "support/random.h"

#include "core/ra/track.h"

enum { POINTS = 40000, ROUNDS = 3000 };

/* The end of a range that starts at FROM, with lengths of every order of magnitude up to 2^BITS.  */
static ra_point end_after(uint64_t *seed, ra_point from, unsigned bits)
{
    ra_point to = from + 1 + random_below(seed, 1U << random_below(seed, bits + 1));
    return to < POINTS ? to : POINTS;
}

static void a_track_answers_as_an_array_does(void **state)
{
    (void)state;
    static uint64_t plain[POINTS];
    uint64_t seed = 1;
    arena pool = {0};
    ra_track track;
    track_create(&track, POINTS, &pool);
    for (unsigned round = 0; round < ROUNDS; round++) {
        uint64_t bit = UINT64_C(1) << random_below(&seed, 64);
        ra_point from = random_below(&seed, POINTS),
                 to = end_after(&seed, from, round % 2 ? 6 : 16);
        (round % 2 ? track_set : track_clear)(&track, from, to, bit);
        for (ra_point point = from; point < to; point++)
            plain[point] = round % 2 ? plain[point] | bit : plain[point] & ~bit;

        from = random_below(&seed, POINTS);
        to = end_after(&seed, from, 16);
        uint64_t all = 0;
        ra_point first = to;
        for (ra_point point = to; point-- > from;) {
            all |= plain[point];
            first = plain[point] & bit ? point : first;
        }
        assert_int_equal(track_union(&track, from, to), all);
        assert_int_equal(track_find(&track, from, to, bit), first);
    }
    arena_release(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_track_answers_as_an_array_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
