/* Finds what is in a piece's way, with the registers taken as they are when it is given up.

   Each block offers its point of highest pressure and each of its clobbers.  One that leaves the
   piece no register is worse than one that leaves a few, then the hotter is worse, and then the one
   at which more registers are lacking.  */
#include "core/explain/notes.h"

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
    uint32_t n_points = read_point(s->steps.len) + 1, n_blocks = s->fn->graph.n_blocks;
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
    return s->fn->insns[step->insn].clobbers;
}

ra_notes *ra_notes_of(ra_state *s)
{
    if (s->notes)
        return s->notes;
    const cfg_graph *graph = &s->fn->graph;
    ra_notes *notes = s->notes = ARENA_ZERO(s->pool, ra_notes, 1);
    notes->order = cfg_walk(graph, s->pool);
    notes->forest = loops_find(graph, &notes->order, s->pool);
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

/* One look at one piece.  */
typedef struct survey {
    ra_state *s;
    const ra_notes *notes;
    const ra_piece *piece;
    bool spilled, by_choice;
    why_reason fussy; /* Its most demanding operand, or WHY_GAPS if none demands anything.  */
} survey;

static uint32_t count_of(ra_mask regs)
{
    return (uint32_t)__builtin_popcount(regs);
}

static why_reason find_fussy_operand(const ra_state *s, const ra_piece *piece)
{
    why_reason reason = {.kind = WHY_GAPS, .insn = NO_ID};
    ra_mask all = s->fn->allocatable[piece->bank];
    uint32_t fewest = count_of(all);
    VEC_EACH (ref, piece->refs) {
        const ra_access *access = &s->accesses.at[ref->access];
        uint32_t choices = count_of(access->starts & all);
        if (access->count > 1 && access->count > reason.needed)
            reason = (why_reason){WHY_TUPLE, 0, s->steps.at[ref->step].insn, access->count, 0, 0};
        else if (reason.kind != WHY_TUPLE && choices < fewest)
            reason = (why_reason){WHY_CONSTRAINT, 0, s->steps.at[ref->step].insn, 0, choices, 0};
        fewest = choices < fewest ? choices : fewest;
    }
    return reason;
}

static ra_obstacle obstacle_at(const survey *v, ra_point point, why_kind kind)
{
    const ra_state *s = v->s;
    const ra_piece *piece = v->piece;
    ra_piece single = {.lanes = 1, .bank = piece->bank, .width = piece->width};
    ra_mask left = ra_room_between(s, &single, point, point + 1).movable;
    uint32_t needed = v->notes->pressure[piece->bank][point];
    uint32_t available = count_of(left & s->fn->allocatable[piece->bank]);
    bool full = !(ra_room_between(s, piece, point, point + 1).free & piece->starts);
    const ra_step *step = &s->steps.at[point / 2];
    return (ra_obstacle){.reason = {kind, step->block, step->insn, needed, available, v->by_choice},
                         .frequency = step_frequency(s, point / 2),
                         .shortfall = (int)needed - (int)available,
                         .weight = full || needed > available ? LEAVES_NONE : ONLY_BUSY,
                         .spilled = v->spilled};
}

static ra_obstacle pressure_between(const survey *v, block_id block, ra_point from, ra_point to)
{
    const uint32_t *live = v->notes->pressure[v->piece->bank];
    ra_point peak = v->notes->peak[v->piece->bank][block];
    if (peak < from || peak >= to)
        peak = peak_between(v->s, live, v->piece->bank, from, to);
    ra_obstacle found = obstacle_at(v, peak, WHY_PRESSURE);
    /* A block without code only carries on the pressure of its neighbours.  */
    if (v->s->fn->blocks[block].first_insn == v->s->fn->blocks[block].end_insn)
        found.frequency = 0;
    if (found.shortfall > 0)
        return found;
    ra_room room = ra_room_between(v->s, v->piece, from, to);
    if (!(room.free & v->piece->starts) && (room.movable || v->piece->lanes != 1))
        found.weight = v->fussy.kind == WHY_GAPS ? LEAVES_FEW : LEAVES_NONE;
    if (v->by_choice || v->fussy.kind == WHY_GAPS) {
        found.reason.kind = v->by_choice ? WHY_SAVE_COST : WHY_GAPS;
    } else {
        found.reason = v->fussy;
        found.reason.block = block;
    }
    return found;
}

/* A clobber counts if it leaves the piece no register, or takes most of them away.  */
static void weigh_clobber(const survey *v, ra_obstacle found, ra_obstacle *worst)
{
    uint32_t all = count_of(v->s->fn->allocatable[v->piece->bank]);
    if (found.weight == ONLY_BUSY && 2 * found.reason.available < all)
        found.weight = LEAVES_FEW;
    if (found.weight == ONLY_BUSY || found.reason.available == all)
        return;
    /* Pressure at the clobber itself is the clobber's doing.  */
    if (ra_is_worse(&found, worst) ||
        (worst->reason.kind == WHY_PRESSURE && worst->reason.insn == found.reason.insn &&
         found.shortfall > 0 && found.reason.available <= worst->reason.available))
        *worst = found;
}

/* No edit fits on an edge that destroys registers, so its source has to make way for it.  */
static void weigh_arrivals(const survey *v, const ra_var *var, block_id block, ra_obstacle *worst)
{
    const ra_state *s = v->s;
    step_id last = s->label_of[block + 1] - 1;
    CFG_EACH_SUCC (e, &s->fn->graph, block) {
        block_id target = s->fn->graph.edges[*e].to;
        ra_point point = write_point(s->label_of[target]);
        if (!s->fn->blocks[target].arrival || !is_live_at(var, point))
            continue;
        ra_obstacle found = obstacle_at(v, point, WHY_ARRIVAL);
        found.reason.block = block;
        found.reason.insn = s->steps.at[last].insn;
        found.frequency = step_frequency(s, last);
        if (found.shortfall > 0)
            weigh_clobber(v, found, worst);
    }
}

static ra_obstacle worst_in_block(const survey *v, ra_segment part, block_id block)
{
    const ra_notes *notes = v->notes;
    ra_obstacle worst = pressure_between(v, block, part.from, part.to);
    for (uint32_t i = notes->first_clobbering[block]; i < notes->first_clobbering[block + 1]; i++) {
        ra_point point = write_point(notes->clobbering.at[i]);
        if (part.from < point && point < part.to)
            weigh_clobber(v, obstacle_at(v, point, WHY_CLOBBER), &worst);
    }
    if (part.to == block_to(v->s, block))
        weigh_arrivals(v, &v->s->vars.at[part.var], block, &worst);
    return worst;
}

static void survey_segment(const survey *v, const ra_segment *segment)
{
    ra_state *s = v->s;
    obstacle_vec *obstacles = &v->notes->obstacles[segment->var];
    loop_id loop = NO_ID;
    for (ra_point from = segment->from, to; from < segment->to; from = to) {
        block_id block = block_at(s, from);
        to = block_to(s, block) < segment->to ? block_to(s, block) : segment->to;
        ra_obstacle found = worst_in_block(v, (ra_segment){from, to, segment->var}, block);
        found.piece = (piece_id)(v->piece - s->pieces.at);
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

static void survey_piece(ra_state *s, piece_id id, bool spilled, bool by_choice)
{
    const ra_piece *piece = piece_at(s, id);
    survey v = {s, ra_notes_of(s), piece, spilled, by_choice, find_fussy_operand(s, piece)};
    VEC_EACH (segment, piece->segments)
        survey_segment(&v, segment);
}

void ra_note_spill(ra_state *s, piece_id id, ra_cause cause)
{
    survey_piece(s, id, true, cause == CAUSE_SAVE_COST);
}

void ra_note_division(ra_state *s, piece_id id)
{
    survey_piece(s, id, false, ra_room_for(s, piece_at(s, id)).free != 0);
}

void ra_note_edit(ra_state *s, const ra_action *action)
{
    ra_notes *notes = ra_notes_of(s);
    VEC_PUSH(s->pool, notes->actions, *action);
}
