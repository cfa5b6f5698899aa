/* Runs blocks symbolically, and keeps for each what it leaves in the places that it writes.  */
#include "core/check/symbols.h"

struct check_map_entry {
    uint64_t key;
    uint32_t index;
};

static const uint64_t NO_KEY = UINT64_MAX;

static uint64_t scatter(uint64_t key)
{
    return key * 0x9e3779b97f4a7c15;
}

static struct check_map_entry *map_probe(const check_map *map, uint64_t key)
{
    uint32_t at = scatter(key ^ key >> 29) >> 32;
    for (;; at++) {
        struct check_map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (entry->key == key || entry->key == NO_KEY)
            return entry;
    }
}

static void map_grow(check_map *map, arena *pool)
{
    check_map old = *map;
    map->capacity = old.capacity ? 4 * old.capacity : 256;
    map->entries = ARENA_ONES(pool, struct check_map_entry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key != NO_KEY)
            *map_probe(map, old.entries[i].key) = old.entries[i];
}

uint32_t *check_map_at(check_map *map, uint64_t key, arena *pool)
{
    if (map->used >= map->capacity / 4 * 3)
        map_grow(map, pool);
    struct check_map_entry *entry = map_probe(map, key);
    map->used += entry->key == NO_KEY;
    entry->key = key;
    return &entry->index;
}

checker *check_new(arena *pool, uint32_t n_blocks)
{
    checker *c = ARENA_ZERO(pool, checker, 1);
    c->pool = pool;
    while (c->blocks.len < n_blocks)
        check_add_block(c);
    return c;
}

check_block check_add_block(checker *c)
{
    VEC_PUSH(c->pool, c->blocks, {.edges = NO_ID, .destructions = NO_ID});
    return c->blocks.len - 1;
}

check_block check_add_longjmp(checker *c)
{
    check_block block = check_add_block(c);
    c->blocks.at[block].is_longjmp = true;
    return block;
}

void check_add_edge(checker *c, check_block from, check_block to)
{
    VEC_PUSH(c->pool, c->edges, {from, c->blocks.at[to].edges});
    c->blocks.at[to].edges = c->edges.len - 1;
}

void check_enter(checker *c, check_block block)
{
    c->current = block;
}

static uint64_t store_key(check_block block, check_place place)
{
    return (uint64_t)block << 32 | place / CHECK_GRANULE;
}

static uint64_t filter_bit(check_place place)
{
    return (uint64_t)1 << (scatter(place / CHECK_GRANULE) >> 58);
}

/* True if BLOCK destroys PLACE later than TIME.  */
static bool destroyed_since(const checker *c, check_block block, check_place place, uint32_t time)
{
    if (!check_is_register(place))
        return false;
    unsigned reg = (place & CHECK_BYTE_MASK) / CHECK_REGISTER_BYTES;
    unsigned granule = place % CHECK_REGISTER_BYTES / CHECK_GRANULE;
    for (uint32_t i = c->blocks.at[block].destructions; i != NO_ID;) {
        const check_destruction *d = &c->destructions.at[i];
        if (d->time > time && granule >= d->kept && (d->registers.bits[reg / 64] >> reg % 64 & 1))
            return true;
        i = d->earlier;
    }
    return false;
}

check_value check_read_after(const checker *c, check_block block, check_place place, unsigned width)
{
    unsigned start = place % CHECK_GRANULE;
    check_value value = check_incoming(place);
    uint32_t time = 0, i = NO_ID;
    if (c->blocks.at[block].stored & filter_bit(place))
        i = map_probe(&c->last_store, store_key(block, place))->index;
    for (; i != NO_ID && !time; i = c->stores.at[i].earlier) {
        const check_store *store = &c->stores.at[i];
        if (store->start > start) {
            width = store->start - start < width ? store->start - start : width;
        } else if (store->start + store->size > start) {
            value = check_slice(c, store->value, start - store->start);
            time = store->time;
        }
    }
    return destroyed_since(c, block, place, time) ? check_nothing() : check_narrow(value, width);
}

