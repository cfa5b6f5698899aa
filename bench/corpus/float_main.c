/* Floating-point kernels: stb's Perlin noise, image resampling and texture compression.  */
#include "driver.h"

#include <math.h>

#define STB_PERLIN_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_perlin.h>

enum { SIDE = 64, LARGE = 112, CHANNELS = 4 };

static float terrain[SIDE][SIDE][CHANNELS], large[LARGE][LARGE][CHANNELS];
static float back[SIDE][SIDE][CHANNELS];

static void make_terrain(void)
{
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++) {
            float x = i / 32.0f, y = j / 32.0f, *texel = terrain[i][j];
            CHECK(stb_perlin_noise3(i, j, 1, 0, 0, 0) == 0);
            texel[0] = 0.5f + 0.3f * stb_perlin_fbm_noise3(x, y, 0.3f, 2, 0.5f, 3);
            texel[1] = 0.5f * stb_perlin_ridge_noise3(x, y, 0.7f, 2, 0.5f, 1, 2);
            texel[2] = 0.5f * stb_perlin_turbulence_noise3(x, y, 0.1f, 2, 0.5f, 2);
            texel[3] = 0.5f + 0.4f * stb_perlin_noise3(x, y, 0.5f, 4, 4, 4);
        }
}

/* Enlarging and shrinking again changes a smooth picture only a little.  */
static void resample(stbir_filter filter)
{
    CHECK(stbir_resize_float_generic(**terrain, SIDE, SIDE, 0, **large, LARGE, LARGE, 0, CHANNELS,
                                     3, 0, STBIR_EDGE_CLAMP, filter, STBIR_COLORSPACE_LINEAR,
                                     NULL));
    CHECK(stbir_resize_float(**large, LARGE, LARGE, 0, **back, SIDE, SIDE, 0, CHANNELS));
    double error = 0;
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            for (int c = 0; c < CHANNELS; c++)
                error += fabs(back[i][j][c] - terrain[i][j][c]);
    CHECK(error > 0 && error < 0.005 * SIDE * SIDE * CHANNELS);
    printf("filter %d: error %a\n", filter, error);
}

/* A compressed block's two end colours lie on either side of its mean.  */
static void compress_block(int top, int left)
{
    unsigned char pixels[16 * CHANNELS], block[16];
    int green = 0;
    for (int i = 0; i < 16 * CHANNELS; i++)
        pixels[i] = 255 * large[top + i / 16][left + i / 4 % 4][i % 4];
    for (int i = 0; i < 16; i++)
        green += pixels[i * CHANNELS + 1];
    stb_compress_dxt_block(block, pixels, 1, STB_DXT_HIGHQUAL);
    int first = (block[8] | block[9] << 8) >> 5 & 63, last = (block[10] | block[11] << 8) >> 5 & 63;
    CHECK(abs(2 * (first + last) - green / 16) <= 4 * abs(first - last) + 8);
}

int main(void)
{
    make_terrain();
    resample(STBIR_FILTER_TRIANGLE);
    resample(STBIR_FILTER_CATMULLROM);
    resample(STBIR_FILTER_MITCHELL);
    for (int top = 0; top < LARGE; top += 4)
        for (int left = 0; left + 4 <= LARGE; left += 2)
            compress_block(top, left);
}
