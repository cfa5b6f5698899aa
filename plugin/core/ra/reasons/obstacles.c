/* Finds what is in a bundle's way, with the registers taken as they are when it is given up.

   Each block offers its point of highest pressure and each of its clobbers.  One that leaves the
   bundle no register is worse than one that leaves a few, then the hotter is worse, and then the
   one at which more registers are lacking.  */
#include "core/ra/reasons/obstacles.h"

#include "core/ra/state/state_dump.h"
#include "core/ra/model/print.h"

/* No ordinary function reaches the base.  */
enum { BASE_BUDGET = 1000000, BUDGET_PER_STEP = 100 };

static bool uses_bank(const ra_state *s, step_id step, unsigned bank)
{
    for (access_id a = s->steps.at[step].first_access; a < s->steps.at[step + 1].first_access; a++)
        if (s->accesses.at[a].count && s->vars.at[s->accesses.at[a].var].bank == bank)
            return true;
    return false;
}

/* Of points with equal pressure, one at which the bank is in use means more to a reader.  */
static ra_point peak_between(const ra_state *s, const uint32_t *live, unsigned bank, ra_point from,
                             ra_point to)
{
    ra_point peak = from;
    for (ra_point point = from + 1; point < to; point++)
        if (live[point] > live[peak] ||
            (live[point] == live[peak] && !uses_bank(s, peak / 2, bank)))
            peak = point;
    return peak;
}

static void measure_pressure(const ra_state *s, ra_notes *notes, unsigned bank)
{
    uint32_t n_points = read_point(s->steps.len) + 1, n_blocks = s->problem->graph.n_blocks;
    uint32_t *live = notes->pressure[bank] = ARENA_ZERO(s->pool, uint32_t, n_points);
    for (var_id id = RA_REGS; id < s->vars.len; id++)
        if (s->vars.at[id].bank == bank)
            VEC_EACH (segment, s->vars.at[id].segments) {
                live[segment->from]++;
                live[segment->to]--;
            }
    for (ra_point point = 1; point < n_points; point++)
        live[point] += live[point - 1];

    ra_point *peak = notes->peak[bank] = ARENA_RAW(s->pool, ra_point, n_blocks);
    for (block_id b = 0; b < n_blocks; b++)
        peak[b] = peak_between(s, live, bank, block_from(s, b), block_to(s, b));
}

static bool clobbers(const ra_state *s, const ra_step *step)
{
    if (step->kind != STEP_INSN)
        return false;
    for (access_id a = step->first_access; a < step[1].first_access; a++)
        if (s->accesses.at[a].var < RA_REGS && s->accesses.at[a].role & RA_EARLY)
            return true;
    return s->problem->insns[step->insn].clobbers;
}

ra_notes *ra_notes_of(ra_state *s)
{
    if (s->notes)
        return s->notes;
    const cfg_graph *graph = &s->problem->graph;
    ra_notes *notes = s->notes = ARENA_ZERO(s->pool, ra_notes, 1);
    notes->order = cfg_walk(graph, s->pool);
    notes->forest = loops_find(graph, &notes->order, s->pool);
    notes->budget = BASE_BUDGET + (int64_t)BUDGET_PER_STEP * s->steps.len;
    notes->obstacles = ARENA_ZERO(s->pool, obstacle_vec, s->vars.len);
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        measure_pressure(s, notes, bank);
    notes->first_clobbering = ARENA_ZERO(s->pool, uint32_t, graph->n_blocks + 1);
    for (step_id id = 0; id < s->steps.len; id++) {
        if (clobbers(s, &s->steps.at[id]))
            VEC_PUSH(s->pool, notes->clobbering, id);
        notes->first_clobbering[s->steps.at[id].block + 1] = notes->clobbering.len;
    }
    return notes;
}

bool ra_is_worse(const ra_obstacle *a, const ra_obstacle *b)
{
    if (a->weight != b->weight)
        return a->weight > b->weight;
    return a->frequency != b->frequency ? a->frequency > b->frequency : a->shortfall > b->shortfall;
}

/* One look at one bundle.  */
typedef struct survey {
    ra_state *s;
    ra_notes *notes;
    const ra_bundle *bundle;
    bool spilled, by_choice;
    ra_obstacle worst; /* Of all that it has found.  */
    ra_reason fussy;   /* Its most demanding operand, or RA_WHY_GAPS if none demands anything.  */
} survey;

static uint32_t count_of(ra_mask regs)
{
    return (uint32_t)__builtin_popcount(regs);
}

static ra_reason find_fussy_operand(const ra_state *s, const ra_bundle *bundle)
{
    ra_reason reason = {.kind = RA_WHY_GAPS, .insn = NO_ID};
    ra_mask all = s->problem->allocatable[bundle->bank];
    uint32_t fewest = count_of(all);
    VEC_EACH (ref, bundle->refs) {
        const ra_access *access = &s->accesses.at[ref->access];
        uint32_t choices = count_of(access->starts & all);
        if (access->count > 1 && access->count > reason.needed)
            reason = (ra_reason){RA_WHY_TUPLE, .insn = s->steps.at[ref->step].insn,
                                 .needed = access->count};
        else if (reason.kind != RA_WHY_TUPLE && choices < fewest)
            reason = (ra_reason){RA_WHY_CONSTRAINT, .insn = s->steps.at[ref->step].insn,
                                 .available = choices};
        fewest = choices < fewest ? choices : fewest;
    }
    return reason;
}

