/* A picture to encode and decode, and a file in memory to hold it.  */
#ifndef CORPUS_PICTURE_H
#define CORPUS_PICTURE_H

#include "driver.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

enum { WIDTH = 200, HEIGHT = 152, CHANNELS = 3, PICTURE_SIZE = WIDTH * HEIGHT * CHANNELS };
enum format { PNG, BMP, TGA, JPEG_FINE, JPEG_SUBSAMPLED, FORMATS };

struct file {
    int size;
    unsigned char bytes[2 * PICTURE_SIZE];
};

static unsigned char picture[PICTURE_SIZE];

static inline void paint_picture(void)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            unsigned char *pixel = picture + (y * WIDTH + x) * CHANNELS;
            int shade = (x / 25 + y / 19) % 2 * 40 + (x > WIDTH / 2 ? next_random() % 6 : 0);
            pixel[0] = x + shade;
            pixel[1] = y + shade;
            pixel[2] = x * y / 160 + shade;
        }
}

static inline void append_to_file(void *context, void *bytes, int size)
{
    struct file *file = context;
    CHECK(file->size + size <= (int)sizeof file->bytes);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static inline void encode_picture(struct file *file, enum format format)
{
    file->size = 0;
    if (format == PNG)
        CHECK(stbi_write_png_to_func(append_to_file, file, WIDTH, HEIGHT, CHANNELS, picture, 0));
    else if (format == BMP)
        CHECK(stbi_write_bmp_to_func(append_to_file, file, WIDTH, HEIGHT, CHANNELS, picture));
    else if (format == TGA)
        CHECK(stbi_write_tga_to_func(append_to_file, file, WIDTH, HEIGHT, CHANNELS, picture));
    else
        CHECK(stbi_write_jpg_to_func(append_to_file, file, WIDTH, HEIGHT, CHANNELS, picture,
                                     format == JPEG_FINE ? 95 : 80));
}

/* Decodes FILE TIMES times into pixels of STRIDE channels, and checks that the last result is the
   picture: exactly, or for JPEG nearly.  */
static inline void check_decoding(const struct file *file, enum format format, int stride,
                                  int times)
{
    unsigned char *pixels = NULL;
    for (int i = 0; i < times; i++) {
        int width, height, channels;
        stbi_image_free(pixels);
        pixels = stbi_load_from_memory(file->bytes, file->size, &width, &height, &channels, stride);
        CHECK(pixels && width == WIDTH && height == HEIGHT && channels == CHANNELS);
    }
    long error = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        for (int c = 0; c < CHANNELS; c++)
            error += abs(pixels[i * stride + c] - picture[i * CHANNELS + c]);
    CHECK(format >= JPEG_FINE ? error < 3 * PICTURE_SIZE : error == 0);
    printf("format %d: %d bytes, error %ld\n", format, file->size, error);
    stbi_image_free(pixels);
}

#endif
