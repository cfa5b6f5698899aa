/* Counts how many registers of each pool hold each datum, at each checkpoint.

   place      Where a datum can be: a hard register that its web names, any other register that
              needs no save, any that needs one, or memory.  Memory is also whatever else can keep
              a datum but serves no use of it, such as another bank.
   checkpoint A point at which the counts are variables, and no pool holds more than it has: the
              ends of a block, a call, a use in a hard register, and where the data are many.

   Between two checkpoints of a block a count rises only by what an instruction makes or by an edit,
   which is paid for.  It may fall for nothing, but a datum that is no constant stays somewhere.  */
#include "tools/bound/relaxation.h"

#include <stdlib.h>

#include "core/ra/model/score.h"
#include "tools/bound/demands.h"

/* The places that follow the hard registers.  */
enum { UNSAVED = RA_REGS, SAVED = UNSAVED + RA_BANKS, MEMORY = SAVED + RA_BANKS };

/* The prices of saves are rounded down to so many steps.  */
enum { SAVE_LEVELS = 64 };

/* A model that is too large first takes fewer checkpoints, and then leaves out its coldest blocks.  */
enum { WIDEST_GAP_FIRST = 8, WIDEST_GAP = 1 << 16 };
static const double share_of_blocks_kept = 0.8;

/* How often a place holds a datum now: the last checkpoint, and all that has happened since.  */
typedef struct holding {
    uint8_t place;
    variable_id edits; /* Since that checkpoint, or NO_ID.  */
    VEC(program_term) terms;
} holding;

typedef struct datum_state {
    VEC(holding) holdings;
    /* Of a constant that is dearer to make than to move: whether it is anywhere.  Making it pays the
       difference.  */
    holding made;
    /* Of any other datum: whether it is in a register.  Loading it pays the difference.  */
    holding loaded;
    uint8_t ready_in; /* Banks that are known to hold it between them, or 0.  */
} datum_state;

/* What is the same for all the sizes of model that are tried.  */
typedef struct setting {
    const ra_problem *problem;
    bound_demands found;
    ra_mask unsaved[RA_BANKS], saved[RA_BANKS];
    uint8_t *save_level[RA_BANKS]; /* By block.  */
    uint32_t *heat_rank;           /* By block: 0 for the hottest.  */
} setting;

typedef struct builder {
    const setting *s;
    arena *pool;
    program *p;
    uint32_t gap;      /* The fewest steps from one checkpoint for crowding to the next.  */
    uint32_t n_blocks; /* So many of the hottest are in the model.  */
    datum_state *states, *arrivals;               /* By datum.  */
    variable_id saves[RA_BANKS][SAVE_LEVELS + 1]; /* How many registers pay at least each level.  */
    block_id block;
    uint32_t step;
    id_vec live;
    variable_id first_way; /* Of the step in hand.  The others follow.  */
    uint32_t last_checkpoint;
    bool has_grown; /* Something was made since then.  */
} builder;

static unsigned bank_of_place(unsigned place)
{
    return place < RA_REGS ? place / RA_BANK_SIZE : (place - UNSAVED) % RA_BANKS;
}

static ra_mask regs_of_place(const setting *s, unsigned place)
{
    if (place < RA_REGS)
        return 1U << place % RA_BANK_SIZE;
    return (place < SAVED ? s->unsaved : s->saved)[bank_of_place(place)];
}

static const bound_datum *datum_at(const builder *b, datum_id id)
{
    return &b->s->found.data.at[id];
}

static bool is_modelled(const builder *b, block_id block)
{
    return b->s->heat_rank[block] < b->n_blocks;
}

static float dearest_load(const ra_costs *costs)
{
    float most = 0;
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        most = costs->load[bank] > most ? costs->load[bank] : most;
    return most;
}

/* What making a datum costs beyond any edit_price.  */
static double surcharge(const builder *b, datum_id id)
{
    const ra_problem *problem = b->s->problem;
    insn_id constant = datum_at(b, id)->constant;
    float more =
        constant == NO_ID ? 0 : ra_remat_cost(problem, constant) - dearest_load(problem->costs);
    return more > 0 ? more : 0;
}

