#include "core/ra/model/print.h"

#include "core/ra/model/score.h"

void ra_print_reg(FILE *out, unsigned reg)
{
    fprintf(out, "%c%u", "xvp"[reg / RA_BANK_SIZE], reg % RA_BANK_SIZE);
}

void ra_print_mask(FILE *out, unsigned bank, ra_mask regs)
{
    fputc('{', out);
    MASK_EACH (index, regs) {
        bool follows = index && regs >> (index - 1) & 1, leads = regs >> index & 2;
        if (follows && leads)
            continue;
        fputs(follows ? "-" : regs & ((1U << index) - 1) ? ", " : "", out);
        ra_print_reg(out, bank * RA_BANK_SIZE + index);
    }
    fputc('}', out);
}

void ra_print_value(FILE *out, value_id value)
{
    if (value < RA_REGS)
        ra_print_reg(out, value);
    else
        fprintf(out, "%%%u", value - RA_REGS);
}

void ra_print_reason(FILE *out, const ra_reason *reason)
{
    static const char *const words[] = {
        [RA_WHY_UNSTATED] = "no reason given",
        [RA_WHY_PRESSURE] = "pressure",
        [RA_WHY_GAPS] = "no register free for long enough",
        [RA_WHY_CLOBBER] = "clobber",
        [RA_WHY_ARRIVAL] = "clobber on an edge",
        [RA_WHY_CONSTRAINT] = "constraint",
        [RA_WHY_TUPLE] = "tuple",
        [RA_WHY_SAVE_COST] = "cheaper than a save",
        [RA_WHY_FIXED] = "hard register",
        [RA_WHY_BANKS] = "change of bank",
        [RA_WHY_OVERLAP] = "overlap",
        [RA_WHY_TIE] = "tie",
        [RA_WHY_UNTRIED] = "not tried",
    };
    fputs(words[reason->kind], out);
    if (reason->kind != RA_WHY_UNSTATED && reason->insn != NO_ID)
        fprintf(out, " at i%u", reason->insn);
    else if (reason->kind != RA_WHY_UNSTATED)
        fprintf(out, " in block %u", reason->block);
    if (reason->needed || reason->available)
        fprintf(out, " (%u needed, %u available%s)", reason->needed, reason->available,
                reason->by_choice ? ", at a price" : "");
}

static void print_location(FILE *out, ra_location where)
{
    static const char *const widths[RA_WIDTHS] = {"4", "8", "16", "z", "p"};
    if (where.kind == RA_IN_REG)
        ra_print_reg(out, where.index);
    else if (where.kind == RA_IN_SLOT)
        fprintf(out, "slot %u/%s", where.index, widths[where.width]);
    else
        fprintf(out, "remat i%u", where.index);
}

static void end_with_reason(FILE *out, const ra_reason *reasons, ra_id index)
{
    if (reasons) {
        fputs("  -- ", out);
        ra_print_reason(out, &reasons[index]);
    }
    fputc('\n', out);
}

static void print_edits(FILE *out, const ra_answer *answer, uint32_t *next, ra_moment at,
                        bool after)
{
    for (; *next < answer->n_edits; ++*next) {
        const ra_edit *edit = &answer->edits[*next];
        if (!ra_edit_is_at(edit, at, after))
            break;
        fputs("      + ", out);
        print_location(out, ra_edit_side(edit, edit->to));
        fputs(" <- ", out);
        print_location(out, ra_edit_side(edit, edit->from));
        if (edit->value != NO_ID) {
            fputs(" for ", out);
            ra_print_value(out, edit->value);
        }
        end_with_reason(out, answer->edit_reasons, *next);
    }
}

static void print_insn(FILE *out, const ra_allocation *done, insn_id id)
{
    const ra_problem *problem = done->problem;
    const ra_insn *insn = &problem->insns[id];
    const char *text = problem->insn_names ? problem->insn_names[id] : NULL;
    fprintf(out, "    i%u: %s", id, text ? text : "");
    if (done->answer.fate[id] == RA_REMOVED) {
        fputs("  -- removed\n", out);
        return;
    }
    const char *separator = "  with ";
    for (operand_id o = insn->first_operand; o < insn->first_operand + insn->n_operands; o++)
        if (problem->operands[o].value >= RA_REGS) {
            fputs(separator, out);
            ra_print_value(out, problem->operands[o].value);
            fputc('=', out);
            ra_print_reg(out, done->answer.regs[o]);
            separator = " ";
        }
    end_with_reason(out, insn->kind == RA_INSN_COPY ? done->answer.copy_reasons : NULL, id);
}

static void print_code(FILE *out, const ra_allocation *done)
{
    uint32_t next = 0;
    for (block_id b = 0; b < done->problem->graph.n_blocks; b++) {
        const ra_block *block = &done->problem->blocks[b];
        if (block->first_insn == block->end_insn &&
            (next == done->answer.n_edits || done->answer.edits[next].block != b))
            continue;
        fprintf(out, "  block %u, frequency %.2f, from point %u\n", b, block->frequency,
                read_point(done->places->label_of[b]));
        print_edits(out, &done->answer, &next, (ra_moment){b, NO_ID}, true);
        for (insn_id i = block->first_insn; i < block->end_insn; i++) {
            print_edits(out, &done->answer, &next, (ra_moment){b, i}, false);
            print_insn(out, done, i);
            print_edits(out, &done->answer, &next, (ra_moment){b, i}, true);
        }
    }
}

static void print_unit(FILE *out, const ra_allocation *done, unit_id id, arena *pool)
{
    const ra_unit *unit = &done->places->units[id];
    const char *const *names = done->problem->value_names;
    unsigned index = id - done->first_unit[unit->value];
    fputs("  ", out);
    ra_print_value(out, unit->value);
    if (names && names[unit->value])
        fprintf(out, " %s", names[unit->value]);
    if (index >= ra_count_units(done, unit->value))
        fputs(", a copy for one instruction", out);
    else if (index)
        fprintf(out, ", unit %u", index);
    fputc(':', out);
    if (unit->variable != id) {
        fputs(" joined with ", out);
        ra_print_value(out, done->places->units[unit->variable].value);
    }
    stay_vec ranges = {0};
    ra_list_ranges(unit, &ranges, pool);
    for (uint32_t first = 0, last = 0; first < ranges.len; first = ++last) {
        ra_location where = ranges.at[first].where;
        while (last + 1 < ranges.len && ranges.at[last + 1].from == ranges.at[last].to &&
               ra_same_location(ranges.at[last + 1].where, where))
            last++;
        if (!first || !ra_same_location(ranges.at[first - 1].where, where)) {
            fputs(first ? ", " : " ", out);
            print_location(out, where);
        }
        fprintf(out, " [%u,%u)", ranges.at[first].from, ranges.at[last].to);
    }
    fputc('\n', out);
}

void ra_print(FILE *out, const ra_allocation *done, arena *pool)
{
    fprintf(out, "\nThe answer of `%s'.  A + marks an edit.\n", done->allocator);
    print_code(out, done);
    fputs("Where each value lives, in points:\n", out);
    for (unit_id id = RA_REGS; id < done->places->n_units; id++)
        if (done->places->units[id].life.len)
            print_unit(out, done, id, pool);
    ra_score score = ra_score_answer(done->problem, &done->answer, pool);
    fprintf(out,
            "Score %.3f: moves %.3f, loads %.3f, stores %.3f, constants %.3f, saves %.3f, "
            "penalties %.3f.\n\n",
            score.total, score.moves, score.loads, score.stores, score.remats, score.saves,
            score.penalties);
}
