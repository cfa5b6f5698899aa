/* One walk down the dominator tree numbers the values, and edits each instruction as it passes.

       r1 = a + 8          r1 = a + 8
       [r1] = x            [r1] = x
       r2 = a + 8     =>
       r3 = [r2]
       y = r3 * 3          y = x * 3

   The *holder* of a value is the variable that later code reads it from.  That is the first one to
   have it, for as long as it still does and is worth keeping.  No edit changes what any variable
   holds, so the assignments that nothing reads any longer are removed last.  */
#include "core/ssa/cse.h"
#include "core/ssa/hoisting.h"
#include "core/ssa/offsets.h"

/* A constant looks at so many earlier ones for a neighbour, and so many instructions back.  */
enum { NEIGHBOURS_TRIED = 8, NEIGHBOUR_DISTANCE = 48 };

typedef struct name_facts {
    name_id calls;    /* The calls that had been made when it was assigned.  */
    name_id relative; /* An earlier constant with the same base, or NO_ID.  */
} name_facts;

typedef struct cse {
    ex_function *fn;
    const cse_work *work;
    numbering n;
    hoister *hoister; /* Null unless it hoists.  */
    offset_finder offsets;
    scoped_map holders;   /* By value: a name.  */
    scoped_map relatives; /* By one more than a constant's base: the latest name.  */
    VEC(name_facts) facts;
    block_id *regions; /* By block: where the reach of a value that is made there begins.  */
    var_id *stand_ins; /* By variable: its holder, if each is assigned only once.  */
    VEC(ex_edit) edits;
} cse;

static name_facts *facts_of(cse *c, name_id name)
{
    while (c->facts.len <= name)
        VEC_PUSH(c->fn->pool, c->facts, {NO_ID, NO_ID});
    return &c->facts.at[name];
}

static bool is_assigned_once(const cse *c, var_id var)
{
    return ex_is_pseudo(c->fn, var) && c->fn->vars.at[var].n_writes == 1;
}

static bool is_at_hand(const cse *c, name_id name)
{
    const ssa_form *ssa = &c->n.ssa;
    return ssa_is_current(ssa, name) &&
           c->regions[ssa->names.at[name].block] == c->regions[ssa->block];
}

static name_id holder_of(const cse *c, value_id value)
{
    name_id name = scoped_get(&c->holders, value);
    return is_at_hand(c, name) ? name : NO_ID;
}

static bool crosses_call(cse *c, name_id name)
{
    return facts_of(c, name)->calls != ssa_current(&c->n.ssa, c->n.ssa.calls);
}

/* The instructions that make VALUE from nothing, or 0 if it is no constant.  */
static unsigned constant_cost(const cse *c, value_id value)
{
    const vn_value *v = vn_at(&c->n, value);
    if (v->operation == EX_NUMBER)
        return c->fn->host->cost(v->type, (int64_t)v->label);
    return !v->is_constant ? 0 : v->type == c->fn->address_type && v->operation != EX_PAGE ? 2 : 1;
}

/* False if it is better to make VALUE again than to keep its HOLDER alive until here.  Across a
   call, the holder needs a register that must be saved, or a slot.  The allocator knows how to make
   a constant again, but not a sum or an extension.  */
static bool is_worth_keeping(cse *c, name_id holder, value_id value)
{
    const vn_value *v = vn_at(&c->n, value);
    ssa_form *ssa = &c->n.ssa;
    bool fits_in_address = v->operation >= EX_ADD && v->operation <= EX_EXTEND;
    if (!c->work->is_late && !v->is_constant && fits_in_address)
        return false;
    if (!crosses_call(c, holder))
        return true;
    if (v->operation == EX_NUMBER)
        return constant_cost(c, value) > 1;
    /* An early address often becomes part of its accesses, and then needs no register at all.  */
    if (v->is_constant)
        return c->work->is_late || constant_cost(c, value) == 1;
    name_id calls = ssa_current(ssa, ssa->calls);
    bool is_cheap = (v->operation == EX_ADD && v->b == NO_ID) || v->operation == EX_EXTEND;
    return !is_cheap || ssa->names.at[calls].insn == NO_ID; /* Some path may make no call.  */
}

