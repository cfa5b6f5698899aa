/* A register is good if copies vanish with it, bad if a prologue must save it, and a little bad if
   another bundle will want it, or if it would keep two loads or two stores from becoming one.  */
#include "core/ra/assign/choose.h"

#include "core/ra/assign/wishes.h"
#include "core/ra/state/state_dump.h"

/* Tips the balance between registers that are otherwise equal.  */
static const float nudge = 1e-4f;

/* Two saves can share an instruction if the one runs nearly as often as the other.  The second then
   costs only enough to lose to a register that needs none.  */
static const float like_price = 0.9f, second_share = 0.01f;

/* How many steps before a load its register should be free.  */
enum { LOOK_BACK = 64 };

/* The register at which a bundle would start to make REF's copy vanish, or RA_BANK_SIZE or
   more.  */
static unsigned hint_of(const ra_state *s, const ra_bundle *bundle, ra_ref ref)
{
    if (s->steps.at[ref.step].kind != STEP_COPY)
        return RA_BANK_SIZE;
    ra_reg other = s->accesses.at[copy_partner(s, ref)].reg;
    if (other / RA_BANK_SIZE != bundle->bank)
        return RA_BANK_SIZE;
    return other % RA_BANK_SIZE - (accessed_var(s, ref.access, 0)->lane - bundle->lowest_lane);
}

static void add_gain(ra_affinity *affinity, unsigned index, float frequency)
{
    if (index >= RA_BANK_SIZE)
        return;
    float cost = frequency * affinity->price;
    affinity->gain[index] = (affinity->regs >> index & 1 ? affinity->gain[index] : 0) + cost;
    affinity->regs |= 1U << index;
    affinity->total += cost;
}

/* Where a bundle takes over from another part of its var, or hands over to one, there is a
   move.  */
static void add_handovers(const ra_state *s, const ra_bundle *bundle, ra_affinity *affinity)
{
    VEC_EACH (segment, bundle->segments) {
        step_id first = segment->from / 2, next = segment->to / 2;
        if (segment->from % 2 == 0 && s->steps.at[first].kind != STEP_LABEL)
            add_gain(affinity, ra_holder_of(s, bundle, segment->var, segment->from - 1),
                     step_frequency(s, first));
        if (next < s->steps.len && s->steps.at[next].kind != STEP_LABEL)
            add_gain(affinity, ra_holder_of(s, bundle, segment->var, segment->to),
                     step_frequency(s, next));
    }
}

void ra_find_affinity(const ra_state *s, const ra_bundle *bundle, ra_affinity *affinity)
{
    affinity->regs = 0;
    affinity->total = 0;
    affinity->price = s->problem->costs->move[bundle->bank][bundle->bank];
    VEC_EACH (ref, bundle->refs)
        add_gain(affinity, hint_of(s, bundle, *ref), step_frequency(s, ref->step));
    if (s->thorough && !bundle->whole && bundle->lanes == 1)
        add_handovers(s, bundle, affinity);
}

/* Saves go with the prologue, or round the bundle and its loops if that is colder.  */
float ra_save_price(const ra_state *s, const ra_bundle *bundle)
{
    float price = 0, ceiling = s->problem->costs->save[bundle->bank];
    if (!s->thorough || s->budget <= 0)
        return ceiling;
    VEC_EACH (segment, bundle->segments)
        for (block_id b = block_at(s, segment->from); block_from(s, b) < segment->to; b++) {
            float here = ra_save_cost(s->problem, bundle->bank, s->save_frequency[b]);
            if (here >= ceiling)
                return ceiling;
            price = here > price ? here : price;
        }
    return price;
}

static ra_mask to_be_saved(const ra_state *s, const ra_bundle *bundle, unsigned index)
{
    return bundle->lanes << index & s->problem->preserved[bundle->bank] &
           ~s->problem->saved[bundle->bank];
}

/* By how much the usual PRICE of a save changes once it is known which half of a pair it is.  */
static float share_of_pair(const ra_state *s, unsigned bank, float price)
{
    const ra_costs *costs = s->problem->costs;
    unsigned as_dear = 0;
    MASK_EACH (reg, s->problem->preserved[bank])
        as_dear += s->banks[bank].paid[reg] >= price * like_price;
    return as_dear % 2 ? second_share : ra_saved_pair_cost(costs, bank) / costs->save[bank];
}

static float unpaid(const ra_state *s, const ra_bundle *bundle, unsigned index, float price)
{
    const ra_bank *bank = &s->banks[bundle->bank];
    float sum = 0;
    MASK_EACH (reg, to_be_saved(s, bundle, index))
        if (price > bank->paid[reg])
            sum += price - bank->paid[reg];
    return s->pairs_saves && sum > 0 && bundle->lanes == 1
               ? sum * share_of_pair(s, bundle->bank, price)
               : sum;
}

/* The starts at which some lane of a bundle would be one of REGS.  */
static ra_mask touching(const ra_bundle *bundle, ra_mask regs)
{
    ra_mask starts = 0;
    MASK_EACH (lane, bundle->lanes)
        starts |= regs >> lane;
    return starts;
}

ra_mask ra_paid_regs(const ra_state *s, const ra_bundle *bundle)
{
    ra_mask dear = touching(bundle, s->problem->preserved[bundle->bank]), regs = ~dear;
    float price = ra_save_price(s, bundle);
    MASK_EACH (index, dear & bundle->starts)
        regs |= unpaid(s, bundle, index, price) > 0 ? 0 : 1U << index;
    return regs & bundle->starts;
}

