#include "core/ssa/offsets.h"

/* What a register that survives a call costs, in instructions: half of a pair's save and restore.  */
static const float SAVE_PRICE = 1;
/* Frequencies are guesses, so a tie does not pay.  */
static const float LEAST_GAIN = 1.1F;

/* The reach of an addition, of an unscaled offset, and of one that is scaled by the size.  */
enum { ADD_REACH = 4096, UNSCALED_REACH = 256, SCALED_REACH = 4096 };

/* A pseudo whose only assignment, INSN, adds a constant to BASE.  */
typedef struct offset_sum {
    var_id var, base;
    insn_id insn;
    name_id calls; /* The calls that had been made by then.  */
    uint32_t last_reader;
    bool crosses_call;
    bool base_crosses_call; /* Set in the first sum on a base, for all of them.  */
    bool is_folded;
} offset_sum;

/* At INSN the sum is its base plus OFFSET.  */
typedef struct sum_reader {
    insn_id insn;
    int32_t offset;
    uint32_t earlier;
} sum_reader;

static offset_sum *look_up(const offset_finder *f, const id_vec *by_var, var_id var)
{
    return var < by_var->len && by_var->at[var] != NO_ID ? &f->sums.at[by_var->at[var]] : NULL;
}

/* Enters the next sum under VAR, unless there is one already.  */
static void enter(offset_finder *f, id_vec *by_var, var_id var)
{
    while (by_var->len <= var)
        VEC_PUSH(f->fn->pool, *by_var, NO_ID);
    by_var->at[var] = by_var->at[var] == NO_ID ? f->sums.len : by_var->at[var];
}

static bool follows_call(const offset_finder *f, const offset_sum *sum)
{
    return sum->calls != ssa_current(&f->n->ssa, f->n->ssa.calls);
}

static value_id value_of(const offset_finder *f, var_id var)
{
    return vn_of_name(f->n, ssa_current(&f->n->ssa, var));
}

static void note_reader(offset_finder *f, offset_sum *sum, insn_id insn)
{
    value_id own = value_of(f, sum->var), base = value_of(f, sum->base);
    int64_t to, from;
    if (own == NO_ID || base == NO_ID || vn_base(f->n, own, &to) != vn_base(f->n, base, &from) ||
        (uint64_t)to - (uint64_t)from + ADD_REACH - 1 >= 2 * ADD_REACH - 1 ||
        (sum->last_reader != NO_ID && f->readers.at[sum->last_reader].insn == insn))
        return;
    VEC_PUSH(f->fn->pool, f->readers,
             {insn, (int32_t)((uint64_t)to - (uint64_t)from), sum->last_reader});
    sum->last_reader = f->readers.len - 1;
    sum->crosses_call |= follows_call(f, sum);
}

/* True if the two nodes after the read READ add a number to it.  */
static bool is_added_to_number(const ex_function *fn, node_id read)
{
    return ex_at(fn, read + 1)->operation == EX_NUMBER &&
           ex_at(fn, read + 2)->operation == EX_ADD && ex_at(fn, read + 2)->size == 3;
}

static void note_sum(offset_finder *f, insn_id insn)
{
    ex_function *fn = f->fn;
    node_id first = fn->insns.at[insn].first, source = ex_source(fn, insn);
    const ex_node *read = ex_at(fn, first);
    var_id var = ex_assigned(fn, insn), base = (var_id)read->label;
    if (read->operation != EX_READ || read->type != fn->address_type ||
        !(source == first || (source == first + 2 && is_added_to_number(fn, first))) ||
        !ex_is_pseudo(fn, var) || !ex_is_pseudo(fn, base) || fn->vars.at[var].n_writes != 1)
        return;
    enter(f, &f->sum_in, var);
    enter(f, &f->first_sum_on, base);
    VEC_PUSH(fn->pool, f->sums,
             {var, base, insn, ssa_current(&f->n->ssa, f->n->ssa.calls), .last_reader = NO_ID});
}

void offsets_note(offset_finder *f, insn_id insn)
{
    const ex_function *fn = f->fn;
    for (node_id id = fn->insns.at[insn].first; id < fn->insns.at[insn].end; id++) {
        const ex_node *node = ex_at(fn, id);
        if (node->operation != EX_READ)
            continue;
        offset_sum *sum = look_up(f, &f->sum_in, (var_id)node->label);
        if (sum)
            note_reader(f, sum, insn);
        sum = look_up(f, &f->first_sum_on, (var_id)node->label);
        if (sum)
            sum->base_crosses_call |= follows_call(f, sum);
    }
    if (fn->insns.at[insn].traits & EX_ASSIGNS)
        note_sum(f, insn);
}

/* The first node of INSN from FROM on that reads VAR, or NO_ID.  */
static node_id find_read(const ex_function *fn, insn_id insn, node_id from, var_id var)
{
    for (node_id id = from; id < fn->insns.at[insn].end; id++)
        if (ex_at(fn, id)->operation == EX_READ && ex_at(fn, id)->label == var)
            return id;
    return NO_ID;
}

/* The size of the access whose address is NODE, or 0.  */
static int64_t size_accessed_at(const ex_function *fn, insn_id insn, node_id node)
{
    node_id last = fn->insns.at[insn].end - 1;
    if (ex_at(fn, node + 1)->operation == EX_LOAD)
        return (int64_t)ex_at(fn, node + 1)->label;
    bool stores = ex_at(fn, last)->operation == EX_STORE && ex_previous(fn, last - 1) == node;
    return stores ? (int64_t)ex_at(fn, last)->label : 0;
}

