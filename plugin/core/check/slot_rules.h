/* What must hold of spill slots, beyond that they keep their values.  */
#pragma once

#include "core/check/allocation.h"

/* Later passes reorder and delete accesses by what is said of them, and not by their addresses.  */

typedef enum check_object { CHECK_ANY_OBJECT, CHECK_SPILL_AREA, CHECK_OTHER_OBJECT } check_object;

/* Offsets count from the soft frame pointer.  */
typedef struct check_access {
    bool is_slot;
    int64_t offset, size;
} check_access;

typedef struct check_attributes {
    check_object object, alias_set;
    bool has_offset, has_size, is_read_only;
    int64_t offset, size, alignment;
} check_attributes;

/* What SAID gets wrong about ACCESS, worded to follow "insn N", or null.  To say less is right.  */
const char *check_slot_attributes(check_access access, check_attributes said);

/* Where slots may not be shared, each holds one *web*: pseudos that an allocator may merge, because
   copies or tied operands join them.  Call check_follow_webs before any block is run, and the rest
   of these only then.  */

void check_follow_webs(checker *c);

/* Puts two granules of pseudos in one web.  */
void check_join_pseudos(checker *c, check_place a, check_place b);

/* A value that is reloaded at the TIME of its spill was only passing through, as in a swap.  */
void check_note_spill(checker *c, check_place slot, check_value value, uint32_t time, uint32_t tag);
void check_note_reload(checker *c, check_place slot, uint32_t time);

/* After the proof: the tag of a spill to a slot that another web has too, or NO_ID.  */
uint32_t check_find_shared_slot(checker *c);
