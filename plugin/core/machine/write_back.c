/* Folds the addition of a constant to a register into an access through that register.

       ldr w1, [x0]                     ldr w1, [x0], 8
       ldr w2, [x0, 4]          =>      ldr w2, [x0, -4]
       add x0, x0, 8  */
#include "core/machine/postreload.h"
#include "core/machine/spans.h"

enum {
    /* A write-back adds at least minus this, and less than this.  */
    STEP_RANGE = 256,
    /* An addition moves up through at most this many blocks.  */
    REGION_BLOCKS = 12,
};

static bool is_step(const mc_insn *insn)
{
    return insn->operation == MC_ADD && insn->bits == 64 && insn->dest == insn->sources[0].reg &&
           !insn->pinned && insn->amount >= -STEP_RANGE && insn->amount < STEP_RANGE;
}

static bool names(const mc_insn *insn, mc_reg reg)
{
    return mc_has(insn->reads | insn->writes, reg);
}

static bool can_shift(const mc_insn *insn, mc_reg reg)
{
    return mc_only_addresses_by(insn, reg) && !mc_has(insn->writes, reg);
}

/* The accesses through the register of a step, nearest first, as far as nothing else names it.  */
typedef struct neighbours {
    uint32_t count;
    insn_id at[MC_WINDOW];
    bool is_open; /* The search met the end of the block.  */
} neighbours;

static void find_neighbours(const mc_function *fn, insn_id step, bool upwards, neighbours *found)
{
    mc_reg reg = mc_at(fn, step)->dest;
    insn_id id = step;
    found->count = 0;
    for (unsigned steps = 0; steps < MC_WINDOW; steps++) {
        id = upwards ? mc_at(fn, id)->prev : mc_at(fn, id)->next;
        if (id == NO_ID || (names(mc_at(fn, id), reg) && !can_shift(mc_at(fn, id), reg)))
            break;
        if (names(mc_at(fn, id), reg))
            found->at[found->count++] = id;
    }
    found->is_open = id == NO_ID;
}

/* True if the instruction ID stores something that its block has computed from REG.  A core that
   keeps the store whole would put that computation into the chain of REG's steps.  */
static bool stores_what_comes_from(const mc_function *fn, insn_id id, mc_reg reg)
{
    const mc_insn *insn = mc_at(fn, id);
    mc_regs needed = insn->traits & MC_WRITES_MEMORY ? insn->reads & ~mc_bit(reg) : 0;
    for (unsigned steps = 0; steps < MC_WINDOW && insn->prev != NO_ID; steps++) {
        insn = mc_at(fn, insn->prev);
        if (mc_without_uppers(insn->writes & needed))
            needed = (needed & ~insn->kills) | insn->reads;
    }
    return mc_has(needed, reg);
}

/* A pair can write back only as one move of a tuple: of whole registers that follow each other, and
   start at an even one if they are general.  Adds the edits that give the load PAIR such
   registers.  */
static void line_up(mc_function *fn, insn_id pair)
{
    const mc_insn *insn = mc_at(fn, pair);
    mc_range ranges[2];
    uint64_t allowed[2];
    for (int i = 0; i < 2; i++) {
        mc_reg reg = insn->paired[i];
        allowed[i] = (uint64_t)mc_bit(reg);
        if (mc_find_range(fn, pair, reg, &ranges[i]))
            allowed[i] |= fn->scratch & ~(uint64_t)mc_busy_from(fn, pair, mc_range_end(&ranges[i]));
    }
    uint64_t starts = allowed[0] & allowed[1] >> 1;
    starts &= mc_is_general(insn->paired[0]) ? 0x55555555 : ~(uint64_t)UINT32_MAX;
    uint64_t own = (uint64_t)(mc_bit(insn->paired[0]) | mc_bit(insn->paired[1]) >> 1);
    mc_reg first = mc_choose_among(fn, insn->paired[0], starts & own ? starts & own : starts);
    for (int i = 0; i < 2 && first != MC_NO_REG; i++)
        if (insn->paired[i] != first + i)
            mc_rename_range(fn, &ranges[i], (mc_reg)(first + i), NO_ID);
}

/* Adds the edit that has the access ID make STEP, if its offset suits.  */
static bool absorb_step(mc_function *fn, insn_id id, const mc_insn *step, bool is_above)
{
    int64_t offset = mc_at(fn, id)->access.offset + (is_above ? 0 : step->amount);
    if ((offset != 0 && offset != step->amount) || stores_what_comes_from(fn, id, step->dest))
        return false;
    if (mc_at(fn, id)->operation == MC_LOAD_PAIR)
        line_up(fn, id);
    MC_EDIT(fn, MC_READDRESS, .insn = id, .to = step->dest, .amount = step->amount,
            .write_back = offset ? MC_PRE_INDEX : MC_POST_INDEX);
    return true;
}

static bool fold_within_block(mc_function *fn, insn_id id, const neighbours *found, bool is_above)
{
    const mc_insn *step = mc_at(fn, id);
    for (uint32_t i = 0; i < found->count; i++) {
        if (!absorb_step(fn, found->at[i], step, is_above))
            continue;
        for (uint32_t k = 0; k < i; k++)
            MC_EDIT(fn, MC_READDRESS, .insn = found->at[k], .to = step->dest,
                    .amount = mc_at(fn, found->at[k])->access.offset +
                              (is_above ? -step->amount : step->amount));
        if (mc_propose_deleting(fn, id, is_above ? step->dest : MC_NO_REG, CHANGE_WRITE_BACK))
            return true;
    }
    return false;
}