static ra_obstacle obstacle_at(const survey *v, ra_point point, ra_reason_kind kind)
{
    const ra_state *s = v->s;
    const ra_bundle *bundle = v->bundle;
    ra_bundle single = {.lanes = 1, .bank = bundle->bank, .width = bundle->width};
    ra_mask left = ra_room_between(s, &single, point, point + 1).movable;
    uint32_t needed = v->notes->pressure[bundle->bank][point];
    uint32_t available = count_of(left & s->problem->allocatable[bundle->bank]);
    bool full = !(ra_room_between(s, bundle, point, point + 1).free & bundle->starts);
    const ra_step *step = &s->steps.at[point / 2];
    return (ra_obstacle){
        .reason = {(uint8_t)kind, v->by_choice, step->block, step->insn, needed, available},
        .frequency = step_frequency(s, point / 2),
        .shortfall = (int)needed - (int)available,
        .weight = full || needed > available ? LEAVES_NONE : ONLY_BUSY,
        .spilled = v->spilled};
}

/* The pressure at PEAK, which is the highest from FROM up to TO.  */
static ra_obstacle pressure_at(const survey *v, ra_point peak, ra_point from, ra_point to)
{
    block_id block = block_at(v->s, peak);
    ra_obstacle found = obstacle_at(v, peak, RA_WHY_PRESSURE);
    /* A block without code only carries on the pressure of its neighbours.  */
    if (v->s->problem->blocks[block].first_insn == v->s->problem->blocks[block].end_insn)
        found.frequency = 0;
    if (found.shortfall > 0)
        return found;
    ra_room room = ra_room_between(v->s, v->bundle, from, to);
    if (!(room.free & v->bundle->starts) && (room.movable || v->bundle->lanes != 1))
        found.weight = v->fussy.kind == RA_WHY_GAPS ? LEAVES_FEW : LEAVES_NONE;
    if (v->by_choice || v->fussy.kind == RA_WHY_GAPS) {
        found.reason.kind = v->by_choice ? RA_WHY_SAVE_COST : RA_WHY_GAPS;
    } else {
        found.reason = v->fussy;
        found.reason.block = block;
    }
    return found;
}

/* A clobber counts if it leaves the bundle no register, or takes most of them away.  */
static void weigh_clobber(const survey *v, ra_obstacle found, ra_obstacle *worst)
{
    uint32_t all = count_of(v->s->problem->allocatable[v->bundle->bank]);
    if (found.weight == ONLY_BUSY && 2 * found.reason.available < all)
        found.weight = LEAVES_FEW;
    if (found.weight == ONLY_BUSY || found.reason.available == all)
        return;
    /* It leaves enough registers, but not side by side.  */
    if (found.weight == LEAVES_NONE && found.shortfall <= 0 && v->fussy.kind == RA_WHY_TUPLE) {
        block_id block = found.reason.block;
        found.reason = v->fussy;
        found.reason.block = block;
    }
    /* Pressure at the clobber itself is the clobber's doing.  */
    if (ra_is_worse(&found, worst) ||
        (worst->reason.kind == RA_WHY_PRESSURE && worst->reason.insn == found.reason.insn &&
         found.shortfall > 0 && found.reason.available <= worst->reason.available))
        *worst = found;
}

/* No edit fits on an edge that destroys registers, so its source has to make way for it.  */
static void weigh_arrivals(const survey *v, const ra_var *var, block_id block, ra_obstacle *worst)
{
    const ra_state *s = v->s;
    step_id last = s->label_of[block + 1] - 1;
    CFG_EACH_SUCC (e, &s->problem->graph, block) {
        block_id target = s->problem->graph.edges[*e].to;
        ra_point point = write_point(s->label_of[target]);
        if (!s->problem->blocks[target].arrival || !is_live_at(var, point))
            continue;
        ra_obstacle found = obstacle_at(v, point, RA_WHY_ARRIVAL);
        found.reason.block = block;
        found.reason.insn = s->steps.at[last].insn;
        found.frequency = step_frequency(s, last);
        if (found.shortfall > 0)
            weigh_clobber(v, found, worst);
    }
}

static ra_obstacle worst_in_block(const survey *v, ra_segment part, block_id block)
{
    ra_notes *notes = v->notes;
    unsigned bank = v->bundle->bank;
    ra_point peak = notes->peak[bank][block];
    if (peak < part.from || peak >= part.to) {
        peak = peak_between(v->s, notes->pressure[bank], bank, part.from, part.to);
        notes->budget -= (part.to - part.from) / 8;
    }
    notes->budget -= 4 + notes->first_clobbering[block + 1] - notes->first_clobbering[block];
    ra_obstacle worst = pressure_at(v, peak, part.from, part.to);
    for (uint32_t i = notes->first_clobbering[block]; i < notes->first_clobbering[block + 1]; i++) {
        ra_point point = write_point(notes->clobbering.at[i]);
        if (part.from < point && point < part.to)
            weigh_clobber(v, obstacle_at(v, point, RA_WHY_CLOBBER), &worst);
    }
    if (part.to == block_to(v->s, block))
        weigh_arrivals(v, &v->s->vars.at[part.var], block, &worst);
    return worst;
}

