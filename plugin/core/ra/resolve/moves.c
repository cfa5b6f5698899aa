/* Puts edits in the order in which they run, and so that no move overwrites another's source.

       x0 <- x1              x2 <- x0
       x1 <- x0      =>      x0 <- x1
                             x1 <- x2

   A cycle is broken through a free register, or else through a slot of its own.  */
#include <stdlib.h>

#include "core/ra/reasons/obstacles.h"

typedef struct edit_writer {
    ra_state *s;
    VEC(ra_edit) edits;
    slot_id cycle_slot[RA_WIDTHS];
    ra_mask held; /* The general register through which a cycle is being broken.  */
} edit_writer;

static int in_running_order(const void *left, const void *right)
{
    const ra_action *a = left, *b = right;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    if (a->turn != b->turn)
        return a->turn - b->turn;
    return a->var != b->var ? (a->var < b->var ? -1 : 1) : a->to - b->to;
}

static ra_mask spare_for(const ra_state *s, const ra_action *action, unsigned bank)
{
    ra_point gap = read_point(action->step);
    return ra_spare_regs(s, bank, gap - 1, action->turn == TURN_STEP ? gap + 2 : gap + 1);
}

/* A store belongs with what it follows, and everything else with what it prepares for.  */
static ra_edit *add_edit(edit_writer *w, const ra_action *action)
{
    ra_state *s = w->s;
    bool follows = action->turn == TURN_STORE;
    const ra_step *step = &s->steps.at[action->step - follows];
    const ra_var *var = &s->vars.at[action->var];
    if (s->host.explain)
        ra_note_edit(s, action);
    ra_edit *edit = VEC_ADD(s->pool, w->edits);
    *edit = (ra_edit){.block = step->block,
                      .insn = step->insn,
                      .after = step->after || (follows && step->is_insn),
                      .kind = action->kind,
                      .width = action->width,
                      .to = action->to,
                      .from = action->from,
                      .slot = action->kind == RA_EDIT_REMAT ? var->constant : var->slot,
                      .value = var->value};
    VEC_PUSH(s->pool, s->spare_at_edit, spare_for(s, action, RA_GENERAL) & ~w->held);
    return edit;
}

static bool is_source(const ra_action *moves, uint32_t count, ra_reg reg)
{
    for (uint32_t i = 0; i < count; i++)
        if (moves[i].from == reg)
            return true;
    return false;
}

/* Emits the moves that overwrite nothing still needed, and gives how many are left.  */
static uint32_t emit_ready(edit_writer *w, ra_action *moves, uint32_t count)
{
    for (uint32_t i = 0; i < count;) {
        if (is_source(moves, count, moves[i].to)) {
            i++;
            continue;
        }
        add_edit(w, &moves[i]);
        moves[i] = moves[--count];
        i = 0;
    }
    return count;
}

static void order_moves(edit_writer *w, ra_action *moves, uint32_t count)
{
    ra_state *s = w->s;
    while ((count = emit_ready(w, moves, count))) {
        ra_action away = moves[--count], back = away;
        unsigned bank = away.from / RA_BANK_SIZE;
        ra_mask spare = spare_for(s, &away, bank);
        slot_id slot = NO_ID;
        if (spare) {
            away.to = back.from = (ra_reg)(bank * RA_BANK_SIZE + (unsigned)__builtin_ctz(spare));
            s->used[bank] |= spare & -spare;
            w->held = bank == RA_GENERAL ? spare & -spare : 0;
        } else {
            if (w->cycle_slot[away.width] == NO_ID)
                w->cycle_slot[away.width] = s->answer->n_slots[away.width]++;
            slot = w->cycle_slot[away.width];
            away.kind = RA_EDIT_STORE;
            back.kind = RA_EDIT_LOAD;
            away.to = back.from = RA_NO_REG;
        }
        add_edit(w, &away)->slot = slot;
        count = emit_ready(w, moves, count);
        add_edit(w, &back)->slot = slot;
        w->held = 0;
    }
}

void ra_order_edits(ra_state *s, action_vec *actions)
{
    edit_writer w = {.s = s};
    memset(w.cycle_slot, 0xff, sizeof w.cycle_slot);
    VEC_RESERVE(s->pool, w.edits, actions->len);
    VEC_RESERVE(s->pool, s->spare_at_edit, actions->len);
    if (actions->len)
        qsort(actions->at, actions->len, sizeof(ra_action), in_running_order);
    for (uint32_t i = 0, count; i < actions->len; i += count) {
        ra_action *first = &actions->at[i];
        count = 1;
        if (first->turn != TURN_MOVE) {
            add_edit(&w, first);
            continue;
        }
        while (i + count < actions->len && first[count].step == first->step &&
               first[count].turn == TURN_MOVE)
            count++;
        order_moves(&w, first, count);
    }
    if (s->thorough && w.edits.len)
        ra_order_slots(s, w.edits.at, w.edits.len);
    s->answer->edits = w.edits.at;
    s->answer->n_edits = w.edits.len;
}
