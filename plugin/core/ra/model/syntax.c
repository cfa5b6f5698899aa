#include "core/ra/model/syntax.h"

const char *const ra_bank_words[] = {
    [RA_GENERAL] = "x", [RA_VECTOR] = "v", [RA_PREDICATE] = "p", NULL};

const char *const ra_width_words[] = {[RA_4_BYTES] = "4",
                                      [RA_8_BYTES] = "8",
                                      [RA_16_BYTES] = "16",
                                      [RA_SCALABLE_VECTOR] = "z",
                                      [RA_SCALABLE_PREDICATE] = "p",
                                      NULL};

const char *const ra_role_words[] = {"",
                                     [RA_READ] = "use",
                                     [RA_WRITE] = "def",
                                     [RA_READ | RA_WRITE] = "update",
                                     "",
                                     "",
                                     [RA_EARLY | RA_WRITE] = "early-def",
                                     [RA_EARLY | RA_READ | RA_WRITE] = "early-update",
                                     NULL};

const char *const ra_insn_words[] = {
    [RA_INSN_PLAIN] = "plain",       [RA_INSN_PURE] = "pure",
    [RA_INSN_CONSTANT] = "constant", [RA_INSN_EXTEND] = "extend",
    [RA_INSN_COPY] = "copy",         [RA_INSN_UNDEFINE] = "undefine",
    [RA_INSN_BRANCH] = "branch",     NULL};

const char *const ra_edit_words[] = {[RA_EDIT_MOVE] = "move",
                                     [RA_EDIT_STORE] = "store",
                                     [RA_EDIT_LOAD] = "load",
                                     [RA_EDIT_REMAT] = "remat",
                                     NULL};

ra_value ra_value_of_shape(const ra_view *shape)
{
    ra_value value = {0};
    for (unsigned bank = RA_BANKS; bank-- > 0;) {
        value.units[bank] = shape->starts[bank] ? shape->count[bank] : 0;
        value.width[bank] = shape->width[bank];
        if (value.units[bank])
            value.natural_bank = (uint8_t)bank;
    }
    return value;
}

void ra_start_anywhere(ra_view *shape)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        shape->starts[bank] = ra_starts_that_fit(shape->count[bank]);
    if (shape->count[RA_GENERAL] == 2 && shape->count[RA_VECTOR])
        shape->starts[RA_GENERAL] &= RA_EVEN_REGS;
}

/* The entry that holds NAME, or the empty one where it belongs.  */
static uint32_t *entry_for(const ra_names *names, ra_name name)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < name.size; i++)
        hash = (hash + (uint8_t)name.bytes[i] + 1) * 0x9e3779b97f4a7c15;
    for (uint32_t at = hash >> 32;; at++) {
        uint32_t *entry = &names->table[at & (names->capacity - 1)];
        if (*entry == NO_ID || (names->names.at[*entry].size == name.size &&
                                !memcmp(names->names.at[*entry].bytes, name.bytes, name.size)))
            return entry;
    }
}

uint32_t ra_find_name(const ra_names *names, ra_name name)
{
    return names->capacity ? *entry_for(names, name) : NO_ID;
}

uint32_t ra_add_name(ra_names *names, ra_name name, arena *pool)
{
    if (names->names.len >= names->capacity / 2) {
        names->capacity = names->capacity ? 4 * names->capacity : 16;
        names->table = ARENA_ONES(pool, uint32_t, names->capacity);
        for (uint32_t id = 0; id < names->names.len; id++)
            *entry_for(names, names->names.at[id]) = id;
    }
    uint32_t *entry = entry_for(names, name);
    if (*entry == NO_ID) {
        *entry = names->names.len;
        VEC_PUSH(pool, names->names, name);
    }
    return *entry;
}