/* The cheapest way into a register of BANK from outside it.  */
static float entry_price(const ra_costs *costs, unsigned bank)
{
    float least = costs->load[bank];
    for (unsigned from = 0; from < RA_BANKS; from++)
        least = from == bank ? least : lesser(least, costs->move[bank][from]);
    return least;
}

/* What bringing a datum back from memory costs beyond its edit_price.  */
static double load_surcharge(const builder *b, datum_id id)
{
    const ra_costs *costs = b->s->problem->costs;
    float more = datum_at(b, id)->constant == NO_ID ? dearest_load(costs) : 0;
    MASK_EACH (bank, datum_at(b, id)->web->banks)
        more = lesser(more, entry_price(costs, bank) - costs->move[bank][bank]);
    return more > 0 ? more : 0;
}

/* The cheapest edit that can put a datum in PLACE.  Memory is also other banks.  */
static double edit_price(const builder *b, datum_id id, unsigned place)
{
    const ra_problem *problem = b->s->problem;
    const ra_costs *costs = problem->costs;
    insn_id constant = datum_at(b, id)->constant;
    float least = constant == NO_ID ? dearest_load(costs) : ra_remat_cost(problem, constant);
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        if (place == MEMORY)
            least = lesser(least, lesser(costs->store[bank], entry_price(costs, bank)));
        else if (bank == bank_of_place(place))
            least = lesser(least, lesser(costs->move[bank][bank], entry_price(costs, bank)));
    return (double)least * problem->blocks[b->block].frequency;
}

static void add_term(builder *b, holding *h, int factor, variable_id variable)
{
    VEC_PUSH(b->pool, h->terms, {variable, factor});
}

static void add_holding(builder *b, int sign, const holding *h)
{
    VEC_EACH (term, h->terms)
        program_add(b->p, sign * term->factor, term->variable);
}

static void set_holding(builder *b, holding *h, variable_id count)
{
    *h = (holding){h->place, .edits = NO_ID};
    if (count != NO_ID)
        add_term(b, h, 1, count);
}

static void allow_edits(builder *b, datum_id id, holding *h)
{
    if (h->edits == NO_ID) {
        h->edits = program_variable(b->p, edit_price(b, id, h->place));
        add_term(b, h, 1, h->edits);
    }
}

static void allow_rise(builder *b, holding *h, double price)
{
    if (h->edits == NO_ID && price) {
        h->edits = program_variable(b->p, price * b->s->problem->blocks[b->block].frequency);
        add_term(b, h, 1, h->edits);
    }
}

static void allow_surcharges(builder *b, datum_id id)
{
    allow_rise(b, &b->states[id].made, surcharge(b, id));
    allow_rise(b, &b->states[id].loaded, load_surcharge(b, id));
}

static void add_place(builder *b, datum_state *state, unsigned place)
{
    if (place == MEMORY || regs_of_place(b->s, place))
        VEC_PUSH(b->pool, state->holdings, {(uint8_t)place, .edits = NO_ID});
}

/* The datum is nowhere at first.  */
static void bring_to_life(builder *b, datum_id id)
{
    const bound_web *web = datum_at(b, id)->web;
    MASK_EACH (bank, web->banks) {
        MASK_EACH (index, web->hard[bank])
            add_place(b, &b->states[id], bank * RA_BANK_SIZE + index);
        add_place(b, &b->states[id], UNSAVED + bank);
        add_place(b, &b->states[id], SAVED + bank);
    }
    add_place(b, &b->states[id], MEMORY);
    set_holding(b, &b->states[id].made, NO_ID);
    set_holding(b, &b->states[id].loaded, NO_ID);
    VEC_PUSH(b->pool, b->live, id);
}

/* Makes a variable of what H holds now, which may be less than it could.  */
static void settle(builder *b, holding *h)
{
    variable_id count = program_variable(b->p, 0);
    program_add(b->p, 1, count);
    add_holding(b, -1, h);
    program_at_most(b->p, 0);
    set_holding(b, h, count);
}

