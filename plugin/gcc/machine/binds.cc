/* Keeps debug binds right while a pass renames, moves and deletes instructions.

   The passes never see a bind.  When the function is read, each register in a bind is tied to the
   instruction that made its *value*, or to the start of the block.  The applier keeps that tie
   true.  When the pass is done, each bind is given the register that its value is in then.  If that
   has been overwritten, the bind names a debug temporary that is set just after the value was made,
   and variable tracking follows the value from there.  */
#include "gcc/gcc.h"

#include "gcc/editing.h"
#include "gcc/machine/session.h"

struct bound_value {
    insn_id maker; /* NO_ID at the start of a block.  */
    uint32_t next; /* Of the same maker, or of the same start.  */
    mc_reg reg;
    mc_regs was_live;    /* At the start of its block, when the function was read.  */
    unsigned valid_bits; /* 0 if it is lost.  */
    int64_t excess;      /* The register holds this much more.  */
    rtx temporary;
    bool is_computed; /* Its maker is gone, and TEMPORARY is all that there is of it.  */
};

/* A register in a bind, or else memory as it was when the block's stores so far weighed STORES.  */
struct bind_use {
    rtx *place;
    uint32_t value;
    uint32_t stores;
};

struct use_range {
    uint32_t first, end;
};

struct debug_binds {
    VEC(bound_value) values;
    VEC(bind_use) uses;
    VEC(use_range) uses_of; /* By UID.  */
    id_vec made_by;         /* By instruction: its first value.  */
    id_vec weights;         /* By instruction: a hash of the stores that it stands for.  */
    uint32_t *at_start;     /* By block: its first value.  */
    mc_regs disturbed;      /* What these hold while they are dead may have changed.  */
    bool has_lost_store;
};

/* How far the maker of a register is looked for.  Beyond that the value is lost.  */
enum { MAKER_SEARCH = 256 };

static uint32_t *first_value(const machine_session *s, insn_id maker, block_id block)
{
    return maker == NO_ID ? &s->binds->at_start[block] : &s->binds->made_by.at[maker];
}

static void attach(machine_session *s, uint32_t value, insn_id maker, block_id block)
{
    bound_value *v = &s->binds->values.at[value];
    v->maker = maker;
    v->next = std::exchange(*first_value(s, maker, block), value);
}

static uint32_t new_value(machine_session *s, insn_id maker, block_id block, mc_reg reg)
{
    VEC_PUSH(s->fn.pool, s->binds->values,
             {NO_ID, NO_ID, reg, ~mc_regs(0), MC_WHOLE, 0, nullptr, false});
    attach(s, s->binds->values.len - 1, maker, block);
    return s->binds->values.len - 1;
}

template <typename visitor>
static void each_value(const machine_session *s, insn_id maker, block_id block, visitor visit)
{
    for (uint32_t i = *first_value(s, maker, block), next; i != NO_ID; i = next) {
        next = s->binds->values.at[i].next;
        visit(&s->binds->values.at[i], i);
    }
}

/* VALUE_OF (regno) gives the value of a register at the bind INSN.  */
template <typename finder>
static void tie(machine_session *s, rtx_insn *insn, uint32_t stores, finder value_of)
{
    debug_binds *b = s->binds;
    arena *pool = s->fn.pool;
    uint32_t first = b->uses.len;
    walk_rtl(&INSN_VAR_LOCATION_LOC(insn), [&](rtx *place) {
        if (MEM_P(*place) && !MEM_READONLY_P(*place))
            VEC_PUSH(pool, b->uses, {place, NO_ID, stores});
        if (REG_P(*place) && HARD_REGISTER_P(*place))
            for (unsigned regno = REGNO(*place); regno < END_REGNO(*place); regno++)
                VEC_PUSH(pool, b->uses, {place, value_of(regno), 0});
        return true;
    });
    while (b->uses_of.len <= unsigned(INSN_UID(insn)))
        VEC_PUSH(pool, b->uses_of, {0, 0});
    b->uses_of.at[INSN_UID(insn)] = {first, b->uses.len};
}

