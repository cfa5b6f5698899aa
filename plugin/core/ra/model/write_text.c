/* Writes problems and answers.  Each problem declares the shapes, forms and clobbers that it uses,
   so that it can be cut out of its file.  */
#include <stdlib.h>

#include "core/ra/model/syntax.h"

enum { NUMBER_SIZE = 16, MAX_NAME = 60, MAX_NOTE = 200 };

typedef struct writer {
    FILE *out;
    const ra_problem *problem;
    arena *pool;
    ra_names shapes, forms, clobbers; /* By their bytes.  */
    ra_names values;
    uint32_t *shape_of; /* By value: the one that its operands have unless they name another.  */
} writer;

void ra_write_header(FILE *out)
{
    fprintf(out, "rtlbe-ra %d\n", RA_TEXT_VERSION);
}

void ra_write_trailer(FILE *out)
{
    fputs("\nend\n", out);
}

static void write_reg(FILE *out, unsigned reg)
{
    if (reg < RA_REGS)
        fprintf(out, "%s%u", ra_bank_words[reg / RA_BANK_SIZE], reg % RA_BANK_SIZE);
    else
        fputs("none", out);
}

static void write_regs(FILE *out, const ra_mask regs[RA_BANKS])
{
    const char *separator = "";
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        MASK_EACH (first, regs[bank] & ~(regs[bank] << 1)) {
            unsigned length = (unsigned)__builtin_ctzll(~((uint64_t)regs[bank] >> first));
            fprintf(out, "%s%s%u", separator, ra_bank_words[bank], first);
            if (length > 1)
                fprintf(out, "-%s%u", ra_bank_words[bank], first + length - 1);
            separator = ",";
        }
    fputs(*separator ? "" : "none", out);
}

static void write_option(FILE *out, const char *keyword, const ra_mask regs[RA_BANKS])
{
    if (regs[RA_GENERAL] | regs[RA_VECTOR] | regs[RA_PREDICATE]) {
        fprintf(out, " %s ", keyword);
        write_regs(out, regs);
    }
}

void ra_write_name(FILE *out, const char *name)
{
    fputs(name && *name ? "" : "unnamed", out);
    for (; name && *name; name++) {
        bool plain = (uint8_t)*name > ' ' && *name != '\x7f' && *name != '#' && *name != '\\';
        fprintf(out, plain ? "%c" : "\\%02x", (uint8_t)*name);
    }
}

static void write_heading(FILE *out, const char *keyword, const char *name)
{
    fprintf(out, "\n%s ", keyword);
    ra_write_name(out, name);
    fputc('\n', out);
}

/* A word for each value.  The caller's names may be missing, repeated, or hold anything.  */
static ra_names name_values(const ra_problem *problem, arena *pool)
{
    ra_names names = {0};
    for (value_id id = RA_REGS; id < problem->n_values; id++) {
        const char *given =
            problem->value_names && problem->value_names[id] ? problem->value_names[id] : "";
        char *text = ARENA_RAW(pool, char, strlen(given) + 2 * NUMBER_SIZE);
        uint32_t size = 0;
        for (; *given && size < MAX_NAME; given++)
            if ((uint8_t)*given > ' ' && !strchr("#:@%()\x7f", *given))
                text[size++] = *given;
            else if (*given == ' ' || *given == ':')
                text[size++] = '.';
        ra_name name = {text, size};
        for (uint32_t n = id - RA_REGS; !name.size || ra_find_name(&names, name) != NO_ID; n++)
            name.size = size + (uint32_t)snprintf(text + size, NUMBER_SIZE, size ? ".%u" : "%u", n);
        ra_add_name(&names, name, pool);
    }
    return names;
}

static void write_value(const writer *w, value_id value)
{
    if (value < RA_REGS) {
        write_reg(w->out, value);
        return;
    }
    ra_name name = w->values.names.at[value - RA_REGS];
    fprintf(w->out, "%%%.*s", (int)name.size, name.bytes);
}

/* Numbers the SIZE bytes at DATA among NAMES.  True if they are new.  */
static bool is_new(writer *w, ra_names *names, const void *data, size_t size, uint32_t *id)
{
    uint32_t known = names->names.len;
    *id = ra_add_name(names, (ra_name){data, (uint32_t)size}, w->pool);
    return *id == known;
}

/* Each of these gives the number of a thing, and declares it if this is its first use.  */

