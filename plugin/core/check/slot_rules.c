#include "core/check/slot_rules.h"

#include "core/check/symbols.h"

/* That of the soft frame pointer.  */
enum { FRAME_ALIGNMENT = 16 };

const char *check_slot_attributes(check_access access, check_attributes said)
{
    if (!access.is_slot)
        return said.object == CHECK_SPILL_AREA ? "takes other memory for a spill slot" : NULL;
    if (said.object == CHECK_OTHER_OBJECT || said.alias_set == CHECK_OTHER_OBJECT)
        return "takes a spill slot for other memory";
    if (said.object == CHECK_SPILL_AREA && said.has_offset && said.offset != access.offset)
        return "gives a spill slot the offset of another";
    if (said.has_size && said.size < access.size)
        return "gives a spill slot too small a size";
    if (said.alignment > FRAME_ALIGNMENT || access.offset % said.alignment)
        return "gives a spill slot an alignment that it lacks";
    return said.is_read_only ? "takes a spill slot for a constant" : NULL;
}

/* Webs are disjoint sets.  Their members are the pseudos, and the values that are seen to be in
   one: results of instructions, and what other places hold when a block begins.  */

typedef struct member {
    uint32_t parent;
    bool has_pseudo; /* At the root.  */
} member;

typedef struct spill {
    check_place slot;
    check_block block;
    uint32_t member, time, tag; /* MEMBER is NO_ID if the spill does not count.  */
} spill;

struct check_webs {
    VEC(member) members;
    VEC(spill) spills;
    check_map member_at;  /* By block and value.  */
    check_map last_spill; /* By slot.  */
};

void check_follow_webs(checker *c)
{
    c->webs = ARENA_ZERO(c->pool, struct check_webs, 1);
}

static uint32_t root_of(struct check_webs *webs, uint32_t id)
{
    member *at = webs->members.at;
    while (at[id].parent != id)
        id = at[id].parent = at[at[id].parent].parent;
    return id;
}

/* The web of VALUE as BLOCK sees it, or NO_ID for a constant or an operation.  */
static uint32_t web_of(checker *c, check_block block, check_value value)
{
    if (!value.width || (value.kind != CHECK_INCOMING && value.kind != CHECK_FRESH))
        return NO_ID;
    bool is_pseudo = value.kind == CHECK_INCOMING && value.id >> CHECK_SPACE_SHIFT == CHECK_PSEUDOS;
    uint64_t scope = value.kind == CHECK_FRESH ? 0 : is_pseudo ? 1 : 2 + (uint64_t)block;
    uint32_t *id = check_map_at(&c->webs->member_at, scope << 32 | value.id, c->pool);
    if (*id == NO_ID) {
        *id = c->webs->members.len;
        VEC_PUSH(c->pool, c->webs->members, {*id, is_pseudo});
    }
    return root_of(c->webs, *id);
}

void check_join_values(checker *c, check_block block, check_value a, check_value b)
{
    if (!c->webs)
        return;
    uint32_t kept = web_of(c, block, a), joined = web_of(c, block, b);
    if (kept == NO_ID || joined == NO_ID)
        return;
    c->webs->members.at[kept].has_pseudo |= c->webs->members.at[joined].has_pseudo;
    c->webs->members.at[joined].parent = kept;
}

void check_join_pseudos(checker *c, check_place a, check_place b)
{
    check_join_values(c, c->current, check_incoming(a), check_incoming(b));
}

void check_note_spill(checker *c, check_place slot, check_value value, uint32_t time, uint32_t tag)
{
    *check_map_at(&c->webs->last_spill, slot, c->pool) = c->webs->spills.len;
    VEC_PUSH(c->pool, c->webs->spills, {slot, c->current, web_of(c, c->current, value), time, tag});
}

void check_note_reload(checker *c, check_place slot, uint32_t time)
{
    uint32_t last = *check_map_at(&c->webs->last_spill, slot, c->pool);
    if (last != NO_ID && c->webs->spills.at[last].time == time &&
        c->webs->spills.at[last].block == c->current)
        c->webs->spills.at[last].member = NO_ID;
}

uint32_t check_find_shared_slot(checker *c)
{
    check_map tenant_of = {0};
    VEC_EACH (spilled, c->webs->spills) {
        uint32_t web = spilled->member == NO_ID ? NO_ID : root_of(c->webs, spilled->member);
        if (web == NO_ID || !c->webs->members.at[web].has_pseudo)
            continue;
        uint32_t *tenant = check_map_at(&tenant_of, spilled->slot, c->pool);
        if (*tenant != NO_ID && *tenant != web)
            return spilled->tag;
        *tenant = web;
    }
    return NO_ID;
}