/* The points between REF and the instruction that it could pair with, if its register should be
   free there.  */
static ra_segment way_to_pair(const ra_state *s, ra_ref ref)
{
    const ra_step *step = &s->steps.at[ref.step];
    int distance = step->kind == STEP_INSN ? s->problem->insns[step->insn].pair_hint : 0;
    ra_point other = distance ? write_point(s->step_of[step->insn + distance]) : 0;
    if (distance < 0 && s->accesses.at[ref.access].role == RA_WRITE)
        return (ra_segment){other, write_point(ref.step), NO_ID};
    if (distance > 0 && ref.access == step->first_access)
        return (ra_segment){write_point(ref.step), other, NO_ID};
    return (ra_segment){0};
}

/* The registers that would keep one of a bundle's instructions from pairing.  */
static ra_mask parting_regs(const ra_state *s, const ra_bundle *bundle)
{
    ra_mask regs = 0;
    VEC_EACH (ref, bundle->refs) {
        ra_segment way = way_to_pair(s, *ref);
        if (way.from < way.to)
            regs |= ~ra_room_between(s, bundle, way.from, way.to).free;
    }
    return regs;
}

static bool is_paired_load(const ra_state *s, ra_ref ref)
{
    const ra_step *step = &s->steps.at[ref.step];
    if (step->kind != STEP_INSN || s->accesses.at[ref.access].role != RA_WRITE)
        return false;
    return s->is_paired_load && s->is_paired_load[step->insn];
}

/* The scheduler moves each load up as far as its register allows, and so parts two whose registers
   come free at different times.  These are the registers that would hold a load back.  */
static ra_mask tardy_regs(const ra_state *s, const ra_bundle *bundle)
{
    if (!bundle->refs.len || !is_paired_load(s, bundle->refs.at[0]))
        return 0;
    step_id load = bundle->refs.at[0].step, first = load;
    while (load - first < LOOK_BACK && s->steps.at[first - 1].kind != STEP_LABEL &&
           !(s->steps.at[first - 1].kind == STEP_INSN &&
             s->problem->insns[s->steps.at[first - 1].insn].clobbers))
        first--;
    return ~ra_room_between(s, bundle, read_point(first), write_point(load)).free;
}

/* REGS without UNWELCOME, unless that leaves none.  */
static ra_mask avoiding(ra_mask regs, ra_mask unwelcome)
{
    return regs & ~unwelcome ? regs & ~unwelcome : regs;
}

static ra_mask lowest(ra_mask regs)
{
    return regs & -regs;
}

ra_choice ra_choose(const ra_state *s, const ra_bundle *bundle, ra_mask regs)
{
    ra_affinity affinity;
    ra_find_affinity(s, bundle, &affinity);
    ra_mask hints = affinity.regs;
    ra_mask dear = touching(bundle, s->problem->preserved[bundle->bank]), cheap = regs & ~dear;
    ra_mask wanted = ra_wanted_by_others(s, bundle);
    ra_mask parting = s->thorough ? parting_regs(s, bundle) : 0;
    ra_mask tardy = tardy_regs(s, bundle);
    ra_mask plain =
        cheap ? lowest(avoiding(avoiding(avoiding(cheap, wanted), parting), tardy)) : regs;
    ra_mask candidates = plain | (hints & regs);
    float price = candidates & dear ? ra_save_price(s, bundle) : 0, least = 0;
    ra_choice best = {RA_BANK_SIZE, 0, 0};
    MASK_EACH (index, candidates) {
        ra_choice choice = {index, affinity.total - (hints >> index & 1 ? affinity.gain[index] : 0),
                            dear >> index & 1 ? unpaid(s, bundle, index, price) : 0};
        float cost = choice.copies + choice.saves + ((wanted | parting) >> index & 1 ? nudge : 0);
        if (best.index == RA_BANK_SIZE || cost < least) {
            best = choice;
            least = cost;
        }
    }
    return best;
}

void ra_grant(ra_state *s, bundle_id id, unsigned index)
{
    const ra_bundle *bundle = bundle_at(s, id);
    float *paid = s->banks[bundle->bank].paid;
    MASK_EACH (reg, to_be_saved(s, bundle, index)) {
        float price = ra_save_price(s, bundle);
        paid[reg] = price > paid[reg] ? price : paid[reg];
    }
    ra_occupy(s, id, index);
    for (uint32_t i = 0; s->thorough && i < bundle->refs.len; i++)
        ra_add_wish(s, bundle->bank, way_to_pair(s, bundle->refs.at[i]), bundle->lanes << index);
}

void ra_accept(ra_state *s, bundle_id id, ra_choice choice)
{
    ra_grant(s, id, choice.index);
    RA_TRACE(s, id, "takes the best free register: copies %.2f, saves %.2f", choice.copies,
             choice.saves);
}

void ra_find_paired_loads(ra_state *s)
{
    const ra_problem *problem = s->problem;
    s->is_paired_load = ARENA_ZERO(s->pool, bool, problem->n_insns);
    for (insn_id i = 0; i < problem->n_insns; i++)
        if (problem->insns[i].pair_hint < 0)
            s->is_paired_load[i] = s->is_paired_load[i + problem->insns[i].pair_hint] = true;
}
