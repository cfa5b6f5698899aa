/* Proves that each variable's location holds its value wherever a debugger can stop.

   The pass says what it takes each place to hold at the start of each block, in terms of *names*.
   The proof assumes that there are values for the names that make those claims true.  It runs the
   block from there on symbols, and at each instruction compares every note that is in force with the
   value that the binds gave its variable.  At the end it shows, for each edge, values for the names
   that make the next block's claims true: a phi takes what its place holds, and the rest stay.

   The pass also says where it named what a place held.  That is sound for a name that nothing has
   mentioned yet.  So a wrong hint can make the proof fail, but cannot make it succeed.  Only one kind
   is trusted: which access the alias oracle is to be asked about for a fact in memory.  */
#include "gcc/gcc.h"

#include "gcc/check/location_state.h"
#include "gcc/flow.h"
#include "gcc/passes.h"
#include "gcc/target/aliasing.h"

extern "C" {
#include "core/cfg/order.h"
}

struct location_proof {
    location_hints hints;
    const vt_history *history;
    location_state s;
    truth *meanings; /* By value of the hints.  */
    rtx *notes;      /* By variable: its location, or null.  */
    id_vec located;  /* The variables that have one, and perhaps some more.  */
    bool *is_listed;
    trie_entries claims;
    vt_id last_name; /* No name up to this one is new.  */
    bool has_failed;
};

static void fail(location_proof *p, const rtx_insn *insn, const char *problem, tree decl = nullptr)
{
    const char *name =
        decl && DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "a temporary";
    if (!std::exchange(p->has_failed, true))
        report_verify_failure(insn, "%s%s%s", problem, decl ? " " : "", decl ? name : "");
}

/* Hints.  */

static const vt_value *hint(const location_proof *p, vt_id id)
{
    return &p->history->values.all.at[id];
}

static uint64_t constant_of(const location_proof *p, const vt_value *sum)
{
    return sum->label + (uint64_t(sum->b) << 32 | sum->c) * p->s.vector_steps;
}

static truth meaning_of_label(location_proof *p, const vt_value *value)
{
    location_state *s = &p->s;
    rtx_code code = rtx_code(value->label & 0xffff);
    machine_mode mode = machine_mode(value->label >> 16 & 0xfff);
    machine_mode first = machine_mode(value->label >> 28 & 0xfff);
    if (value->kind == VT_ENTRY) {
        rtx entry = gen_rtx_ENTRY_VALUE(mode), reg = gen_raw_REG(first, value->label >> 40 & 0xfff);
        ENTRY_VALUE_EXP(entry) = code == MEM ? gen_rtx_MEM(mode, reg) : reg;
        return meaning_of(s, entry, mode);
    }
    truth operands[] = {p->meanings[value->a], p->meanings[value->b], p->meanings[value->c]};
    return meaning_of_operation(s, code, mode, first, operands, 1 + !!value->b + !!value->c);
}

static truth meaning_of_hint(location_proof *p, const vt_value *value)
{
    truths *all = &p->s.all;
    truth a = p->meanings[value->a];
    switch (value->kind) {
    case VT_FRAME:
        return all->frame;
    case VT_UNKNOWN:
    case VT_PHI:
        return truth_symbol(all, value->bits, a);
    case VT_SUM:
        return truth_plus(value->a == VT_ZERO ? truth_number(0, value->bits)
                                              : truth_low(all, a, value->bits),
                          constant_of(p, value));
    case VT_LITERAL:
    case VT_EXTERNAL:
        return meaning_of(&p->s, rtx(value->label), int_mode_for_size(value->bits, 0).else_blk());
    case VT_ENTRY:
    case VT_OPERATION:
    case VT_EXTENSION:
        return meaning_of_label(p, value);
    case VT_PAIR:
        return truth_pair(all, a, p->meanings[value->b]);
    case VT_OBJECT:
        return truth_object(all, a, value->bits / 8);
    default:
        return {};
    }
}