static use_range uses_of(const machine_session *s, const rtx_insn *insn)
{
    const auto &ranges = s->binds->uses_of;
    return unsigned(INSN_UID(insn)) < ranges.len ? ranges.at[INSN_UID(insn)] : use_range{0, 0};
}

static void add_instruction(machine_session *s, insn_id id)
{
    bool stores = mc_at(&s->fn, id)->traits & (MC_WRITES_MEMORY | MC_FENCE);
    VEC_PUSH(s->fn.pool, s->binds->made_by, NO_ID);
    VEC_PUSH(s->fn.pool, s->binds->weights, stores ? iterative_hash_hashval_t(id, 1) : 0);
}

static void open_block(machine_session *s, basic_block block)
{
    const mc_block *read = &s->fn.blocks[block->index];
    insn_id id = read->first, makers[MC_REGS];
    uint32_t values[MC_REGS], stores = 0;
    mc_regs written = 0, named = 0; /* Those for which MAKERS and VALUES hold.  */
    rtx_insn *insn;
    FOR_BB_INSNS (block, insn)
        if (DEBUG_BIND_INSN_P(insn))
            tie(s, insn, stores, [&](unsigned reg) {
                if (!mc_has(named, reg)) {
                    bool is_made = mc_has(written, reg);
                    values[reg] = new_value(s, is_made ? makers[reg] : NO_ID, block->index, reg);
                    VEC_LAST(s->binds->values).was_live = read->live_in;
                    named |= mc_bit(reg);
                }
                return values[reg];
            });
        else if (NONDEBUG_INSN_P(insn)) {
            mc_regs writes = mc_without_uppers(mc_at(&s->fn, id)->writes);
            MC_EACH (reg, writes)
                makers[reg] = id;
            written |= writes;
            named &= ~writes;
            stores += s->binds->weights.at[id];
            id = mc_at(&s->fn, id)->next;
        }
}

void binds_open(machine_session *s)
{
    arena *pool = s->fn.pool;
    s->binds = ARENA_ZERO(pool, debug_binds, 1);
    s->binds->at_start = ARENA_ONES(pool, uint32_t, s->fn.graph.n_blocks);
    VEC_RESERVE(pool, s->binds->uses_of, unsigned(get_max_uid()));
    for (insn_id id = 0; id < s->rtl.len; id++)
        add_instruction(s, id);
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        open_block(s, block);
}

void binds_rewritten(machine_session *s, insn_id id, mc_regs old_writes, const renaming *names)
{
    const mc_insn *insn = mc_at(&s->fn, id);
    s->binds->disturbed |= old_writes ^ insn->writes;
    if (!names) {
        add_instruction(s, id);
        return;
    }
    for (unsigned reg = 0; reg < MC_DATA_REGS; reg++)
        if (names->writes[reg] != reg)
            s->binds->disturbed |= mc_bit(reg) | mc_bit(names->writes[reg]);
    each_value(s, id, NO_ID, [&](bound_value *v, uint32_t) {
        if (v->reg >= MC_DATA_REGS)
            return;
        mc_reg read_as = names->reads[v->reg];
        v->reg = mc_has(insn->modified, read_as) ? read_as : names->writes[v->reg];
    });
}

/* Ties VALUE to what REG holds just before the instruction ID.  */
static void tie_to_earlier(machine_session *s, uint32_t value, insn_id id, mc_reg reg)
{
    bound_value *v = &s->binds->values.at[value];
    block_id block = mc_at(&s->fn, id)->block;
    unsigned steps = 0;
    do
        id = mc_at(&s->fn, id)->prev;
    while (id != NO_ID && !mc_has(mc_at(&s->fn, id)->writes, reg) && ++steps < MAKER_SEARCH);
    v->reg = reg;
    v->valid_bits = steps < MAKER_SEARCH ? v->valid_bits : 0;
    attach(s, value, id, block);
}

static bool can_be_described(const_rtx x)
{
    return !find_expression(const_cast<rtx *>(&x), [](rtx part) {
        return MEM_P(part) || GET_CODE(part) == UNSPEC || GET_CODE(part) == ASM_OPERANDS;
    });
}