/* A datum is always somewhere.  A constant need not be, and is then no longer made.  */
static void require_somewhere(builder *b, datum_id id)
{
    bool is_constant = datum_at(b, id)->constant != NO_ID;
    if (load_surcharge(b, id)) {
        settle(b, &b->states[id].loaded);
        add_holding(b, 1, &b->states[id].loaded);
        VEC_EACH (h, b->states[id].holdings)
            if (h->place != MEMORY)
                add_holding(b, -1, h);
        program_at_most(b->p, 0);
    }
    if (is_constant && !surcharge(b, id))
        return;
    if (is_constant) {
        settle(b, &b->states[id].made);
        add_holding(b, 1, &b->states[id].made);
    }
    VEC_EACH (h, b->states[id].holdings)
        add_holding(b, -1, h);
    program_at_most(b->p, is_constant ? 0 : -1);
}

/* Adds to the row what PLACE holds, and with WITH_HARD the hard registers of its bank too.  */
static void add_occupants(builder *b, unsigned place, bool with_hard)
{
    VEC_EACH (id, b->live)
        VEC_EACH (h, b->states[*id].holdings)
            if (h->place == place || (with_hard && h->place < RA_REGS &&
                                      bank_of_place(h->place) == bank_of_place(place)))
                add_holding(b, 1, h);
}

static void limit_pools(builder *b)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        ra_mask hard = 0;
        VEC_EACH (id, b->live)
            hard |= datum_at(b, *id)->web->hard[bank];
        MASK_EACH (index, hard) {
            add_occupants(b, bank * RA_BANK_SIZE + index, false);
            program_at_most(b->p, 1);
        }
        add_occupants(b, UNSAVED + bank, true);
        program_at_most(b->p, __builtin_popcount(b->s->unsaved[bank]));
        add_occupants(b, SAVED + bank, false);
        program_add(b->p, -1, b->saves[bank][b->s->save_level[bank][b->block]]);
        program_at_most(b->p, 0);
    }
}

static void add_checkpoint(builder *b, uint32_t step)
{
    VEC_EACH (id, b->live) {
        b->states[*id].ready_in = 0;
        VEC_EACH (h, b->states[*id].holdings) {
            allow_edits(b, *id, h);
            settle(b, h);
        }
        allow_surcharges(b, *id);
        require_somewhere(b, *id);
    }
    limit_pools(b);
    b->last_checkpoint = step;
    b->has_grown = false;
}

static void clobber_pool(builder *b, unsigned place, ra_mask clobbered)
{
    ra_mask regs = regs_of_place(b->s, place);
    if (!(regs & clobbered))
        return;
    VEC_EACH (id, b->live)
        VEC_EACH (h, b->states[*id].holdings)
            if (h->place == place && regs & ~clobbered)
                settle(b, h);
            else if (h->place == place)
                set_holding(b, h, NO_ID);
    add_occupants(b, place, false);
    program_at_most(b->p, __builtin_popcount(regs & ~clobbered));
}

/* A call's own outputs, such as the link register, are destroyed as well.  */
static void clobber(builder *b, const bound_step *step)
{
    ra_mask clobbered[RA_BANKS];
    memcpy(clobbered, step->clobbered, sizeof clobbered);
    for (uint32_t i = step->first_demand; i < step->end_demand; i++) {
        const bound_demand *d = &b->s->found.demands.at[i];
        if (d->kind == DEMAND_MAKE && d->reg != RA_NO_REG)
            clobbered[d->reg / RA_BANK_SIZE] |= 1U << d->reg % RA_BANK_SIZE;
    }
    for (unsigned place = 0; place < MEMORY; place++)
        clobber_pool(b, place, clobbered[bank_of_place(place)]);
    VEC_EACH (id, b->live) {
        b->states[*id].ready_in = 0;
        require_somewhere(b, *id);
    }
}

static bool suits(const bound_demand *d, const holding *h)
{
    if (d->reg != RA_NO_REG || h->place == MEMORY)
        return h->place == d->reg;
    return d->banks >> bank_of_place(h->place) & 1;
}