/* A claim that memory holds the value *CONTENT, or else one about a register or a variable.  */
static bool is_about_memory(location_proof *p, trie_entry claim, truth_fact *fact, vt_id *content)
{
    const vt_function *fn = p->history->fn;
    *content = vt_is_cell(claim.key) ? hint(p, claim.value)->b : claim.value;
    if (claim.key < VT_REGS || vt_is_variable(fn, claim.key))
        return false;
    truth end = p->meanings[hint(p, claim.value)->a];
    if (!vt_is_cell(claim.key)) {
        const vt_slot *slot = &p->history->slots.at[claim.key - vt_first_slot(fn)];
        end = truth_plus(p->s.all.frame, slot->offset + slot->scaled * p->s.vector_steps);
    }
    bool is_slot = end.term == p->s.all.frame.term && p->s.claimed.contains(int64_t(end.number));
    if (is_slot)
        p->s.relied_on.add(int64_t(end.number));
    uint64_t size = hint(p, *content)->bits / 8;
    *fact = {truth_plus(end, BYTES_BIG_ENDIAN ? -size : 0), p->meanings[*content], is_slot,
             vt_is_cell(claim.key) ? const_rtx(hint(p, claim.value)->label) : nullptr};
    return true;
}

/* What the place of CLAIM really holds, in BITS.  */
static truth actual(location_proof *p, trie_entry claim, unsigned bits)
{
    truth_fact fact;
    vt_id content;
    if (is_about_memory(p, claim, &fact, &content)) {
        uint64_t skipped = BYTES_BIG_ENDIAN ? (hint(p, content)->bits - uint64_t(bits)) / 8 : 0;
        return truth_load(&p->s.all, truth_plus(fact.address, skipped), bits / 8);
    }
    return claim.key < VT_REGS ? truth_low(&p->s.all, p->s.registers[claim.key], bits)
                               : p->s.variable(claim.key - VT_FIRST_VARIABLE);
}

static void assume(location_proof *p, trie_entry claim)
{
    truth_fact fact;
    vt_id content;
    if (is_about_memory(p, claim, &fact, &content))
        truth_learn(&p->s.all, fact);
    else if (claim.key < VT_REGS)
        p->s.registers[claim.key] = p->meanings[content];
    else
        p->s.assign(claim.key - VT_FIRST_VARIABLE, p->meanings[content]);
}

static void list_claims(location_proof *p, block_id block)
{
    p->claims.len = 0;
    trie_compare(&p->history->states, 0, p->history->passages[block].in, &p->claims);
}

static void begin_block(location_proof *p, block_id block)
{
    location_state *s = &p->s;
    s->era++;
    s->all.facts.len = 0;
    std::fill_n(s->registers, VT_REGS, truth{});
    std::fill_n(s->compared, 2, truth{});
    p->last_name = VT_FRAME;
    list_claims(p, block);
    VEC_EACH (claim, p->claims) {
        assume(p, *claim);
        p->last_name = MAX(p->last_name, claim->value);
    }
}

/* Gives places the names that STEP gave them.  */
static void take_names(location_proof *p, basic_block block, vt_step_id step)
{
    const vt_history *h = p->history;
    bool is_first = step == h->fn->blocks[block->index].first;
    uint32_t first = is_first ? h->passages[block->index].n_changes : h->changes_end[step - 1];
    for (const trie_entry *change = h->changes.at + first;
         change != h->changes.at + h->changes_end[step]; change++) {
        vt_id name = vt_is_cell(change->key) ? hint(p, change->value)->b : change->value;
        if (name <= p->last_name || hint(p, name)->kind != VT_UNKNOWN ||
            change->key >= h->n_places || vt_is_variable(h->fn, change->key))
            continue;
        truth low = p->meanings[hint(p, name)->a];
        if (hint(p, name)->a && !truths_agree(actual(p, *change, low.bits), low))
            fail(p, p->hints.step_insns[step], "a name has the wrong low part");
        assume(p, *change);
        p->last_name = name;
    }
}