/* Gives a temporary, and a new bind of it to VALUE just after AFTER.  */
static rtx_insn *bind_temporary(rtx like, rtx value, rtx_insn *after, rtx *temporary)
{
    *temporary = make_debug_expr_from_rtl(like);
    return emit_debug_insn_after(debug_binding(*temporary, value), after);
}

void binds_deleting(machine_session *s, insn_id id, mc_reg holder)
{
    const mc_insn *insn = mc_at(&s->fn, id);
    s->binds->disturbed |= insn->writes;
    s->binds->has_lost_store |= insn->traits & MC_WRITES_MEMORY;
    if (s->binds->made_by.at[id] == NO_ID)
        return;
    if (holder != MC_NO_REG) {
        each_value(s, id, NO_ID,
                   [&](bound_value *, uint32_t i) { tie_to_earlier(s, i, id, holder); });
        return;
    }
    rtx set = PATTERN(s->rtl.at[id]), temporary = nullptr;
    if (insn->dest != MC_NO_REG && can_be_described(SET_SRC(set))) {
        rtx_insn *bind = bind_temporary(SET_DEST(set), copy_rtx(SET_SRC(set)),
                                        PREV_INSN(s->rtl.at[id]), &temporary);
        tie(s, bind, 0, [&](unsigned reg) {
            VEC_PUSH(s->fn.pool, s->binds->values,
                     {NO_ID, NO_ID, 0, ~mc_regs(0), MC_WHOLE, 0, nullptr, false});
            tie_to_earlier(s, s->binds->values.len - 1, id, reg);
            return s->binds->values.len - 1;
        });
    }
    each_value(s, id, NO_ID, [&](bound_value *v, uint32_t) {
        v->is_computed = true;
        v->temporary = temporary;
        v->valid_bits = temporary && v->reg == insn->dest ? MIN(v->valid_bits, insn->bits) : 0;
    });
}

void binds_edited(machine_session *s, const mc_change *change, const mc_edit *edit)
{
    auto of_result = [&](auto visit) {
        each_value(s, edit->insn, NO_ID, [&](bound_value *v, uint32_t) { visit(v); });
    };
    const mc_function *fn = &s->fn;
    if (edit->kind == MC_JOIN) {
        s->binds->weights.at[edit->insn] += s->binds->weights.at[edit->other];
        each_value(s, edit->other, NO_ID,
                   [&](bound_value *, uint32_t i) { attach(s, i, edit->insn, NO_ID); });
    } else if (edit->kind == MC_NARROWED) {
        s->binds->disturbed |= mc_at(fn, edit->insn)->writes;
        of_result([&](bound_value *v) { v->valid_bits = MIN(v->valid_bits, edit->amount); });
    } else if (edit->kind == MC_ABSORB) {
        mc_operand loaded = mc_at(fn, edit->other)->sources[0];
        s->binds->disturbed |= mc_bit(loaded.reg);
        of_result([&](bound_value *v) {
            if (v->reg == loaded.reg) {
                v->reg = mc_at(fn, edit->other)->dest;
                v->valid_bits = MIN(v->valid_bits, loaded.bits);
            }
        });
    } else if (edit->kind == MC_MAKE_ADD && change->kind == CHANGE_COPY_BEFORE_WRITE_BACK)
        of_result([&](bound_value *v) { v->excess += edit->amount; });
    else if (edit->kind == MC_ADVANCED)
        each_value(s, NO_ID, edit->block, [&](bound_value *v, uint32_t) {
            v->excess += v->reg == edit->from ? edit->amount : 0;
        });
}

uint32_t binds_latest_slot(const machine_session *s, const rtx_insn *insn)
{
    uint32_t after = 0;
    use_range range = uses_of(s, insn);
    for (uint32_t i = range.first; i < range.end; i++) {
        uint32_t value = s->binds->uses.at[i].value;
        insn_id maker = value == NO_ID ? NO_ID : s->binds->values.at[value].maker;
        after = MAX(after, maker == NO_ID ? 0 : s->slots.at[maker] + 1);
    }
    return after - 1;
}