static uint32_t shape_id(writer *w, const ra_view *view)
{
    uint32_t id;
    ra_view *key = ARENA_ZERO(w->pool, ra_view, 1); /* Its padding is zero.  */
    memcpy(key->first, view->first, sizeof key->first);
    memcpy(key->count, view->count, sizeof key->count);
    memcpy(key->width, view->width, sizeof key->width);
    memcpy(key->starts, view->starts, sizeof key->starts);
    if (!is_new(w, &w->shapes, key, sizeof *key, &id))
        return id;
    fprintf(w->out, "shape s%u", id);
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        if (!(view->count[bank] | view->width[bank] | view->first[bank]))
            continue;
        fprintf(w->out, " %s:%u*%s", ra_bank_words[bank], view->count[bank],
                ra_width_words[view->width[bank]]);
        if (view->first[bank])
            fprintf(w->out, view->first[bank] == RA_NO_UNIT ? "+none" : "+%u", view->first[bank]);
    }
    fputs(" starts ", w->out);
    write_regs(w->out, view->starts);
    fputc('\n', w->out);
    return id;
}

static void write_alternative(FILE *out, const ra_form *form, unsigned alternative)
{
    fputs("  alternative", out);
    for (unsigned position = 0; position < form->n_positions; position++) {
        const ra_rule *rule = &form->rules[alternative * form->n_positions + position];
        fputs(rule->early ? " &" : " ", out);
        write_regs(out, rule->regs);
        if (rule->tie != RA_NO_TIE)
            fprintf(out, "=%u", rule->tie);
    }
    if (form->penalties[alternative])
        fprintf(out, " penalty %u", form->penalties[alternative]);
    fputc('\n', out);
}

static uint32_t form_id(writer *w, const ra_insn *insn)
{
    uint32_t id;
    if (!is_new(w, &w->forms, &insn->form, sizeof insn->form, &id))
        return id;
    fprintf(w->out, "form f%u", id);
    if (insn->form->commutative != RA_NO_TIE)
        fprintf(w->out, " commutes %u", insn->form->commutative);
    fputc('\n', w->out);
    for (unsigned alternative = 0; alternative < insn->form->n_alternatives; alternative++)
        write_alternative(w->out, insn->form, alternative);
    return id;
}

static uint32_t clobbers_id(writer *w, const ra_clobbers *clobbers)
{
    uint32_t id;
    if (!is_new(w, &w->clobbers, clobbers, sizeof *clobbers, &id))
        return id;
    fprintf(w->out, "clobbers c%u ", id);
    write_regs(w->out, clobbers->all);
    write_option(w->out, "above-8", (ra_mask[RA_BANKS]){[RA_VECTOR] = clobbers->above_8_bytes});
    write_option(w->out, "above-16", (ra_mask[RA_BANKS]){[RA_VECTOR] = clobbers->above_16_bytes});
    fputc('\n', w->out);
    return id;
}

static bool describes(const ra_view *shape, const ra_value *value)
{
    ra_value made = ra_value_of_shape(shape);
    return !memcmp(made.units, value->units, sizeof made.units) &&
           !memcmp(made.width, value->width, sizeof made.width);
}

static ra_view shape_for(const ra_value *value)
{
    ra_view shape = {0};
    for (unsigned bank = 0; bank < RA_BANKS; bank++) {
        shape.count[bank] = value->units[bank];
        shape.width[bank] = value->width[bank];
    }
    ra_start_anywhere(&shape);
    return shape;
}

static void declare_shapes(writer *w)
{
    const ra_problem *problem = w->problem;
    w->shape_of = ARENA_ONES(w->pool, uint32_t, problem->n_values);
    for (const ra_operand *op = problem->operands; op != problem->operands + problem->n_operands;
         op++) {
        uint32_t shape = shape_id(w, op->view);
        if (op->value >= RA_REGS && w->shape_of[op->value] == NO_ID &&
            describes(op->view, &problem->values[op->value]))
            w->shape_of[op->value] = shape;
    }
    for (value_id id = RA_REGS; id < problem->n_values; id++)
        if (w->shape_of[id] == NO_ID) {
            ra_view shape = shape_for(&problem->values[id]);
            w->shape_of[id] = shape_id(w, &shape);
        }
}