/* What CLAIM, at the head of IN, comes to at its tail.  */
static truth demanded(location_proof *p, cfg_edge in, trie_entry claim, vt_id content)
{
    const vt_value *value = hint(p, content);
    vt_id root = value->kind == VT_SUM ? value->a : content;
    const vt_value *phi = hint(p, root);
    if (root < p->history->passages[in.to].n_values)
        return p->meanings[content];
    /* Only a phi can be new here, and no other claim is made of one.  */
    if (phi->kind != VT_PHI || vt_is_cell(claim.key))
        return {};
    bool leads_back = in.from == in.to || root < p->history->passages[in.from].n_values;
    if (leads_back && !phi->c)
        return p->meanings[content];
    return truth_plus(actual(p, {phi->b, root}, value->bits),
                      value->kind == VT_SUM ? constant_of(p, value) : 0);
}

static void check_edge(location_proof *p, cfg_edge in, const rtx_insn *where)
{
    const vt_history *h = p->history;
    list_claims(p, in.to);
    VEC_EACH (claim, p->claims) {
        vt_id content = vt_is_cell(claim->key) ? hint(p, claim->value)->b : claim->value;
        bool is_variable = vt_is_variable(h->fn, claim->key);
        if (!truths_agree(actual(p, *claim, hint(p, content)->bits),
                          demanded(p, in, *claim, content)))
            fail(p, where,
                 is_variable ? "the paths to a block disagree on"
                             : "the paths to a block disagree on a place",
                 is_variable ? p->hints.variables[claim->key - VT_FIRST_VARIABLE] : nullptr);
    }
}

/* Notes.  */

static bool shows(location_state *s, const_rtx location, machine_mode mode, truth value);

static bool memory_shows(location_state *s, truth address, truth value)
{
    truth_form form = truth_form_of(&s->all, value);
    if (form.kind == truth_form::TRUTH_OBJECT)
        return truths_agree(address, form.first);
    if (truths_agree(truth_load(&s->all, address, value.bits / 8), value))
        return true;
    return form.kind == truth_form::TRUTH_PAIR && memory_shows(s, address, form.first) &&
           memory_shows(s, truth_plus(address, form.first.bits / 8), form.second);
}

static bool pieces_show(location_state *s, const_rtx pieces, truth value)
{
    for (int i = 0; i < XVECLEN(pieces, 0); i++) {
        const_rtx piece = XVECEXP(pieces, 0, i);
        truth_form form = truth_form_of(&s->all, value);
        bool is_last = i + 1 == XVECLEN(pieces, 0);
        truth own = is_last ? value : form.first;
        if ((!is_last && form.kind != truth_form::TRUTH_PAIR) ||
            own.bits != truth_bits(GET_MODE(piece)) || !shows(s, piece, VOIDmode, own))
            return false;
        value = form.second;
    }
    return true;
}

static bool shows(location_state *s, const_rtx location, machine_mode mode, truth value)
{
    if (GET_CODE(location) == CONCATN)
        return pieces_show(s, location, value);
    if (MEM_P(location) && !MEM_READONLY_P(location))
        return memory_shows(s, address_of(s, location), value);
    if (!SCALAR_INT_MODE_P(mode))
        mode = int_mode_for_size(value.bits, 0).else_blk();
    return truths_agree(meaning_of(s, location, mode), value);
}

static void take_note(location_proof *p, rtx_insn *note)
{
    uint32_t *index = p->s.indices.get(NOTE_VAR_LOCATION_DECL(note));
    if (!index)
        return fail(p, note, "no bind is followed for", NOTE_VAR_LOCATION_DECL(note));
    p->notes[*index] = NOTE_VAR_LOCATION_LOC(note);
    if (!std::exchange(p->is_listed[*index], true))
        VEC_PUSH(p->s.all.terms.pool, p->located, *index);
}

static void check_notes(location_proof *p, const rtx_insn *insn)
{
    for (uint32_t i = p->located.len; i--;) {
        uint32_t index = p->located.at[i];
        tree decl = p->hints.variables[index];
        if (!p->notes[index]) {
            p->is_listed[index] = false;
            p->located.at[i] = VEC_POP(p->located);
        } else if (!shows(&p->s, p->notes[index], DECL_MODE(decl), p->s.variable(index)))
            fail(p, insn, "a debugger would show a wrong value for", decl);
    }
}

