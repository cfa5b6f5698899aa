/* What the writer and the readers of the text form share: its keywords, and tables of names.  */
#pragma once

#include "core/ra/model/text.h"

enum { RA_TEXT_VERSION = 1 };

/* Each list is indexed by what it names, and ends in null.  An empty word names nothing.  */
extern const char *const ra_bank_words[],
    *const ra_width_words[], *const ra_role_words[], *const ra_insn_words[], *const ra_edit_words[];

/* The value that has one unit for each register of SHAPE, in the banks where that may start.  */
ra_value ra_value_of_shape(const ra_view *shape);

/* A pair of general registers that can cross to a vector register starts at one of these.  */
enum { RA_EVEN_REGS = 0x55555555 };

/* Lets SHAPE start wherever it can.  */
void ra_start_anywhere(ra_view *shape);

/* The registers of a bank at which COUNT can lie side by side.  */
static inline ra_mask ra_starts_that_fit(unsigned count)
{
    return count ? ~0U >> (count - 1) : 0;
}

typedef struct ra_name {
    const char *bytes;
    uint32_t size;
} ra_name;

/* The number of NAME, or NO_ID.  */
uint32_t ra_find_name(const ra_names *names, ra_name name);

/* The number of NAME, which is added if it is new.  Its bytes are not copied.  */
uint32_t ra_add_name(ra_names *names, ra_name name, arena *pool);