/* Sets EDIT to what makes READER's READ use the base.  Gives true if no instruction need be added for
   that: the sum is an address, or is all that is assigned.  */
static bool plan_edit(const ex_function *fn, const offset_sum *sum, const sum_reader *reader,
                      node_id read, ex_edit *edit)
{
    const ex_insn *insn = &fn->insns.at[reader->insn];
    *edit = (ex_edit){read, EX_TO_SUM, sum->base, .amount = reader->offset};
    if (read + 3 < insn->end && is_added_to_number(fn, read)) {
        edit->node += 2;
        edit->amount = (int64_t)((uint64_t)edit->amount + ex_at(fn, read + 1)->label);
    }
    int64_t size = size_accessed_at(fn, reader->insn, edit->node), offset = edit->amount;
    if (size)
        return (offset >= -UNSCALED_REACH && offset < UNSCALED_REACH &&
                (size <= 8 || offset % 8 == 0)) ||
               (offset > 0 && offset % size == 0 && offset / size < SCALED_REACH);
    return insn->traits & EX_ASSIGNS && edit->node == ex_source(fn, reader->insn) &&
           offset > -ADD_REACH && offset < ADD_REACH;
}

static float price_in(const offset_finder *f, insn_id insn)
{
    return f->for_size ? 1 : f->fn->blocks[f->fn->insns.at[insn].block].frequency;
}

/* A loop that the sum is made outside may turn any number of times.  */
static bool repeats_beside(offset_finder *f, insn_id reader, insn_id maker)
{
    const ex_function *fn = f->fn;
    if (!f->loops.n_loops)
        f->loops = loops_find(&fn->graph, &f->n->ssa.order, fn->pool);
    return !loop_contains_block(&f->loops, f->loops.innermost[fn->insns.at[reader].block],
                                fn->insns.at[maker].block);
}

/* A copy of the sum would often vanish, unless the sum must survive a call.  */
static bool pays(offset_finder *f, const offset_sum *sum)
{
    const ex_function *fn = f->fn;
    uint32_t n_reads = 0;
    float added = 0;
    for (uint32_t i = sum->last_reader; i != NO_ID; i = f->readers.at[i].earlier) {
        const sum_reader *reader = &f->readers.at[i];
        const ex_insn *insn = &fn->insns.at[reader->insn];
        for (node_id read = find_read(fn, reader->insn, insn->first, sum->var); read != NO_ID;
             read = find_read(fn, reader->insn, read + 1, sum->var), n_reads++) {
            ex_edit edit;
            if (ex_at(fn, read)->traits & EX_PINNED || ex_at(fn, read)->type != fn->address_type)
                return false;
            bool copies = insn->traits & EX_ASSIGNS && read == ex_source(fn, reader->insn);
            bool is_free = plan_edit(fn, sum, reader, read, &edit);
            /* The base would be assigned to itself, which is no instruction.  */
            if (is_free && !edit.amount && edit.node == ex_source(fn, reader->insn) &&
                insn->traits & EX_ASSIGNS && ex_assigned(fn, reader->insn) == sum->base)
                return false;
            if (is_free && (!copies || sum->crosses_call))
                continue;
            if (repeats_beside(f, reader->insn, sum->insn))
                return false;
            added += price_in(f, reader->insn);
        }
    }
    float own = price_in(f, sum->insn);
    bool frees_register =
        sum->crosses_call && look_up(f, &f->first_sum_on, sum->base)->base_crosses_call;
    float saved = own + (frees_register ? (own < SAVE_PRICE ? own : SAVE_PRICE) : 0);
    return n_reads && n_reads == fn->vars.at[sum->var].n_reads && added * LEAST_GAIN < saved;
}

static void rewrite_reader(ex_function *fn, const offset_sum *sum, const sum_reader *reader)
{
    insn_id insn = reader->insn;
    for (node_id read; (read = find_read(fn, insn, fn->insns.at[insn].first, sum->var)) != NO_ID;) {
        ex_edit edit;
        if (plan_edit(fn, sum, reader, read, &edit) &&
            fn->host->rewrite(fn, insn, &edit, 1, CHANGE_OFFSET_FOLDED))
            continue;
        edit = (ex_edit){read, EX_TO_SUM, sum->base, .amount = reader->offset};
        var_id made =
            reader->offset ? fn->host->insert(fn, NO_ID, insn, &edit, CHANGE_SUM_REMADE) : NO_ID;
        edit = (ex_edit){read, EX_TO_VARIABLE, .var = made};
        if (made == NO_ID || !fn->host->rewrite(fn, insn, &edit, 1, CHANGE_VALUE_REUSED))
            return;
    }
}

void offsets_fold(offset_finder *f)
{
    VEC_EACH (sum, f->sums) {
        const offset_sum *of_base = look_up(f, &f->sum_in, sum->base);
        sum->is_folded = !(of_base && of_base->is_folded) && pays(f, sum);
        for (uint32_t i = sum->last_reader; sum->is_folded && i != NO_ID;
             i = f->readers.at[i].earlier)
            rewrite_reader(f->fn, sum, &f->readers.at[i]);
    }
}
