/* Tries one walk.  Where that is not enough, takes the bundles as they come: one that finds no free
   register goes to memory, and leaves an essential bundle at each step that needs one.  Only those
   evict others.  */
#include "core/ra/fast/fast.h"

#include "core/ra/assign/choose.h"
#include "core/ra/assign/wishes.h"
#include "core/ra/fast/walk.h"

static void place(ra_state *s, bundle_id id, id_vec *waiting)
{
    const ra_bundle *bundle = bundle_at(s, id);
    ra_room room = ra_room_for(s, bundle);
    if (room.free) {
        ra_accept(s, id, ra_choose(s, bundle, room.free));
    } else if (!bundle->essential) {
        bundle_id part = s->bundles.len;
        for (ra_spill(s, id, false); part < s->bundles.len; part++)
            VEC_PUSH(s->pool, *waiting, part);
    } else if (!ra_try_evict(s, id, room.movable, waiting)) {
        ra_give_up(s, id);
    }
}

static void assign_in_order(ra_state *s)
{
    id_vec waiting = {0};
    ra_note_wishes(s);
    for (bundle_id id = 0, end = s->bundles.len; id < end && !ra_is_stuck(s); id++)
        for (place(s, id, &waiting); waiting.len && !ra_is_stuck(s);)
            place(s, VEC_POP(waiting), &waiting);
    ra_end_phase(s, PHASE_ASSIGN);
}

void ra_allocate_fast(const ra_problem *problem, ra_answer *answer, ra_host *host)
{
    (void)problem;
    (void)answer;
    ra_state *s = ra_state_of(host);
    ra_select(s);
    if (ra_is_stuck(s) || ra_walk(s))
        return;
    s->retreats |= RA_RETREAT_TO_RANGES;
    ra_prepare(s, false);
    assign_in_order(s);
    if (!ra_is_stuck(s))
        ra_resolve(s);
}