/* The last instruction of block B that names REG, or NO_ID.  False if that lies too far up.  */
static bool find_last_mention(const mc_function *fn, block_id b, mc_reg reg, insn_id *found)
{
    *found = fn->blocks[b].last;
    for (unsigned steps = 0; *found != NO_ID && !names(mc_at(fn, *found), reg); steps++) {
        if (steps == MC_WINDOW)
            return false;
        *found = mc_at(fn, *found)->prev;
    }
    return true;
}

static bool is_among(const block_id *blocks, uint32_t count, block_id b)
{
    for (uint32_t i = 0; i < count; i++)
        if (blocks[i] == b)
            return true;
    return false;
}

/* Every path to the step ID must come from one access, and name the register nowhere between.  On
   every other path from that access the register must be dead.  */
static void fold_across_blocks(mc_function *fn, insn_id id)
{
    const mc_insn *step = mc_at(fn, id);
    const cfg_graph *graph = &fn->graph;
    block_id region[REGION_BLOCKS] = {step->block};
    uint32_t count = 1;
    insn_id access = NO_ID;
    for (uint32_t i = 0; i < count; i++)
        CFG_EACH_PRED (e, graph, region[i]) {
            block_id from = graph->edges[*e].from;
            insn_id last;
            if (fn->is_abnormal[*e] || from == graph->entry || from == step->block ||
                !find_last_mention(fn, from, step->dest, &last))
                return;
            if (last != NO_ID && access != NO_ID && last != access)
                return;
            if (last != NO_ID)
                access = last;
            else if (!is_among(region, count, from)) {
                if (count == REGION_BLOCKS)
                    return;
                region[count++] = from;
            }
        }
    if (access == NO_ID || !can_shift(mc_at(fn, access), step->dest))
        return;
    for (uint32_t i = 0; i < count; i++)
        CFG_EACH_SUCC (e, graph, i ? region[i] : mc_at(fn, access)->block) {
            block_id to = graph->edges[*e].to;
            if (!is_among(region, count, to) && mc_has(fn->blocks[to].live_in, step->dest))
                return;
        }
    if (!absorb_step(fn, access, step, true))
        return;
    for (uint32_t i = 0; i < count; i++)
        MC_EDIT(fn, MC_ADVANCED, .block = region[i], .from = step->dest, .amount = step->amount);
    mc_propose_deleting(fn, id, step->dest, CHANGE_WRITE_BACK_ACROSS);
}

void mc_form_write_backs(mc_function *fn)
{
    MC_EACH_BLOCK (b, fn)
        MC_EACH_INSN (id, fn, b) {
            if (!is_step(mc_at(fn, id)))
                continue;
            neighbours above, below;
            find_neighbours(fn, id, true, &above);
            if (fold_within_block(fn, id, &above, true))
                continue;
            find_neighbours(fn, id, false, &below);
            if (!fold_within_block(fn, id, &below, false) && above.is_open && !above.count)
                fold_across_blocks(fn, id);
        }
}

static bool feeds_only_broadcast(const mc_function *fn, insn_id id)
{
    mc_range range;
    return mc_at(fn, id)->operation == MC_LOAD &&
           mc_find_range(fn, id, mc_at(fn, id)->dest, &range) && range.n_uses == 1 &&
           mc_at(fn, range.uses[0])->operation == MC_BROADCAST;
}

/* A load that broadcasts has no offset, but it can step over what it loads.  So accesses that cover
   a step one after the other each make a part of it, if most of them could then broadcast.  */
static void chain(mc_function *fn, insn_id id)
{
    const mc_insn *step = mc_at(fn, id);
    neighbours above;
    find_neighbours(fn, id, true, &above);
    int64_t end = step->amount;
    uint32_t count = 0, n_broadcasts = 0;
    for (; end > 0 && count < above.count; count++) {
        const mc_access *access = &mc_at(fn, above.at[count])->access;
        if (access->offset + access->size != end)
            return;
        end = access->offset;
        n_broadcasts += end && feeds_only_broadcast(fn, above.at[count]);
    }
    if (end != 0 || !n_broadcasts || 2 * n_broadcasts < count)
        return;
    while (count--)
        MC_EDIT(fn, MC_READDRESS, .insn = above.at[count], .to = step->dest,
                .amount = mc_at(fn, above.at[count])->access.size, .write_back = MC_POST_INDEX);
    mc_propose_deleting(fn, id, step->dest, CHANGE_WRITE_BACK_CHAIN);
}

void mc_chain_write_backs(mc_function *fn)
{
    MC_EACH_BLOCK (b, fn) {
        bool has_broadcast = false;
        MC_EACH_INSN (id, fn, b)
            has_broadcast |= mc_at(fn, id)->operation == MC_BROADCAST;
        if (has_broadcast)
            MC_EACH_INSN (id, fn, b)
                if (is_step(mc_at(fn, id)))
                    chain(fn, id);
    }
}
