/* Follows the frame's bytes forwards.  A byte is lost if the body wrote it and the frame has been
   taken down since.  Once an address in the frame is lent, any access to memory may be to the
   frame, so none may follow its end.  */
#include "core/check/framing.h"
#include "core/support/bitset.h"

/* A store beyond so many bytes from the stack pointer counts as lending the frame.  */
enum { FOLLOWED_BYTES = 4096 };

/* The bits of a state.  Those for the bytes follow: whether each is written, then whether lost.  */
enum { LENT, DANGLING, FIRST_BYTE };

typedef struct follower {
    const framing_problem *p;
    const bool *drops;
    uint32_t bit_of[FOLLOWED_BYTES]; /* By offset, or 0 for a byte that is never written.  */
    uint32_t n_bytes;
    framing_finding finding;
} follower;

/* The body's accesses are the stack pointer plus a constant.  */
static int64_t offset_of(const framing_action *access)
{
    return access->term->op == TERM_REG ? 0 : access->term->right->number.fixed;
}

/* Runs AT over the followed bytes of ACCESS.  Those above the frame are the caller's.  */
#define EACH_BYTE(at, f, access)                                                                   \
    for (int64_t at = offset_of(access) > 0 ? offset_of(access) : 0;                               \
         (at) < offset_of(access) + (access)->size.fixed && (at) < FOLLOWED_BYTES &&               \
         (at) < (f)->p->frame_size.fixed;                                                          \
         (at)++)

static void number_bytes(follower *f)
{
    const framing_code *code = &f->p->after;
    for (const framing_step *step = code->steps; step != code->steps + code->n_steps; step++)
        for (const framing_action *access = step->actions; access; access = access->next)
            if (step->kind != FRAMING_FRAME && access->verb == ACTION_STORE)
                EACH_BYTE (at, f, access)
                    if (!f->bit_of[at])
                        f->bit_of[at] = FIRST_BYTE + f->n_bytes++;
}

static void drop_frame(const follower *f, bitset_word *state)
{
    for (uint32_t bit = FIRST_BYTE; bit < FIRST_BYTE + f->n_bytes; bit++)
        if (bitset_has(state, bit))
            bitset_add(state, bit + f->n_bytes);
    if (bitset_has(state, LENT))
        bitset_add(state, DANGLING);
}

static bool reads_lost_byte(const follower *f, const bitset_word *state, const framing_step *step)
{
    bool lost = false;
    for (uint32_t i = 0; (step->lends_frame || step->reads_frame) && i < f->n_bytes; i++)
        lost |= bitset_has(state, FIRST_BYTE + f->n_bytes + i);
    for (const framing_action *access = step->actions; access; access = access->next)
        if (access->verb == ACTION_LOAD)
            EACH_BYTE (at, f, access)
                lost |= f->bit_of[at] && bitset_has(state, f->bit_of[at] + f->n_bytes);
    return lost;
}

static const char *run_body_step(const follower *f, bitset_word *state, const framing_step *step)
{
    if (bitset_has(state, DANGLING) && (step->uses | step->changes) & framing_reg(FRAMING_MEMORY))
        return "memory is used after the end of a frame whose address was taken";
    if (reads_lost_byte(f, state, step))
        return "the frame is read, but was taken down after it was written";
    if (step->lends_frame)
        bitset_add(state, LENT);
    for (const framing_action *access = step->actions; access; access = access->next) {
        if (access->verb != ACTION_STORE)
            continue;
        if (offset_of(access) + access->size.fixed > FOLLOWED_BYTES)
            bitset_add(state, LENT);
        EACH_BYTE (at, f, access) {
            bitset_add(state, f->bit_of[at]);
            bitset_remove(state, f->bit_of[at] + f->n_bytes);
        }
    }
    return NULL;
}

static void run_block(follower *f, bitset_word *state, const framing_block *block)
{
    for (framing_step_id id = block->first_step; id < block->end_step; id++) {
        const framing_step *step = &f->p->after.steps[id];
        if (f->drops[id])
            drop_frame(f, state);
        const char *problem =
            step->kind == FRAMING_FRAME || step->leaves ? NULL : run_body_step(f, state, step);
        if (problem && !f->finding.problem)
            f->finding = (framing_finding){problem, NO_ID, id};
    }
}

/* True if some of the body may run after the frame has been taken down.  */
static bool outlives_frame(const framing_problem *p, const bool *drops)
{
    for (uint32_t i = 0; i < p->order.n_reached; i++) {
        const framing_block *block = &p->after.blocks[p->order.rpo[i]];
        bool dropped = false;
        for (framing_step_id id = block->first_step; id < block->end_step; id++) {
            if (p->after.steps[id].leaves)
                dropped = false;
            else if (dropped && p->after.steps[id].kind != FRAMING_FRAME)
                return true;
            dropped |= drops[id];
        }
        if (dropped)
            return true;
    }
    return false;
}

framing_finding framing_check_lifetime(const framing_problem *p, const bool *drops, arena *pool)
{
    if (!outlives_frame(p, drops))
        return (framing_finding){0};
    follower *f = ARENA_ZERO(pool, follower, 1);
    f->p = p;
    f->drops = drops;
    number_bytes(f);
    size_t words = bitset_words(FIRST_BYTE + 2 * (size_t)f->n_bytes);
    bitset_word *on_entry = ARENA_ZERO(pool, bitset_word, words * p->graph.n_blocks);
    bitset_word *state = ARENA_RAW(pool, bitset_word, words);
    for (bool changed = true; changed && !f->finding.problem;) {
        changed = false;
        for (uint32_t i = 0; i < p->order.n_reached; i++) {
            block_id b = p->order.rpo[i];
            memcpy(state, on_entry + b * words, words * sizeof *state);
            run_block(f, state, &p->after.blocks[b]);
            CFG_EACH_SUCC (e, &p->graph, b) {
                bitset_word *next = on_entry + p->graph.edges[*e].to * words;
                for (size_t w = 0; w < words; w++) {
                    changed |= (state[w] & ~next[w]) != 0;
                    next[w] |= state[w];
                }
            }
        }
    }
    return f->finding;
}
