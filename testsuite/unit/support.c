/* Arenas, vectors and bit sets.  */
#include "unit.h"

#include "core/support/bitset.h"
#include "core/support/vec.h"

static void allocations_are_aligned_and_apart(void **state)
{
    (void)state;
    enum { COUNT = 300 };
    arena pool = {0};
    unsigned char *blocks[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        blocks[i] = arena_fill(&pool, i * i + 1, (int)(i % 256));
        assert_int_equal((uintptr_t)blocks[i] % ARENA_ALIGNMENT, 0);
    }
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(blocks[i][0], i % 256);
        assert_int_equal(blocks[i][i * i], i % 256);
    }
    arena_release(&pool);
}

static void a_growing_vector_keeps_its_elements(void **state)
{
    (void)state;
    arena pool = {0};
    id_vec numbers = {0};
    for (uint32_t i = 0; i < 100000; i++)
        VEC_PUSH(&pool, numbers, i * 3);
    for (uint32_t i = 100000; i-- > 0;)
        assert_int_equal(VEC_POP(numbers), i * 3);
    arena_release(&pool);
}

static void a_new_bit_set_is_empty_in_reused_memory(void **state)
{
    (void)state;
    arena pool = {0};
    ARENA_ONES(&pool, char, 1000);
    arena_reset(&pool);
    bitset_word *set = bitset_new(&pool, 130);
    bitset_add(set, 63);
    bitset_add(set, 64);
    bitset_add(set, 129);
    bitset_remove(set, 64);
    for (size_t bit = 0; bit < 130; bit++)
        assert_int_equal(bitset_has(set, bit), bit == 63 || bit == 129);
    arena_release(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(allocations_are_aligned_and_apart),
        cmocka_unit_test(a_growing_vector_keeps_its_elements),
        cmocka_unit_test(a_new_bit_set_is_empty_in_reused_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
