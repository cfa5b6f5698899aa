/* Compresses text at five levels, each with its own matcher, and expands it again.  */
#include "driver.h"

#include "zstd.h"

enum { SIZE = 200000 };

int main(void)
{
    static unsigned char text[SIZE], packed[2 * SIZE], unpacked[SIZE];
    static const int levels[] = {1, 3, 5, 7, 9};
    make_text(text, SIZE);
    for (size_t i = 0; i < COUNT(levels); i++) {
        size_t size = ZSTD_compress(packed, sizeof packed, text, SIZE, levels[i]);
        CHECK(!ZSTD_isError(size) && size < SIZE / 2);
        for (int round = 0; round < 3; round++)
            CHECK(ZSTD_decompress(unpacked, SIZE, packed, size) == SIZE);
        CHECK(memcmp(text, unpacked, SIZE) == 0);
        printf("level %d: %zu bytes\n", levels[i], size);
    }
}