static void index_obstacles(const ra_state *s, ra_notes *notes)
{
    uint32_t *heat = ARENA_ZERO(s->pool, uint32_t, read_point(s->steps.len));
    VEC_EACH (step, notes->clobbering)
        heat[write_point(*step)] = 1 + (uint32_t)lesser(256 * step_frequency(s, *step), 1e9f);
    notes->hottest = range_max_build(heat, read_point(s->steps.len), s->pool);
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        notes->highest[bank] =
            range_max_build(notes->pressure[bank], read_point(s->steps.len), s->pool);
}

static ra_obstacle worst_at_a_glance(const survey *v, ra_segment part)
{
    ra_notes *notes = v->notes;
    if (!notes->hottest.keys)
        index_obstacles(v->s, notes);
    ra_point peak = range_max_find(&notes->highest[v->bundle->bank], part.from, part.to);
    ra_obstacle worst = pressure_at(v, peak, part.from, part.to);
    ra_point point =
        part.from + 1 < part.to ? range_max_find(&notes->hottest, part.from + 1, part.to) : NO_ID;
    if (point != NO_ID && notes->hottest.keys[point])
        weigh_clobber(v, obstacle_at(v, point, RA_WHY_CLOBBER), &worst);
    return worst;
}

static void survey_segment(survey *v, const ra_segment *segment)
{
    ra_state *s = v->s;
    obstacle_vec *obstacles = &v->notes->obstacles[segment->var];
    loop_id loop = NO_ID;
    for (ra_point from = segment->from, to; from < segment->to; from = to) {
        block_id block = block_at(s, from);
        bool glance = v->notes->budget <= 0;
        to = !glance && block_to(s, block) < segment->to ? block_to(s, block) : segment->to;
        ra_segment part = {from, to, segment->var};
        ra_obstacle found = glance ? worst_at_a_glance(v, part) : worst_in_block(v, part, block);
        if (!v->worst.reason.kind || ra_is_worse(&found, &v->worst))
            v->worst = found;
        found.bundle = (bundle_id)(v->bundle - s->bundles.at);
        found.from = from;
        if (loop != v->notes->forest.innermost[block]) {
            VEC_PUSH(s->pool, *obstacles, found);
        } else if (ra_is_worse(&found, &VEC_LAST(*obstacles))) {
            found.from = VEC_LAST(*obstacles).from;
            VEC_LAST(*obstacles) = found;
        }
        VEC_LAST(*obstacles).to = to;
        loop = v->notes->forest.innermost[block];
    }
}

static void survey_bundle(ra_state *s, bundle_id id, bool spilled, bool by_choice)
{
    const ra_bundle *bundle = bundle_at(s, id);
    survey v = {s,       ra_notes_of(s), bundle,
                spilled, by_choice,      .fussy = find_fussy_operand(s, bundle)};
    VEC_EACH (segment, bundle->segments)
        survey_segment(&v, segment);
    if (s->host.dump) {
        ra_trace_bundle(s, id);
        fputs(spilled ? "is spilled: " : "is split: ", s->host.dump);
        ra_print_reason(s->host.dump, &v.worst.reason);
        fputc('\n', s->host.dump);
    }
}

void ra_note_spill(ra_state *s, bundle_id id, bool by_choice)
{
    survey_bundle(s, id, true, by_choice);
}

void ra_note_division(ra_state *s, bundle_id id)
{
    survey_bundle(s, id, false, ra_room_for(s, bundle_at(s, id)).free != 0);
}

void ra_note_hinted_division(ra_state *s, bundle_id id, unsigned index)
{
    const ra_bundle *bundle = bundle_at(s, id);
    bool is_fixed = false;
    VEC_EACH (ref, bundle->refs)
        is_fixed |=
            s->steps.at[ref->step].kind == STEP_COPY &&
            s->accesses.at[copy_partner(s, *ref)].var == bundle->bank * RA_BANK_SIZE + index;
    obstacle_vec *obstacles = &ra_notes_of(s)->obstacles[bundle->segments.at[0].var];
    for (uint32_t i = obstacles->len; i-- > 0 && obstacles->at[i].bundle == id;)
        if (obstacles->at[i].reason.kind == RA_WHY_SAVE_COST)
            obstacles->at[i].reason.kind = is_fixed ? RA_WHY_FIXED : RA_WHY_OVERLAP;
}

void ra_note_edit(ra_state *s, const ra_action *action)
{
    ra_notes *notes = ra_notes_of(s);
    VEC_PUSH(s->pool, notes->actions, *action);
}