check_value check_read(const checker *c, check_place place, unsigned width)
{
    return check_read_after(c, c->current, place, width);
}

check_value check_gather_after(checker *c, check_block block, check_place place, unsigned width)
{
    check_value low = check_read_after(c, block, place, width);
    if (!low.width || low.width == width || (place + low.width) % CHECK_GRANULE == 0)
        return low;
    return check_pack(c, low, check_gather_after(c, block, place + low.width, width - low.width));
}

check_value check_gather(checker *c, check_place place, unsigned width)
{
    return check_gather_after(c, c->current, place, width);
}

static void add_writer(checker *c, check_place place)
{
    uint32_t *last = check_map_at(&c->last_writer, place / CHECK_GRANULE, c->pool);
    VEC_PUSH(c->pool, c->writers, {c->current, *last});
    *last = c->writers.len - 1;
}

void check_list_writers(const checker *c, check_place place, id_vec *blocks)
{
    uint32_t i = c->writers.len ? map_probe(&c->last_writer, place / CHECK_GRANULE)->index : NO_ID;
    for (; i != NO_ID; i = c->writers.at[i].earlier)
        VEC_PUSH(c->pool, *blocks, c->writers.at[i].block);
}

void check_write(checker *c, check_place place, unsigned size, check_value value)
{
    if (place >> CHECK_SPACE_SHIFT == CHECK_PSEUDOS)
        check_join_values(c, c->current, check_incoming(place), value);
    uint32_t *last = check_map_at(&c->last_store, store_key(c->current, place), c->pool);
    check_store store = {check_narrow(value, size), ++c->clock, *last, place % CHECK_GRANULE, size};
    check_store *previous = *last == NO_ID ? NULL : &c->stores.at[*last];
    if (previous && previous->start == store.start && previous->size <= size) {
        store.earlier = previous->earlier;
        *previous = store;
        return;
    }
    if (!previous && !check_is_register(place))
        add_writer(c, place);
    *last = c->stores.len;
    VEC_PUSH(c->pool, c->stores, store);
    c->blocks.at[c->current].stored |= filter_bit(place);
}

/* Only the last of several like calls in a block matters, so the list stays short.  */
void check_destroy(checker *c, check_registers registers, unsigned kept)
{
    uint32_t *first = &c->blocks.at[c->current].destructions;
    for (uint32_t i = *first; i != NO_ID; i = c->destructions.at[i].earlier) {
        check_destruction *d = &c->destructions.at[i];
        if (d->kept == kept && !memcmp(&d->registers, &registers, sizeof registers)) {
            d->time = ++c->clock;
            return;
        }
    }
    VEC_PUSH(c->pool, c->destructions, {registers, kept, ++c->clock, *first});
    *first = c->destructions.len - 1;
}

/* Each byte has a number, as those of a place do.  */
check_value check_fresh(checker *c)
{
    return (check_value){0, ++c->clock * CHECK_GRANULE, CHECK_FRESH, CHECK_GRANULE};
}

check_value check_widen(checker *c, check_value low)
{
    check_value wide = check_fresh(c);
    check_join_values(c, c->current, wide, low);
    *check_map_at(&c->low_part_of, wide.id, c->pool) = c->low_parts.len;
    VEC_PUSH(c->pool, c->low_parts, low);
    return wide;
}

check_value check_low_part(const checker *c, check_value value, unsigned width)
{
    bool may_have_one = value.kind == CHECK_FRESH && c->low_parts.len;
    uint32_t i = may_have_one ? map_probe(&c->low_part_of, value.id)->index : NO_ID;
    if (i == NO_ID || width > c->low_parts.at[i].width)
        return check_nothing();
    return check_narrow(check_offset(c->low_parts.at[i], value.offset), value.width);
}

static uint32_t depth_of(const checker *c, check_value value)
{
    return value.kind == CHECK_OPERATION ? c->operations.at[value.id].depth : 0;
}