static bool rewrite(cse *c, insn_id insn, ex_edit edit, change_kind kind)
{
    return c->fn->host->rewrite(c->fn, insn, &edit, 1, kind);
}

/* Operands.  */

static bool writes(const cse *c, var_id var)
{
    VEC_EACH (write, c->n.writes)
        if (write->address == NO_ID && ex_at(c->fn, write->node)->label == var)
            return true;
    return false;
}

static value_id value_read(cse *c, const ex_node *node)
{
    bool is_free = node->operation == EX_READ &&
                   (node->traits & (EX_PINNED | EX_RENAMES)) != EX_PINNED &&
                   ex_is_pseudo(c->fn, (var_id)node->label);
    value_id value =
        is_free ? vn_of_name(&c->n, ssa_current(&c->n.ssa, (var_id)node->label)) : NO_ID;
    return value != NO_ID && vn_at(&c->n, value)->type == node->type ? value : NO_ID;
}

/* Makes one operand an immediate, if any can be.  */
static void propagate_number(cse *c, insn_id insn)
{
    for (node_id id = c->fn->insns.at[insn].first; id < c->fn->insns.at[insn].end; id++) {
        const ex_node *node = ex_at(c->fn, id);
        bool takes_number = (node->traits & (EX_TAKES_NUMBER | EX_PINNED)) == EX_TAKES_NUMBER;
        value_id value = takes_number ? value_read(c, node) : NO_ID;
        if (value != NO_ID && vn_at(&c->n, value)->operation == EX_NUMBER &&
            rewrite(c, insn,
                    (ex_edit){id, EX_TO_NUMBER, .amount = (int64_t)vn_at(&c->n, value)->label},
                    CHANGE_NUMBER_PROPAGATED))
            return;
    }
}

static void propagate_copies(cse *c, insn_id id)
{
    ex_function *fn = c->fn;
    ssa_form *ssa = &c->n.ssa;
    const ex_insn *insn = &fn->insns.at[id];
    c->edits.len = 0;
    for (node_id node = insn->first; node < insn->end; node++) {
        value_id value = value_read(c, ex_at(fn, node));
        if (value == NO_ID)
            continue;
        var_id var = (var_id)ex_at(fn, node)->label;
        name_id holder = holder_of(c, value);
        if (holder == NO_ID) {
            scoped_set(&c->holders, value, ssa_current(ssa, var));
            continue;
        }
        var_id other = ssa->names.at[holder].var;
        if (other != var && (insn->traits & EX_ASSIGNS || !writes(c, other)))
            VEC_PUSH(fn->pool, c->edits, {node, EX_TO_VARIABLE, .var = other});
    }
    if (c->edits.len)
        fn->host->rewrite(fn, id, c->edits.at, c->edits.len, CHANGE_COPY_PROPAGATED);
}

/* Whole expressions.  */

/* Makes the constant VALUE by an addition to one that is at hand.  */
static bool derive_from_neighbour(cse *c, insn_id insn, value_id value)
{
    const ssa_form *ssa = &c->n.ssa;
    int64_t wanted, found;
    name_id name = scoped_get(&c->relatives, vn_base(&c->n, value, &wanted) + 1);
    for (unsigned tried = 0; name != NO_ID && tried < NEIGHBOURS_TRIED;
         tried++, name = facts_of(c, name)->relative) {
        const ssa_name *neighbour = &ssa->names.at[name];
        if (neighbour->block != ssa->block || insn - neighbour->insn > NEIGHBOUR_DISTANCE ||
            crosses_call(c, name))
            return false;
        vn_base(&c->n, vn_of_name(&c->n, name), &found);
        uint64_t difference = (uint64_t)wanted - (uint64_t)found;
        uint64_t size = (int64_t)difference < 0 ? -difference : difference;
        /* A hard register is kept alive only among the arguments of a call.  */
        if (ssa_is_current(ssa, name) && (size < 1 << 12 || !(size & ~(uint64_t)0xfff000)) &&
            vn_at(&c->n, vn_of_name(&c->n, name))->type == vn_at(&c->n, value)->type &&
            (ex_is_pseudo(c->fn, neighbour->var) || !ex_is_pseudo(c->fn, ex_assigned(c->fn, insn))))
            return rewrite(c, insn,
                           (ex_edit){ex_source(c->fn, insn), EX_TO_SUM, .var = neighbour->var,
                                     .amount = (int64_t)difference},
                           CHANGE_NEAR_CONSTANT);
    }
    return false;
}