/* A walk down one block, when the pass is done.  */
struct bind_walk {
    machine_session *s;
    basic_block block;
    bool *is_passed; /* By instruction.  */
    mc_regs written;
    insn_id writers[MC_REGS];
    uint32_t stores;
};

static bool is_available(const bind_walk *w, const bound_value *v, unsigned bits)
{
    if (bits > v->valid_bits)
        return false;
    if (v->is_computed || v->maker != NO_ID)
        return v->is_computed || w->is_passed[v->maker];
    mc_regs live = w->s->fn.blocks[w->block->index].live_in & v->was_live;
    return !mc_has(w->s->binds->disturbed, v->reg) ||
           (bits > 32 && mc_is_general(v->reg) ? mc_has_upper(live, v->reg) : mc_has(live, v->reg));
}

static bool is_in_place(const bind_walk *w, const bound_value *v)
{
    return !v->is_computed && (mc_has(w->written, v->reg) ? w->writers[v->reg] : NO_ID) == v->maker;
}

/* What stands for V in the place of the register OLD, or null.  */
static rtx locate(const bind_walk *w, bound_value *v, rtx old)
{
    machine_mode mode = GET_MODE(old);
    if (REG_NREGS(old) > 1)
        return is_available(w, v, 64) && is_in_place(w, v) && !v->excess ? old : nullptr;
    if (!is_available(w, v, model_bits(mode)) || (v->excess && !SCALAR_INT_MODE_P(mode)))
        return nullptr;
    rtx found = v->reg == REGNO(old) ? old : gen_raw_REG(mode, v->reg);
    if (v->is_computed)
        found = lowpart_subreg(mode, v->temporary, GET_MODE(v->temporary));
    else if (!is_in_place(w, v)) {
        if (!v->temporary || GET_MODE(v->temporary) != mode)
            bind_temporary(found, found,
                           v->maker == NO_ID ? bb_note(w->block) : w->s->rtl.at[v->maker],
                           &v->temporary);
        found = v->temporary;
    }
    return found && v->excess ? plus_constant(mode, found, -v->excess) : found;
}

static void settle(const bind_walk *w, rtx_insn *insn)
{
    debug_binds *b = w->s->binds;
    use_range range = uses_of(w->s, insn);
    for (uint32_t i = range.first, part = 0; i < range.end; i++) {
        const bind_use *use = &b->uses.at[i];
        rtx old = *use->place, found = old;
        part = i > range.first && use[-1].place == use->place ? part + 1 : 0;
        if (use->value == NO_ID) {
            if (use->stores != w->stores ||
                (b->has_lost_store && reg_mentioned_p(stack_pointer_rtx, old)))
                found = nullptr;
        } else if (REG_NREGS(old) > 1 && b->values.at[use->value].reg != REGNO(old) + part)
            found = nullptr;
        else
            found = locate(w, &b->values.at[use->value], old);
        if (found == old)
            continue;
        df_insn_rescan(insn);
        if (!found) {
            INSN_VAR_LOCATION_LOC(insn) = gen_rtx_UNKNOWN_VAR_LOC();
            return;
        }
        *use->place = found;
    }
}

void binds_close(machine_session *s)
{
    mc_function *fn = &s->fn;
    mc_find_liveness(fn);
    bind_walk w;
    w.s = s;
    w.is_passed = ARENA_ZERO(fn->pool, bool, s->rtl.len);
    FOR_EACH_BB_FN (w.block, cfun) {
        insn_id id = fn->blocks[w.block->index].first;
        w.written = 0;
        w.stores = 0;
        rtx_insn *insn;
        FOR_BB_INSNS (w.block, insn)
            if (DEBUG_BIND_INSN_P(insn))
                settle(&w, insn);
            else if (NONDEBUG_INSN_P(insn)) {
                mc_regs writes = mc_without_uppers(mc_at(fn, id)->writes);
                each_value(s, id, NO_ID,
                           [&](bound_value *v, uint32_t) { writes |= mc_bit(v->reg); });
                MC_EACH (reg, writes)
                    w.writers[reg] = id;
                w.written |= writes;
                w.stores += s->binds->weights.at[id];
                w.is_passed[id] = true;
                id = mc_at(fn, id)->next;
            }
    }
}
