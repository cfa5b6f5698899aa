/* Draws the printable characters of a font at four sizes.  */
#include "driver.h"

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

int main(void)
{
    static unsigned char data[1 << 20];
    FILE *file = fopen("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "rb");
    stbtt_fontinfo font;
    CHECK(file && fread(data, 1, sizeof data, file) > 0 && fclose(file) == 0);
    CHECK(stbtt_InitFont(&font, data, 0));
    for (int pixels = 12; pixels <= 96; pixels *= 2) {
        float scale = stbtt_ScaleForPixelHeight(&font, (float)pixels);
        long area = 0;
        for (int letter = '!'; letter < 0x250; letter += letter == '~' ? 0x42 : 1) {
            int width, height;
            unsigned char *bitmap =
                stbtt_GetCodepointBitmap(&font, 0, scale, letter, &width, &height, NULL, NULL);
            CHECK(bitmap && width > 0 && height > 0 && height <= 2 * pixels);
            area += width * height + bitmap[width * height / 2];
            stbtt_FreeBitmap(bitmap, NULL);
        }
        printf("%d pixels: %ld\n", pixels, area);
    }
}