static const bound_step *step_of(const builder *b)
{
    return &b->s->found.steps.at[b->step];
}

/* Exactly one way is taken.  */
static void choose_way(builder *b)
{
    b->first_way = b->p->costs.len;
    VEC_EACH (way, step_of(b)->ways)
        program_variable(b->p, way->penalty);
    for (int sign = -1; sign <= 1; sign += 2) {
        for (uint32_t i = 0; i < step_of(b)->ways.len; i++)
            program_add(b->p, sign, b->first_way + i);
        program_at_most(b->p, sign);
    }
}

/* Adds to the row the ways that confine D to BANKS.  */
static void add_ways_within(builder *b, const bound_demand *d, unsigned banks)
{
    const bound_step *step = step_of(b);
    for (uint32_t i = 0; i < step->ways.len; i++)
        if (!(step->ways.at[i].banks[d - b->s->found.demands.at - step->first_demand] & ~banks))
            program_add(b->p, 1, b->first_way + i);
}

/* True if D may be in several banks, and which depends on the way.  */
static bool depends_on_way(const builder *b, const bound_demand *d)
{
    return step_of(b)->ways.len && d->banks & (d->banks - 1);
}

/* One of the places that suit D gains or loses the datum.  */
static void change_one_place(builder *b, const bound_demand *d, int change)
{
    datum_state *state = &b->states[d->datum];
    VEC_EACH (h, state->holdings)
        if (suits(d, h)) {
            variable_id chosen = program_variable(b->p, 0);
            add_term(b, h, change, chosen);
            program_add(b->p, change, chosen);
        }
    program_at_most(b->p, change);
    state->ready_in = 0;
    /* It is in no bank but those that the way allows.  */
    MASK_EACH (bank, depends_on_way(b, d) ? d->banks : 0) {
        VEC_EACH (h, state->holdings)
            if (suits(d, h) && bank_of_place(h->place) == bank)
                program_add(b->p, 1, VEC_LAST(h->terms).variable);
        add_ways_within(b, d, d->banks & ~(1U << bank));
        program_at_most(b->p, 1);
    }
    VEC_EACH (h, state->holdings)
        if (change < 0 && suits(d, h)) {
            add_holding(b, -1, h);
            program_at_most(b->p, 0);
        }
}

static void use(builder *b, const bound_demand *d, bool at_checkpoint)
{
    datum_state *state = &b->states[d->datum];
    if (state->ready_in && !(state->ready_in & ~d->banks) && !depends_on_way(b, d))
        return;
    VEC_EACH (h, state->holdings)
        if (suits(d, h)) {
            if (!at_checkpoint)
                allow_edits(b, d->datum, h);
            add_holding(b, -1, h);
        }
    program_at_most(b->p, -1);
    state->ready_in = d->banks;
    if (surcharge(b, d->datum) || load_surcharge(b, d->datum)) {
        allow_surcharges(b, d->datum);
        add_holding(b, -1, surcharge(b, d->datum) ? &state->made : &state->loaded);
        program_at_most(b->p, -1);
    }
    MASK_EACH (bank, depends_on_way(b, d) ? d->banks : 0) {
        VEC_EACH (h, state->holdings)
            if (suits(d, h) && bank_of_place(h->place) == bank)
                add_holding(b, -1, h);
        add_ways_within(b, d, 1U << bank);
        program_at_most(b->p, 0);
    }
}

static void make(builder *b, const bound_demand *d)
{
    if (!b->states[d->datum].holdings.len)
        bring_to_life(b, d->datum);
    change_one_place(b, d, 1);
    if (load_surcharge(b, d->datum))
        set_holding(b, &b->states[d->datum].loaded, program_variable(b->p, 0));
    b->has_grown = true;
}

static void bury(builder *b, uint32_t step)
{
    uint32_t kept = 0;
    VEC_EACH (id, b->live)
        if (datum_at(b, *id)->last_step > step)
            b->live.at[kept++] = *id;
    b->live.len = kept;
}

