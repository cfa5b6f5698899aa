#include "core/frame/reach.h"

#include <stdlib.h>

/* `addvl' counts whole vectors, within these limits.  */
enum { VECTOR = 16, MOST_VECTORS = 31, LEAST_VECTORS = -32 };

/* The reach of an unscaled offset.  */
enum { NEAR = 256 };

stack_offset stack_first_addend(stack_offset offset)
{
    int64_t size = llabs(offset.fixed), step = offset.scalable;
    if (size)
        return (stack_offset){
            (offset.fixed < 0 ? -1 : 1) * (size > ADD_MASK ? size & ~(int64_t)ADD_MASK : size), 0};
    if (step % VECTOR)
        return (stack_offset){0, step % VECTOR};
    int64_t vectors = step / VECTOR;
    vectors = vectors > MOST_VECTORS    ? MOST_VECTORS
              : vectors < LEAST_VECTORS ? LEAST_VECTORS
                                        : vectors;
    return (stack_offset){0, vectors * VECTOR};
}

stack_offset stack_anchor_for(stack_reach_test *reaches, stack_access access, stack_offset offset)
{
    const int64_t anchors[] = {offset.fixed & ~(int64_t)ADD_MASK, offset.fixed & -(int64_t)NEAR,
                               offset.fixed};
    for (size_t i = 0; i < sizeof anchors / sizeof *anchors; i++)
        if (anchors[i] &&
            reaches(access, (stack_offset){offset.fixed - anchors[i], offset.scalable}))
            return (stack_offset){anchors[i], 0};
    return offset;
}

static stack_offset offset_of(const stack_insn *insn, uint32_t index)
{
    const stack_site *site = &insn->sites[index];
    return stack_plus(site->offset, site->in_arguments ? insn->arguments : insn->locals, 1);
}

static stack_access access_of(const stack_insn *insn, uint32_t index)
{
    stack_access access = insn->sites[index].access;
    access.alternative = insn->alternative;
    return access;
}

/* True if ANCHOR serves the sites FIRST up to END.  */
static bool serves(const stack_insn *insn, uint32_t first, uint32_t end, stack_offset anchor)
{
    for (uint32_t i = first; i < end; i++)
        if (insn->sites[i].access.operand &&
            !insn->reaches(access_of(insn, i), stack_plus(offset_of(insn, i), anchor, -1)))
            return false;
    return true;
}

bool stack_is_near(const stack_insn *insn)
{
    return serves(insn, 0, insn->count, (stack_offset){0});
}

/* The two halves of a pair must share their register, so one anchor for all is tried first.  */
bool stack_find_routes(const stack_insn *insn, ra_mask spare, stack_route *routes)
{
    for (uint32_t i = 0; i < insn->count; i++) {
        if (!insn->sites[i].access.operand)
            continue;
        uint32_t k = 0;
        while (k < i && !(routes[k].sets_up && serves(insn, i, i + 1, routes[k].anchor)))
            k++;
        if (k < i) {
            routes[i] = (stack_route){routes[k].reg, false, routes[k].anchor};
            continue;
        }
        if (!spare)
            return false;
        stack_offset round =
            stack_anchor_for(insn->reaches, access_of(insn, i), offset_of(insn, i));
        routes[i] = (stack_route){(ra_reg)__builtin_ctz(spare), true,
                                  serves(insn, i, insn->count, round) ? round : offset_of(insn, i)};
        spare &= spare - 1;
    }
    return true;
}

static bool lacks_route(const stack_insn *insn, const stack_route *routes, uint32_t site)
{
    return routes[site].reg == RA_NO_REG && !serves(insn, site, site + 1, (stack_offset){0});
}

static unsigned count_served(const stack_insn *insn, const stack_route *routes, stack_offset anchor)
{
    unsigned count = 0;
    for (uint32_t i = 0; i < insn->count; i++)
        count += lacks_route(insn, routes, i) && serves(insn, i, i + 1, anchor);
    return count;
}

/* Of the anchors that serve SITE, one that serves the most others too.  */
static stack_offset best_anchor(const stack_insn *insn, const stack_route *routes, uint32_t site)
{
    stack_offset best =
        stack_anchor_for(insn->reaches, access_of(insn, site), offset_of(insn, site));
    for (uint32_t i = 0; i < insn->count; i++)
        for (int64_t above = 0; above <= NEAR; above += NEAR) {
            stack_offset anchor = stack_plus(offset_of(insn, i), (stack_offset){above, 0}, 1);
            if (serves(insn, site, site + 1, anchor) &&
                count_served(insn, routes, anchor) > count_served(insn, routes, best))
                best = anchor;
        }
    return best;
}

/* Most offsets reach upwards, so the lowest site that is left goes first.  */
void stack_share_anchors(const stack_insn *insn, stack_route *routes)
{
    for (uint32_t i = 0; i < insn->count; i++)
        routes[i] = (stack_route){.reg = RA_NO_REG};
    for (ra_reg number = 0;; number++) {
        uint32_t lowest = NO_ID;
        for (uint32_t i = 0; i < insn->count; i++)
            if (lacks_route(insn, routes, i) &&
                (lowest == NO_ID || offset_of(insn, i).fixed < offset_of(insn, lowest).fixed))
                lowest = i;
        if (lowest == NO_ID)
            return;
        stack_route route = {number, true, best_anchor(insn, routes, lowest)};
        for (uint32_t i = 0; i < insn->count; i++)
            if (i == lowest ||
                (lacks_route(insn, routes, i) && serves(insn, i, i + 1, route.anchor))) {
                routes[i] = route;
                route.sets_up = false;
            }
    }
}