/* Replaces the source of INSN, which has VALUE.  HOLDER may be NO_ID.  */
static bool replace_source(cse *c, insn_id insn, value_id value, name_id holder)
{
    node_id source = ex_source(c->fn, insn);
    ex_operation operation = ex_at(c->fn, source)->operation;
    const vn_value *v = vn_at(&c->n, value);
    unsigned cost = constant_cost(c, value);
    /* A copy is no better than a cheap constant.  Its readers will go to the holder.  */
    if (holder != NO_ID && cost != 1)
        return rewrite(c, insn,
                       (ex_edit){source, EX_TO_VARIABLE, .var = c->n.ssa.names.at[holder].var},
                       operation == EX_LOAD ? CHANGE_LOAD_REUSED : CHANGE_VALUE_REUSED);
    if (v->operation == EX_NUMBER && operation != EX_NUMBER && (cost == 1 || !c->work->is_late))
        return rewrite(c, insn, (ex_edit){source, EX_TO_NUMBER, .amount = (int64_t)v->label},
                       CHANGE_NUMBER_FOLDED);
    return c->work->is_late && cost > 1 && derive_from_neighbour(c, insn, value);
}

static bool find_piece(const cse *c, const vn_piece *wanted, ex_piece *piece)
{
    const vn_value *v = vn_at(&c->n, wanted->value);
    *piece = (ex_piece){NO_ID, wanted->size, (int64_t)v->label};
    name_id holder = holder_of(c, wanted->value);
    if (holder == NO_ID && v->operation == EX_LOW_PART)
        holder = holder_of(c, v->a);
    if (v->operation != EX_NUMBER && holder != NO_ID)
        piece->var = c->n.ssa.names.at[holder].var;
    return v->operation == EX_NUMBER || holder != NO_ID;
}

/* Puts together in registers what INSN loads from several stores to the frame.  The stores are then
   often dead, and a load that must wait for several is slow in any case.  */
static bool assemble_load(cse *c, insn_id insn, value_id first_new)
{
    ex_function *fn = c->fn;
    node_id load = ex_source(fn, insn);
    load -= ex_at(fn, load)->operation != EX_LOAD && ex_at(fn, load)->size > 1;
    if (ex_at(fn, load)->operation != EX_LOAD || vn_of_node(&c->n, load) < first_new)
        return false;
    int64_t offset;
    value_id frame = vn_of_name(&c->n, scoped_get(&c->n.ssa.current, fn->frame_pointers[0]));
    if (frame == NO_ID || vn_base(&c->n, vn_of_node(&c->n, load - 1), &offset) != frame)
        return false;
    vn_piece stored[VN_MOST_PIECES];
    ex_piece pieces[VN_MOST_PIECES];
    unsigned count = vn_find_pieces(&c->n, load, stored);
    for (unsigned i = 0; i < count; i++)
        if (!find_piece(c, &stored[i], &pieces[i]))
            return false;
    return count && fn->host->assemble(fn, insn, load, pieces, count);
}

/* Has the copy INSN compute its source itself, if that is made just before and for nothing else.
   If-conversion knows more about an arm of one instruction.  */
static bool absorb_definition(cse *c, insn_id insn, value_id value)
{
    ex_function *fn = c->fn;
    var_id from = (var_id)ex_at(fn, ex_source(fn, insn))->label;
    if (insn == fn->blocks[c->n.ssa.block].first || !ex_is_pseudo(fn, ex_assigned(fn, insn)) ||
        !is_assigned_once(c, from) || fn->vars.at[from].n_reads != 1 ||
        vn_at(&c->n, value)->is_constant)
        return false;
    const ex_insn *maker = &fn->insns.at[insn - 1];
    if (!(maker->traits & EX_ASSIGNS) || maker->traits & EX_GONE ||
        ex_assigned(fn, insn - 1) != from)
        return false;
    for (node_id id = maker->first; id < maker->end; id++) {
        const ex_node *node = ex_at(fn, id);
        if (node->operation == EX_LOAD || node->operation == EX_UNKNOWN ||
            (node->operation == EX_READ && !ex_is_pseudo(fn, (var_id)node->label)))
            return false;
    }
    ex_edit edit = {ex_source(fn, insn), EX_TO_COPY, .other = ex_source(fn, insn - 1)};
    return rewrite(c, insn, edit, CHANGE_DEFINITION_ABSORBED);
}