static bool is_location_note(const rtx_insn *insn)
{
    return NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_VAR_LOCATION;
}

/* The temporary that stands for the parameter REFERENCE, which CALL no longer passes.  */
static rtx absent_argument(const rtx_insn *call, const_rtx reference)
{
    tree callee = SYMBOL_REF_DECL(XEXP(XEXP(get_call_rtx_from(call), 0), 0));
    const vec<tree, va_gc> *pairs = *decl_debug_args_lookup(callee);
    for (unsigned i = 0; i < pairs->length(); i += 2)
        if ((*pairs)[i] == DEBUG_PARAMETER_REF_DECL(reference))
            return DECL_RTL((*pairs)[i + 1]);
    return pc_rtx;
}

static void check_call(location_proof *p, rtx_insn *call)
{
    location_state *s = &p->s;
    rtx note = find_reg_note(call, REG_CALL_ARG_LOCATION, NULL_RTX);
    auto_vec<std::pair<rtx, truth>, 8> arguments;
    for (rtx link = note ? XEXP(note, 0) : NULL_RTX; link; link = XEXP(link, 1)) {
        rtx pair = XEXP(link, 0), subject = XEXP(pair, 0);
        if (subject == pc_rtx)
            subject = XEXP(XEXP(get_call_rtx_from(call), 0), 0);
        else if (GET_CODE(subject) == DEBUG_PARAMETER_REF)
            subject = absent_argument(call, subject);
        arguments.safe_push({pair, truth_low(&s->all, meaning_of(s, subject, VOIDmode),
                                             truth_bits(GET_MODE(pair)))});
    }
    run_insn(s, call);
    for (const auto &[pair, passed] : arguments)
        if (!shows(s, XEXP(pair, 1), GET_MODE(pair), passed))
            fail(p, call, "a debugger would show a wrong value for an argument");
    for (rtx_insn *next = NEXT_INSN(call);
         next && is_location_note(next) && NOTE_DURING_CALL_P(next); next = NEXT_INSN(next))
        take_note(p, next);
    if (!SIBLING_CALL_P(call))
        check_notes(p, call);
}

/* Blocks.  */

static bool has_code(rtx_insn *insn)
{
    return NONDEBUG_INSN_P(insn) && GET_CODE(PATTERN(insn)) != USE &&
           GET_CODE(PATTERN(insn)) != CLOBBER && recog_memoized(insn) != CODE_FOR_stack_tie;
}

static void check_block(location_proof *p, basic_block block)
{
    const vt_block *steps = &p->history->fn->blocks[block->index];
    vt_step_id step = steps->first;
    begin_block(p, block->index);
    for (edge in : block->preds)
        follow_edge(&p->s, in);
    step += step < steps->end && !p->hints.step_insns[step];
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn) {
        if (is_location_note(insn))
            take_note(p, insn);
        if (has_code(insn) || (DEBUG_MARKER_INSN_P(insn) && debug_variable_location_views &&
                               cfun->debug_nonbind_markers))
            check_notes(p, insn);
        for (; step < steps->end && p->hints.step_insns[step] == insn; step++)
            take_names(p, block, step);
        if (CALL_P(insn))
            check_call(p, insn);
        else if (has_code(insn) || DEBUG_BIND_INSN_P(insn))
            run_insn(&p->s, insn);
    }
}

static void check_entry(location_proof *p)
{
    basic_block entry = ENTRY_BLOCK_PTR_FOR_FN(cfun);
    const vt_block *steps = &p->history->fn->blocks[ENTRY_BLOCK];
    p->s.era++;
    p->last_name = VT_FRAME;
    std::copy_n(p->s.on_entry, VT_REGS, p->s.registers);
    for (vt_step_id step = steps->first; step < steps->end; step++)
        take_names(p, entry, step);
    enter_function(&p->s);
}

/* The hints have an empty block that all computed jumps go through.  */
static block_id hub_block(void)
{
    return last_basic_block_for_fn(cfun);
}

