/* Compresses text quickly and at two high levels, and expands it again.  */
#include "driver.h"

#include "lz4.h"
#include "lz4hc.h"

enum { SIZE = 120000 };

int main(void)
{
    static char text[SIZE], packed[2 * SIZE], unpacked[SIZE];
    static const int levels[] = {0, 0, 0, 4, 9};
    make_text((unsigned char *)text, SIZE);
    for (size_t i = 0; i < COUNT(levels); i++) {
        int size = levels[i] ? LZ4_compress_HC(text, packed, SIZE, sizeof packed, levels[i])
                             : LZ4_compress_default(text, packed, SIZE, sizeof packed);
        CHECK(size > 0 && size < SIZE);
        CHECK(LZ4_decompress_safe(packed, unpacked, size, SIZE) == SIZE);
        CHECK(memcmp(text, unpacked, SIZE) == 0);
        printf("level %d: %d bytes\n", levels[i], size);
    }
}