static void declare_value(const writer *w, value_id id)
{
    const ra_value *value = &w->problem->values[id];
    unsigned first_bank = 0;
    while (first_bank < RA_BANKS && !value->units[first_bank])
        first_bank++;
    fputs("value ", w->out);
    write_value(w, id);
    fprintf(w->out, " s%u", w->shape_of[id]);
    if (value->natural_bank != first_bank)
        fprintf(w->out, " prefers %s", ra_bank_words[value->natural_bank]);
    fputc('\n', w->out);
}

static void write_declarations(writer *w)
{
    const ra_problem *problem = w->problem;
    declare_shapes(w);
    for (const ra_insn *insn = problem->insns; insn != problem->insns + problem->n_insns; insn++) {
        if (insn->form)
            form_id(w, insn);
        if (insn->clobbers)
            clobbers_id(w, insn->clobbers);
    }
    for (block_id b = 0; b < problem->graph.n_blocks; b++)
        if (problem->blocks[b].arrival)
            clobbers_id(w, problem->blocks[b].arrival);
    for (value_id id = RA_REGS; id < problem->n_values; id++)
        declare_value(w, id);
}

static void write_operand(writer *w, const ra_operand *operand)
{
    fprintf(w->out, " %s ", ra_role_words[operand->role]);
    write_value(w, operand->value);
    uint32_t shape = shape_id(w, operand->view);
    if (shape != w->shape_of[operand->value])
        fprintf(w->out, ":s%u", shape);
    if (operand->position != RA_ANYWHERE)
        fprintf(w->out, operand->position == RA_IN_ADDRESS ? "@address" : "@%u", operand->position);
}

static void write_form_use(writer *w, const ra_insn *insn)
{
    fprintf(w->out, " form f%u", form_id(w, insn));
    if (insn->alternatives == UINT64_MAX >> (64 - insn->form->n_alternatives))
        return;
    for (uint64_t left = insn->alternatives; left; left &= left - 1)
        fprintf(w->out, left == insn->alternatives ? " only %d" : ",%d", __builtin_ctzll(left));
}

static void write_note(FILE *out, const char *note)
{
    fputs("  # ", out);
    for (unsigned i = 0; note[i] && i < MAX_NOTE; i++)
        fputc(note[i] >= ' ' && note[i] < '\x7f' ? note[i] : ' ', out);
}

static void write_insn(writer *w, insn_id id)
{
    const ra_insn *insn = &w->problem->insns[id];
    fprintf(w->out, "  %u: %s", id, ra_insn_words[insn->kind]);
    for (unsigned i = 0; i < insn->n_operands; i++)
        write_operand(w, &w->problem->operands[insn->first_operand + i]);
    if (insn->form)
        write_form_use(w, insn);
    if (insn->clobbers)
        fprintf(w->out, " clobbers c%u", clobbers_id(w, insn->clobbers));
    if (insn->kind == RA_INSN_CONSTANT && insn->remat_cost != 1)
        fprintf(w->out, " cost %u", insn->remat_cost);
    if (insn->repeats)
        fprintf(w->out, " repeats %u", id - insn->repeats);
    if (insn->pair_hint)
        fprintf(w->out, " pairs-with %u", id + insn->pair_hint);
    if (w->problem->insn_names && w->problem->insn_names[id])
        write_note(w->out, w->problem->insn_names[id]);
    fputc('\n', w->out);
}

/* Nine digits always give the same float back, but six often do.  */
static void write_real(FILE *out, const char *keyword, float number)
{
    char text[2 * NUMBER_SIZE];
    snprintf(text, sizeof text, "%.6g", number);
    fprintf(out, strtof(text, NULL) == number ? "%s %.6g" : "%s %.9g", keyword, number);
}

static void write_block(writer *w, block_id id)
{
    const ra_block *block = &w->problem->blocks[id];
    fprintf(w->out, "block %u", id);
    write_real(w->out, " frequency", block->frequency);
    if (block->arrival)
        fprintf(w->out, " clobbers c%u", clobbers_id(w, block->arrival));
    write_option(w->out, "defines", (ra_mask[RA_BANKS]){block->defined});
    write_option(w->out, "live-out", (ra_mask[RA_BANKS]){block->live_out});
    fputc('\n', w->out);
    for (insn_id i = block->first_insn; i < block->end_insn; i++)
        write_insn(w, i);
}

