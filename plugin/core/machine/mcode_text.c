/* Prints the model, an instruction to a line:

       7: x1/32 = load [x0+8]/4
       9: opaque x1/32  reads x1 flags  writes x2  fence  */
#include <inttypes.h>

#include "core/machine/mcode.h"

static void print_reg(FILE *out, unsigned reg)
{
    if (reg == MC_STACK_POINTER || reg == MC_FLAGS)
        fputs(reg == MC_FLAGS ? "flags" : "sp", out);
    else if (reg < MC_DATA_REGS)
        fprintf(out, "%c%u", mc_is_general(reg) ? 'x' : 'v', reg % MC_GENERAL_REGS);
    else
        fprintf(out, "r%u", reg);
}

static void print_operand(FILE *out, mc_reg reg, unsigned bits)
{
    fputc(' ', out);
    print_reg(out, reg);
    if (bits != MC_WHOLE && reg != MC_FLAGS)
        fprintf(out, "/%u", bits);
}

static void print_set(FILE *out, const char *title, mc_regs set)
{
    if (mc_without_uppers(set))
        fprintf(out, "  %s", title);
    MC_EACH (reg, mc_without_uppers(set))
        print_operand(out, (mc_reg)reg, MC_WHOLE);
}

static void print_access(FILE *out, const mc_insn *insn)
{
    if (insn->access.base == MC_NO_REG) {
        fputs(" [?]", out);
        return;
    }
    fputs(" [", out);
    print_reg(out, insn->access.base);
    fprintf(out, "%+" PRId32 "]/%u", insn->access.offset, insn->access.size);
    if (insn->access.write_back)
        fprintf(out, " step %" PRId32, insn->access.step);
}

static void print_insn(FILE *out, const mc_function *fn, insn_id id)
{
    static const char *const operations[] = {
        "opaque", "copy",   "number",    "constant", "add",   "subtract", "compare",
        "extend", "select", "broadcast", "load",     "store", "load pair"};
    const mc_insn *insn = mc_at(fn, id);
    fprintf(out, "%6" PRIu32 ":", id);
    if (insn->dest != MC_NO_REG) {
        print_operand(out, insn->dest, insn->bits);
        fputs(" =", out);
    }
    fprintf(out, " %s%s", insn->traits & MC_SIGNED ? "signed " : "", operations[insn->operation]);
    for (unsigned i = 0; i < insn->n_sources; i++)
        print_operand(out, insn->sources[i].reg, insn->sources[i].bits);
    if (insn->operation == MC_NUMBER || insn->operation == MC_ADD ||
        (insn->operation == MC_COMPARE && insn->n_sources == 1))
        fprintf(out, " %" PRId64, insn->amount);
    if (mc_touches_memory(insn))
        print_access(out, insn);
    if (insn->operation == MC_OPAQUE || insn->operation == MC_LOAD_PAIR) {
        print_set(out, "reads", insn->reads);
        print_set(out, "writes", insn->traits & MC_BARRIER ? 0 : insn->writes);
    }
    if (insn->traits & (MC_FENCE | MC_UNWINDS))
        fputs(insn->traits & MC_BARRIER ? "  barrier"
              : insn->traits & MC_FENCE ? "  fence"
                                        : "  unwinds",
              out);
    fputc('\n', out);
}

void mc_print(FILE *out, const mc_function *fn)
{
    MC_EACH_BLOCK (b, fn) {
        if (fn->blocks[b].first == NO_ID)
            continue;
        fprintf(out, "block %" PRIu32 ", frequency %.3g", b, (double)fn->blocks[b].frequency);
        print_set(out, "live", fn->blocks[b].live_in & ~fn->reserved);
        fputc('\n', out);
        MC_EACH_INSN (id, fn, b)
            print_insn(out, fn, id);
    }
    fputc('\n', out);
}
