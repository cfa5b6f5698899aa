/* Compresses text at four levels and expands it again.  */
#include "driver.h"

#include "zlib.h"

enum { SIZE = 120000 };

int main(void)
{
    static unsigned char text[SIZE], packed[2 * SIZE], unpacked[SIZE];
    CHECK(crc32(0, (const Bytef *)"123456789", 9) == 0xcbf43926);
    CHECK(adler32(1, (const Bytef *)"Wikipedia", 9) == 0x11e60398);
    make_text(text, SIZE);
    for (int level = 0; level <= 6; level += 2) {
        uLongf packed_size = sizeof packed;
        CHECK(compress2(packed, &packed_size, text, SIZE, level) == Z_OK);
        CHECK(level == 0 || packed_size < SIZE / 2);
        for (int i = 0; i < 3; i++) {
            uLongf size = SIZE;
            memset(unpacked, 0, SIZE);
            CHECK(uncompress(unpacked, &size, packed, packed_size) == Z_OK);
            CHECK(size == SIZE && crc32(0, unpacked, SIZE) == crc32(0, text, SIZE));
        }
        CHECK(memcmp(text, unpacked, SIZE) == 0);
        printf("level %d: %lu bytes\n", level, packed_size);
    }
}
