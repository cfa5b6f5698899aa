/* What the corpus's drivers share: a check that ends the program, and repeatable input.  */
#ifndef CORPUS_DRIVER_H
#define CORPUS_DRIVER_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                           \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition), exit(1)))

#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline uint32_t next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33);
}

/* Fills TEXT with words, some far more common than others.  */
static inline void make_text(unsigned char *text, size_t size)
{
    static const char *const words[] = {
        "the ",      "of ",    "a ",     "register ", "value ", "block ", "spill ",  "frame, ",
        "interval ", "edge. ", "loop\n", "copy ",     "1024 ",  "Stack ", "weight ", "(call) "};
    for (size_t at = 0; at < size;) {
        const char *word = words[next_random() % (1 + next_random() % COUNT(words))];
        for (; *word && at < size; word++)
            text[at++] = next_random() % 64 ? *word : 'a' + next_random() % 26;
    }
}

#endif