static bool is_crowded(const builder *b)
{
    int counts[RA_BANKS] = {0};
    VEC_EACH (id, b->live)
        counts[datum_at(b, *id)->web->home]++;
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        if (counts[bank] > __builtin_popcount(b->s->unsaved[bank]))
            return true;
    return false;
}

/* The data are most just before one of them dies.  */
static bool wants_checkpoint(const builder *b, uint32_t index)
{
    const bound_step *step = &b->s->found.steps.at[index];
    bool ends_one = false;
    for (uint32_t i = step->first_demand; i < step->end_demand; i++) {
        const bound_demand *d = &b->s->found.demands.at[i];
        if (d->kind != DEMAND_MAKE && d->reg != RA_NO_REG)
            return true;
        ends_one |= d->kind != DEMAND_MAKE && datum_at(b, d->datum)->last_step == index;
    }
    return step->has_clobbers ||
           (ends_one && b->has_grown && index - b->last_checkpoint >= b->gap && is_crowded(b));
}

static void run_step(builder *b, uint32_t index)
{
    const bound_block *block = &b->s->found.blocks[b->block];
    const bound_step *step = &b->s->found.steps.at[index];
    const bound_demand *demands = b->s->found.demands.at;
    bool checkpoint =
        index + 1 == block->end_step || (index != block->first_step && wants_checkpoint(b, index));
    if (checkpoint)
        add_checkpoint(b, index);
    b->step = index;
    choose_way(b);
    for (uint32_t i = step->first_demand; i < step->end_demand; i++)
        if (demands[i].kind != DEMAND_MAKE)
            use(b, &demands[i], checkpoint);
    for (uint32_t i = step->first_demand; i < step->end_demand; i++)
        if (demands[i].kind == DEMAND_USE_UP)
            change_one_place(b, &demands[i], -1);
    bury(b, index);
    if (step->has_clobbers)
        clobber(b, step);
    for (uint32_t i = step->first_demand; i < step->end_demand; i++)
        if (demands[i].kind == DEMAND_MAKE && datum_at(b, demands[i].datum)->last_step > index)
            make(b, &demands[i]);
}

/* The datum of which ID is the only heir, if its block has one way in and that is modelled.  */
static datum_id sole_source(const builder *b, datum_id id)
{
    const cfg_graph *graph = &b->s->problem->graph;
    const bound_block *block = &b->s->found.blocks[b->block];
    if (cfg_n_preds(graph, b->block) != 1)
        return NO_ID;
    edge_id edge = graph->preds[graph->pred_start[b->block]];
    const datum_id *sources = b->s->found.sources[edge];
    unsigned heirs = 0;
    for (datum_id other = block->first_datum; other < block->end_incoming; other++)
        heirs += sources[other - block->first_datum] == sources[id - block->first_datum];
    return heirs == 1 && is_modelled(b, graph->edges[edge].from) ? sources[id - block->first_datum]
                                                                 : NO_ID;
}

/* Only constants come into the entry, and they are nowhere.  */
static void arrive(builder *b)
{
    const bound_block *block = &b->s->found.blocks[b->block];
    b->live.len = 0;
    for (datum_id id = block->first_datum; id < block->end_incoming; id++) {
        bring_to_life(b, id);
        datum_id source = sole_source(b, id);
        for (uint32_t i = 0; b->block && i < b->states[id].holdings.len; i++) {
            holding *h = &b->states[id].holdings.at[i];
            if (source == NO_ID) {
                set_holding(b, h, program_variable(b->p, 0));
                VEC_PUSH(b->pool, b->arrivals[id].holdings, *h);
            } else {
                VEC_EACH (term, b->states[source].holdings.at[i].terms)
                    add_term(b, h, term->factor, term->variable);
            }
        }
        if (b->block && surcharge(b, id)) {
            set_holding(b, &b->states[id].made, program_variable(b->p, 0));
            b->arrivals[id].made = b->states[id].made;
        }
        if (load_surcharge(b, id)) {
            set_holding(b, &b->states[id].loaded, program_variable(b->p, 0));
            b->arrivals[id].loaded = b->states[id].loaded;
        }
        if (source == NO_ID)
            require_somewhere(b, id);
    }
    if (b->block)
        limit_pools(b);
    b->last_checkpoint = block->first_step;
    b->has_grown = true;
}

