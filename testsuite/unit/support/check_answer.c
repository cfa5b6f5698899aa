#include "check_answer.h"

#include "core/check/answer.h"
#include "core/support/format.h"
#include "random.h"

enum { PATH_EDGES = 60 };

static const char *say(check_fault fault, arena *pool)
{
    return fault.message ? arena_printf(pool, "instruction %d, value %d: %s", (int)fault.insn,
                                        (int)fault.value, fault.message)
                         : NULL;
}

static ra_mask spare_before(const void *done, ra_id insn)
{
    return ((const ra_allocation *)done)->spare_before[insn];
}

static ra_mask spare_at(const void *done, uint32_t edit)
{
    return ((const ra_allocation *)done)->spare_at_edit[edit];
}

static unsigned bank_of(const void *done, ra_id value)
{
    return ((const ra_allocation *)done)->bank_of[value];
}

static check_location locate(const void *done, ra_id value, unsigned unit, ra_id block, ra_id insn)
{
    ra_location place = ra_locate(done, value, unit, block, insn);
    return (check_location){place.kind == RA_NOWHERE   ? CHECK_NOWHERE
                            : place.kind == RA_IN_REG  ? CHECK_IN_REG
                            : place.kind == RA_IN_SLOT ? CHECK_IN_SLOT
                                                       : CHECK_CONSTANT,
                            place.width, place.index};
}

static const char *prove(const ra_problem *fn, const ra_allocation *done, check_extras extras,
                         arena *pool)
{
    extras.data = done;
    extras.spare_before = spare_before;
    extras.spare_at = spare_at;
    return say(check_values_held(fn, &done->answer, &extras, pool), pool);
}

static bool declares_what_it_uses(const ra_problem *fn, const ra_allocation *done)
{
    ra_mask missing = 0;
    for (insn_id i = 0; i < fn->n_insns; i++)
        for (unsigned k = 0; done->answer.fate[i] != RA_REMOVED && k < fn->insns[i].n_operands;
             k++) {
            operand_id o = fn->insns[i].first_operand + k;
            ra_reg reg = done->answer.regs[o];
            if (fn->operands[o].value >= RA_REGS)
                missing |= ra_operand_regs(&fn->operands[o], reg) & ~done->used[reg / RA_BANK_SIZE];
        }
    for (uint32_t i = 0; i < done->answer.n_edits; i++) {
        const ra_edit *edit = &done->answer.edits[i];
        unsigned bank = edit->to / RA_BANK_SIZE;
        if (edit->kind != RA_EDIT_STORE)
            missing |= ra_edit_regs(edit, edit->to) & fn->preserved[bank] & ~done->used[bank];
    }
    return !missing;
}

const char *check_answer_rules(const ra_problem *fn, const ra_allocation *answer, arena *pool)
{
    const char *fault = say(check_rules_obeyed(fn, &answer->answer, pool), pool);
    return fault || declares_what_it_uses(fn, answer) ? fault
                                                      : "a register is not declared as used";
}

const char *check_answer_values(const ra_problem *fn, const ra_allocation *answer, arena *pool)
{
    return prove(fn, answer, (check_extras){0}, pool);
}

const char *check_answer_locations(const ra_problem *fn, const ra_allocation *answer, arena *pool)
{
    return prove(fn, answer, (check_extras){.locate = locate, .bank_of = bank_of}, pool);
}

const char *check_answer_on_path(const ra_problem *fn, const ra_allocation *answer, uint64_t seed,
                                 arena *pool)
{
    const cfg_graph *graph = &fn->graph;
    edge_id path[PATH_EDGES];
    uint32_t length = 0;
    for (block_id block = 0; length < PATH_EDGES && cfg_n_succs(graph, block); length++) {
        uint32_t choice = random_below(&seed, cfg_n_succs(graph, block));
        path[length] = graph->succs[graph->succ_start[block] + choice];
        block = graph->edges[path[length]].to;
    }
    return prove(fn, answer, (check_extras){.path = path, .path_length = length}, pool);
}
