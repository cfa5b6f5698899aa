/* Takes the text form apart into lines and words.  A fault ends the reading at once, by a jump to
   ra_read_text, so no caller tests for one.  */
#pragma once

#include <setjmp.h>

#include "core/ra/model/syntax.h"

typedef struct ra_scanner {
    arena *pool;
    ra_source source;
    const char *next, *line_end; /* What is left of this line, without its comment.  */
    const char *next_line, *text_end;
    const char *fault;
    jmp_buf on_fault;
} ra_scanner;

__attribute__((format(printf, 2, 3))) _Noreturn void scan_fail(ra_scanner *s, const char *format,
                                                               ...);

/* Fails with "expected WHAT, but found" and the next word.  */
_Noreturn void scan_expected(ra_scanner *s, const char *what);

/* Goes to the next line that has a word, once this one is used up.  False if there is none.  */
bool scan_line(ra_scanner *s);

/* The same within a file, which must go on.  False at a line that begins another section.  */
bool scan_section_line(ra_scanner *s);

bool scan_at_line_end(ra_scanner *s);
bool scan_at_digit(ra_scanner *s);

/* These take the word or the sign if it comes next, and say whether it did.  */
bool scan_keyword(ra_scanner *s, const char *keyword);
bool scan_sign(ra_scanner *s, char sign);

/* Takes one of WORDS and gives its index, or gives NO_ID.  */
uint32_t scan_one_of(ra_scanner *s, const char *const *words);

/* These take what must come next.  WHAT names it for the message.  */
void scan_require(ra_scanner *s, const char *signs);
uint32_t scan_choice(ra_scanner *s, const char *const *words, const char *what);
uint32_t scan_below(ra_scanner *s, uint32_t limit, const char *what);
float scan_real(ra_scanner *s, const char *what);
ra_name scan_name(ra_scanner *s, const char *what);
uint32_t scan_declared(ra_scanner *s, const ra_names *names, const char *what);
const char *scan_function_name(ra_scanner *s);
ra_reg scan_reg(ra_scanner *s);
void scan_regs(ra_scanner *s, ra_mask regs[RA_BANKS]);
ra_mask scan_regs_of(ra_scanner *s, unsigned bank);

/* These read the lines of a section, and stop at the first of the next.  */
void ra_scan_problem(ra_scanner *s, ra_exercise *exercise);
ra_answer ra_scan_answer(ra_scanner *s, const ra_problem *problem);