/* Data that are one at the source of an edge and several at its target share out its registers.  */
static void join(builder *b, edge_id edge)
{
    const bound_block *to = &b->s->found.blocks[b->s->problem->graph.edges[edge].to];
    const datum_id *sources = b->s->found.sources[edge];
    const datum_state *arrivals = b->arrivals + to->first_datum;
    uint32_t count = to->end_incoming - to->first_datum;
    for (uint32_t first = 0; first < count; first++) {
        uint32_t earlier = 0;
        while (sources[earlier] != sources[first])
            earlier++;
        if (sources[first] != NO_ID && surcharge(b, sources[first])) {
            add_holding(b, 1, &arrivals[first].made);
            add_holding(b, -1, &b->states[sources[first]].made);
            program_at_most(b->p, surcharge(b, to->first_datum + first) ? 0 : -1);
        }
        if (sources[first] == NO_ID)
            continue;
        if (load_surcharge(b, sources[first]) && load_surcharge(b, to->first_datum + first)) {
            add_holding(b, 1, &arrivals[first].loaded);
            add_holding(b, -1, &b->states[sources[first]].loaded);
            program_at_most(b->p, 0);
        }
        for (uint32_t i = 0; i < arrivals[first].holdings.len; i++) {
            const holding *from = &b->states[sources[first]].holdings.at[i];
            if (earlier != first && from->place != MEMORY)
                continue;
            /* A second copy in another bank is cheaper than the first, so memory is shared.  */
            for (uint32_t heir = first; heir < (from->place == MEMORY ? first + 1 : count); heir++)
                if (sources[heir] == sources[first])
                    add_holding(b, 1, &arrivals[heir].holdings.at[i]);
            add_holding(b, -1, from);
            program_at_most(b->p, 0);
        }
    }
}

static void count_saves(builder *b)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        const uint8_t *levels = b->s->save_level[bank];
        bool occurs[SAVE_LEVELS + 1] = {true};
        for (block_id block = 0; block < b->s->problem->graph.n_blocks; block++)
            occurs[levels[block]] = true;
        double step = (double)b->s->problem->costs->save[bank] / SAVE_LEVELS;
        for (unsigned level = 0, below = 0; level <= SAVE_LEVELS; level++) {
            if (!occurs[level])
                continue;
            b->saves[bank][level] = program_variable(b->p, (level - below) * step);
            program_add(b->p, 1, b->saves[bank][level]);
            if (level)
                program_add(b->p, -1, b->saves[bank][below]);
            program_at_most(b->p, level ? 0 : __builtin_popcount(b->s->saved[bank]));
            below = level;
        }
    }
}

/* False as soon as there are more than MOST variables.  */
static bool build(builder *b, uint32_t most)
{
    const bound_demands *found = &b->s->found;
    const cfg_graph *graph = &b->s->problem->graph;
    b->states = ARENA_ZERO(b->pool, datum_state, found->data.len);
    b->arrivals = ARENA_ZERO(b->pool, datum_state, found->data.len);
    count_saves(b);
    for (uint32_t i = 0; i < found->order.n_reached; i++) {
        const bound_block *block = &found->blocks[b->block = found->order.rpo[i]];
        if (!is_modelled(b, b->block))
            continue;
        if (block->end_incoming - block->first_datum > most)
            return false;
        arrive(b);
        for (uint32_t step = block->first_step; step < block->end_step; step++) {
            run_step(b, step);
            if (b->p->costs.len > most)
                return false;
        }
    }
    for (edge_id e = 0; e < graph->n_edges; e++)
        if (is_modelled(b, graph->edges[e].from) && is_modelled(b, graph->edges[e].to))
            join(b, e);
    return true;
}

/* A register that holds a datum was written on every path to it.  So on the path whose cheapest
   block is dearest, it pays at least that block's price.  */
