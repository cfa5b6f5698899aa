/* Explains an allocation: where each value lives, and why it left its register.  */
#include "core/ra/state.h"

static void print_reg(FILE *out, ra_reg reg)
{
    fprintf(out, "%c%d", "xvp"[reg / RA_BANK_SIZE], reg % RA_BANK_SIZE);
}

static void print_range(FILE *out, const ra_state *s, ra_point from, ra_point to)
{
    fprintf(out, " [%u,%u) in block %u", from, to, block_at(s, from));
    if (block_at(s, to - 1) != block_at(s, from))
        fprintf(out, "-%u", block_at(s, to - 1));
}

static void print_places(FILE *out, const ra_state *s, const ra_var *var)
{
    static const char *const causes[] = {
        [CAUSE_NONE] = "",
        [CAUSE_PRESSURE] = ", because more values are live than there are registers",
        [CAUSE_CLOBBER] =
            ", because it lives across a call or clobber and no safe register is left",
        [CAUSE_SAVE_COST] = ", because that is cheaper than saving another register",
    };
    if (var->home != RA_NO_REG) {
        print_reg(out, var->home);
        fputs(", live", out);
        VEC_EACH (segment, var->segments)
            print_range(out, s, segment->from, segment->to);
        return;
    }
    if (var->constant != NO_ID)
        fputs("made again where needed", out);
    else if (var->slot != NO_ID)
        fprintf(out, "slot %u", var->slot);
    else
        fputs("split", out);
    fputs(causes[var->cause], out);
    VEC_EACH (stay, var->stays) {
        fputs("\n      ", out);
        print_reg(out, stay->reg);
        print_range(out, s, stay->from, stay->to);
    }
}

void ra_print(FILE *out, const ra_result *result, void (*name)(FILE *, value_id, const void *),
              const void *names)
{
    const ra_state *s = result->state;
    fprintf(out, "Allocator `%s'.  Step S reads at point 2S and writes at point 2S + 1.\n",
            s->thorough ? "best" : "fast");
    value_id value = 0;
    for (var_id id = RA_REGS; id < s->vars.len; id++) {
        const ra_var *var = &s->vars.at[id];
        /* A var that others have joined may bear the name of any of them.  */
        while (value + 1 < s->fn->n_values && s->first_var[value + 1] <= id)
            value++;
        if (!var->life.len)
            continue;
        uint32_t unit = id - s->first_var[value];
        bool is_temporary = unit >= s->fn->values[value].units[s->bank_of[value]];
        fputs("  ", out);
        name(out, is_temporary ? var->value : value, names);
        if (is_temporary)
            fputs(" (a copy for one instruction)", out);
        else if (unit)
            fprintf(out, " (unit %u)", unit);
        fputs(": ", out);
        if (var->leader != id)
            fputs("joined by a copy, ", out);
        print_places(out, s, &s->vars.at[var->leader]);
        fputc('\n', out);
    }
}