/* The first lane needs no instruction.  Left as a selection, it would be combined with a second
   copy of what makes the vector.  */
static void read_first_lane(cse *c, insn_id insn)
{
    const ex_function *fn = c->fn;
    const ex_node *vector = ex_at(fn, fn->insns.at[insn].first);
    node_id source = ex_source(fn, insn);
    if (ex_at(fn, source)->operation == EX_FIRST_LANE && value_read(c, vector) != NO_ID &&
        ex_previous(fn, source - 1) == fn->insns.at[insn].first)
        rewrite(c, insn, (ex_edit){source, EX_TO_LOW_PART, .var = (var_id)vector->label},
                CHANGE_FIRST_LANE);
}

static void fold_branch(cse *c, insn_id insn)
{
    node_id choice = ex_source(c->fn, insn);
    if (ex_at(c->fn, choice)->operation != EX_SELECT)
        return;
    node_id taken = ex_previous(c->fn, choice - 1);
    const vn_value *condition = vn_at(&c->n, vn_of_node(&c->n, ex_previous(c->fn, taken)));
    if (condition->operation == EX_NUMBER)
        rewrite(c, insn,
                (ex_edit){choice, EX_TO_COPY, .other = condition->label ? taken : choice - 1},
                CHANGE_BRANCH_FOLDED);
}

/* Notes that the assignment NAME has VALUE, which HOLDER had before if that is not NO_ID.  */
static void note_assignment(cse *c, name_id name, value_id value, name_id holder)
{
    ssa_form *ssa = &c->n.ssa;
    var_id var = ssa->names.at[name].var;
    facts_of(c, name)->calls = ssa_current(ssa, ssa->calls);
    if (ssa_is_current(ssa, holder)) {
        const ssa_name *earlier = &ssa->names.at[holder];
        if (is_assigned_once(c, var) && is_assigned_once(c, earlier->var) &&
            earlier->insn != NO_ID && earlier->era == NO_ID)
            c->stand_ins[var] = earlier->var;
        return;
    }
    if (ex_is_pseudo(c->fn, var))
        scoped_set(&c->holders, value, name);
    if (c->work->is_late && constant_cost(c, value) > 1) {
        int64_t offset;
        uint32_t key = vn_base(&c->n, value, &offset) + 1;
        facts_of(c, name)->relative = scoped_get(&c->relatives, key);
        scoped_set(&c->relatives, key, name);
    }
}

static void commit(cse *c, insn_id insn)
{
    if (c->work->is_late && c->work->reach == CSE_FUNCTION)
        offsets_note(&c->offsets, insn);
    vn_commit(&c->n, insn);
}

/* The values from FIRST_NEW on were first met in INSN.  */
static void visit_assignment(cse *c, insn_id insn, value_id first_new)
{
    ex_function *fn = c->fn;
    ssa_form *ssa = &c->n.ssa;
    var_id var = ex_assigned(fn, insn);
    value_id value = vn_of_node(&c->n, ex_source(fn, insn));
    bool copies = ex_at(fn, ex_source(fn, insn))->operation == EX_READ;
    bool loads = ex_at(fn, ex_source(fn, insn))->operation == EX_LOAD;
    name_id held = scoped_get(&ssa->current, var);
    if (ex_is_pseudo(fn, var) && is_at_hand(c, held) && vn_of_name(&c->n, held) == value &&
        (copies || loads || is_worth_keeping(c, held, value)) &&
        fn->host->remove(fn, insn, NO_ID, CHANGE_ASSIGNMENT_REPEATED))
        return;

    name_id holder = holder_of(c, value);
    if (!copies && !loads && holder != NO_ID && !is_worth_keeping(c, holder, value))
        holder = NO_ID;
    bool is_replaced;
    if (copies && is_assigned_once(c, var))
        is_replaced = false; /* Its readers will go to the holder.  */
    else if (copies) {
        is_replaced = constant_cost(c, value) == 1
                          ? replace_source(c, insn, value, NO_ID)
                          : !c->work->is_late && absorb_definition(c, insn, value);
        holder = is_replaced && !vn_at(&c->n, value)->is_constant ? NO_ID : holder;
    } else
        is_replaced = replace_source(c, insn, value, holder) ||
                      (!c->work->is_late && assemble_load(c, insn, first_new));
    if (!is_replaced) {
        propagate_number(c, insn);
        propagate_copies(c, insn);
        if (!c->work->is_late)
            read_first_lane(c, insn);
        holder = copies ? holder_of(c, value) : holder;
        if (c->hoister)
            hoister_note(c->hoister, insn, holder == NO_ID ? value : NO_ID);
    }
    commit(c, insn);
    note_assignment(c, ssa_current(ssa, var), value, holder);
}

