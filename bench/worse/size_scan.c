/* A scanner with a call on most turns.  */
#include <stdio.h>

long seen;
__attribute__((noipa)) void emit(const char *at, long length)
{
    seen += length + *at;
}

__attribute__((noipa)) long kernel(const char *text, const char *end, char gap, long most)
{
    long words = 0, longest = 0, total = 0;
    const char *start = text;
    for (const char *p = text; p != end; p++)
        if (*p == gap) {
            long length = p - start;
            if (length < most)
                emit(start, length);
            words++, total += length, start = p + 1;
            longest |= length;
        }
    return words + longest * total;
}

int main(void)
{
    static char text[3000];
    for (int i = 0; i < 3000; i++)
        text[i] = i % 3 ? 'a' : ' ';
    printf("%ld %ld\n", kernel(text, text + 3000, ' ', 9), seen);
}
