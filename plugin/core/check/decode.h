/* The proof of the words that `final' writes in the place of text.  It shares nothing with the
   encoder.  */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* True if WORD is the instruction LINE, such as "ldr\tw0, [sp, 28]".  */
bool check_word_means(uint32_t word, const char *line);