static void visit(cse *c, insn_id insn)
{
    uint32_t traits = c->fn->insns.at[insn].traits;
    value_id first_new = c->n.values.len;
    vn_evaluate(&c->n, insn);
    if (traits & EX_ASSIGNS) {
        visit_assignment(c, insn, first_new);
        return;
    }
    if (traits & EX_BRANCHES && !c->work->is_late)
        fold_branch(c, insn);
    propagate_number(c, insn);
    propagate_copies(c, insn);
    if (c->hoister)
        hoister_note(c->hoister, insn, NO_ID);
    commit(c, insn);
}

static void enter(cse *c, block_id block)
{
    const dom_tree *dom = &c->n.ssa.dom;
    vn_enter(&c->n, block);
    scoped_enter(&c->holders, dom->depth[block]);
    scoped_enter(&c->relatives, dom->depth[block]);
    bool goes_on = c->work->reach == CSE_EXTENDED_BLOCK ? cfg_n_preds(&c->fn->graph, block) == 1
                                                        : c->work->reach == CSE_FUNCTION;
    c->regions[block] = goes_on && dom->depth[block] ? c->regions[dom->idom[block]] : block;
}

static void remove_if_dead(cse *c, insn_id insn, uint32_t n_old_vars)
{
    ex_function *fn = c->fn;
    if ((fn->insns.at[insn].traits & (EX_ASSIGNS | EX_GONE)) != EX_ASSIGNS)
        return;
    var_id var = ex_assigned(fn, insn);
    if (ex_is_pseudo(fn, var) && !fn->vars.at[var].n_reads)
        fn->host->remove(fn, insn, var < n_old_vars ? c->stand_ins[var] : NO_ID,
                         CHANGE_UNREAD_ASSIGNMENT);
}

void cse_run(ex_function *fn, const cse_work *work)
{
    uint32_t n_vars = fn->vars.len, n_insns = fn->insns.len;
    cse c = {.fn = fn,
             .work = work,
             .offsets = {.fn = fn, .n = &c.n, .for_size = work->for_size},
             .holders = {.pool = fn->pool},
             .relatives = {.pool = fn->pool},
             .regions = ARENA_RAW(fn->pool, block_id, fn->graph.n_blocks),
             .stand_ins = ARENA_ONES(fn->pool, var_id, n_vars)};
    vn_start(&c.n, fn);
    c.hoister = work->hoists ? hoister_new(fn, &c.n, work) : NULL;
    const dom_tree *dom = &c.n.ssa.dom;
    for (uint32_t i = 0; i < dom->n_reached; i++) {
        const ex_block *block = &fn->blocks[dom->preorder[i]];
        enter(&c, dom->preorder[i]);
        for (insn_id insn = block->first; insn < block->end; insn++)
            visit(&c, insn);
    }
    if (c.hoister)
        hoister_finish(c.hoister);
    offsets_fold(&c.offsets);

    /* Readers come before what they read.  */
    for (insn_id insn = fn->insns.len; insn-- > n_insns;)
        remove_if_dead(&c, insn, n_vars);
    for (uint32_t i = dom->n_reached; i--;) {
        const ex_block *block = &fn->blocks[dom->preorder[i]];
        for (insn_id insn = block->end; insn-- > block->first;)
            remove_if_dead(&c, insn, n_vars);
    }
    const ex_variable *frame = &fn->vars.at[fn->frame_pointers[0]];
    if (work->is_late && !frame->n_reads && !frame->n_writes)
        fn->host->drop_frame(fn);
}