static void write_register_line(FILE *out, const char *keyword, const ra_mask regs[RA_BANKS])
{
    fprintf(out, "%s ", keyword);
    write_regs(out, regs);
    fputc('\n', out);
}

static void write_prices(FILE *out, const char *keyword, const float *prices, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        write_real(out, i ? "" : keyword, prices[i]);
}

static void write_costs(FILE *out, const ra_costs *costs)
{
    fputs("costs", out);
    for (unsigned to = 0; to < RA_BANKS; to++)
        write_prices(out, to ? "" : " move", costs->move[to], RA_BANKS);
    write_prices(out, " load", costs->load, RA_BANKS);
    write_prices(out, " store", costs->store, RA_BANKS);
    write_prices(out, " save", costs->save, RA_BANKS);
    write_real(out, " remat", costs->remat);
    write_real(out, " penalty", costs->penalty);
    fputc('\n', out);
}

void ra_write_problem(FILE *out, const ra_problem *problem, arena *pool)
{
    writer w = {out, problem, pool, .values = name_values(problem, pool)};
    write_heading(out, "function", problem->name);
    write_register_line(out, "allocatable", problem->allocatable);
    write_register_line(out, "preserved", problem->preserved);
    write_register_line(out, "saved", problem->saved);
    fputs(problem->returns_twice ? "returns-twice\n" : "", out);
    fputs(problem->own_slots ? "own-slots\n" : "", out);
    fputs(problem->for_size ? "for-size\n" : "", out);
    fputs(problem->measured ? "measured\n" : "", out);
    write_costs(out, problem->costs);
    write_declarations(&w);
    const cfg_graph *graph = &problem->graph;
    edge_id next = 0;
    for (block_id b = 0; b < graph->n_blocks; b++) {
        write_block(&w, b);
        for (; next < graph->n_edges && graph->edges[next].from <= b; next++)
            fprintf(out, "  edge %u %u%s\n", graph->edges[next].from, graph->edges[next].to,
                    problem->delivers[next] ? " delivers" : "");
    }
}

static void write_edit(const writer *w, const ra_edit *edit)
{
    if (edit->insn == NO_ID)
        fprintf(w->out, "  block %u: ", edit->block);
    else
        fprintf(w->out, "  %s %u: ", edit->after ? "after" : "before", edit->insn);
    fprintf(w->out, "%s %s ", ra_edit_words[edit->kind], ra_width_words[edit->width]);
    if (edit->kind == RA_EDIT_STORE)
        fprintf(w->out, "slot %u", edit->slot);
    else
        write_reg(w->out, edit->to);
    fputs(" <- ", w->out);
    if (edit->kind == RA_EDIT_LOAD)
        fprintf(w->out, "slot %u", edit->slot);
    else if (edit->kind == RA_EDIT_REMAT)
        fprintf(w->out, "%u", edit->constant);
    else
        write_reg(w->out, edit->from);
    if (edit->value != NO_ID && edit->value >= RA_REGS) {
        fputs(" for ", w->out);
        write_value(w, edit->value);
    }
    fputc('\n', w->out);
}

static void write_choice(const writer *w, const ra_answer *answer, insn_id id)
{
    const ra_insn *insn = &w->problem->insns[id];
    fprintf(w->out, "%u:", id);
    if (answer->fate[id] == RA_REMOVED) {
        fputs(" removed\n", w->out);
        return;
    }
    for (unsigned i = 0; i < insn->n_operands; i++) {
        fputc(' ', w->out);
        write_reg(w->out, answer->regs[insn->first_operand + i]);
    }
    if (answer->alternative[id])
        fprintf(w->out, " alternative %u", answer->alternative[id]);
    fputs(answer->fate[id] == RA_SWAPPED ? " swapped\n" : "\n", w->out);
}

void ra_write_answer(FILE *out, const ra_problem *problem, const ra_answer *answer, arena *pool)
{
    writer w = {out, problem, pool, .values = name_values(problem, pool)};
    write_heading(out, "answer", problem->name);
    insn_id next = 0;
    for (const ra_edit *edit = answer->edits; edit != answer->edits + answer->n_edits; edit++) {
        insn_id precedes = edit->insn == NO_ID ? problem->blocks[edit->block].first_insn
                                               : edit->insn + edit->after;
        while (next < precedes)
            write_choice(&w, answer, next++);
        write_edit(&w, edit);
    }
    while (next < problem->n_insns)
        write_choice(&w, answer, next++);
}
