/* Hashes inputs of many lengths with each of xxHash's functions, at once and as a stream.  */
#include "driver.h"

#define XXH_STATIC_LINKING_ONLY
#define XXH_IMPLEMENTATION
#include <xxhash.h>

enum { SIZE = 30000, PIECE = 333 };

static unsigned char text[SIZE];

static uint64_t hash_both_ways(size_t size, uint32_t seed)
{
    static XXH32_state_t narrow;
    static XXH64_state_t wide;
    static XXH3_state_t third;
    XXH32_reset(&narrow, seed);
    XXH64_reset(&wide, seed);
    XXH3_128bits_reset_withSeed(&third, seed);
    for (size_t at = 0; at < size; at += PIECE) {
        size_t piece = size - at < PIECE ? size - at : PIECE;
        XXH32_update(&narrow, text + at, piece);
        XXH64_update(&wide, text + at, piece);
        XXH3_128bits_update(&third, text + at, piece);
    }
    uint64_t hash = XXH3_64bits_withSeed(text, size, seed);
    CHECK(XXH32_digest(&narrow) == XXH32(text, size, seed));
    CHECK(XXH64_digest(&wide) == XXH64(text, size, seed));
    CHECK(XXH3_64bits_digest(&third) == hash);
    CHECK(XXH128_isEqual(XXH3_128bits_digest(&third), XXH3_128bits_withSeed(text, size, seed)));
    return hash ^ XXH32_digest(&narrow) ^ XXH64_digest(&wide);
}

int main(void)
{
    CHECK(XXH32("", 0, 0) == 0x02cc5d05);
    CHECK(XXH64("", 0, 0) == 0xef46db3751d8e999);
    CHECK(XXH3_64bits("", 0) == 0x2d06800538d394c2);
    make_text(text, SIZE);
    uint64_t sum = 0;
    for (uint32_t seed = 0; seed < 8; seed++)
        for (size_t size = 0; size < SIZE; size += size < 256 ? 1 : size / 4)
            sum = sum * 31 + hash_both_ways(size, seed);
    printf("%llx\n", (unsigned long long)sum);
    CHECK(sum == 0xd3c38d056a191db9);
}