check_value check_apply(checker *c, uint32_t code, check_value left, check_value right)
{
    uint32_t deeper = depth_of(c, depth_of(c, left) > depth_of(c, right) ? left : right);
    VEC_PUSH(c->pool, c->operations, {left, right, check_nothing(), code, deeper + 1});
    check_value result = {0, c->operations.len - 1, CHECK_OPERATION, CHECK_GRANULE};
    check_value simple = check_simplify(c, result);
    if (simple.kind == CHECK_SYMBOL)
        check_equate(c, result, simple);
    return result;
}

void check_equate(checker *c, check_value operation, check_value constant)
{
    c->operations.at[operation.id].constant = constant;
}

/* VALUE, with BASE in the place of the thing that it is an offset from.  */
static check_value rebase(check_value value, check_value base)
{
    return check_narrow(check_offset(base, value.offset), value.width);
}

static check_value constant_or_self(const checker *c, check_value value)
{
    if (value.kind == CHECK_OPERATION && c->operations.at[value.id].constant.width)
        return rebase(value, c->operations.at[value.id].constant);
    return value;
}

static bool is_number(check_value value)
{
    return value.kind == CHECK_SYMBOL && value.id == 0;
}

check_value check_simplify(const checker *c, check_value value)
{
    for (;;) {
        value = constant_or_self(c, value);
        if (check_is_pack(c, value) && value.width <= c->operations.at[value.id].left.width) {
            value = rebase(value, c->operations.at[value.id].left);
            continue;
        }
        if (value.kind != CHECK_OPERATION || c->operations.at[value.id].code != CHECK_ADD)
            return value;
        const check_operation *sum = &c->operations.at[value.id];
        check_value left = constant_or_self(c, sum->left), right = constant_or_self(c, sum->right);
        if (is_number(right))
            value = rebase(value, rebase(right, left));
        else if (is_number(left))
            value = rebase(value, rebase(left, right));
        else
            return value;
    }
}

check_value check_slice(const checker *c, check_value value, unsigned bytes)
{
    if (bytes == 0)
        return value;
    value = check_simplify(c, value);
    if (bytes >= value.width)
        return check_nothing();
    value.width -= bytes;
    if (is_number(value)) {
        value.offset >>= 8 * bytes;
    } else if (!value.offset && (value.kind == CHECK_INCOMING || value.kind == CHECK_FRESH)) {
        value.id += bytes;
    } else if (!value.offset && check_is_pack(c, value) &&
               bytes >= c->operations.at[value.id].left.width) {
        const check_operation *pack = &c->operations.at[value.id];
        return check_narrow(check_slice(c, pack->right, bytes - pack->left.width), value.width);
    } else {
        return check_nothing();
    }
    return value;
}

check_value check_pack(checker *c, check_value low, check_value high)
{
    if (!low.width || !high.width)
        return low;
    return check_narrow(check_apply(c, CHECK_PACK, low, high), low.width + high.width);
}

bool check_evident(check_value old_value, check_value new_value)
{
    if (old_value.width == 0)
        return true;
    uint64_t difference = old_value.offset - new_value.offset;
    return old_value.kind == new_value.kind && old_value.id == new_value.id &&
           old_value.width <= new_value.width && difference << (64 - 8 * old_value.width) == 0;
}

bool check_require(checker *c, check_value old_value, check_value new_value, uint32_t tag)
{
    if (check_evident(old_value, new_value))
        return false;
    VEC_PUSH(c->pool, c->goals, {old_value, new_value, c->current, tag, 0, 0});
    return true;
}

uint32_t check_goal_count(const checker *c)
{
    return c->goals.len;
}

void check_either(checker *c, uint32_t first, uint32_t second)
{
    if (first == second || second == c->goals.len) {
        c->goals.len = first;
        return;
    }
    c->goals.at[first].n_first = second - first;
    c->goals.at[first].n_second = c->goals.len - second;
}
