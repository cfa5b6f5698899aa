/* usage: tojpeg picture.png >picture.jpg */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#include "stb_image.h"
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include "stb_image_write.h"

int main(int argc, char **argv)
{
    int width, height;
    unsigned char *pixels = argc == 2 ? stbi_load(argv[1], &width, &height, NULL, 3) : NULL;
    return !pixels || !stbi_write_jpg("/dev/stdout", width, height, 3, pixels, 90);
}