static void check_ways_out(location_proof *p, basic_block block, bool *follows_hub)
{
    block_id from = block->index;
    bool is_computed = from != ENTRY_BLOCK && computed_jump_p(BB_END(block)), enters_hub = false;
    for (edge out : block->succs)
        if (is_computed && out->flags & EDGE_ABNORMAL)
            enters_hub = follows_hub[out->dest->index] = true;
        else if (out->dest->index != EXIT_BLOCK)
            check_edge(p, {from, block_id(out->dest->index)}, BB_HEAD(out->dest));
    if (enters_hub)
        check_edge(p, {from, hub_block()}, BB_END(block));
}

static void check_function(location_proof *p, arena *pool)
{
    bool *follows_hub = ARENA_ZERO(pool, bool, hub_block());
    cfg_graph graph = flow_read(pool, nullptr);
    cfg_order order = cfg_walk(&graph, pool);
    rtx_insn *insn = get_insns();
    basic_block block;
    FOR_BB_BETWEEN(block, ENTRY_BLOCK_PTR_FOR_FN(cfun), EXIT_BLOCK_PTR_FOR_FN(cfun), next_bb)
    {
        for (; block->index != ENTRY_BLOCK && insn != BB_HEAD(block); insn = NEXT_INSN(insn))
            if (is_location_note(insn))
                take_note(p, insn);
        if (order.rpo_index[block->index] == NO_ID)
            continue;
        block->index == ENTRY_BLOCK ? check_entry(p) : check_block(p, block);
        insn = block->index == ENTRY_BLOCK ? insn : NEXT_INSN(BB_END(block));
        check_ways_out(p, block, follows_hub);
    }
    begin_block(p, hub_block());
    FOR_EACH_BB_FN (block, cfun)
        if (follows_hub[block->index])
            check_edge(p, {hub_block(), block_id(block->index)}, BB_HEAD(block));
    for (int64_t offset : p->s.relied_on)
        if (!p->s.witnessed.contains(offset))
            fail(p, nullptr, "memory of the program's is taken for a slot");
}

static bool prove_for_length(const location_hints &hints, unsigned vector_steps, arena *pool)
{
    const vt_history *history = hints.history;
    uint32_t n_variables = history->fn->variables.len;
    location_proof p = location_proof();
    p.hints = hints;
    p.history = history;
    p.meanings = ARENA_ZERO(pool, truth, hints.n_values);
    p.notes = ARENA_ZERO(pool, rtx, n_variables);
    p.is_listed = ARENA_ZERO(pool, bool, n_variables);
    location_state *s = &p.s;
    truths_start(&s->all, pool, BYTES_BIG_ENDIAN);
    s->all.may_conflict = [](const void *earlier, const void *store) {
        return objects_may_conflict(const_rtx(earlier), true, const_rtx(store), true);
    };
    s->vector_steps = vector_steps;
    s->variables = ARENA_RAW(pool, truth, n_variables);
    s->assigned_in = ARENA_ZERO(pool, uint32_t, n_variables);
    for (uint32_t i = 0; i < n_variables; i++)
        s->indices.put(hints.variables[i], i);
    for (unsigned regno = 0; regno < VT_REGS; regno++)
        s->on_entry[regno] = regno == SP_REGNUM ? s->all.frame : truth_symbol(&s->all, 128, {});
    VEC_EACH (slot, history->slots)
        s->claimed.add(int64_t(slot->offset + slot->scaled * vector_steps));
    for (vt_id id = 0; id < hints.n_values; id++)
        p.meanings[id] = meaning_of_hint(&p, hint(&p, id));
    check_function(&p, pool);
    return !p.has_failed;
}

void prove_locations(const location_hints &hints)
{
    enum { MOST_VECTOR_STEPS = 15 };
    arena *pool = hints.history->fn->pool;
    if (prove_for_length(hints, 0, pool) && !BYTES_PER_SVE_VECTOR.is_constant() && TARGET_SVE)
        prove_for_length(hints, MOST_VECTOR_STEPS, pool);
}
