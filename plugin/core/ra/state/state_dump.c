#include "core/ra/state/state_dump.h"

#include "core/ra/model/print.h"

/* A unit of a value is %N or %N.UNIT, and a temporary is tN.  */
static void print_var(FILE *out, const ra_state *s, var_id id)
{
    value_id low = PARTITION_POINT(i, 1, s->problem->n_values, s->first_var[i] <= id) - 1;
    unsigned unit = id - s->first_var[low];
    unsigned count = low < RA_REGS ? 1 : s->problem->values[low].units[s->bank_of[low]];
    if (unit >= count) {
        fprintf(out, "t%u", unit - count);
        return;
    }
    ra_print_value(out, low);
    if (count > 1)
        fprintf(out, ".%u", unit);
}

static void print_segments(FILE *out, const segment_vec *segments)
{
    for (uint32_t first = 0, last = 0; first < segments->len; first = ++last) {
        while (last + 1 < segments->len && segments->at[last + 1].from == segments->at[last].to)
            last++;
        fprintf(out, " [%u,%u)", segments->at[first].from, segments->at[last].to);
    }
}

static void dump_selection(FILE *out, const ra_state *s)
{
    static const char *const banks[RA_BANKS] = {"general", "vector", "predicate"};
    const ra_problem *problem = s->problem;
    for (value_id v = RA_REGS; v < problem->n_values; v++) {
        fputs("  ", out);
        ra_print_value(out, v);
        if (problem->value_names && problem->value_names[v])
            fprintf(out, " %s", problem->value_names[v]);
        fprintf(out, ": %s%s\n", banks[s->bank_of[v]],
                s->bank_of[v] == problem->values[v].natural_bank ? "" : ", which saves transfers");
    }
    for (insn_id i = 0; i < problem->n_insns; i++)
        if (s->fate[i] == RA_REMOVED)
            fprintf(out, "  i%u: removed, since nothing reads it\n", i);
        else if (problem->insns[i].form && problem->insns[i].form->n_alternatives > 1)
            fprintf(out, "  i%u: alternative %u%s\n", i, s->alternative[i],
                    s->fate[i] == RA_SWAPPED ? ", swapped" : "");
}

static void print_accesses(FILE *out, const ra_state *s, const ra_step *step)
{
    static const char *const roles[] = {"", "use", "def", "update"};
    for (access_id a = step->first_access; a < step[1].first_access; a++) {
        const ra_access *access = &s->accesses.at[a];
        fprintf(out, " %s%s ", access->role & RA_EARLY ? "early-" : "",
                roles[access->role & (RA_READ | RA_WRITE)]);
        print_var(out, s, access->var);
        if (access->count > 1)
            fprintf(out, "*%u", access->count);
    }
}

static void dump_steps(FILE *out, const ra_state *s)
{
    static const char *const kinds[] = {"end", "label", "insn", "copy", "undefine"};
    for (step_id id = 0; id < s->steps.len; id++) {
        const ra_step *step = &s->steps.at[id];
        if (step->kind == STEP_IDLE && step->first_access == step[1].first_access)
            continue;
        fprintf(out, "  %3u ", read_point(id));
        if (step->kind == STEP_LABEL)
            fprintf(out, "block %u, frequency %.2f", step->block, step_frequency(s, id));
        else if (step->is_insn)
            fprintf(out, "  i%u%s", step->insn, step->kind == STEP_COPY ? " copy" : "");
        else
            fprintf(out, "  %s", kinds[step->kind]);
        print_accesses(out, s, step);
        fputs(step->kind == STEP_INSN && s->problem->insns[step->insn].clobbers ? ", clobbers\n"
                                                                                : "\n",
              out);
    }
}

static void dump_live_ranges(FILE *out, const ra_state *s)
{
    for (var_id id = 0; id < s->vars.len; id++)
        if (s->vars.at[id].segments.len) {
            fputs("  ", out);
            print_var(out, s, id);
            fputc(':', out);
            print_segments(out, &s->vars.at[id].segments);
            fputc('\n', out);
        }
}

static void dump_groups(FILE *out, const ra_state *s)
{
    static const char *const refusals[] = {
        [REFUSED_OVERLAP] = "one side changes while the other is live",
        [REFUSED_LANES] = "the sides are in different lanes",
        [REFUSED_REGISTERS] = "too few registers suit both sides"};
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[id];
        if (var->leader == id && var->group == id)
            continue;
        fputs("  ", out);
        print_var(out, s, id);
        if (var->leader != id)
            fputs(" joins ", out);
        else
            fprintf(out, " is lane %u beside ", var->lane);
        print_var(out, s, var->leader != id ? var->leader : var->group);
        fputc('\n', out);
    }
    for (step_id id = 0; id < s->steps.len; id++)
        if (s->steps.at[id].refusal)
            fprintf(out, "  the %s at %u stays: %s\n",
                    s->steps.at[id].extends ? "extension" : "copy", read_point(id),
                    refusals[s->steps.at[id].refusal]);
}

void ra_trace_bundle(const ra_state *s, bundle_id id)
{
    const ra_bundle *bundle = bundle_at(s, id);
    FILE *out = s->host.dump;
    fprintf(out, "  b%u (", id);
    print_var(out, s, bundle->segments.at[0].var);
    if (bundle->reg != RA_NO_REG) {
        fputs(" in ", out);
        ra_print_reg(out, bundle->reg);
    }
    fputs(") ", out);
}

static void list_bundles(const ra_state *s, bundle_id first, const char *indent)
{
    FILE *out = s->host.dump;
    for (bundle_id id = first; id < s->bundles.len; id++) {
        const ra_bundle *bundle = bundle_at(s, id);
        if (bundle->retired)
            continue;
        fputs(indent, out);
        ra_trace_bundle(s, id);
        if (bundle->essential)
            fputs("essential", out);
        else
            fprintf(out, "weight %.3g", bundle->weight);
        if (bundle->starts != s->problem->allocatable[bundle->bank]) {
            fputs(", only ", out);
            ra_print_mask(out, bundle->bank, bundle->starts);
        }
        fputc(':', out);
        print_segments(out, &bundle->segments);
        fputc('\n', out);
    }
}

void ra_trace_parts(const ra_state *s, bundle_id first)
{
    if (s->host.dump)
        list_bundles(s, first, "    ");
}

static void dump_slots(FILE *out, const ra_state *s)
{
    for (var_id id = RA_REGS; id < s->vars.len; id++)
        if (s->vars.at[id].slot != NO_ID) {
            fputs("  ", out);
            print_var(out, s, id);
            fprintf(out, " has slot %u\n", s->vars.at[id].slot);
        }
    fprintf(out, "  %u edits\n", s->answer->n_edits);
}

void ra_dump_state(const ra_state *s)
{
    FILE *out = s->host.dump;
    fprintf(out, "\nAfter %s:\n", ra_phase_names[s->phase]);
    if (s->phase == PHASE_SELECT)
        dump_selection(out, s);
    else if (s->phase == PHASE_LOWER)
        dump_steps(out, s);
    else if (s->phase == PHASE_LIVENESS)
        dump_live_ranges(out, s);
    else if (s->phase == PHASE_COALESCE)
        dump_groups(out, s);
    else if (s->phase == PHASE_RESOLVE)
        dump_slots(out, s);
    else
        list_bundles(s, 0, "");
    if (s->phase == PHASE_BUNDLES)
        fputs("\nDecisions:\n", out);
}
