#include "core/frame/stand_in.h"

/* What frameless code says about the wanted registers.  */
typedef struct survey {
    place_set wanted;
    place_set conflicts[N_PLACES];
    /* The register at the other end of the most frequent copy, and that frequency.  */
    place_set partner[N_PLACES];
    float partner_weight[N_PLACES];
} survey;

static void add_conflicts(survey *s, place_set written, place_set others)
{
    PLACE_EACH (reg, written & s->wanted)
        s->conflicts[reg] |= others;
    PLACE_EACH (reg, others & s->wanted)
        s->conflicts[reg] |= written;
}

static void note_copy(survey *s, const frame_effect *copy, float frequency)
{
    place_set ends = copy->reads | copy->writes;
    PLACE_EACH (reg, ends & s->wanted)
        if (ends & ~s->wanted && frequency >= s->partner_weight[reg]) {
            s->partner[reg] = ends & ~s->wanted;
            s->partner_weight[reg] = frequency;
        }
}

/* An instruction other than a copy may write its result before it has read its operands.  */
static void survey_block(survey *s, const frame_function *fn, const place_set *live, block_id b)
{
    const frame_block *block = &fn->blocks[b];
    place_set now = 0;
    CFG_EACH_SUCC (e, &fn->graph, b)
        now |= live[fn->graph.edges[*e].to];
    for (uint32_t i = block->n_insns; i-- > 0;) {
        const frame_insn *insn = &fn->insns[block->first_insn + i];
        const frame_effect *effect = &insn->effect;
        if (insn->is_copy) {
            add_conflicts(s, effect->writes, now & ~effect->reads);
            note_copy(s, effect, block->frequency);
        } else if (effect->writes) {
            add_conflicts(s, effect->writes, now | effect->reads | effect->writes);
        }
        now = (now & ~effect->kills) | effect->reads;
    }
}

static bool follows_epilogue(const frame_function *fn, const frame_plan *plan, block_id block)
{
    CFG_EACH_PRED (e, &fn->graph, block)
        if (plan->blocks[fn->graph.edges[*e].from].framed && !plan->blocks[block].framed)
            return true;
    return false;
}

/* Gives REG the first of CHOICES that is free, if it has no stand-in yet.  */
static void try_choices(survey *s, frame_plan *plan, unsigned reg, place_set choices)
{
    choices &= ~s->conflicts[reg];
    if (!choices || plan->replaced & place_bit(reg))
        return;
    plan->stand_in[reg] = (uint8_t)place_first(choices);
    plan->replaced |= place_bit(reg);
    PLACE_EACH (other, s->conflicts[reg] & s->wanted)
        s->conflicts[other] |= place_bit(plan->stand_in[reg]);
}

place_set frame_find_stand_ins(const frame_function *fn, const frame_layout *layout,
                               const place_set *live, place_set wanted, frame_plan *plan)
{
    survey s = {.wanted = wanted};
    for (uint32_t i = 0; i < fn->order.n_reached; i++) {
        block_id block = fn->order.rpo[i];
        if (!plan->blocks[block].framed || plan->blocks[block].copied)
            survey_block(&s, fn, live, block);
        if (follows_epilogue(fn, plan, block))
            add_conflicts(&s, live[block] & wanted, live[block]);
    }
    plan->replaced = 0;
    for (int f = 0; f < N_FAMILIES; f++) {
        const frame_family *family = &layout->families[f];
        PLACE_EACH (reg, wanted & family->saved)
            try_choices(&s, plan, reg, family->scratch & s.partner[reg]);
        PLACE_EACH (reg, wanted & family->saved)
            try_choices(&s, plan, reg, family->scratch);
    }
    return wanted & ~plan->replaced;
}
