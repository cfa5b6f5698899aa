/* Flags: -O2 */
/* Masks and extensions of narrow values whose upper bits are already known. */
#include <stdint.h>
#include <stdio.h>
__attribute__((noipa)) unsigned kernel(const uint8_t *p, const uint16_t *tab, int n)
{
    uint16_t crc = 0xffff;
    uint8_t prev = 0;
    unsigned runs = 0;
    for (int i = 0; i < n; i++) {
        uint8_t c = p[i];
        if (c > 200)
            c = p[c];
        else if (c < 16)
            c = prev >> 1;
        crc = (crc >> 8) ^ tab[(uint8_t)(crc ^ c)];
        runs += tab[c] > crc;
        prev = c;
    }
    return crc + runs;
}
uint8_t p[1000];
uint16_t tab[256];
int main(void)
{
    for (int i = 0; i < 1000; i++)
        p[i] = i * 37 + (i >> 3), tab[i & 255] = i * 40503;
    printf("%u\n", kernel(p, tab, 1000));
}
