/* Runs on a bare machine, where a vector register or a misaligned access traps.  With -DTRAP=...
   it makes one of those on purpose.  */
#include <stddef.h>
#include <stdint.h>

#define APART __attribute__((noipa))

__asm__(".section .text.reset, \"ax\"\n"
        ".globl reset\n"
        "reset: ldr x0, =stack_top; mov sp, x0\n"
        "adr x0, vectors; msr vbar_el1, x0\n"
        "mrs x0, sctlr_el1; orr x0, x0, 2; msr sctlr_el1, x0; isb\n"
        "b start\n"
        ".balign 2048\n"
        "vectors: .rept 16; b trapped; .balign 128; .endr\n"
        ".ltorg; .text");

struct __attribute__((packed)) header {
    uint8_t kind;
    uint64_t first, second;
    uint32_t low, high;
};

static struct header headers[4] __attribute__((aligned(16)));

static void put(const char *text)
{
    while (*text)
        *(volatile uint32_t *)0x09000000 = (uint8_t)*text++;
}

__attribute__((noreturn)) static void power_off(void)
{
    register uint64_t call __asm__("x0") = 0x84000008;
    for (;;)
        __asm__ volatile("hvc 0" : "+r"(call));
}

__attribute__((used)) void trapped(void)
{
    put("trapped\n");
    power_off();
}

__attribute__((used)) void *memcpy(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}

APART static uint64_t next(uint64_t x)
{
    return x * 6364136223846793005U + 1;
}

/* Neighbours that would be paired if they were aligned.  */
APART static void fill(struct header *header, uint64_t seed)
{
    header->kind = seed % 5;
    header->first = seed;
    header->second = ~seed;
    header->low = seed >> 7;
    header->high = seed >> 29;
}

#define EACH(X)                                                                                    \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define MAKE(n) uint64_t v##n = next(copy.first + n), w##n = next(copy.second - n);
#define USE(n) sum = next(sum ^ v##n) + w##n;

/* More values than there are general registers, which would otherwise be parked in vector ones.  */
APART static uint64_t digest(const struct header *header, uint64_t sum)
{
    struct header copy = *header;
    EACH(MAKE)
    switch (copy.kind) {
    case 0:
        sum += copy.low;
        break;
    case 1:
        sum -= copy.high;
        break;
    case 2:
        sum ^= v3;
        break;
    case 3:
        sum *= w5;
        break;
    case 4:
        sum = next(sum);
        break;
    }
    EACH(USE)
    return sum;
}

__attribute__((used)) void start(void)
{
    uint64_t sum = 1;
    for (int round = 0; round < 40; round++) {
        fill(&headers[round % 4], sum);
        sum = digest(&headers[round % 4], sum);
    }
#ifdef TRAP
    __asm__ volatile(TRAP : : "r"(&headers[0].first) : "x9");
#endif
    char text[18];
    for (int i = 0; i < 16; i++)
        text[i] = "0123456789abcdef"[sum >> 4 * i & 15];
    text[16] = '\n';
    text[17] = 0;
    put(text);
    power_off();
}
