/* Tries against plain arrays, under random copies and changes.  */
#include "unit.h"

#include "support/random.h"

#include "core/support/trie.h"

enum { LENGTH = 700, COPIES = 12, ROUNDS = 300 };

static void copies_stay_apart_and_compare_exactly(void **state)
{
    (void)state;
    static uint32_t plain[COPIES][LENGTH];
    arena pool = {0};
    uint64_t seed = 1;
    trie_store store = trie_start(&pool, LENGTH);
    trie tries[COPIES] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t from = random_below(&seed, COPIES), to = random_below(&seed, COPIES);
        tries[to] = tries[from];
        memmove(plain[to], plain[from], sizeof plain[to]);
        for (uint32_t count = random_below(&seed, 20); count--;) {
            uint32_t key = random_below(&seed, LENGTH);
            plain[to][key] = random_below(&seed, 3);
            trie_set(&store, &tries[to], key, plain[to][key]);
        }
        trie_share(&store);

        uint32_t other = random_below(&seed, COPIES), next = 0;
        trie_entries found = {0};
        trie_compare(&store, tries[other], tries[to], &found);
        for (uint32_t key = 0; key < LENGTH; key++) {
            assert_int_equal(trie_get(&store, tries[other], key), plain[other][key]);
            if (plain[other][key] == plain[to][key])
                continue;
            assert_true(next < found.len);
            assert_int_equal(found.at[next].key, key);
            assert_int_equal(found.at[next++].value, plain[to][key]);
        }
        assert_int_equal(next, found.len);
    }
    arena_release(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(copies_stay_apart_and_compare_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
