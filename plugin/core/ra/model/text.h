/* Problems and answers as text.  docs/rtlbe-ra.md defines the form.

       rtlbe-ra 1
       function twice                       answer twice
       allocatable x0-x3                    0: removed
       value %a                             1: x0 x0
       block 0 live-out x0                  2: removed
         0: copy def %a use x0              end
         1: pure def %a use %a
         2: copy def x0 use %a
*/
#pragma once

#include <stdio.h>

#include "core/ra/model/model.h"

/* A file is a header, any number of problems and answers, and a trailer.  */
void ra_write_header(FILE *out);
void ra_write_problem(FILE *out, const ra_problem *problem, arena *pool);
void ra_write_answer(FILE *out, const ra_problem *problem, const ra_answer *answer, arena *pool);
void ra_write_trailer(FILE *out);

/* A function's name as one word, with escapes.  */
void ra_write_name(FILE *out, const char *name);

/* Where a part of a problem was read.  */
typedef struct ra_source {
    const char *file;
    uint32_t line;
} ra_source;

typedef struct ra_exercise {
    ra_problem problem;
    const ra_answer *answer; /* Null if none was read.  It is not checked.  */
    ra_source source, answer_source;
} ra_exercise;

/* Numbers byte strings from 0, in the order in which it first sees them.  */
typedef struct ra_names {
    VEC(struct ra_name) names;
    uint32_t *table;
    uint32_t capacity;
} ra_names;

/* What has been read from one file or several.  A zeroed one is empty.  */
typedef struct ra_workbook {
    VEC(ra_exercise) exercises;
    ra_names names;
    id_vec latest; /* By name: the last exercise that has it.  */
} ra_workbook;

enum { RA_MAX_TEXT_BYTES = 1 << 28 };

/* Adds the SIZE bytes of TEXT, which came from FILE, to BOOK.  An answer goes to the last problem
   of its name, and replaces any earlier one.  Gives null, or "FILE:LINE: error: ..." for the first fault.  */
const char *ra_read_text(ra_workbook *book, const char *file, const char *text, size_t size,
                         arena *pool);