static uint8_t *find_save_levels(const setting *s, unsigned bank, arena *pool)
{
    const cfg_graph *graph = &s->problem->graph;
    const float *prices = ra_save_prices(s->problem, bank, pool);
    float full = s->problem->costs->save[bank];
    uint8_t *levels = ARENA_ZERO(pool, uint8_t, graph->n_blocks);
    for (bool risen = full > 0; risen;) {
        risen = false;
        for (uint32_t i = 0; i < s->found.order.n_reached; i++) {
            block_id block = s->found.order.rpo[i];
            unsigned own = (unsigned)(lesser(prices[block], full) / (double)full * SAVE_LEVELS);
            unsigned best = block ? 0 : SAVE_LEVELS;
            CFG_EACH_PRED (e, graph, block)
                best = levels[graph->edges[*e].from] > best ? levels[graph->edges[*e].from] : best;
            best = own < best ? own : best;
            risen |= best != levels[block];
            levels[block] = (uint8_t)best;
        }
    }
    return levels;
}

typedef struct heat {
    float frequency;
    block_id block;
} heat;

static int hottest_first(const void *left, const void *right)
{
    const heat *a = left, *b = right;
    if (a->frequency != b->frequency)
        return a->frequency > b->frequency ? -1 : 1;
    return a->block < b->block ? -1 : 1;
}

static uint32_t *rank_blocks(const setting *s, arena *pool)
{
    const cfg_order *order = &s->found.order;
    heat *heats = ARENA_RAW(pool, heat, order->n_reached);
    for (uint32_t i = 0; i < order->n_reached; i++)
        heats[i] = (heat){s->problem->blocks[order->rpo[i]].frequency, order->rpo[i]};
    qsort(heats, order->n_reached, sizeof *heats, hottest_first);
    uint32_t *ranks = ARENA_ONES(pool, uint32_t, s->problem->graph.n_blocks);
    for (uint32_t i = 0; i < order->n_reached; i++)
        ranks[heats[i].block] = i;
    return ranks;
}

/* The score charges no save for a hard register that the problem itself writes.  */
static void find_pools(setting *s, arena *pool)
{
    const ra_problem *problem = s->problem;
    ra_mask named[RA_BANKS] = {0};
    for (const ra_operand *op = problem->operands; op != problem->operands + problem->n_operands;
         op++)
        if (op->value < RA_REGS)
            named[op->value / RA_BANK_SIZE] |= ra_operand_regs(op, (ra_reg)op->value);
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        named[RA_GENERAL] |= problem->blocks[b].defined | problem->blocks[b].live_out;
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        s->saved[bank] = problem->allocatable[bank] & problem->preserved[bank] &
                         ~problem->saved[bank] & ~named[bank];
        s->unsaved[bank] = problem->allocatable[bank] & ~s->saved[bank];
        s->save_level[bank] = find_save_levels(s, bank, pool);
    }
}

static bool fits(const setting *s, uint32_t gap, uint32_t n_blocks, uint32_t most)
{
    arena trial = {0};
    program p = {.pool = &trial};
    bool is_small = build(&(builder){s, &trial, &p, gap, .n_blocks = n_blocks}, most);
    arena_release(&trial);
    return is_small;
}

bound_model bound_relax(const ra_problem *problem, uint32_t most_variables, arena *pool)
{
    bound_model model = {.program.pool = pool, .is_thinned = true};
    setting s = {.problem = problem};
    if (!bound_find_demands(problem, &s.found, pool))
        return model;
    find_pools(&s, pool);
    s.heat_rank = rank_blocks(&s, pool);
    uint32_t gap = 1, n_blocks = s.found.order.n_reached;
    while (n_blocks && !fits(&s, gap, n_blocks, most_variables))
        if (gap < WIDEST_GAP_FIRST || (gap < WIDEST_GAP && !fits(&s, gap, 1, most_variables)))
            gap *= 2;
        else
            n_blocks = (uint32_t)(n_blocks * share_of_blocks_kept);
    model.is_thinned = gap > 1 || n_blocks < s.found.order.n_reached;
    build(&(builder){&s, pool, &model.program, gap, .n_blocks = n_blocks}, UINT32_MAX);
    model.program.fixed_cost = s.found.penalties;
    return model;
}
